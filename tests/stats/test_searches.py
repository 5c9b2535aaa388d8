import numpy as np
import pytest
from scipy import stats

from phonosem.stats.inference import LEVELS
from phonosem.stats.searches import Search, critical_by_search, normal_scores


def test_scores_are_normal_whatever_the_skew():
    freedom = np.array([3, 10, 100])
    draws = np.random.default_rng(0).chisquare(freedom, (100_000, 3))
    for value, column in zip(stats.chi2.isf(0.001, freedom), draws.T, strict=True):
        assert normal_scores(value, column)[0] == pytest.approx(stats.norm.isf(0.001), abs=0.08)


def test_the_critical_excess_is_where_the_adjusted_p_reaches_its_level():
    freedom, kinds = np.array([3, 10, 100, 5]), np.array(list("aaab"))
    draws = np.random.default_rng(0).chisquare(freedom, (50_000, 4))
    critical = critical_by_search(draws, kinds)[list(LEVELS).index(0.05)]
    for group in range(4):
        observed = freedom + critical * (np.arange(4) == group)
        p = Search(observed, draws, kinds).p_adjusted()[group]
        assert p == pytest.approx(0.05, abs=0.004)


def test_independent_groups_get_holm_sidak_within_their_kind():
    p = np.array([0.002, 0.02, 0.021, 0.4, 0.01, np.nan])
    draws = np.random.default_rng(0).normal(size=(200_000, 6))
    adjusted = Search(stats.norm.isf(p), draws, np.array(list("aaaabb"))).p_adjusted()
    second = 1 - 0.98**3
    wanted = 2 * np.array([1 - 0.998**4, second, second, 0.4, 0.01, np.nan])
    assert adjusted == pytest.approx(wanted, rel=0.1, nan_ok=True)


def test_the_level_is_exact_and_evenly_shared():
    # Each of the arrangements is taken for the observed one in turn.
    rng = np.random.default_rng(0)
    values = np.hstack([rng.chisquare(2, (600, 6)), rng.normal(size=(600, 6))])
    kinds = np.array([""] * 12)
    passed = np.array(
        [Search(row, np.delete(values, at, 0), kinds).p_adjusted() for at, row in enumerate(values)]
    )
    assert (passed.min(axis=1) <= 0.2).mean() == pytest.approx(0.2, abs=0.002)
    assert 0.35 < (passed[:, :6] <= 0.2).sum() / (passed <= 0.2).sum() < 0.65


def test_a_group_that_cannot_vary_can_never_pass():
    draws = np.column_stack([np.ones(99), np.arange(99) % 2, np.arange(99)])
    search = Search(np.array([1.0, 1.0, 200.0]), draws, np.array(list("abc")))
    assert search.p_adjusted() == pytest.approx([1, 1, 0.03])
    assert search.least_p() == pytest.approx([1, 1, 0.03])
