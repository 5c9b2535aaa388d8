"""The sounds that the report and the terminal lead with."""

from typing import Any

import pandas as pd

from phonosem.report.glosses import cite_all, glosses_of
from phonosem.report.lead import FEW_WORDS, Finding


def direction(sound: Any, scales: pd.DataFrame) -> str:
    """Which way a sound goes with its scale: higher size (+0.42; higher is large)."""
    pole = scales.loc[scales["scale"] == sound.scale, "higher"].iloc[0]
    way = "higher" if sound.excess > 0 else "lower"
    means = f"; higher is {pole}" if pole else ""
    return f"{way} {sound.scale} ({sound.excess:+.2g}{means})"


def findings(sounds: pd.DataFrame, scales: pd.DataFrame, words: pd.DataFrame) -> list[Finding]:
    glosses = glosses_of(words)
    found = sounds[sounds["verdict"] == "supported"]
    found = found.sort_values("z", key=abs, ascending=False, kind="stable")
    return [
        Finding(
            row.unit,
            direction(row, scales),
            cite_all(row.words[:FEW_WORDS], glosses),
            "sounds",
            row.Index + 1,
        )
        for row in found.itertuples()
    ]
