"""Cohesion, the mean cosine within a group of words, against words of the same strata.

For n unit vectors the cosines of all pairs sum to (|sum v|^2 - n) / 2, so no pair is listed.
"""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numba import njit

from phonosem.stats.inference import Tested, conclude, excess_table, pair_margin
from phonosem.stats.permutation import draw_null
from phonosem.stats.registers import WIDTH, add_up, sliced
from phonosem.stats.strata import stratum_sums
from phonosem.stats.welch import pair_moments

# So many words give the standard deviation of the cosines to within about a percent.
SPREAD_WORDS = 4000


class Cohesion:
    """Tests on `vectors` of length 1, with words exchangeable within `strata`."""

    def __init__(self, vectors: np.ndarray, strata: np.ndarray) -> None:
        self.vectors = np.ascontiguousarray(vectors, dtype=np.float32)
        self.strata = strata
        sizes = np.bincount(strata)
        self.means = stratum_sums(self.vectors, strata) / sizes[:, None]
        squares = (self.means**2).sum(axis=1)
        # Two words of one stratum are drawn without replacement, which costs their cosine this.
        self.shortfall = (1 - squares) / np.maximum(sizes - 1, 1)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of the cosines of all pairs of words."""
        step = -(-len(self.vectors) // SPREAD_WORDS)
        sample = np.arange(0, len(self.vectors), step)
        return float(np.sqrt(pair_moments(self.vectors, [sample]).variance[0]))

    def scales(self, groups: Sequence[np.ndarray]) -> np.ndarray:
        """For each group, the excess that an effect of d = 1 would give it.

        That is the `spread` of the cosines, less the share that the null takes for its own: the
        chance that two members are replaced by two members. The share is about 1% for most
        groups. It is all of it for a group that fills its strata, of which the test says nothing.
        """
        sizes = np.bincount(self.strata)
        kept = np.full(len(groups), np.nan)
        for index, group in enumerate(groups):
            if len(group) > 1:
                strata = self.strata[group]
                kept[index] = (np.bincount(strata)[strata] / sizes[strata]).mean() ** 2
        return self.spread * (1 - kept)

    def shares(self, group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each member's summed cosine with the others: as observed, and exactly under the null."""
        vectors, strata = self.vectors[group].astype(np.float64), self.strata[group]
        means = self.means[strata]
        peers = np.bincount(strata)[strata] - 1
        observed = vectors @ vectors.sum(axis=0) - (vectors**2).sum(axis=1)
        expected = means @ means.sum(axis=0) - (means**2).sum(axis=1)
        return observed, expected - peers * self.shortfall[strata]

    def word_excess(self, group: np.ndarray) -> np.ndarray:
        """Each member's mean cosine with the others, above the null. Their mean is the excess."""
        observed, expected = self.shares(group)
        return (observed - expected) / (len(group) - 1)

    def exact_excess(self, groups: Sequence[np.ndarray]) -> np.ndarray:
        """The excess alone, or NaN for a group without a pair."""
        return np.array([self.word_excess(g).mean() if len(g) > 1 else np.nan for g in groups])

    def excess(self, groups: Sequence[np.ndarray]) -> pd.DataFrame:
        """Cohesion, its null mean, and the excess with its interval. Needs no permutation."""
        return excess_table(*self._estimate(groups))

    def test(
        self, groups: Sequence[np.ndarray], permutations: int, seed: int, threads: int = 1
    ) -> Tested:
        observed, draws = self.draw(groups, permutations, seed, threads)
        _, expected, margins = self._estimate(groups)
        return conclude(observed, draws, expected, margins)

    def draw(
        self, groups: Sequence[np.ndarray], permutations: int, seed: int, threads: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        """Cohesions and their null draws. One permutation serves all groups, which may overlap."""
        members = np.concatenate([np.empty(0, np.int64), *groups]).astype(np.uint32)
        bounds, slices = np.cumsum([0, *map(len, groups)]), sliced(self.vectors)
        cohesions = partial(_cohesions, slices, members, bounds)
        return draw_null(cohesions, self.strata, permutations, seed, threads)

    def _estimate(self, groups: Sequence[np.ndarray]) -> np.ndarray:
        estimates = np.full((3, len(groups)), np.nan)
        for index, group in enumerate(groups):
            if (size := len(group)) > 1:
                observed, expected = self.shares(group)
                half = pair_margin(observed - expected, np.full(size, pairs := size - 1))
                estimates[:, index] = observed.mean() / pairs, expected.mean() / pairs, half
        return estimates


def variance_growth(groups: Sequence[np.ndarray]) -> np.ndarray:
    """How an effect widens the error of each group's cohesion; see `power.detectable_excess`.

    With an excess of e, the n words' chance leanings along their shared direction add
    2 e (n - 1) times the null variance (Hoeffding 1948, on the variance of a mean over pairs).
    """
    return 2.0 * np.array([max(len(group) - 1, 0) for group in groups])


@njit(cache=True, nogil=True)
def _cohesions(
    slices: np.ndarray, members: np.ndarray, bounds: np.ndarray, orders: np.ndarray
) -> np.ndarray:
    result = np.full((len(orders), len(bounds) - 1), np.nan)
    unused = np.empty((1, WIDTH), dtype=np.float32)
    # Group by group: its words' stand-ins come from few strata, which then stay in the cache.
    for group in range(len(bounds) - 1):
        own = members[bounds[group] : bounds[group + 1]]
        size = len(own)
        if size < 2:
            continue
        rows, squares = np.empty(len(orders) * size, dtype=np.uint32), np.zeros(len(orders))
        for row in range(len(orders)):
            for i in range(size):
                rows[row * size + i] = orders[row, own[i]]
        for part in slices:
            for row in range(len(orders)):
                squares[row] += add_up(part, rows, row * size, (row + 1) * size, unused, 0)
        result[:, group] = (squares - size) / (size * (size - 1))
    return result
