"""The test, its placebos and its claims."""

from pathlib import Path

import pandas as pd
from phonosem.studies.lengths.resources import SAMPLE

from phonosem.downloads.cache import require
from phonosem.report.wording import effect
from phonosem.stats.inference import adjust, t_test
from phonosem.stats.seeds import generator
from phonosem.studies.verdicts import Claim, summarise, verdict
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
    drawn = generator(seed, "placebos").normal(size=(placebos, 20))
    about = {"test": "onsets", "method": "calibrated", "data": "noise", "size": 0, "level": 1.0}
    return {"trials": pd.DataFrame([about | _test(pd.Series(x)) | {"truth": 0.0} for x in drawn])}


def _test(excess: pd.Series):
    return t_test(excess.mean(), excess.sem(), len(excess) - 1)


def state_claims(*, onsets: pd.DataFrame, source: str, data: str, alpha: float):
    claims = [
        Claim(
            "question", f"{row.onset}- words are long", None, None, effect(row), verdict(row, alpha)
        )
        for _, row in onsets.iterrows()
    ]
    lines = [f"{onsets['significant'].sum()} of {len(onsets)} onsets begin long words."]
    return summarise("lengths", source, data, None, claims, lines)
