"""The figures of the onomatopoeia study."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from phonosem.report.figures.canvas import Chart, key, name_rows, panels, shorten
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.forest import forest, forest_legend
from phonosem.report.figures.nulls import null_chart
from phonosem.report.figures.palette import PALE, symbol
from phonosem.studies.onomatopoeia.dendrogram import dendrogram_chart

NO_SET = "No set has enough words to be scored."
BETTER = {"purity": "higher", "entropy": "lower"}
CHANCE: dict[str, Any] = {"color": "#707070", "marker": "|", "ms": 10, "mew": 2, "ls": "none"}


@drawing
def draw_tests(*, calibrated: pd.DataFrame, sets: pd.DataFrame) -> Iterator[Chart]:
    yield separation_chart(calibrated, _skipped(sets))


@drawing
def draw_data(
    *,
    scores: pd.DataFrame,
    trees: pd.DataFrame,
    coverage: pd.DataFrame,
    sets: pd.DataFrame,
    null: pd.DataFrame,
) -> Iterator[Chart]:
    yield purity_chart(scores, _skipped(sets))
    keys = ["set", "representation", "linkage"]
    scored = scores.drop_duplicates(keys)[[*keys, "purity", "chance_purity", "entropy"]]
    for tree in trees.drop_duplicates(keys).merge(scored, on=keys).itertuples():
        listed = coverage[coverage["set"] == tree.set]
        missing = list(listed.loc[~listed["word"].isin(tree.words), "word"])
        yield dendrogram_chart(tree, list(listed["group"].unique()), missing)
    matched = null[null["control"] == "matched"]
    labels = [f"{shorten(row.set, 20)}\n{row.representation}" for row in matched.itertuples()]
    title = "Each set against its null distribution"
    yield null_chart("separation_nulls", title, matched, labels, "Separation (SD)")


def _skipped(sets: pd.DataFrame) -> str:
    names = ", ".join(map(shorten, sets.loc[~sets["scored"], "set"]))
    return f"Skipped for too few words or groups: {names}." if names else ""


def _label(row: Any) -> str:
    return f"{shorten(row.set)}\n{row.n_words} of {row.n_listed} words"


def separation_chart(calibrated: pd.DataFrame, skipped: str) -> Chart:
    title = "Are words of one gold group closer than words of different groups?"
    tests = calibrated[calibrated["control"] == "matched"]
    if tests.empty:
        return Chart("separation", title, None, NO_SET)
    labels = list(map(_label, tests.itertuples()))
    rows = tests.assign(row=tests["set"], label=labels, series=tests["representation"])
    series = list(tests["representation"].unique())
    figure, _ = forest(rows, "Between-group minus within-group distance (SD)", series)
    return Chart("separation", title, figure, skipped, forest_legend(series=series))


def purity_chart(scores: pd.DataFrame, skipped: str) -> Chart:
    title = "Purity and entropy against chance"
    if scores.empty:
        return Chart("purity", title, None, NO_SET)
    bands = scores.groupby(["set", "linkage"], sort=False)
    series = list(scores["representation"].unique())
    figure, every = panels(1, 2, 0.6 + 0.23 * len(series) * bands.ngroups, sharey=True)
    labels = [f"{_label(band.iloc[0])}, {linkage}" for (_, linkage), band in bands]
    for axes, (measure, better) in zip(every, BETTER.items(), strict=True):
        for place, (_, band) in enumerate(bands):
            if place % 2 == 0:
                axes.axhspan(place - 0.5, place + 0.5, color=PALE, lw=0, zorder=0)
            for index, representation in enumerate(series):
                runs = band[band["representation"] == representation]
                y, style = place + 0.8 * ((index + 0.5) / len(series) - 0.5), symbol(index)
                axes.plot(runs[f"chance_{measure}"].mean(), y, **CHANCE)
                axes.plot(runs[measure], [y] * len(runs), ".-", color=style["color"])
                axes.plot(runs[measure].mean(), y, **style)
        name_rows(axes, labels)
        axes.set(xlim=(-0.03, 1.03), xlabel=f"{measure.capitalize()} ({better} is better)")
    legend = [key(name, **symbol(index)) for index, name in enumerate(series)]
    return Chart("purity", title, figure, skipped, [*legend, key("chance", **CHANCE)])
