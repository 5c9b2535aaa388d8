import numpy as np
import pytest
from scipy.stats import binomtest

from phonosem.stats.placebos import Traits, Trials
from phonosem.studies.calibration import rate_tests


def test_rates_and_coverage_by_hand():
    trials = Trials(placebos=100, seed=1)
    for index in range(100):
        p = (index + 1) / 100
        trials.placebo("sound", "calibrated", "uniform", p)
        trials.placebo("loose", "calibrated", "uniform", p / 4)
        trials.placebo("strict", "published", "uniform", p, level=0.2)
        trials.planted("sound", 0.1, 0.1, {"p": p / 10, "ci_low": 0, "ci_high": 0.5 * p + 0.001})
    result = rate_tests(trials=[trials.table()], runs=[["a", "b"]], alpha=0.0501)
    table = result["table"]
    assert list(table["rejected"]) == [0.05, 0.2, 0.01, 0.5]
    assert list(table["holds"]) == [True, False, True, False]
    assert table["coverage"][3] == 0.81
    interval = table.loc[1, ["rejected_low", "rejected_high"]]
    assert list(interval) == pytest.approx(binomtest(20, 100).proportion_ci())
    assert "Does not hold: loose" in result["findings"]


@pytest.mark.parametrize("index, kind", [(0, "frequency"), (1, "length"), (2, "part of speech")])
def test_a_placebo_group_is_biased_by_its_own_trait_alone(index, kind):
    rng = np.random.default_rng(0)
    values = [rng.permutation(2000), rng.integers(3, 12, 2000), rng.integers(2, size=2000)]
    groups = [Traits(*values).draw(kind, 30, rng) for _ in range(50)]
    assert all(len(set(group)) == 30 for group in groups)
    spreads = [np.mean([each[group].std() for group in groups]) / each.std() for each in values]
    assert spreads.pop(index) < 0.5
    assert min(spreads) > 0.9


@pytest.mark.parametrize(("found", "holds"), [(300, False), (400, True), (495, False)])
def test_a_detectable_effect_must_be_found_about_four_times_in_five(found, holds):
    trials = Trials(placebos=500, seed=1)
    for index in range(500):
        trials.power("test", 0.04 if index < found else 0.06)
    row = rate_tests(trials=[trials.table()], runs=[["a", "b"]], alpha=0.01)["table"].iloc[0]
    assert (row["level"], row["rejected"], row["holds"]) == (0.05, found / 500, holds)
