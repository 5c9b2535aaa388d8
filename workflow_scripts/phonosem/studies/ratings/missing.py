"""Codes such as 99, which stand for no answer and must not be averaged in."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.tables.tally import Tally

# What surveys use: 9, -1, -9, 77, 99, 998, -999, 99.9, 1000 and the like.
CODE = re.compile(r"-1|-?(?:9|(\d)\1+|9+[5-8]|9+\.9+|100+)")
# On a scale of a few points, at least this share of the answers is at each end.
FEW_POINTS, AT_AN_END = 11, 0.02
# Measures such as weight span more than so many times their median's distance from the least.
LONG_TAIL = 10


def without_codes(
    values: pd.Series, missing: Sequence[float | str] | None, tally: Tally
) -> pd.Series:
    """Blank the codes that are `missing`, and refuse any other value that looks like one.

    An empty list says that the sheet has no codes.
    """
    declared = pd.to_numeric(pd.Series(missing or [], dtype=object), errors="coerce").dropna()
    coded = values.isin(declared)
    if coded.any():
        examples = (f"{code:g}" for code in values[coded].unique())
        tally.add(f"a code for no answer, under {values.name}", coded.sum(), examples)
    values = values.mask(coded)
    if missing != [] and (codes := seeming_codes(values.dropna().to_numpy())):
        others = values[~values.isin(codes)]
        found = ", ".join(f"{code:g}" for code in codes)
        every = ", ".join(f"{code:g}" for code in [*declared, *codes])
        raise UserError(
            f"{values.name} runs from {others.min():g} to {others.max():g}, but also has {found}. "
            f"If that stands for no answer, give the norms `missing: [{every}]`. If every value "
            "is real, give them `missing: []`."
        )
    return values


def seeming_codes(values: np.ndarray) -> list[float]:
    """The values that are written as codes are, and lie off the scale of the others."""
    candidates = [value for value in np.unique(values) if CODE.fullmatch(f"{value:.10g}")]
    others = values[~np.isin(values, candidates)]
    points, counts = np.unique(others, return_counts=True)
    if len(points) < 2:
        return []
    low, high = points[0], points[-1]
    long_tail = len(points) > FEW_POINTS and high - low > LONG_TAIL * (np.median(others) - low)
    few_points = len(points) <= FEW_POINTS and counts[[0, -1]].min() >= AT_AN_END * len(others)

    def is_off_scale(value: float) -> bool:
        gap = max(low - value, value - high)
        if value < 0 <= low and gap > 1:
            return True
        if few_points and len(others) >= 5 * len(points):
            return bool(gap > np.diff(points).max())
        return bool(gap > (high - low) * (LONG_TAIL if long_tail else 1))

    return [float(value) for value in candidates if is_off_scale(value)]
