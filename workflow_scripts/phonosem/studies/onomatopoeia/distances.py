"""Distances of words: cosine for word2vec and glosses, Jensen-Shannon for contexts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from phonosem.spaces.table import read_rows, read_words
from phonosem.studies.onomatopoeia.coverage import unscorable
from phonosem.studies.onomatopoeia.sets import in_hiragana
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

KINDS = ("word", "pos", "class", "predicate")
COLUMNS = ["set", "representation", "seed", "first", "second", "distance"]


def cosine_distances(vectors: Path, words: Sequence[str]) -> np.ndarray:
    listed = read_words(vectors)
    index = {in_hiragana(word): row for row, word in enumerate(listed)}
    index |= {word: row for row, word in enumerate(listed)}
    return squareform(pdist(read_rows(vectors, [index[word] for word in words]), "cosine"))


def context_distances(features: pd.DataFrame, words: Sequence[str]) -> np.ndarray:
    """The divergence in bits, averaged over the four kinds of feature, so each weighs the same."""
    own = features[features["word"].isin(words)]
    divergences = []
    for kind in KINDS:
        table = own[own["kind"] == kind].pivot(index="word", columns="feature", values="count")
        counts = table.reindex(words).fillna(0).to_numpy(dtype=float)
        # Having no feature of a kind is a distribution of its own.
        counts = np.column_stack([counts, counts.sum(axis=1) == 0])
        divergences.append(np.nan_to_num(pdist(counts, "jensenshannon")) ** 2 / np.log(2))
    return squareform(np.mean(divergences, axis=0))


def measure_distances(
    *,
    coverage: pd.DataFrame,
    sets: pd.DataFrame,
    features: pd.DataFrame,
    vectors: list[Path],
    seeds: list[int],
    glosses: Path | None = None,
) -> Outputs:
    """The space of `glosses` is a third representation, of those words that it has."""
    rows, tally = [], Tally("distances")
    glossed = set(map(in_hiragana, read_words(glosses))) if glosses else set()
    for name in sets.loc[sets["scored"], "set"]:
        found = coverage[(coverage["set"] == name) & coverage["included"]]
        words = sorted(found["word"])
        matrices: list[tuple[str, int | None, list[str], np.ndarray]] = [
            ("word2vec", seed, words, cosine_distances(path, words))
            for seed, path in zip(seeds, vectors, strict=True)
        ]
        matrices.append(("context", None, words, context_distances(features, words)))
        if glosses:
            found = tally.keep(found, found["word"].isin(glossed), "has no gloss")
            if reason := unscorable(found, len(words), "have a gloss"):
                tally.add(f"set, for glosses: {reason}", 1, [name])
            else:
                words = sorted(found["word"])
                matrices.append(("glosses", None, words, cosine_distances(glosses, words)))
        rows += [
            (name, representation, seed, words[i], words[j], matrix[i, j])
            for representation, seed, words, matrix in matrices
            for i, j in zip(*np.triu_indices(len(words), 1), strict=True)
        ]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"seed": "Int64"})
    return {"distances": table, "dropped": tally.table()}


def as_matrix(pairs: pd.DataFrame) -> tuple[list[str], np.ndarray]:
    """The words and the square matrix of one set, representation and seed."""
    return sorted({*pairs["first"], *pairs["second"]}), squareform(pairs["distance"].to_numpy())
