"""Whether a sound goes with a concept across families, by relabelling concepts once per family.

The statistic is the sum over families of observed minus expected, two-sided. It is adjusted by the
largest score of each permutation (Westfall & Young 1993).

Contact is the hypothesis that a pair has no association outside some one area. Its statistic is the
pair's lowest score when each area is left out in turn. Its null leaves the area that the pair leans
on as it is, with whatever spread there, and relabels the other families. That is adjusted over all
pairs, step-down. Adjusting only among those that passed the first test would be too kind: a
regional word passes it just when chance elsewhere leans the same way.
"""

from dataclasses import dataclass
from threading import Lock

import numpy as np
import pandas as pd
from numba import njit
from scipy.special import ndtr

from phonosem.stats.inference import holm, margin, with_interval
from phonosem.stats.permutation import draw_null
from phonosem.stats.word_shares import Shares, sum_by

# The concepts of one stratum differ in variance by at most this factor.
BAND = 1.5
LEAST_AGREEMENT = 0.1
# Scores that differ by less are one sum of float32 values, added up in another order.
TIE = 1e-3
LEAST_VARIANCE = 1e-6
# So many permutations are summed in one pass over the rows, which may outgrow the CPU's cache.
AT_ONCE = 4


@dataclass(frozen=True)
class Contrasts:
    """Each row of some `Shares`, against the other concepts of its stratum."""

    families: np.ndarray
    concepts: np.ndarray
    strata: np.ndarray
    observed: np.ndarray
    excess: np.ndarray


@dataclass(frozen=True)
class Relabelled:
    """`z` and `p` are by test, concept and sound, and the rest by concept and sound.

    The first test has all families, and is two-sided. Each other lacks an area, and is for the
    direction that the first found. `p_contact` is the larger of `p_families` and the check on
    contact. `leans_on` numbers an area, or is -1 if there is none.
    """

    z: np.ndarray
    p: np.ndarray
    p_families: np.ndarray
    p_contact: np.ndarray
    leans_on: np.ndarray


def contrasts(shares: Shares) -> Contrasts:
    """A concept trades places only with those of its family whose shares are about as noisy.

    A share swings more if the words are long, and if the family's languages agree on them, as
    they do when the word is old or few of them have it. A concept that is so in every family
    would be too often extreme beside the others.
    """
    observed, expected = shares.observed, shares.expected
    # Beyond chance, as a kappa: 1 for a single word, and near 0 for many unrelated ones.
    apart = (observed * (1 - observed)).sum(axis=1, dtype=float)
    agreement = 1 - apart / np.maximum((observed * (1 - expected)).sum(axis=1, dtype=float), 1e-9)
    of_one_word = (expected * (1 - expected)).sum(axis=1, dtype=float) + 1e-9
    noise = pd.Series(np.log(of_one_word * np.maximum(agreement, LEAST_AGREEMENT)))
    bands = ((noise - noise.groupby(shares.families).transform("median")) / np.log(BAND)).round()
    strata = bands.groupby([shares.families, bands.astype(int)]).ngroup().to_numpy()
    kept = np.bincount(strata)[strata] > 1
    strata = pd.factorize(strata[kept])[0]
    excess = (shares.observed - shares.expected)[kept]
    count = np.bincount(strata)[strata, None].astype(np.float32)
    excess = (excess - _stratum_means(strata, excess)) * count / (count - 1)
    families, concepts = shares.families[kept], shares.concepts[kept]
    return Contrasts(families, concepts, strata, observed[kept], excess)


def _stratum_means(strata: np.ndarray, values: np.ndarray) -> np.ndarray:
    counts = np.bincount(strata).astype(np.float32)
    return (sum_by(strata, values, len(counts)) / counts[:, None])[strata]


def effects(rows: Contrasts, n_concepts: int) -> dict[str, np.ndarray]:
    """Means over families, by concept and sound, with the t interval of the excess."""
    count = np.bincount(rows.concepts, minlength=n_concepts)[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        observed, excess, squares = (
            sum_by(rows.concepts, values.astype(float), n_concepts) / count
            for values in (rows.observed, rows.excess, rows.excess**2)
        )
        error = np.sqrt(np.maximum(squares - excess**2, 0) / (count - 1))
        interval = with_interval(excess, np.where(count > 2, margin(error, count - 1), np.nan))
        expected = observed - excess
        ratio = np.where(expected > 1e-4, observed / expected, np.nan)
    shares = {"observed": observed, "expected": expected, "ratio": ratio}
    return {"n_families": np.broadcast_to(count, excess.shape), **shares, **interval}


def relabel(
    rows: Contrasts,
    n_concepts: int,
    in_area: np.ndarray,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Relabelled:
    """`in_area` says, by family and area, whether the family goes when the area is left out."""
    # Families of the same areas are summed once, for all the tests that they are in.
    patterns, groups = np.unique(np.insert(~in_area, 0, True, axis=1), axis=0, return_inverse=True)
    places = groups.ravel()[rows.families] * n_concepts + rows.concepts
    used = np.ascontiguousarray(patterns.T)

    def summed(values: np.ndarray) -> np.ndarray:
        by_group = sum_by(places, values.astype(float), len(patterns) * n_concepts)
        return used @ by_group.reshape(len(patterns), -1)

    # Families are relabelled independently, so their variances and third moments add up.
    squares = rows.excess**2
    variance = summed(_stratum_means(rows.strata, squares))
    scale = np.where(variance > LEAST_VARIANCE, variance, np.inf) ** -0.5
    skew = summed(_stratum_means(rows.strata, squares * rows.excess)) * scale**3
    z = summed(rows.excess) * scale
    signs = np.sign(z[0])
    scores = _scores(z, skew) * np.sign(z) * signs
    leans_on = scores[1:].argmin(axis=0) if in_area.size else np.full(len(signs), -1)
    lowest = scores[leans_on + 1, np.arange(len(signs))]
    order = np.argsort(lowest, kind="stable")
    excess = np.ascontiguousarray(rows.excess)
    real = sum_by(places, excess, len(patterns) * n_concepts).reshape(len(patterns), -1)
    held = np.ascontiguousarray(~patterns[:, leans_on + 1])
    bars = np.vstack([z * signs, lowest]) - TIE
    reached, lock = np.zeros(bars.shape, dtype=np.int64), Lock()
    fixed = (excess, places, used, scale, skew, signs, real, held, order, bars)

    def largest(dealt: np.ndarray) -> np.ndarray:
        maxima, counts = _deal(dealt, *fixed)
        with lock:
            reached[:] += counts
        return maxima

    # The real labels are one of the arrangements, in `reached` as in the maxima.
    maxima = np.sort(np.hstack(draw_null(largest, rows.strata, permutations, seed, threads)))
    p, contact = np.split(reached / len(maxima), [-1])
    as_large = len(maxima) - np.searchsorted(maxima, scores[0] - TIE)
    p_families = np.maximum(as_large / len(maxima), p[0])
    # Stepping down, no pair passes unless all stronger ones do.
    contact[0, order[::-1]] = np.maximum.accumulate(contact[0, order[::-1]])
    results = (z, p, p_families, np.maximum(p_families, contact[0]), leans_on)
    return Relabelled(*(each.reshape(*each.shape[:-1], n_concepts, -1) for each in results))


def as_independent(shares: Shares, n_concepts: int) -> dict[str, np.ndarray]:
    """The score test that counts each list as a witness of its own, with Holm's adjustment."""
    surplus, variance = (
        sum_by(shares.concepts, values.astype(float), n_concepts)
        for values in (shares.surplus, shares.variance)
    )
    z = surplus / np.sqrt(np.where(variance > LEAST_VARIANCE, variance, np.inf))
    p = 2 * ndtr(-abs(z))
    return {"z": z, "p": p, "p_adjusted": holm(p.ravel()).reshape(p.shape)}


@njit(cache=True, nogil=True)
def _score(z: float, skew: float) -> float:
    """|z|, drawn in on the long side of a skewed null by Wilson and Hilferty's cube root.

    Rare sounds have a long upper tail, and would otherwise supply nearly every maximum.
    """
    size, lean = abs(z), skew if z > 0 else -skew
    if lean < 1e-4:
        return size
    return min(size, 6 / lean * (np.cbrt(1 + lean * size / 2) - 1) + lean / 6)


@njit(cache=True)
def _scores(z: np.ndarray, skew: np.ndarray) -> np.ndarray:
    scores = np.empty(z.shape)
    for test in range(len(z)):
        for cell in range(z.shape[1]):
            scores[test, cell] = _score(z[test, cell], skew[test, cell])
    return scores


@njit(cache=True, nogil=True)
def _deal(
    dealt: np.ndarray,
    excess: np.ndarray,
    places: np.ndarray,
    used: np.ndarray,
    scale: np.ndarray,
    skew: np.ndarray,
    signs: np.ndarray,
    real: np.ndarray,
    held: np.ndarray,
    order: np.ndarray,
    bars: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each permutation's largest score, and how often each bar was reached.

    `bars` has a row for each test, and a last for the check on contact, in which the sums that
    are `held` stay `real`, and a cell's rivals are those before it in `order`.
    """
    maxima, counts = np.zeros(len(dealt)), np.zeros(bars.shape, dtype=np.int64)
    sums = np.empty((AT_ONCE, *real.shape), dtype=np.float32)
    by_place, z = sums.reshape(AT_ONCE, -1, excess.shape[1]), np.empty(scale.shape, np.float32)
    for draw in range(len(dealt)):
        if draw % AT_ONCE == 0:
            _sum_dealt(dealt[draw : draw + AT_ONCE], excess, places, by_place)
        by_group = sums[draw % AT_ONCE]
        _standardise(by_group, used, scale, z)
        for test in range(len(z)):
            for cell in range(len(signs)):
                size = z[test, cell] * signs[cell] if test else abs(z[0, cell])
                counts[test, cell] += size >= bars[test, cell]
        for cell in range(len(signs)):
            # A score is never above |z|, so few need their cube root.
            if abs(z[0, cell]) > maxima[draw]:
                maxima[draw] = max(maxima[draw], _score(z[0, cell], skew[0, cell]))
        if len(z) == 1:
            continue
        _standardise(np.where(held, real, by_group), used, scale, z)
        best = 0.0
        for cell in order:
            sign, lowest = np.sign(z[0, cell]), np.inf
            for test in range(1, len(z)):
                lowest = min(lowest, z[test, cell] * sign)
            if lowest > best:
                for test in range(1, len(z)):
                    lowest = min(lowest, _score(z[test, cell], skew[test, cell]))
                best = max(best, lowest)
            counts[-1, cell] += best >= bars[-1, cell]
    return maxima, counts


@njit(cache=True, nogil=True)
def _sum_dealt(dealt: np.ndarray, excess: np.ndarray, places: np.ndarray, sums: np.ndarray) -> None:
    sums[:] = 0
    for row in range(len(places)):
        for draw in range(len(dealt)):
            target, source = sums[draw, places[row]], excess[dealt[draw, row]]
            for sound in range(len(source)):
                target[sound] += source[sound]


@njit(cache=True, nogil=True)
def _standardise(by_group: np.ndarray, used: np.ndarray, scale: np.ndarray, z: np.ndarray) -> None:
    z[:] = 0
    for test in range(len(used)):
        for group in np.flatnonzero(used[test]):
            for cell in range(z.shape[1]):
                z[test, cell] += by_group[group, cell]
    z *= scale
