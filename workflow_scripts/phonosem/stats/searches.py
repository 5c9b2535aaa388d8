"""Family-wise p for a search among groups of many sizes and kinds.

The null of a small group has a long upper tail, so in the largest z of a permutation the small
groups would use up the error rate. Each statistic is first put on the normal scale, by the cube
root of Wilson & Hilferty (1931). The adjustment is then the step-down method of Westfall & Young
(1993), within each kind of group, and the kinds share the error rate equally.
"""

import numpy as np
import pandas as pd

from phonosem.stats.inference import LEVELS, TIE, with_significance

# The transformation divides by the skewness, and at this value changes nothing.
LEAST_SKEW = 1e-3


def normal_scores(observed: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """A row for `observed`, and one for each draw. What is undefined or constant scores -inf.

    The observed row is one of the arrangements; scaling with it keeps the adjustment exact.
    """
    z = np.vstack([observed, np.where(np.isfinite(draws), draws, observed)])
    spread = z.std(axis=0)
    # A draw that ties with the observed value must reach it.
    z[1:] = np.where(abs(z[1:] - observed) <= TIE, observed, z[1:])
    z -= z.mean(axis=0)
    z /= np.where(spread >= TIE, spread, np.nan)
    skew = np.maximum(np.einsum("ij,ij,ij->j", z, z, z) / len(z), LEAST_SKEW)
    scores = 6 / skew * (np.cbrt(1 + skew / 2 * z) - 1) + skew / 6
    return np.nan_to_num(scores, copy=False, nan=-np.inf)


class Search:
    """One column of `draws` for each group, whose `kinds` may be any labels."""

    def __init__(self, observed: np.ndarray, draws: np.ndarray, kinds: np.ndarray) -> None:
        self.scores = normal_scores(observed, draws)
        known, ranked = np.isfinite(observed), np.argsort(self.scores[0], kind="stable")
        # Of each kind, its groups from the weakest up.
        self.orders = [ranked[(known & (kinds == kind))[ranked]] for kind in set(kinds[known])]
        self.rivals = np.full(self.scores.shape, np.nan)
        for order in self.orders:
            self.rivals[:, order] = np.maximum.accumulate(self.scores[:, order], axis=1)

    def reached(self, scores: np.ndarray) -> np.ndarray:
        """How often chance gives a group's score to it or a weaker one, times the kinds."""
        share = np.minimum((self.rivals >= scores).mean(axis=0) * len(self.orders), 1)
        return np.where(np.isnan(scores) | np.isnan(self.rivals[0]), np.nan, share)

    def p_adjusted(self) -> np.ndarray:
        """No group does better than a stronger one of its kind."""
        p = self.reached(self.scores[0])
        for order in self.orders:
            p[order[::-1]] = np.maximum.accumulate(p[order[::-1]])
        return p

    def critical(self, draws: np.ndarray) -> np.ndarray:
        """The excess that each group needs to pass as the strongest, at each of `LEVELS`."""
        spread = np.where(draws.std(axis=0) >= TIE, draws.std(axis=0), np.nan)
        skew = np.maximum((((draws - draws.mean(axis=0)) / spread) ** 3).mean(axis=0), LEAST_SKEW)
        scores = normal_scores(draws[0], draws[1:])
        needed = np.full((len(LEVELS), len(spread)), np.nan)
        for order in self.orders:
            best = scores[:, order].max(axis=1)
            shares = 1 - LEVELS / len(self.orders)
            needed[:, order] = np.quantile(best, shares, method="higher")[:, None]
        return spread * 2 / skew * ((1 + (needed - skew / 6) * skew / 6) ** 3 - 1)

    def least_p(self) -> np.ndarray:
        """A largest value that was drawn only once is just the luckiest draw, not the limit."""
        best = self.scores.max(axis=0)
        exhausted = (self.scores >= best - TIE).sum(axis=0) > 1
        floor = min(len(self.orders) / len(self.scores), 1)
        return np.where(exhausted, self.reached(best - TIE), floor)


def judged(tests: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """With `significant`. Only a group that would be so alone, and is not, `repeats` another."""
    table = with_significance(tests, alpha)
    only_alone = ~table["significant"] & (table["p_adjusted_alone"] <= alpha)
    table["repeats"] = table["repeats"].where(only_alone, "")
    if "p_adjusted_without" in table:
        table["survives"] = table["significant"] & (table["p_adjusted_without"] <= alpha)
    return table
