"""The step that makes one space of several, such as a corpus and its language's wordnet.

A word's vectors are put end to end, so the cosine of two words is a weighted sum of their cosines
in each space. Where a space lacks a word, its part is 0, which is that space's mean.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lookups.lemmas import look_up
from phonosem.spaces.table import GLOSSES, read_rows, space_table, usable_pronunciations
from phonosem.stats.vectors import cosine_spread, normalise
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

# With fewer words in common, the spaces cannot be put on one scale.
LEAST_SHARED = 20


def combine_spaces(*, members: list[Path], combine: Sequence[str], language: str) -> Outputs:
    """Make a space of every word that a member has. `combine` has the members' names.

    Its column `sources` names the members that have the word, so that tests can match on it.
    """
    paths = dict(zip(combine, members, strict=True))
    known = {name: _what_is_known(path) for name, path in paths.items()}
    # Spaces of running text lead, with their spellings and in their order.
    known = dict(sorted(known.items(), key=lambda item: GLOSSES in item[1]))
    words = _all_words(list(known.values()), language)
    own_rows = pd.DataFrame({name: _rows(words, known[name], language) for name in known})
    columns = _carried_over(known, own_rows)

    # A dictionary has only lemmas, and each stands for its forms.
    rows = own_rows.copy()
    dictionaries = [name for name in known if GLOSSES in known[name]]
    if dictionaries and len(dictionaries) < len(known):
        given = columns.get("lemma", [""] * len(words))
        lemmas = [a or look_up(b, False, language) for a, b in zip(given, words, strict=True)]
        for name in dictionaries:
            rows[name] = rows[name].mask(rows[name] < 0, _rows(lemmas, known[name], language))

    shared = (own_rows >= 0).all(axis=1).to_numpy()
    if shared.sum() < LEAST_SHARED:
        raise UserError(
            f"{' and '.join(combine)} have only {shared.sum()} words in common, too few to combine "
            "them. Check that they write the language alike."
        )
    vectors = np.hstack([_part(paths[name], rows[name].to_numpy(), shared) for name in known])
    tally, names = Tally("vectors"), np.array(list(known))
    for name in known:
        lacking = pd.Series(words, dtype=object)[rows[name] < 0]
        tally.add_all(f"not in {name} (the word is kept)", lacking)
    columns["sources"] = [" ".join(names[present]) for present in (rows >= 0).to_numpy()]
    return {"vectors": space_table(words, vectors, **columns), "dropped": tally.table()}


def _what_is_known(space: Path) -> pd.DataFrame:
    names = [name for name in pq.read_schema(space).names if name != "vector"]
    return pq.read_table(space, columns=names).to_pandas()


def _all_words(members: Sequence[pd.DataFrame], language: str) -> list[str]:
    """The first member's words, and those of the others that are more than another spelling."""
    words: list[str] = []
    for member in members:
        earlier = {fold(word, language) for word in words}
        words += [word for word in member["word"] if fold(word, language) not in earlier]
    return words


def _rows(words: Sequence[str], member: pd.DataFrame, language: str) -> np.ndarray:
    """Each word's row in a member, as it is written or else in any case; -1 if there is none."""
    exact = {word: row for row, word in enumerate(member["word"])}
    folded = {fold(word, language): row for word, row in reversed(exact.items())} | exact
    return np.array([exact.get(word, folded.get(fold(word, language), -1)) for word in words])


def _part(space: Path, rows: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """One member's part of the vectors: centred, and scaled so that every member counts alike.

    Mean and scale are those of the `shared` words, which are the ordinary ones in each member.
    """
    present = rows >= 0
    vectors = normalise(read_rows(space, rows[present]))
    vectors -= vectors[shared[present]].mean(axis=0)
    vectors = normalise(vectors)
    part = np.zeros((len(rows), vectors.shape[1]), np.float32)
    part[present] = vectors / np.sqrt(cosine_spread(vectors[shared[present]]))
    return part


def _carried_over(known: dict[str, pd.DataFrame], rows: pd.DataFrame) -> dict[str, list]:
    """What the members know of each word. Counts add up; else the first that knows decides."""
    aligned = [table.reindex(rows[name]).reset_index(drop=True) for name, table in known.items()]
    # A dictionary counts glosses, which say nothing of how common a word is beside running text.
    texts = [table for table in aligned if GLOSSES not in table]
    counts = [table["count"] for table in texts or aligned if "count" in table]
    columns = {"count": list(pd.concat(counts, axis=1).sum(axis=1).astype(int))} if counts else {}
    for name in dict.fromkeys(name for table in aligned for name in table):
        values = [table[name] for table in aligned if name in table]
        if name == GLOSSES:
            columns[name] = _all_glosses(values)
        elif name not in ("word", "count"):
            columns[name] = _first_known(values)
    if "pronunciation" in columns and not usable_pronunciations(columns["pronunciation"]):
        columns["pronunciation"] = [""] * len(rows)
    return columns


def _all_glosses(dictionaries: list[pd.Series]) -> list[list[str]]:
    glosses: list[list[str]] = [[] for _ in dictionaries[0]]
    for dictionary in dictionaries:
        for row, own in dictionary.dropna().items():
            glosses[row].extend(own)
    return glosses


def _first_known(values: list[pd.Series]) -> list:
    """Of text or of numbers. What no member knows is "" or NaN."""
    first = values[0]
    for other in values[1:]:
        first = first.mask(first.isna() | (first == ""), other)
    return list(first if pd.api.types.is_numeric_dtype(first) else first.fillna(""))
