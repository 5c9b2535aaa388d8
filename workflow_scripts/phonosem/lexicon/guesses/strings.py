"""Counts over the starts and ends of a list of words, as arrays."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

# Longer words are compared by so many of their first signs.
WIDTH = 24
# Shares of a shorter list are taken as of one with so many words, lest two of them seem a rule.
LEAST_SIZE = 1000


class Strings:
    """Each array has a row for each text, and a column for each cut from 0 to WIDTH."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.size = max(len(texts), LEAST_SIZE)
        self.lengths = np.array([len(text) for text in texts], dtype=int)
        points = np.array(texts, dtype=f"U{WIDTH}").view(np.uint32).reshape(-1, WIDTH)
        # Signs are numbered from 1, and 0 fills the rest of a row.
        known = np.union1d(0, points)
        self.signs = np.searchsorted(known, points).astype(np.int16)
        self.n_signs = len(known)
        self.inside = np.arange(WIDTH + 1) <= self.lengths[:, None]

    def shared(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """How many signs each pair of texts begins with alike."""
        differ = self.signs[first] != self.signs[second]
        shared = np.where(differ.any(axis=1), differ.argmax(axis=1), WIDTH)
        return np.minimum(shared, self.lengths[first])

    def commonness(self, counts: np.ndarray) -> np.ndarray:
        """The log of how many in a thousand of the texts those counts are."""
        return np.log(counts / self.size * 1000 + 0.1)

    @cached_property
    def starts(self) -> np.ndarray:
        """A number for what stands before each cut. Equal strings have equal numbers."""
        numbers = np.zeros((len(self.texts), WIDTH + 1), dtype=np.int64)
        for cut in range(WIDTH):
            longer = pd.factorize(numbers[:, cut] * self.n_signs + self.signs[:, cut])[0]
            numbers[:, cut + 1] = (cut + 1) * len(self.texts) + longer
        return numbers

    @cached_property
    def ends(self) -> np.ndarray:
        """A number for what stands after each cut."""
        numbers = np.zeros((len(self.texts), WIDTH + 1), dtype=np.int64)
        cuts = range(WIDTH + 1)
        ends = [text[cut:] for text in self.texts for cut in cuts[: len(text) + 1]]
        numbers[self.inside] = pd.factorize(np.array(ends, dtype=object))[0]
        return numbers

    @cached_property
    def start_counts(self) -> np.ndarray:
        """How many texts have each start."""
        return self._counts(self.starts)

    @cached_property
    def end_counts(self) -> np.ndarray:
        return self._counts(self.ends)

    @cached_property
    def word_before(self) -> np.ndarray:
        """The row of the text that is all that stands before each cut, or -1."""
        wholes = np.flatnonzero(self.lengths <= WIDTH)
        return self._rows(self.starts, wholes, self.starts[wholes, self.lengths[wholes]])

    @cached_property
    def word_after(self) -> np.ndarray:
        return self._rows(self.ends, np.arange(len(self.texts)), self.ends[:, 0])

    @cached_property
    def surprise(self) -> np.ndarray:
        """Minus the log of each start's chance, if each sign depended only on the one before.

        Unlike a length, it counts the sch of German as little more than one sound.
        """
        before = np.pad(self.signs[:, :-1], ((0, 0), (1, 0))).astype(np.int64)
        pairs = pd.factorize((before * self.n_signs + self.signs).ravel())[0].reshape(before.shape)
        real = self.signs > 0
        seen = np.bincount(pairs[real], minlength=pairs.size)[pairs]
        chances = np.bincount(before[real], minlength=self.n_signs)[before]
        # One more of each keeps a short list from making its own strings seem likely.
        each = np.log((chances + self.n_signs) / (seen + 1)) * real
        return np.pad(each.cumsum(axis=1), ((0, 0), (1, 0))).astype(np.float32)

    def _counts(self, numbers: np.ndarray) -> np.ndarray:
        return np.bincount(numbers[self.inside], minlength=numbers.max(initial=0) + 1)[numbers]

    def _rows(self, numbers: np.ndarray, rows: np.ndarray, of_rows: np.ndarray) -> np.ndarray:
        by_number = np.full(numbers.max(initial=0) + 1, -1)
        by_number[of_rows[::-1]] = rows[::-1]
        return np.where(self.inside, by_number[numbers], -1)
