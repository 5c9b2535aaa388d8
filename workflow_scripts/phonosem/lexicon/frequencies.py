"""Word frequencies on the Zipf scale: log10 of occurrences per billion words, 0 if unknown."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from phonosem.errors import UserError
from phonosem.lexicon.spelling import Spelling, own_entries
from phonosem.lookups.frequencies import has_frequencies, zipf_of
from phonosem.tables.frequency_lists import read_frequencies


def zipf_frequencies(
    words: Sequence[str],
    rows: np.ndarray,
    space: Path,
    language: str,
    source: Path | str | None,
    spellings: Sequence[Spelling] = (),
) -> np.ndarray:
    """From the user's file, the rows' order, the space's own counts, or wordfreq.

    A dictionary's counts are of glosses. As frequency does in a corpus, their number decides how
    general a vector is.
    """
    if isinstance(source, Path):
        shares = _listed(spellings or list(map(Spelling, words)), _read(source), language)
    elif source == "order":
        # Zipf's law, for a file that is known to list the commonest words first.
        total = np.log(pq.read_metadata(space).num_rows) + np.euler_gamma
        shares = 1 / ((rows + 1) * total)
    elif "count" in pq.read_schema(space).names:
        counts = pq.read_table(space, columns=["count"])["count"].to_numpy()
        shares = counts[rows] / counts.sum()
    else:
        shares = _wordfreq(words, language)
    if len(words) and not shares.any():
        raise UserError(
            f"{source or 'wordfreq'} knows none of the space's words ({', '.join(words[:3])}...). "
            "Check the space's `language`, or give it `frequencies`."
        )
    return np.log10(np.maximum(shares * 1e9, 1))


def _read(path: Path) -> Mapping[str, float]:
    if path.is_dir() or path.suffix == ".xml":
        from phonosem.corpora.bnc import read_bnc_words

        return read_bnc_words(path).groupby("word")["count"].sum().to_dict()
    return read_frequencies(path)


def _listed(words: Sequence[Spelling], counts: Mapping[str, float], language: str) -> np.ndarray:
    found = own_entries(words, counts, language, borrow=True)
    totals = [sum(counts[entry] for entry in entries) for entries in found]
    return np.array(totals) / (sum(counts.values()) or 1)


def _wordfreq(words: Sequence[str], language: str) -> np.ndarray:
    if not has_frequencies(language):
        raise UserError(
            f"wordfreq has no frequencies for language {language}. Give the space `frequencies`: "
            "a file of counts, or `order` if its vectors are listed commonest first."
        )
    zipf = zipf_of(words, language)
    return np.where(zipf > 0, 10 ** (zipf - 9), 0)
