"""Whether a sound goes with a concept across families, by relabelling concepts once per family.

The statistic is the sum over families of observed minus expected, two-sided. It is adjusted by the
largest score of each permutation (Westfall & Young 1993).

Contact is the hypothesis that a pair has no association outside some one area. Its statistic is the
pair's lowest score when each area is left out in turn. Its null leaves the area that the pair leans
on as it is, with whatever spread there, and relabels the other families. That is adjusted over all
pairs, step-down. Adjusting only among those that passed the first test would be too kind: a
regional word passes it just when chance elsewhere leans the same way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Lock

import numpy as np
import pandas as pd
from numba import njit
from scipy.special import ndtr

from phonosem.stats.inference import LEVELS, holm, margin, with_interval
from phonosem.stats.permutation import draw_null
from phonosem.stats.word_shares import Shares, sum_by

# The concepts of one stratum differ in variance by at most this factor.
BAND = 1.5
LEAST_AGREEMENT = 0.1
# Scores that differ by less are one sum of float32 values, added up in another order.
TIE = 1e-3
LEAST_VARIANCE = 1e-6
LEAST_SKEW = 1e-4
# For power: the draws that stand for luck, and about the z of an effect that is just detectable.
LUCKS, USUAL_Z = 2000, 4.0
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

    def of_sounds(self, sounds: np.ndarray) -> "Contrasts":
        """Return the same rows with only these columns."""
        return replace(self, observed=self.observed[:, sounds], excess=self.excess[:, sounds])


@dataclass(frozen=True)
class Relabelled:
    """`z` and `p` are by test, concept and sound, and the rest by concept and sound.

    The first test has all families, and is two-sided. Each other lacks an area, and is for the
    direction that the first found. `p_contact` is the larger of `p_families` and the check on
    contact. `leans_on` numbers an area, or is -1 if there is none. `critical` is the excess that
    would pass both, by each of `LEVELS` too, and `error` is the standard error that goes with it.
    """

    z: np.ndarray
    p: np.ndarray
    p_families: np.ndarray
    p_contact: np.ndarray
    leans_on: np.ndarray
    critical: np.ndarray
    error: np.ndarray


def contrasts(shares: Shares) -> Contrasts:
    """Compare each of a family's concepts with its others whose shares are about as noisy.

    A concept trades places only with those. A share swings more if the words are long, and if the
    family's languages agree on them, as they do when the word is old or few of them have it. A
    concept that is so in every family would be too often extreme beside the others.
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


def differences(shares: Sequence[Shares], pairs: Sequence[Sequence[int]]) -> Contrasts:
    """Compare two concepts with each other, in each family that has both.

    Parameters
    ----------
    shares : for each pair, the shares to take its two concepts from.
    pairs : the numbers of the two concepts.

    Returns
    -------
    Rows in which pair k is concept 2k, and the same pair turned round is concept 2k + 1. The two
    make a stratum, so relabelling changes the sign of a family's difference.
    """
    parts, strata = [], 0
    for number, (own, pair) in enumerate(zip(shares, pairs, strict=True)):
        one, other = (np.flatnonzero(own.concepts == concept) for concept in pair)
        families, at_one, at_other = np.intersect1d(
            own.families[one], own.families[other], return_indices=True
        )
        both = one[at_one], other[at_other]
        surplus = own.observed - own.expected
        for turned, rows in enumerate((both, both[::-1])):
            concepts = np.full(len(families), 2 * number + turned)
            stratum = strata + np.arange(len(families))
            excess = surplus[rows[0]] - surplus[rows[1]]
            parts.append((families, concepts, stratum, own.observed[rows[0]], excess))
        strata += len(families)
    return Contrasts(*map(np.concatenate, zip(*parts, strict=True)))


def _stratum_means(strata: np.ndarray, values: np.ndarray) -> np.ndarray:
    counts = np.bincount(strata).astype(np.float32)
    return (sum_by(strata, values, len(counts)) / counts[:, None])[strata]


def effects(rows: Contrasts, n_concepts: int) -> dict[str, np.ndarray]:
    """Return means over families, by concept and sound, with the t interval of the excess.

    The standard error is at least that of the null. Else a rare sound that none of a few words
    happens to have would seem to be ruled out.
    """
    by_chance = _stratum_means(rows.strata, rows.excess**2)
    count = np.bincount(rows.concepts, minlength=n_concepts)[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        observed, excess, squares, null_variance = (
            sum_by(rows.concepts, values.astype(float), n_concepts) / count
            for values in (rows.observed, rows.excess, rows.excess**2, by_chance)
        )
        error = np.sqrt(np.maximum((squares - excess**2) / (count - 1), null_variance / count))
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
    tested: np.ndarray | None = None,
) -> Relabelled:
    """Test concepts against sounds, in all families and without each area.

    Parameters
    ----------
    rows : from `contrasts` or `differences`.
    in_area : by family and area, whether the family goes when the area is left out.
    tested : by concept and sound, the pairs to test and to adjust over. Without it, all.

    Returns
    -------
    The tests. A pair that is not tested has a z of 0.
    """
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
    if tested is not None:
        scale *= tested.ravel()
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
    drawn = np.vstack(draw_null(largest, rows.strata, permutations, seed, threads))
    maxima = np.sort(drawn[:, 0])
    p, contact = np.split(reached / len(maxima), [-1])
    as_large = len(maxima) - np.searchsorted(maxima, scores[0] - TIE)
    p_families = np.maximum(as_large / len(maxima), p[0])
    # Stepping down, no pair passes unless all stronger ones do.
    contact[0, order[::-1]] = np.maximum.accumulate(contact[0, order[::-1]])
    n_families = summed(np.ones_like(rows.excess))
    errors = np.where(scale > 0, np.sqrt(variance) / np.maximum(n_families, 1), np.nan)
    critical = _critical(drawn, skew, errors) + _cost_of_many(used, groups) * errors.max(axis=0)
    p_contact = np.maximum(p_families, contact[0])
    results = (z, p, p_families, p_contact, leans_on, critical, errors.max(axis=0))
    return Relabelled(*(each.reshape(*each.shape[:-1], n_concepts, -1) for each in results))


def _critical(maxima: np.ndarray, skew: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Return, for each of `LEVELS`, the excess above zero that passes every test of a pair."""
    across_families, of_contact = np.quantile(maxima, 1 - LEVELS, axis=0, method="higher").T
    scores = np.stack([across_families, *[of_contact] * (len(errors) - 1)], axis=1)[..., None]
    # The inverse of `_score`.
    lean = np.maximum(skew, LEAST_SKEW)
    z = np.maximum(2 / lean * ((1 + (scores - lean / 6) * lean / 6) ** 3 - 1), scores)
    return (z * errors).max(axis=1)


def _cost_of_many(used: np.ndarray, groups: np.ndarray) -> float:
    """Return how far the worst of a pair's tests falls below the smallest one, in standard errors.

    A pair must pass without each area, and luck may fail it in any of those tests. `used` says
    which of the families' `groups` each test has. The families are taken to vary alike.
    """
    sizes = np.bincount(groups.ravel())
    counts = np.maximum(used @ sizes, 1)
    sums = np.random.default_rng(0).normal(size=(LUCKS, len(sizes))) * np.sqrt(sizes)
    # A test with more families has more to spare, at an effect that is about to be found.
    scores = sums @ used.T / np.sqrt(counts) + USUAL_Z * np.sqrt(counts / counts.min())
    return float(scores[:, counts.argmin()].mean() - scores.min(axis=1).mean())


def repeated(rows: Contrasts, concept: int, sounds: Sequence[int]) -> dict[int, int]:
    """Find the sounds of a concept that only repeat a stronger one, as [sibilant] may repeat s.

    Parameters
    ----------
    sounds : the sounds that go with the concept, strongest first.

    Returns
    -------
    For each sound that repeats, the stronger one that accounts for most of it. A sound repeats if
    over half of its excess follows from theirs, by how the sounds go together in all concepts.
    """
    # Without each concept's mean, or two sounds that it favours would seem to go together.
    deviations = rows.excess - _stratum_means(pd.factorize(rows.concepts)[0], rows.excess)
    moments = deviations.T.astype(float) @ deviations
    excess = rows.excess[rows.concepts == concept].mean(axis=0)
    leaders, found = list(sounds[:1]), {}
    for sound in sounds[1:]:
        slopes = np.linalg.lstsq(moments[np.ix_(leaders, leaders)], moments[leaders, sound])[0]
        parts = slopes * excess[leaders] / excess[sound]
        if parts.sum() > 0.5:
            found[sound] = leaders[parts.argmax()]
        else:
            leaders.append(sound)
    return found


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
    if lean < LEAST_SKEW:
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
    """Each permutation's largest score, in all and for contact, and how often each bar was reached.

    `bars` has a row for each test, and a last for the check on contact, in which the sums that
    are `held` stay `real`, and a cell's rivals are those before it in `order`.
    """
    maxima, counts = np.zeros((len(dealt), 2)), np.zeros(bars.shape, dtype=np.int64)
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
            if abs(z[0, cell]) > maxima[draw, 0]:
                maxima[draw, 0] = max(maxima[draw, 0], _score(z[0, cell], skew[0, cell]))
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
        maxima[draw, 1] = best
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
