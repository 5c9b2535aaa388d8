from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import pdist, squareform
from skbio.stats.distance import mantel as skbio_mantel

from phonosem.stats.cohesion import Cohesion
from phonosem.stats.mantel import mantel
from phonosem.stats.permutation import draw_null
from phonosem.stats.relations import Relations, Similarities
from phonosem.stats.vectors import normalise
from phonosem.stats.welch import binomial_threshold, pair_moments, welch


def random_units(size, dimensions=12, seed=0):
    return normalise(np.random.default_rng(seed).normal(0.3, 1, (size, dimensions)))


def cosines(units):
    return 1 - pdist(units, "cosine")


def test_welch_from_sums_matches_scipy_on_listed_pairs():
    units = random_units(60)
    groups = [np.arange(8), np.arange(10, 60)]
    moments = pair_moments(units, groups)
    result = welch(moments[0], moments[1])
    a, b = (cosines(units[group]) for group in groups)
    expected = stats.ttest_ind(a, b, equal_var=False, alternative="greater")
    assert (result.t, result.p) == pytest.approx((expected.statistic, expected.pvalue), rel=1e-4)
    student = stats.ttest_ind(a, b).statistic
    assert result.effect_size == pytest.approx(student * np.sqrt(1 / len(a) + 1 / len(b)), rel=1e-4)


def test_binomial_thresholds():
    assert [binomial_threshold(n, 0.05) for n in (191, 100, 5, 4)] == [108, 59, 5, 5]


def test_cohesion_matches_the_enumerated_null():
    units, strata, group = random_units(8), np.arange(8) // 4, np.array([0, 1, 2, 4, 7])
    null = np.array(
        [
            cosines(units[[*a, *b]]).mean()
            for a, b in product(combinations(range(4), 3), combinations(range(4, 8), 2))
        ]
    )
    row = Cohesion(units, strata).test([group], 9999, seed=1).table.iloc[0]
    observed = cosines(units[group]).mean()
    assert row["observed"] == pytest.approx(observed, abs=1e-6)
    assert row["expected"] == pytest.approx(null.mean(), abs=1e-6)
    assert row["p"] == pytest.approx((null >= observed - 1e-9).mean(), abs=0.02)
    assert row["z"] == pytest.approx((observed - null.mean()) / null.std(), abs=0.05)


def test_the_interval_leaves_out_each_word_with_its_share_of_the_null():
    cohesion, group = Cohesion(random_units(40), np.arange(40) // 10), np.arange(0, 36, 3)
    left_out = cohesion.excess([np.delete(group, i) for i in range(12)])["excess"].to_numpy()
    half = stats.t.ppf(0.975, 11) * np.sqrt(11 / 12 * ((left_out - left_out.mean()) ** 2).sum())
    row = cohesion.excess([group]).iloc[0]
    assert row["ci_high"] - row["ci_low"] == pytest.approx(2 * half)
    assert cohesion.word_excess(group).mean() == pytest.approx(row["excess"])


def test_strata_stop_a_frequency_effect_from_passing_for_cohesion():
    rng = np.random.default_rng(2)
    vectors = rng.normal(size=(600, 20))
    vectors[:, 0] += np.linspace(0, 6, 600)
    groups = [rng.choice(np.arange(450, 600), 20, replace=False) for _ in range(200)]

    def rejected(strata):
        table = Cohesion(normalise(vectors), strata).test(groups, 199, seed=1).table
        return (table["p"] <= 0.05).mean()

    assert rejected(np.zeros(600, dtype=int)) > 0.9
    assert rejected(np.arange(600) // 10) < 0.09


@pytest.mark.parametrize("size", [37, 40])
def test_mantel_matches_scikit_bio(size):
    units = random_units(size)
    noise = np.random.default_rng(1).integers(0, 12, size * (size - 1) // 2)
    form = squareform((noise - cosines(units) + 1).astype(np.uint8))
    row = mantel(form, units, np.zeros(size, dtype=int), 4999, seed=1).table.iloc[0]
    r, p, _ = skbio_mantel(
        form.astype(float), pdist(units, "cosine"), permutations=4999, alternative="greater", seed=1
    )
    assert row["observed"] == pytest.approx(r, abs=1e-5)
    assert row["p"] == pytest.approx(p, abs=0.025)


def test_mantel_null_mean_matches_enumeration():
    units, strata = random_units(7), np.array([0, 0, 0, 1, 1, 1, 1])
    form = np.random.default_rng(3).integers(1, 6, 21).astype(np.uint8)
    null = [
        np.corrcoef(form, -cosines(units[[*a, *b]]))[0, 1]
        for a, b in product(permutations(range(3)), permutations(range(3, 7)))
    ]
    result = mantel(squareform(form), units, strata, 999, seed=1)
    assert result.table["expected"][0] == pytest.approx(np.mean(null), abs=1e-5)
    assert np.abs(result.draws - np.array(null)).min(axis=1).max() < 1e-5


def test_relation_means_match_listed_pairs_with_the_mask_recomputed(monkeypatch):
    monkeypatch.setattr("phonosem.stats.relations.widen", lambda draws, variances: None)
    rng = np.random.default_rng(4)
    units, strata, cells = random_units(30, 70), np.arange(30) // 10, rng.integers(0, 6, 30)
    fine, coarse = np.array([0, 1, 2, 3, -1, -1]), np.array([0, 0, 1, 1, 2, -1])
    relations = Relations(cells, np.array([fine, coarse]))
    mask = squareform(rng.random(435) < 0.3)

    def pairs(cell, masked):
        def joined(groups, i, j):
            return groups[cell[i]] == groups[cell[j]] >= 0

        kept = [pair for pair in combinations(range(30), 2) if not (masked and mask[pair])]
        return (
            [pair for pair in kept if joined(fine, *pair)],
            [pair for pair in kept if joined(coarse, *pair)],
        )

    def listed(orders):
        return np.array(
            [
                [
                    [
                        np.mean([units[i] @ units[j] for i, j in each])
                        for each in pairs(cells[order], m)
                    ]
                    for m in (False, True)
                ]
                for order in orders
            ]
        )

    similarities = Similarities(units, strata, sparse.csr_array(mask))
    means, null = similarities.draw(relations, 9, seed=1)
    observed, draws = draw_null(listed, strata, 9, seed=1)
    assert means == pytest.approx(observed, abs=1e-5)
    assert null == pytest.approx(draws, abs=1e-5)
    counts, _ = similarities.describe(relations)
    assert counts.tolist() == [[len(each) for each in pairs(cells, m)] for m in (False, True)]


def test_a_relation_with_one_group_has_the_interval_of_its_cohesion():
    units, strata = random_units(30), np.arange(30) // 10
    cells = (np.arange(30) % 3 == 0).astype(int)
    relations = Relations(cells, np.array([[-1, 0]]))
    empty = sparse.csr_array((30, 30), dtype=bool)
    _, margins = Similarities(units, strata, empty).describe(relations)
    row = Cohesion(units, strata).excess([np.flatnonzero(cells)]).iloc[0]
    assert margins.ravel() == pytest.approx([(row["ci_high"] - row["ci_low"]) / 2] * 2, abs=1e-5)
