"""Words that only vary more than others must not pass for words that are alike."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from phonosem.stats.cohesion import Cohesion
from phonosem.stats.dealing import dealing_test
from phonosem.stats.inference import p_values
from phonosem.stats.placebos import spread_out
from phonosem.stats.separation import Grouping, separation_test, standardise, without_word_means
from phonosem.stats.vectors import centre, normalise, without_common_direction
from studies.made_up import planted


def rejected(vectors, groups):
    cohesion = Cohesion(vectors, np.arange(len(vectors)) // 10)
    return (p_values(*cohesion.draw(groups, 199, 1))["p"] <= 0.05).mean()


def some_groups(rng, words=60_000):
    return list(rng.permutation(words)[:9000].reshape(300, 30))


def test_words_that_vary_more_about_the_common_mean_are_not_cohesive():
    rng = np.random.default_rng(0)
    groups = some_groups(rng)
    vectors = spread_out(normalise(planted(60_000, []) + 0.6), np.concatenate(groups), rng)
    assert rejected(centre(vectors), groups) > 0.5
    assert rejected(centre(without_common_direction(vectors)), groups) < 0.08


def test_a_mean_that_one_group_makes_is_no_common_direction():
    vectors = normalise(planted(2000, [np.arange(200)], 1))
    assert np.allclose(without_common_direction(vectors), vectors)


def test_words_that_vary_along_few_axes_are_not_cohesive(monkeypatch):
    rng = np.random.default_rng(0)
    groups, vectors = some_groups(rng), planted(60_000, [], dimensions=60)
    for group in groups:
        vectors[np.ix_(group, rng.permutation(60)[:4])] *= 4
    assert rejected(centre(vectors), groups) < 0.08
    monkeypatch.setattr("phonosem.stats.cohesion.widen", lambda draws, variances: None)
    assert rejected(centre(vectors), groups) > 0.12


def test_a_tight_group_is_not_separated_from_a_loose_one_about_the_same_centre():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], [14, 6])
    for spreads in ([1, 2], [2, 1]):
        points = rng.normal(size=(200, 20, 30)) * np.take(spreads, groups)[:, None]
        sets = [Grouping(standardise(squareform(pdist(own) ** 2)), groups) for own in points]
        assert (separation_test(sets, 99, 1).table["p"] <= 0.05).mean() < 0.09


def test_word_means_are_what_a_regression_on_the_words_takes_out():
    values = np.random.default_rng(0).random(21)
    design = sum(np.eye(7)[ends] for ends in np.triu_indices(7, 1))
    residuals = values - design @ np.linalg.lstsq(design, values)[0]
    assert np.allclose(squareform(without_word_means(squareform(values)), checks=False), residuals)


def test_targets_that_vary_along_their_own_holder_do_not_fit_it():
    rng = np.random.default_rng(0)
    shares = rng.normal(size=(300, 25, 100)) + 2 * rng.normal(size=(300, 25, 1))
    shares[:, :, 0] *= 2
    table = dealing_test(list(shares), np.zeros(300, dtype=int), 199, 1).table
    assert (table["p"][:-1] <= 0.05).mean() < 0.09
