"""The figures of the phonestheme study."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from phonosem.report.figures.canvas import Chart, key, name_rows, panels
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.forest import EXCESS_COSINE, forest, forest_legend
from phonosem.report.figures.nulls import MAX_PANELS, first_of, grid, null_chart
from phonosem.report.figures.palette import COLOURS, DASHED, GREY, INK, PALE, symbol
from phonosem.studies.phonesthemes.details import gold_note
from phonosem.tables.parquet import read_provenance

CONSTRAINTS = {
    "wins": ("wins", "Welch tests won"),
    "effect": ("effect_size", "Mean Cohen's d"),
    "similarity": ("mean_similarity", "Mean cosine"),
    "ratio": ("lemma_ratio", "Words per lemma"),
}
METHODS = {"centroid": COLOURS[0], "centred": COLOURS[5], "wordnet": COLOURS[1]}
FAINT: dict[str, Any] = {"size": 6.5, "color": "#555555"}


@drawing
def draw_tests(
    *,
    calibrated: pd.DataFrame,
    other_prefixes: pd.DataFrame,
    validation: pd.DataFrame,
    label_evaluation: pd.DataFrame,
    gold: Path,
) -> Iterator[Chart]:
    yield prefix_chart(calibrated, other_prefixes)
    yield margin_chart(validation)
    yield label_chart(label_evaluation, gold_note(read_provenance(gold)["settings"]))


@drawing
def draw_data(*, controls: pd.DataFrame, null: pd.DataFrame) -> Iterator[Chart]:
    yield control_chart(controls)
    title = "Each prefix against its null distribution"
    yield null_chart("prefix_nulls", title, null, null["prefix"] + "-", "Mean cosine")


def prefix_chart(calibrated: pd.DataFrame, others: pd.DataFrame) -> Chart:
    tests = calibrated.sort_values("excess", ascending=False, kind="stable")
    labels = [f"{row.prefix}- ({row.n_words:,} roots)" for row in tests.itertuples()]
    rivals = others["excess"].dropna().to_numpy(dtype=float)
    above = [f"{len(rivals)} other prefixes"] if len(rivals) else []
    rows = tests.assign(label=labels, found=tests["supported"])
    figure, axes = forest(rows, EXCESS_COSINE, above=above)
    legend = forest_legend("supported")
    if len(rivals):
        axes.vlines(rivals, -0.35, 0.35, color=GREY, lw=0.6)
        axes.axvline(float(np.median(rivals)), **DASHED)
        legend.append(key("median of the others", **DASHED))
    return Chart("prefixes", "The calibrated test of each prefix", figure, legend=legend)


def margin_chart(validation: pd.DataFrame) -> Chart:
    figure, every = panels(1, 4, 0.65 + 0.17 * len(validation), sharey=True)
    for axes, (name, (column, measure)) in zip(every, CONSTRAINTS.items(), strict=True):
        threshold, beside = validation[f"{name}_threshold"].iloc[0], axes.get_yaxis_transform()
        axes.axvline(threshold, **DASHED)
        for y, (value, failed) in enumerate(validation[[column, "failed"]].to_numpy()):
            if pd.isna(value):
                axes.text(0.97, y, "n/a", transform=beside, ha="right", va="center", **FAINT)
                continue
            style = _outcome(name not in failed.split(", "))
            axes.plot([threshold, value], [y, y], color=style["color"])
            axes.plot(value, y, **style)
        axes.margins(x=0.1)
        low, high = axes.get_xlim()
        axes.axvspan(threshold, low if name == "ratio" else high, color=PALE, lw=0, zorder=0)
        axes.set(xlim=(low, high), xlabel=measure)
        axes.set_title(f"threshold {threshold:.{5 if name == 'wins' else 3}g}", size=7)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        name_rows(axes, list(validation["prefix"] + "-"))
    for label, validated in zip(every[0].get_yticklabels(), validation["validated"], strict=True):
        label.set_fontweight("bold" if validated else "normal")
    legend = [key("passes", **_outcome(True)), key("fails", **_outcome(False))]
    note = f"Each prefix meets {validation['n_baseline'].iloc[0]} baseline clusters."
    return Chart("margins", "The paper's validation, with its margins", figure, note, legend)


def _outcome(passes: bool) -> dict[str, Any]:
    return symbol(0) if passes else symbol(1, filled=False)


def label_chart(evaluation: pd.DataFrame, note: str) -> Chart:
    title = "Induced labels against gold labels"
    if evaluation.empty:
        return Chart("labels", title, None, "No candidate has gold labels in this space.")
    prefixes = pd.Index(evaluation["prefix"].unique())
    methods = [method for method in METHODS if method in set(evaluation["method"])]
    crowded = len(prefixes) > 8
    figure, (wins, order) = panels(2, 1, 4.6) if crowded else panels(1, 2, 2.6)
    width = 0.8 / len(methods)
    for index, method in enumerate(methods):
        own = evaluation[evaluation["method"] == method].set_index("prefix").reindex(prefixes)
        x = np.arange(len(prefixes)) - 0.4 + (index + 0.5) * width
        # Without a word, a missing bar would be read as zero.
        for axes, column in ((wins, "wins"), (order, "rank_correlation")):
            for place in x[own[column].isna()]:
                axes.text(place, 0, " n/a", rotation=90, ha="center", va="bottom", **FAINT)
        bars = wins.bar(x, own["wins"].fillna(0), width, color=METHODS[method])
        sizes = ["" if pd.isna(d) else f"{d:.2f}" for d in own["effect_size"]]
        wins.bar_label(bars, sizes, rotation=90, size=6, padding=2)
        order.bar(x, own["rank_correlation"].fillna(0), width, color=METHODS[method])
    threshold = evaluation["wins_threshold"].iloc[0]
    wins.axhline(threshold, **DASHED)
    wins.set(ylabel="Random sets beaten", ylim=(0, 1.16 * max(evaluation["wins"].max(), threshold)))
    order.axhline(0, color=INK, lw=0.6)
    order.set(ylabel="r of rank with similarity to gold", ylim=(-1, 1))
    for axes in (wins, order):
        axes.set_xticks(range(len(prefixes)), prefixes + "-", size=8)
    legend = [Patch(color=METHODS[method], label=method) for method in methods]
    return Chart("labels", title, figure, note, [*legend, key(f"{threshold} wins", **DASHED)])


def control_chart(controls: pd.DataFrame) -> Chart:
    prefixes = controls["prefix"].unique()
    shown = prefixes[:MAX_PANELS]
    figure, every = grid(len(shown), 1.0, "Excess cosine", sharex=True, sharey=True)
    names = {"none": "all words", "roots": "roots only"}
    for axes, prefix in zip(every, shown, strict=True):
        own = controls[controls["prefix"] == prefix]
        axes.axvline(0, color=INK, lw=0.6)
        axes.hlines(range(len(own)), own["ci_low"], own["ci_high"], color=COLOURS[0])
        axes.plot(own["excess"], range(len(own)), **symbol(0), ms=3.5)
        untested = ": too few roots" if own["excess"].isna().any() else ""
        axes.set_title(f"{prefix}-{untested}", loc="left", pad=3, y=1)
        axes.spines["left"].set_visible(False)
        name_rows(axes, [names.get(each, f"+ {each}") for each in own["control"]])
    title = "The excess under each successive control"
    return Chart("controls", title, figure, first_of(len(prefixes), len(shown)))
