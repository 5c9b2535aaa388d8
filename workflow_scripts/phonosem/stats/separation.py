"""Are words of one group closer to each other than to words of other groups?

Separation is the mean distance between groups minus the mean distance within them, in standard
deviations of the distances. It needs no tree and no cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from phonosem.stats.inference import Tested, adjust, conclude, jackknife_error, margin, t_test
from phonosem.stats.permutation import draw_null


@dataclass(frozen=True)
class Grouping:
    """Standardised square `distances` among words, and each word's group."""

    distances: np.ndarray
    groups: np.ndarray

    def separations(self, orders: np.ndarray) -> np.ndarray:
        first, second = np.triu_indices(len(self.groups), 1)
        same = self.groups[first] == self.groups[second]
        if same.all() or not same.any():
            return np.full(len(orders), np.nan)
        weights = np.where(same, -1 / same.sum(), 1 / (~same).sum())
        return self.distances[orders[:, first], orders[:, second]] @ weights

    def value(self) -> float:
        return float(self.separations(np.arange(len(self.groups))[None])[0])

    def error(self) -> float:
        """Jackknife over words. NaN if some word's absence leaves nothing to compare."""
        same = self.groups[:, None] == self.groups
        means = []
        for pairs in (~same, same & ~np.eye(len(same), dtype=bool)):
            sums, counts = (self.distances * pairs).sum(axis=1), pairs.sum(axis=1)
            left = counts.sum() / 2 - counts
            means.append((sums.sum() / 2 - sums) / np.where(left > 0, left, np.nan))
        return jackknife_error(means[0] - means[1])


def standardise(distances: np.ndarray, covariates: Sequence[np.ndarray] = ()) -> np.ndarray:
    """Scale to variance 1, and take out the mean and whatever square `covariates` explain.

    The groups play no part in this, so shuffling them afterwards remains an exact test.
    """
    upper = np.triu_indices(len(distances), 1)
    values = distances[upper] / (distances[upper].std() or 1)
    design = np.column_stack([np.ones(len(values)), *(matrix[upper] for matrix in covariates)])
    result = np.zeros(distances.shape)
    result[upper] = values - design @ np.linalg.lstsq(design, values, rcond=None)[0]
    return result + result.T


def separation_test(groupings: Sequence[Grouping], permutations: int, seed: int) -> Tested:
    """One row per grouping, adjusted across them. Each grouping's words are one stratum."""
    sizes = [len(grouping.groups) for grouping in groupings]
    starts = np.cumsum([0, *sizes])

    def statistic(orders: np.ndarray) -> np.ndarray:
        own = (orders[:, start:end] - start for start, end in pairwise(starts))
        return np.column_stack(list(map(Grouping.separations, groupings, own)))

    strata = np.repeat(np.arange(len(sizes)), sizes)
    observed, draws = draw_null(statistic, strata, permutations, seed)
    margins = np.array([margin(each.error(), len(each.groups) - 1) for each in groupings])
    return conclude(observed, draws, np.zeros(len(sizes)), margins)


def compare_separations(first: Sequence[Grouping], second: Sequence[Grouping]) -> pd.DataFrame:
    """Paired t tests that `first` separates better: a row per grouping, then one for their mean.

    Shuffling the groups would test whether neither separates, which is another question, so the
    error is the jackknife's.
    """
    pairs = zip(first, second, strict=True)
    gaps = (Grouping(a.distances - b.distances, a.groups) for a, b in pairs)
    values, errors, freedoms = np.array([(g.value(), g.error(), len(g.groups) - 1) for g in gaps]).T
    each = adjust(pd.DataFrame(list(map(t_test, values, errors, freedoms))))
    known = errors > 0
    pooled = t_test(np.nan, np.nan, np.nan)
    if known.any():
        variances = errors[known] ** 2
        freedom = variances.sum() ** 2 / (variances**2 / freedoms[known]).sum()
        pooled = t_test(values[known].mean(), np.sqrt(variances.sum()) / known.sum(), freedom)
    return pd.concat([each, adjust(pd.DataFrame([pooled]))], ignore_index=True)
