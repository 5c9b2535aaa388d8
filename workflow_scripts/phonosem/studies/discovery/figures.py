"""The figures of the discovery study."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from phonosem.report.figures.canvas import Chart, shorten
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.forest import EXCESS_COSINE, forest, forest_legend
from phonosem.report.figures.nulls import null_chart

TOP_UNITS, TOP_NULLS = 36, 12


@drawing
def draw_tests(*, units: pd.DataFrame) -> Iterator[Chart]:
    top = units.sort_values("z", ascending=False, kind="stable")[:TOP_UNITS]
    labels = [f"{shorten(_name(row))} ({row.n_words:,} words)" for row in top.itertuples()]
    figure, _ = forest(top.assign(row=range(len(top)), label=labels), EXCESS_COSINE)
    note = f"{units['significant'].sum()} of the {len(units):,} units pass the family-wise test."
    yield Chart("units", f"The top {len(top)} units", figure, note, forest_legend())


@drawing
def draw_data(*, null: pd.DataFrame, mantel_null: pd.DataFrame) -> Iterator[Chart]:
    # The table of units has z too, but it changes with alpha, and these figures need not.
    z = [(row.observed - row.draws.mean()) / (row.draws.std() or 1) for row in null.itertuples()]
    top = null.assign(z=z).nlargest(TOP_NULLS, "z")
    labels = [shorten(_name(row), 22) for row in top.itertuples()]
    title = f"The top {len(top)} of {len(null):,} units against their null distributions"
    yield null_chart("unit_nulls", title, top, labels, "Mean cosine")
    title = "Lexicon-wide systematicity against its null distribution"
    yield null_chart("mantel", title, mantel_null, mantel_null["symbols"], "Mantel r")


def _name(row: Any) -> str:
    """The usual spelling with its phonemes, since two units can be spelt alike."""
    return row.spelling + f" /{row.unit}/" * (row.spelling.strip("_-/") != row.unit)
