import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from scipy.spatial.distance import pdist, squareform
from skbio.stats.distance import DistanceMatrix, permanova
from sklearn.metrics import adjusted_rand_score
from statsmodels.stats.sandwich_covariance import cov_cluster_2groups

from phonosem.stats.clustered import crossed_test
from phonosem.stats.clustering import build_tree, cut_tree, score
from phonosem.stats.dealing import Fits, dealing_test, sign_flip_test
from phonosem.stats.probit import probit
from phonosem.stats.separation import Grouping, compare_separations, separation_test, standardise


def test_probit_matches_a_direct_maximum_of_the_likelihood():
    rng = np.random.default_rng(0)
    targets, baselines = rng.normal(0.25, 0.1, 200), rng.normal(0.2, 0.1, 400)

    def loss(b):
        fits = stats.norm.logcdf(b[0] + b[1] * targets), stats.norm.logsf(b[0] + b[1] * baselines)
        return -sum(map(np.sum, fits))

    best = optimize.minimize(loss, [0, 0], method="Nelder-Mead", tol=1e-9)
    slope = probit(targets, baselines)
    assert slope.coefficient == pytest.approx(best.x[1], rel=1e-4)
    assert slope.z == pytest.approx(stats.ttest_ind(targets, baselines).statistic, rel=0.05)
    assert np.isnan(probit(targets + 5, baselines).coefficient)


def test_purity_and_entropy_by_hand():
    clusters, gold = np.array([0, 0, 0, 0, 1, 2]), np.array([0, 1, 1, 2, 1, 2])
    scores = score(clusters, gold, 9999, seed=1)
    assert scores.purity == pytest.approx(4 / 6)
    assert scores.entropy == pytest.approx(4 / 6 * 1.5 * np.log(2) / np.log(3))
    assert scores.adjusted_rand == pytest.approx(adjusted_rand_score(gold, clusters))
    # Purity is 5/6 in the 3 of 15 cases where both lone words come from the small groups.
    assert scores.chance_purity == pytest.approx(0.2 * 5 / 6 + 0.8 * 4 / 6, abs=0.003)
    assert scores.p == 1


def test_single_link_chains_and_complete_link_does_not():
    distances = squareform(pdist(np.array([[0], [1], [2.1], [3.3], [4.6]])))
    assert sorted(np.bincount(cut_tree(build_tree(distances, "single"), 2))) == [1, 4]
    assert sorted(np.bincount(cut_tree(build_tree(distances, "complete"), 2))) == [2, 3]
    assert len(set(cut_tree(build_tree(1 - np.eye(5), "single"), 3))) == 3


def test_separation_agrees_with_permanova_on_equal_groups():
    groups = np.arange(12) % 3
    points = np.random.default_rng(1).normal(size=(12, 4)) + 0.5 * groups[:, None]
    distances = squareform(pdist(points))
    result = separation_test([Grouping(standardise(distances), groups)], 9999, seed=1).table
    # PERMANOVA squares the distances, and then orders arrangements as separation does.
    peer = permanova(DistanceMatrix(np.sqrt(distances)), groups, permutations=9999, seed=1)
    assert result["p"][0] == pytest.approx(peer["p-value"], abs=0.015)
    same = squareform(groups[:, None] == groups, checks=False)
    values = pdist(points)
    gap = (values[~same].mean() - values[same].mean()) / values.std()
    assert result["excess"][0] == pytest.approx(gap)


def test_four_words_cannot_give_a_small_p():
    distances = standardise(squareform(pdist(np.array([[0], [1], [10], [11]]))))
    row = separation_test([Grouping(distances, np.array([0, 0, 1, 1]))], 2999, 1).table.iloc[0]
    assert row["least_p"] == pytest.approx(1 / 3, abs=0.03)


def test_the_paired_comparison_uses_the_jackknife_over_words():
    rng, groups = np.random.default_rng(2), np.arange(12) % 3
    good = standardise(squareform(pdist(rng.normal(size=(12, 3)) + 5 * np.eye(3)[groups])))
    poor = standardise(squareform(pdist(rng.normal(size=(12, 3)))))
    table = compare_separations([Grouping(good, groups)], [Grouping(poor, groups)])
    left_out = np.array(
        [
            Grouping((good - poor)[np.ix_(rest, rest)], groups[rest]).value()
            for rest in (np.delete(np.arange(12), i) for i in range(12))
        ]
    )
    assert table["z"][0] == pytest.approx(table["excess"][0] / np.sqrt(11 * left_out.var()))
    assert table["p"][0] < 0.01
    assert table["p"][1] == pytest.approx(table["p"][0])


def test_crossed_errors_match_statsmodels():
    rng = np.random.default_rng(3)
    raters, labels = np.divmod(np.arange(240) % 120, 10)
    values = rng.normal(size=12)[raters] + rng.normal(size=10)[labels] + rng.normal(size=240)
    fit = sm.OLS(values, np.ones(240)).fit()
    error = np.sqrt(cov_cluster_2groups(fit, raters, labels)[0][0, 0])
    result = crossed_test(values, raters, labels)
    assert result["z"] == pytest.approx(values.mean() / error)
    assert result["p"] == pytest.approx(stats.t.sf(values.mean() / error, 9))
    assert np.isnan(crossed_test(values, np.zeros(240), labels)["p"])


def test_sign_flips_match_scipy():
    differences = np.array([0.5, 1.2, -0.3, 0.9, 0.1, 0.7])
    peer = stats.permutation_test(
        (differences,), np.mean, permutation_type="samples", alternative="greater"
    )
    result = sign_flip_test(differences, 999, seed=1)
    assert (result["p"], result["least_p"]) == pytest.approx((peer.pvalue, 1 / 64))


def test_dealing_p_is_the_rank_of_the_true_holder():
    rng = np.random.default_rng(4)
    units, directions = rng.normal(size=(200, 8)), rng.normal(size=(20, 8))
    shares = Fits(directions, units, np.arange(200) // 10).shares(np.arange(0, 200, 9))
    t = stats.ttest_rel(shares, shares.mean(axis=1, keepdims=True)).statistic
    third = np.argsort(-t)[2]
    table = dealing_test([shares], np.array([third]), 9999, seed=1).table
    assert table["p"].tolist() == pytest.approx([3 / 20] * 2, abs=0.012)
