"""How a corpus uses each word: its lemma and tag, and the signs of a name or an abbreviation."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from phonosem.corpora.marked_lemmas import lemma_parts
from phonosem.corpora.tokens import read_tokens

LABELS = ("lemma", "pos", "tag")
SHARES = ("proper", "capitalised", "upper", "dotted")
FLAGS = ("lemmatised", "proper", "opening", "dotted")
USAGE = (*LABELS, "members", *SHARES)


def word_counts(tokens: Sequence[Path]) -> pd.Series:
    """How often each word occurs: commonest first, and words of equal count in sorted order."""
    counts = pa.table({"word": pa.array([], pa.string()), "count": pa.array([], pa.int64())})
    for path in tokens:
        parts = [counts]
        for batch in read_tokens([path], ["word"]):
            words = batch["word"].dictionary
            sizes = np.bincount(batch["word"].indices, minlength=len(words))
            parts.append(pa.table([words, sizes], schema=counts.schema).filter(sizes > 0))
        grouped = pa.concat_tables(parts).group_by("word", use_threads=False)
        summed = grouped.aggregate([("count", "sum")])
        counts = pa.table([summed["word"], summed["count_sum"]], schema=counts.schema)
    counts = counts.sort_by([("count", "descending"), ("word", "ascending")])
    return pd.Series(counts["count"].to_numpy(), pd.Index(counts["word"].to_pylist(), dtype=object))


def word_usage(tokens: Sequence[Path], words: Sequence[str]) -> pd.DataFrame:
    """A row for each of `words`. Memory grows with them, and not with the corpus.

    `lemma`, `pos` and `tag` are the commonest that the corpus gives, or empty. `members` are
    those of a compound that the lemma marks, with spaces between. The others are shares of the
    word's tokens, or NaN where the corpus cannot tell: `proper` of all, `capitalised` of those
    inside a sentence, `upper` of those of two or more letters, `dotted` of all.
    """
    index = pd.Index(words, dtype=object)
    hits, chances = ({name: np.zeros(len(words) + 1) for name in SHARES} for _ in range(2))
    lemmas: Counter[tuple[int, str]] = Counter()
    tags: Counter[tuple[int, str]] = Counter()
    for batch in read_tokens(tokens, ["word", "written", "pos", "lemma", *FLAGS]):
        # Row 0 gathers the tokens of all other words.
        rows = index.get_indexer(batch["word"].dictionary.to_pylist()) + 1
        rows = rows[batch["word"].indices.to_numpy()]
        for name, (hit, chance) in _observations(batch).items():
            hits[name] += np.bincount(rows[hit & chance], minlength=len(words) + 1)
            chances[name] += np.bincount(rows[chance], minlength=len(words) + 1)
        if batch["lemmatised"].true_count:
            _count_labels(lemmas, rows * np.asarray(batch["lemmatised"]), batch["lemma"])
        if any(batch["pos"].dictionary.to_pylist()):
            _count_labels(tags, rows, batch["pos"])
    parts = list(map(lemma_parts, _commonest(lemmas, len(words)), index))
    table = pd.DataFrame({"lemma": ["".join(each) for each in parts]})
    table["pos"] = table["tag"] = _commonest(tags, len(words))
    table["members"] = [" ".join(each) if len(each) > 1 else "" for each in parts]
    for name in SHARES:
        table[name] = (hits[name] / np.where(chances[name], chances[name], np.nan))[1:]
    if not hits["proper"].any():
        table["proper"] = np.nan
    if not hits["capitalised"].any():
        table[["capitalised", "upper"]] = np.nan
    return table


def _observations(batch: pa.RecordBatch) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each share, the tokens that count for it, and the tokens that it is a share of."""
    spellings, codes = batch["written"].dictionary, batch["written"].indices.to_numpy()
    first = pc.utf8_slice_codeunits(pc.utf8_ltrim(spellings, "'"), 0, 1)
    cases = pc.utf8_is_upper(first), pc.utf8_is_lower(first), pc.utf8_is_upper(spellings)
    long = pc.match_substring_regex(spellings, r"\pL.*\pL")
    capital, small, upper, long = (np.asarray(each)[codes] for each in (*cases, long))
    every = np.ones(len(batch), bool)
    return {
        "proper": (np.asarray(batch["proper"]), every),
        "capitalised": (capital, (capital | small) & ~np.asarray(batch["opening"])),
        "upper": (upper, (capital | small) & long),
        "dotted": (np.asarray(batch["dotted"]), every),
    }


def _count_labels(counts: Counter[tuple[int, str]], rows: np.ndarray, labels: pa.Array) -> None:
    names = labels.dictionary.to_pylist()
    pairs = rows * len(names) + labels.indices.to_numpy()
    pairs, sizes = np.unique(pairs[rows > 0], return_counts=True)
    for pair, size in zip(pairs.tolist(), sizes.tolist(), strict=True):
        if name := names[pair % len(names)]:
            counts[pair // len(names) - 1, name] += size


def _commonest(counts: Counter[tuple[int, str]], size: int) -> list[str]:
    """A tie goes to the label that sorts first, so that the shards make no difference."""
    labels = [""] * size
    for (row, label), _ in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        labels[row] = labels[row] or label
    return labels
