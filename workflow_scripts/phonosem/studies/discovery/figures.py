"""The figures of the discovery study."""

from collections.abc import Iterator

import pandas as pd

from phonosem.report.figures.canvas import Chart
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.forest import EXCESS_COSINE, forest, forest_legend
from phonosem.report.figures.nulls import null_chart
from phonosem.report.shortening import shorten
from phonosem.report.wording import counted, passing
from phonosem.studies.discovery.lead import unit_name

# More rows than the first would make no readable figure.
MOST_FINDINGS, NEAREST, TOP_NULLS = 200, 12, 12
NULL_LABEL_LENGTH = 22


@drawing
def draw_tests(*, units: pd.DataFrame) -> Iterator[Chart]:
    """Every finding and no other unit. Only if there is none, the units that came nearest."""
    ranked = units.sort_values("z", ascending=False, kind="stable")
    found = ranked[ranked["found"]]
    note = f"{passing(len(found), len(units), 'unit')}."
    if found.empty:
        shown = ranked[:NEAREST]
        title = f"No unit is a finding: the {len(shown)} with the largest z"
    else:
        shown = found[:MOST_FINDINGS]
        title = "The unit that was found" if len(found) == 1 else "The units that were found"
        if len(found) > len(shown):
            note += f" The first {len(shown)} are drawn."
    labels = [
        f"{shorten(unit_name(unit))} ({counted(unit.n_words, 'word')}"
        + (", explained)" if unit.explained_by else ")")
        for unit in shown.itertuples()
    ]
    figure, _ = forest(shown.assign(row=range(len(shown)), label=labels), EXCESS_COSINE)
    yield Chart("units", title, figure, note, forest_legend("a finding") if found.empty else [])


@drawing
def draw_data(*, null: pd.DataFrame, mantel_null: pd.DataFrame) -> Iterator[Chart]:
    """The null distributions of the strongest units, and of the lexicon-wide correlation."""
    # The table of units has z too, but it changes with alpha, and these figures need not.
    z = [(row.observed - row.draws.mean()) / (row.draws.std() or 1) for row in null.itertuples()]
    top = null.assign(z=z).nlargest(TOP_NULLS, "z")
    labels = [shorten(unit_name(row), NULL_LABEL_LENGTH) for row in top.itertuples()]
    title = f"Null distributions of the {len(top)} units with the largest z, findings or not"
    yield null_chart("unit_nulls", title, top, labels, "Mean cosine")
    title = "The lexicon-wide correlation, beside that among matched words"
    yield null_chart("mantel", title, mantel_null, mantel_null["symbols"], "Mantel r")
