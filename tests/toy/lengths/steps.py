"""The test and its placebos."""

from pathlib import Path

import pandas as pd
from phonosem.studies.lengths.resources import SAMPLE

from phonosem.downloads.cache import require
from phonosem.stats.inference import adjust, t_test
from phonosem.stats.placebos import Trials
from phonosem.tables.tally import Tally


def compare_lengths(*, path: Path | None, onsets: list[str], longest: int):
    listed = (path or require(SAMPLE) / "words.txt").read_text(encoding="utf-8").split()
    tally, short = Tally("words"), [len(word) <= longest for word in listed]
    words = tally.keep(pd.DataFrame({"word": listed}), short, "too long")["word"]
    rows = []
    for onset in onsets:
        own = words[words.str.startswith(onset)]
        test = _test(own.str.len() - words.str.len().mean())
        rows.append({"onset": onset, "words": ", ".join(own)} | test)
    return {"tests": adjust(pd.DataFrame(rows)), "dropped": tally.table()}


def try_tests(*, placebos: int, seed: int):
    trials = Trials(placebos, seed)
    for rng, _ in trials.repeat("noise"):
        trials.placebo("onsets", "calibrated", "noise", _test(pd.Series(rng.normal(size=20)))["p"])
    return {"trials": trials.table()}


def _test(excess: pd.Series):
    return t_test(excess.mean(), excess.sem(), len(excess) - 1)
