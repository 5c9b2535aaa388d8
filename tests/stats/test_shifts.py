from itertools import combinations, product

import numpy as np
import pytest

from phonosem.stats.shifts import Shift, shift_test
from studies.made_up import unit


def mean_cosine(differences, sorts):
    pairs = (pair for pair in combinations(range(len(sorts)), 2) if len({*sorts[list(pair)]}) > 1)
    return np.mean([differences[a] @ differences[b] for a, b in pairs])


def test_the_statistic_p_and_interval_are_those_of_plain_loops():
    differences = unit(np.random.default_rng(0).normal(0.3, 1, (8, 5)))
    sorts = np.array([0, 0, 0, 1, 1, 2, 2, 3])
    found = shift_test([Shift(differences, sorts)], 19_999, 1).table.iloc[0]
    observed = mean_cosine(differences, sorts)
    flips = [mean_cosine(differences * np.c_[list(s)], sorts) for s in product([-1, 1], repeat=8)]
    assert found["excess"] == pytest.approx(observed)
    assert found["p"] == pytest.approx(np.mean(np.array(flips) >= observed - 1e-9), abs=0.01)
    left = [mean_cosine(np.delete(differences, at, 0), np.delete(sorts, at)) for at in range(8)]
    half = (found["ci_high"] - found["ci_low"]) / 2
    assert half == pytest.approx(2.3646 * (7 * np.var(left)) ** 0.5, 1e-4)
