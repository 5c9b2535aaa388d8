"""From null draws to z, p and adjusted p; from leave-one-out values to an interval.

Family-wise adjustment is the single-step maximum-z method of Westfall & Young (1993). Holm's and
Benjamini and Hochberg's are written out, and the tests check them against the libraries. Importing
scipy.stats takes 2.5 s, in each job that tests. statsmodels' Holm collects garbage, which takes
0.13 s a call, and calibration makes thousands.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtr, stdtrit

CONFIDENCE = 0.95
# Sums of float32 cosines that differ by less are one value, added up in another order.
TIE = 1e-6
# The columns that the tables of all tests share, and the name of a row that is over all others.
OUTCOME, ALL = ["excess", "ci_low", "ci_high", "z", "p", "p_adjusted", "q"], "(all)"
# The steps that permute do not read alpha, so that a new alpha reruns none of them. They give the
# detectable effect at each of these levels, in one column, and `with_significance` reads it off.
LEVELS = np.array([1e-6, 1e-4, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5])
BY_LEVEL = "detectable_by_level"
# The columns that `power.with_effect_sizes` adds.
EFFECT_SIZES = ["d", "d_low", "d_high", BY_LEVEL]


@dataclass(frozen=True)
class Tested:
    """One row of `table` per hypothesis, and one column of `draws`."""

    table: pd.DataFrame
    draws: np.ndarray

    def null_table(self, keys: pd.DataFrame) -> pd.DataFrame:
        """The rows' `keys` with the observed value and every null draw."""
        draws = list(self.draws.T.astype(np.float32))
        return keys.assign(observed=self.table["observed"].to_numpy(), draws=draws)


def p_values(observed: np.ndarray, draws: np.ndarray) -> pd.DataFrame:
    """One-sided p = (1 + b) / (1 + B), with its adjustments over the columns of `draws`.

    `least_p` is the smallest adjusted p that any of the arrangements would have got. A statistic
    that is undefined gets NaN throughout; an undefined draw counts against the hypothesis.
    """
    known = np.isfinite(observed)
    # The observed row is one of the arrangements; scaling with it keeps the adjustment exact.
    pooled = np.vstack([observed, np.where(np.isfinite(draws), draws, observed)])[:, known]
    mean, spread = pooled.mean(axis=0), pooled.std(axis=0)
    spread[spread < TIE] = np.inf
    largest = np.sort(((pooled - mean) / spread).max(axis=1, initial=-np.inf))

    def adjusted(values: np.ndarray) -> np.ndarray:
        share = 1 - np.searchsorted(largest, (values - TIE - mean) / spread) / len(pooled)
        return np.where(np.isfinite(spread), share, 1.0)

    null_spread = pooled[1:].std(axis=0)
    null_spread[null_spread < TIE] = np.nan
    p = (pooled >= pooled[0] - TIE).mean(axis=0)
    # A largest value that was drawn only once is just the luckiest draw, not the largest possible.
    exhausted = (pooled >= pooled.max(axis=0) - TIE).sum(axis=0) > 1
    columns = {
        "z": (pooled[0] - pooled[1:].mean(axis=0)) / null_spread,
        "p": p,
        "p_adjusted": np.maximum(adjusted(pooled[0]), p),
        "q": false_discovery(p),
        "least_p": np.where(exhausted, adjusted(pooled.max(axis=0)), 1 / len(pooled)),
    }
    return pd.DataFrame(columns, index=np.flatnonzero(known)).reindex(range(len(observed)))


def largest_z(draws: np.ndarray) -> np.ndarray:
    """The largest z of each permutation: the null of a family's strongest member."""
    spread = draws.std(axis=0)
    usable = spread >= TIE
    z = (draws[:, usable] - draws[:, usable].mean(axis=0)) / spread[usable]
    return z.max(axis=1, initial=0)


def conclude(
    observed: np.ndarray, draws: np.ndarray, expected: np.ndarray, margins: np.ndarray
) -> Tested:
    effects = excess_table(observed, expected, margins)
    return Tested(pd.concat([effects, p_values(observed, draws)], axis=1), draws)


def excess_table(observed: np.ndarray, expected: np.ndarray, margins: np.ndarray) -> pd.DataFrame:
    effects = with_interval(observed - expected, margins)
    return pd.DataFrame({"observed": observed, "expected": expected} | effects)


def with_interval(excess: Any, margins: Any) -> dict[str, Any]:
    return {"excess": excess, "ci_low": excess - margins, "ci_high": excess + margins}


def false_discovery(p: np.ndarray) -> np.ndarray:
    """Benjamini-Hochberg q. NaN stays NaN."""
    order = np.argsort(-p, kind="stable")[: np.isfinite(p).sum()]
    q = np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate(p[order] * len(order) / np.arange(len(order), 0, -1))
    return q


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's family-wise adjustment, for tests that have no joint null draws. NaN stays NaN."""
    order = np.argsort(p, kind="stable")[: np.isfinite(p).sum()]
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def jackknife_error(left_out: np.ndarray) -> float:
    """Standard error from the values of a statistic with each word left out in turn."""
    return float(np.sqrt((len(left_out) - 1) * left_out.var())) if len(left_out) > 2 else np.nan


def margin(error: Any, freedom: Any) -> Any:
    """Half the width of the t interval, for numbers or arrays."""
    return error * stdtrit(freedom, (1 + CONFIDENCE) / 2)


def pair_margin(sums: np.ndarray, counts: np.ndarray) -> float:
    """The margin of a mean over pairs, from each word's sum and number of pairs."""
    sums, counts = sums[counts > 0], counts[counts > 0]
    remaining = counts.sum() / 2 - counts
    if len(sums) < 3 or remaining.min() <= 0:
        return np.nan
    return margin(jackknife_error((sums.sum() / 2 - sums) / remaining), len(sums) - 1)


def t_test(excess: float, error: float, freedom: float) -> dict[str, float]:
    """One-sided t test with its interval. `z` holds t, so that all tables share their columns."""
    t = excess / error if error > 0 else np.nan
    half = margin(error, freedom) if error > 0 else np.nan
    return with_interval(excess, half) | {"z": t, "p": float(stdtr(freedom, -t))}


def adjust(table: pd.DataFrame) -> pd.DataFrame:
    """Add Holm's `p_adjusted` and `q` to a table with a column `p`, and adjust any `least_p`."""
    p = table["p"].to_numpy(dtype=float)
    least = {"least_p": (table["least_p"] * len(p)).clip(upper=1)} if "least_p" in table else {}
    return table.assign(p_adjusted=holm(p), q=false_discovery(p), **least)


def with_significance(tests: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """Add what depends on the family-wise error rate `alpha` to a table with `p_adjusted`.

    Returns
    -------
    A copy with `significant`. If the tests have effect sizes it also has `detectable`: the d that
    each would find four times in five. That is empty where no outcome could be significant.
    """
    table = tests.copy()
    significant = tests["p_adjusted"].astype(float) <= alpha
    table.insert(table.columns.get_loc("p_adjusted") + 1, "significant", significant)
    if BY_LEVEL in table:
        possible = table["p_adjusted"].notna()
        if "least_p" in table:
            possible &= ~(table["least_p"] > alpha)
        detectable = [_at_level(values, alpha) for values in table[BY_LEVEL]]
        table[BY_LEVEL] = np.where(possible, detectable, np.nan)
    return table.rename(columns={BY_LEVEL: "detectable"})


def _at_level(values: Any, alpha: float) -> float:
    """Interpolate among values at `LEVELS`, on the normal scale, where they are nearly a line."""
    if np.ndim(values) == 0:
        return np.nan
    return float(np.interp(ndtri(alpha), ndtri(LEVELS), np.asarray(values, dtype=float)))
