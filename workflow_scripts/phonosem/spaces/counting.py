"""Vectors from counts of neighbours, which hardly depend on chance.

Positive pointwise mutual information, reduced by SVD, with word2vec's subsampling, window and
smoothing of the contexts (Levy, Goldberg & Dagan 2015).
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

CONTEXTS, SMOOTHING = 10_000, 0.75
BYTES_AT_ONCE = 2**21


def counted_vectors(
    text: Path,
    counts: Mapping[str, int],
    dimensions: int,
    window: int,
    sample: float,
    passes: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """A row for each word of `counts`, commonest first, from a `text` with a sentence a line."""
    from sklearn.utils.extmath import randomized_svd

    words, shares = list(counts), np.array(list(counts.values())) / sum(counts.values())
    kept = np.sqrt(sample / shares) + sample / shares if sample else np.ones(len(words))
    table = csr_array((len(words), min(CONTEXTS, len(words))), dtype=np.float32)
    for tokens, lines in _tokens(text, words):
        drawn = (rng.random(len(tokens)) < kept[tokens] for _ in range(passes))
        table += sum(_neighbours(tokens[own], lines[own], window, table.shape) for own in drawn)
    scores = mutual_information(table)
    left, values, _ = randomized_svd(scores, dimensions, n_oversamples=dimensions, random_state=0)
    return np.pad(left * np.sqrt(values), ((0, 0), (0, dimensions - len(values))))


def mutual_information(table: csr_array) -> csr_array:
    """The positive part of log(P(context | word) / P(context)), in place."""
    totals, usual = table.sum(axis=1), table.sum(axis=0) ** SMOOTHING
    table.data /= np.repeat(totals, np.diff(table.indptr))
    table.data *= usual.sum() / usual[table.indices]
    np.log(table.data.clip(min=1), out=table.data)
    table.eliminate_zeros()
    return table


def _tokens(text: Path, words: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Piece by piece: the row of each token that is among the `words`, and its line."""
    rows = {word.encode(): row for row, word in enumerate(words)}
    with text.open("rb") as file:
        while sentences := [line.split() for line in file.readlines(BYTES_AT_ONCE)]:
            flat = (token for sentence in sentences for token in sentence)
            tokens = np.fromiter(map(rows.get, flat, repeat(-1)), dtype=np.int32)
            lines = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
            yield tokens[tokens >= 0], lines[tokens >= 0]


def _neighbours(
    tokens: np.ndarray, lines: np.ndarray, window: int, shape: tuple[int, int]
) -> csr_array:
    """Nearer neighbours count more. Sentences stay apart, since a corpus may have sorted them."""
    pairs = []
    for gap in range(1, window + 1):
        at = np.flatnonzero(lines[gap:] == lines[:-gap])
        for word, context in ((tokens[at], tokens[at + gap]), (tokens[at + gap], tokens[at])):
            own = context < shape[1]
            weights = np.full(own.sum(), window + 1 - gap, dtype=np.float32)
            pairs.append((weights, word[own], context[own]))
    weights, *places = map(np.concatenate, zip(*pairs, strict=True))
    return csr_array((weights, places), shape)
