"""The units and contrasts that the report and the terminal lead with."""

from typing import Any

import pandas as pd

from phonosem.report.glosses import cite_all, glosses_of
from phonosem.report.lead import FEW_LABELS, FEW_WORDS, Finding


def is_finding(tests: pd.DataFrame) -> pd.Series:
    """A significant unit is no finding if relatives, affixes or loans explain it."""
    return tests["verdict"] == "supported"


def unit_name(unit: Any) -> str:
    """The usual spelling with its phonemes, since two units can be spelt alike."""
    spelt_so = unit.spelling.strip("_-/") == unit.unit
    return unit.spelling if spelt_so else f"{unit.spelling} /{unit.unit}/"


def contrast_name(contrast: Any) -> str:
    """Its position and feature; or its two sounds, if nearly all its pairs have just those."""
    commonest_sounds = contrast.sounds.partition(" (")[0]
    return (
        f"{contrast.position} {contrast.contrast if contrast.across_sounds else commonest_sounds}"
    )


def findings(
    units: pd.DataFrame, contrasts: pd.DataFrame | None, selection: pd.DataFrame
) -> list[Finding]:
    glosses, found = glosses_of(selection), []
    for unit in units[is_finding(units)].itertuples():
        meaning = ", ".join(unit.labels[:FEW_LABELS])
        words = cite_all(unit.words[:FEW_WORDS], glosses)
        found.append(Finding(unit_name(unit), meaning, words, "units", unit.Index + 1))
    if contrasts is None:
        return found
    for row in contrasts[is_finding(contrasts)].itertuples():
        sides = (", ".join(side[:FEW_LABELS]) for side in (row.labels, row.opposite_labels))
        sound, pairs = contrast_name(row), cite_all(row.pairs[:2], glosses)
        found.append(Finding(sound, " against ".join(sides), pairs, "contrasts", row.Index + 1))
    return found
