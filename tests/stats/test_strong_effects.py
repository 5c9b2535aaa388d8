import numpy as np

from phonosem.stats.cohesion import Cohesion
from phonosem.stats.vectors import normalise


def test_a_few_words_without_a_strong_effect_do_not_hide_it():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(600, 50))
    vectors[:18] += 5 * rng.normal(size=50)
    cohesion = Cohesion(normalise(vectors), np.arange(600) % 30)
    assert cohesion.test([np.arange(20)], 199, 1).table["z"][0] > 25
