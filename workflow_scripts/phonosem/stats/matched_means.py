"""Do the words with a sound differ on a scale from matched words without it?

The effect is the sound's coefficient in a least-squares regression with one intercept per stratum
and the covariates. Its null shuffles the residuals of the model without the sound within strata
(Freedman & Lane 1983). Its interval uses the HC2 error of MacKinnon & White (1985).
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import stdtr

from phonosem.stats.inference import excess_table, holm, margin, p_values, with_interval
from phonosem.stats.permutation import draw_null

# What is smaller than this, beside values of about 1, is rounding.
NOTHING = 1e-8


class Matching:
    """The model without sounds. `strata` are numbered from 0; `covariates` has a row per word."""

    def __init__(self, strata: np.ndarray, covariates: np.ndarray | None = None) -> None:
        self.strata, self._sizes = strata, np.bincount(strata)
        words = np.arange(len(strata))
        self._means = csr_array((1 / self._sizes[strata], (strata, words)))
        self.basis = np.empty((len(strata), 0))
        if covariates is not None and covariates.size:
            vectors, lengths, _ = np.linalg.svd(self.residuals(covariates), full_matrices=False)
            self.basis = vectors[:, lengths > NOTHING * max(lengths[0], 1)]
        self.leverage = 1 / self._sizes[strata] + (self.basis**2).sum(axis=1)
        self.freedom = len(strata) - len(self._sizes) - self.basis.shape[1]

    def residuals(self, values: np.ndarray) -> np.ndarray:
        within = values - (self._means @ values)[self.strata]
        within -= self.basis @ (self.basis.T @ within)
        return within

    def standardised(self, ratings: np.ndarray) -> tuple[np.ndarray, float]:
        """The residuals in units of their standard deviation, which is 0 if nothing is left."""
        residuals = self.residuals(ratings)
        spread = float(residuals.std())
        if spread <= NOTHING * abs(ratings).max() or self.freedom < 2:
            return np.zeros(len(ratings)), 0.0
        return residuals / spread, spread


class MatchedMeans:
    """`sounds` has a row per word and a column per sound, which is true where the word has it."""

    def __init__(self, sounds: np.ndarray, matching: Matching) -> None:
        self.sounds, self.matching = sounds, matching
        weights = matching.residuals(sounds.astype(float))
        self._squares = np.einsum("ij,ij->j", weights, weights)
        # A sound that matched words all have, or all lack, cannot be tested.
        self._testable = self._squares > NOTHING
        weights /= np.where(self._testable, self._squares, np.inf)
        self._weights = weights.astype(np.float32)

    def p_values(
        self, ratings: np.ndarray, permutations: int, seed: int, threads: int = 1
    ) -> pd.DataFrame:
        """Two-sided, and family-wise over the sounds. `z` has the sign of the effect."""
        matching = self.matching
        residuals, spread = matching.standardised(ratings)
        weighted = partial(self._weighted, residuals.astype(np.float32))
        observed, draws = draw_null(weighted, matching.strata, permutations, seed, threads)
        # Fitting the covariates has shrunk the residuals, but not the observed effect's error.
        draws *= np.sqrt(1 + matching.basis.shape[1] / max(matching.freedom, 1))
        observed = np.where(self._testable & (spread > 0), observed, np.nan)
        with np.errstate(invalid="ignore", divide="ignore"):
            z = observed / np.sqrt((draws**2).mean(axis=0))
        return p_values(abs(observed), abs(draws)).assign(z=z)

    def _weighted(self, values: np.ndarray, orders: np.ndarray) -> np.ndarray:
        return (values[orders] @ self._weights).astype(float)

    def effects(self, ratings: np.ndarray) -> pd.DataFrame:
        """`observed` is the mean of the sound's words, and `expected` is that less the effect."""
        residuals, spread = self.matching.standardised(ratings)
        rows = np.full((self.sounds.shape[1], 3), np.nan)
        for at in np.flatnonzero(self._testable & (spread > 0)):
            weights, squares = self._weights[:, at].astype(float), self._squares[at]
            effect = weights @ residuals
            room = 1 - self.matching.leverage - weights**2 * squares
            shares = weights**2 / np.where(room > 1e-6, room, np.inf)
            error = np.sqrt(shares @ (residuals - effect * squares * weights) ** 2)
            # Satterthwaite's approximation: the error of a rare sound rests on its few words.
            freedom = min(1 / (squares**2 * (weights**4).sum()) - 1, self.matching.freedom - 1)
            half = margin(error, max(freedom, 1))
            rows[at] = ratings[self.sounds[:, at]].mean(), effect * spread, half * spread
        return excess_table(rows[:, 0], rows[:, 0] - rows[:, 1], rows[:, 2])

    def test(
        self, ratings: np.ndarray, permutations: int, seed: int, threads: int = 1
    ) -> pd.DataFrame:
        return self.effects(ratings).join(self.p_values(ratings, permutations, seed, threads))


def simple_regressions(sounds: np.ndarray, ratings: np.ndarray) -> pd.DataFrame:
    """Ordinary least squares of the ratings on each sound alone, with Holm's adjustment."""
    size, counts, centred = len(ratings), sounds.sum(axis=0), ratings - ratings.mean()
    squares = np.where((counts > 0) & (counts < size), counts * (1 - counts / size), np.nan)
    slopes = np.einsum("ij,i->j", sounds, centred) / squares
    with np.errstate(invalid="ignore", divide="ignore"):
        left = np.maximum(centred @ centred - slopes**2 * squares, 0)
        t = slopes / (errors := np.sqrt(left / (size - 2) / squares))
    p, effects = 2 * stdtr(size - 2, -abs(t)), with_interval(slopes, margin(errors, size - 2))
    return pd.DataFrame(effects | {"t": t, "p": p, "p_adjusted": holm(p)})
