"""Tests in which targets are dealt out to other holders, and paired tests on few pairs."""

import numpy as np
import pandas as pd

from phonosem.stats.inference import Tested, conclude, margin, t_test
from phonosem.stats.permutation import draw_null
from phonosem.stats.strata import stratum_sums

EXACT_PAIRS = 16


class Fits:
    """How near each holder's direction lies to a target's words, in null standard deviations.

    The null redraws each target word within its stratum. Without that, a holder whose direction
    is long, or points at rare words, would fit any target of rare words.
    """

    def __init__(self, directions: np.ndarray, normed: np.ndarray, strata: np.ndarray) -> None:
        self.scores, self.strata = normed @ directions.T.astype(np.float32), strata
        sizes = np.bincount(strata)[:, None]
        self.means = stratum_sums(self.scores, strata) / sizes
        self.variances = stratum_sums(self.scores**2, strata) / sizes - self.means**2

    def shares(self, target: np.ndarray) -> np.ndarray:
        """Words by holders; a column's mean is the holder's fit."""
        strata = self.strata[target]
        spread = np.sqrt(np.maximum(self.variances[strata].sum(axis=0), 1e-12)) / len(target)
        return (self.scores[target] - self.means[strata]) / spread


def dealing_test(
    shares: list[np.ndarray], holders: np.ndarray, permutations: int, seed: int
) -> Tested:
    """Does target i fit `holders[i]` better than the others? A last row tests the mean of all."""
    fits = np.array([share.mean(axis=0) for share in shares])
    targets, strata = np.arange(len(fits)), np.zeros(fits.shape[1], dtype=int)
    observed, draws = draw_null(lambda o: fits[targets, o[:, holders]], strata, permutations, seed)
    own = [each[:, at] - each.mean(axis=1) for each, at in zip(shares, holders, strict=True)]
    # The error has two parts: which words make up the target, and how holders differ by chance.
    variances = np.array([values.var(ddof=1) / len(values) for values in own])
    errors = np.sqrt(variances + fits.var(axis=1))
    freedoms = np.array([len(values) - 1 for values in own])
    expected = fits.mean(axis=1)
    each = conclude(observed, draws, expected, margin(errors, freedoms))
    mean = conclude(
        observed.mean(keepdims=True),
        draws.mean(axis=1, keepdims=True),
        expected.mean(keepdims=True),
        np.array([margin(np.sqrt(errors @ errors) / len(errors), freedoms.min())]),
    )
    table = pd.concat([each.table, mean.table], ignore_index=True)
    return Tested(table, np.hstack([each.draws, mean.draws]))


def sign_flip_test(differences: np.ndarray, permutations: int, seed: int) -> dict[str, float]:
    """One-sided paired test; exact up to 16 pairs. The interval is the t interval."""
    count = len(differences)
    if count <= EXACT_PAIRS:
        flips = np.arange(2**count)[:, None] >> np.arange(count) & 1
    else:
        flips = np.random.default_rng(seed).integers(2, size=(permutations + 1, count))
        flips[0] = 0
    sums = (1 - 2 * flips) @ differences
    error = np.sqrt(differences.var(ddof=1) / count) if count > 1 else np.nan
    exact = {"p": float((sums >= sums[0] - 1e-12).mean()), "least_p": 1 / len(sums)}
    return t_test(differences.mean(), error, count - 1) | exact
