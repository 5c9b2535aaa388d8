"""How alike two words' vectors are, and which words are used as a given kind of word is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from phonosem.stats.seeds import generator
from phonosem.stats.vectors import normalise

BAND, LEAST_CLASS, LEAST_ONSET = 1000, 50, 10
RANDOM_PAIRS = 50_000
# Cosines are graded by the share of random pairs that lie below them.
GRADES = (0.25, 0.5, 0.75, 0.9, 0.97, 0.99, 0.997, 0.999)
RELATED, CLOSE, VERY_CLOSE = (GRADES.index(share) + 1 for share in (0.9, 0.99, 0.999))
LEAST_EXAMPLES = 20
# How far apart two kinds must lie to be told apart, in standard deviations of the commoner.
LEAST_GAP = 1.0
# A word must lie this far out, and past the middle, to be taken for the rarer kind.
LEAST_DISTANCE = 2.5
EXAMPLES_PER_SORT, MAX_SORTS = 200, 8


@dataclass(frozen=True)
class Likeness:
    """Vectors of length 1, and the cosines at which random pairs of them reach each of GRADES."""

    vectors: np.ndarray
    limits: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray) -> "Likeness":
        first, second = generator(0, "random pairs").integers(len(vectors), size=(2, RANDOM_PAIRS))
        unknown = cls(vectors, np.ones(len(GRADES)))
        cosines = unknown.cosines(first, second)[first != second]
        return cls(vectors, np.quantile(cosines, GRADES)) if cosines.any() else unknown

    @cached_property
    def has_meanings(self) -> bool:
        """False for a list of words without vectors."""
        return bool(self.vectors.any())

    def take(self, rows: np.ndarray) -> "Likeness":
        return Likeness(self.vectors[rows], self.limits)

    def cosines(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Of each row in `first` with its partner in `second`."""
        cosines = np.empty(len(first), np.float32)
        for at in range(0, len(first), 512):
            run = slice(at, at + 512)
            cosines[run] = np.vecdot(self.vectors[first[run]], self.vectors[second[run]])
        return cosines

    def grade(self, cosines: Any) -> Any:
        """How many of GRADES each cosine passes. Compare it with RELATED, CLOSE or VERY_CLOSE."""
        return np.searchsorted(self.limits, cosines)

    def grades(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return self.grade(self.cosines(first, second))


def level(vectors: np.ndarray, zipf: np.ndarray, classes: pd.Series) -> np.ndarray:
    """Centre each band of frequency, and each large class.

    Otherwise rare words resemble each other, and so do words with one ending, more than either
    resemble their relatives.
    """
    levelled = normalise(vectors)
    groups = np.array_split(np.argsort(zipf, kind="stable"), max(len(zipf) // BAND, 1))
    groups += [r for r in classes.groupby(classes).indices.values() if len(r) >= LEAST_CLASS]
    for rows in groups:
        levelled[rows] -= levelled[rows].mean(axis=0)
    return normalise(levelled)


def without_onsets(vectors: np.ndarray, onsets: pd.Series) -> np.ndarray:
    """Take out what the words with each of the `onsets` share, lest it pass for kinship.

    That is their median, which one large family among them moves less than it would the mean.
    """
    vectors = vectors.copy()
    for onset, rows in onsets.groupby(onsets).indices.items():
        if onset and len(rows) >= LEAST_ONSET:
            vectors[rows] -= np.median(vectors[rows], axis=0)
    return normalise(vectors)


def form_weight(zipf: Any) -> Any:
    """A common form has the better vector, but one form should not drown the others."""
    return 10 ** (zipf / 2)


def by_lemma(words: pd.DataFrame, raw: np.ndarray) -> np.ndarray:
    """For each word, the vector that would be tested: the mean of its `head`'s forms.

    One form alone strays more often among the names or the loans.
    """
    heads, rows = words["head"].to_numpy(), np.arange(len(words))
    weights = form_weight(words["zipf"].to_numpy()).astype(np.float32)
    return normalise(csr_array((weights, (heads, rows)), (len(rows),) * 2) @ normalise(raw))[heads]


class Ordinary:
    """The words that another kind is told from."""

    def __init__(self, vectors: np.ndarray) -> None:
        self.vectors = vectors

    @cached_property
    def spread(self) -> np.ndarray:
        spread = np.atleast_2d(np.cov(self.vectors, rowvar=False))
        return spread + np.eye(len(spread)) * 0.1 * spread.diagonal().mean()

    def leaning(self, vectors: np.ndarray, examples: np.ndarray) -> tuple[np.ndarray, float]:
        """How far each vector lies towards the `examples`, and how far those do on average.

        The axis is Fisher's discriminant, and the scale is the standard deviation of the ordinary
        words. If the vectors do not tell the two sets apart, all is zero.
        """
        others = self.vectors
        if min(len(examples), len(others)) >= LEAST_EXAMPLES and self.spread.any():
            axis = np.linalg.solve(self.spread, examples.mean(axis=0) - others.mean(axis=0))
            rest = others @ axis.astype(np.float32)
            # The median and its deviation are not moved by words of the kind among the others.
            middle = np.median(rest)
            scale = 1.4826 * np.median(abs(rest - middle)) or np.inf
            distance = (examples.mean(axis=0) @ axis - middle) / scale
            # Any two samples differ by this much along the axis that is fitted to part them.
            by_chance = len(axis) * (1 / len(examples) + 1 / len(others))
            if distance**2 - 2 * by_chance >= LEAST_GAP**2:
                return (vectors @ axis.astype(np.float32) - middle) / scale, distance
        return np.zeros(len(vectors)), 0


def used_like(examples: np.ndarray, others: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A test of which vectors lie with the `examples` and not with the `others`.

    Names are of many sorts, such as first names, surnames and places, so each cluster of the
    examples has its own axis. The others may hold words of the kind, which a first round removes.
    """
    sorts = min(max(len(examples) // EXAMPLES_PER_SORT, 1), MAX_SORTS)
    clusters = np.zeros(len(examples), dtype=int)
    if sorts > 1:
        from sklearn.cluster import KMeans

        clusters = KMeans(sorts, random_state=0, n_init=1).fit_predict(examples)

    def picks(points: np.ndarray, rest: Ordinary) -> np.ndarray:
        found = [rest.leaning(points, examples[clusters == each]) for each in range(sorts)]
        return np.any([far > max(mean / 2, LEAST_DISTANCE) for far, mean in found], axis=0)

    return partial(picks, rest=Ordinary(others[~picks(others, Ordinary(others))]))
