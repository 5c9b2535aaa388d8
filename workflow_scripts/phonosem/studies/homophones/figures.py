"""The figures of the homophone study."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.ticker import PercentFormatter

from phonosem.report.figures.canvas import Chart, key, name_rows, panels
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.forest import forest, forest_legend
from phonosem.report.figures.nulls import null_chart
from phonosem.report.figures.palette import COLOURS, GREY, symbol
from phonosem.studies.homophones.projection_chart import projection_chart

RELATIONS = {
    "homophone": "homophones",
    "pseudo": "same, tone aside",
    "initial": "same initial",
    "vowel": "same final",
}
CONTROLS = {"frequency": "matched on frequency", "components": "and no shared component"}
SCRIPTS = {"all": "Both scripts", "simplified": "Simplified"}


@drawing
def draw_tests(*, calibrated: pd.DataFrame, sensitivity: pd.DataFrame) -> Iterator[Chart]:
    labels = calibrated["relation"].map(RELATIONS)
    yield _by_control("relations", "The calibrated test of each relation", calibrated, labels)
    labels = sensitivity["relation"].map(RELATIONS) + "\n" + sensitivity["variant"]
    yield _by_control("sensitivity", "What is left of each relation", sensitivity, labels)


@drawing
def draw_data(
    *, confounds: pd.DataFrame, null: pd.DataFrame, projections: pd.DataFrame
) -> Iterator[Chart]:
    yield confound_chart(confounds)
    labels = null["relation"].map(RELATIONS) + "\ncontrol: " + null["control"]
    title = "Each relation against its null distribution"
    yield null_chart("relation_nulls", title, null, labels, "Mean cosine")
    for _, own in projections.groupby("target", sort=False):
        yield projection_chart(own)
    if projections.empty:
        yield Chart("projection", "Projections", None, "No chosen character could be drawn.")


def _by_control(kind: str, title: str, tests: pd.DataFrame, labels: pd.Series) -> Chart:
    rows = tests.assign(label=labels, series=tests["control"])
    figure, _ = forest(rows, "Excess cosine over shuffled readings", list(CONTROLS))
    return Chart(kind, title, figure, legend=forest_legend(series=list(CONTROLS.values())))


def confound_chart(confounds: pd.DataFrame) -> Chart:
    title = "Where the raw homophone effect comes from"
    if confounds.empty:
        return Chart("confounds", title, None, "The space has no homophone pairs.")
    figure, (cosines, shares) = panels(1, 2, 0.6 + 0.34 * len(confounds), sharey=True)
    rows = range(len(confounds))
    target, baseline = confounds["target_similarity"], confounds["baseline_similarity"]
    cosines.hlines(rows, baseline, target, color=GREY)
    cosines.plot(baseline, rows, **symbol(1, filled=False))
    cosines.plot(target, rows, **symbol(0))
    cosines.set_xlabel("Mean cosine")
    known = confounds["share"].astype(float)
    bars = shares.barh(rows, known.fillna(0), 0.55, color=COLOURS[0])
    texts = ["no effect to share" if pd.isna(each) else f"{each:.0%}" for each in known]
    shares.bar_label(bars, texts, padding=3, size=7)
    shares.set_xlabel("Share of the effect in that script")
    shares.margins(x=0.15)
    shares.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    labels = [f"{SCRIPTS[r.script]}: {r.kind}\n{r.n_pairs:,} pairs" for r in confounds.itertuples()]
    for axes in (cosines, shares):
        name_rows(axes, labels)
        axes.axhline((confounds["script"] == "all").sum() - 0.5, color=GREY, lw=0.5)
    legend = [key("homophones", **symbol(0)), key("baselines", **symbol(1, filled=False))]
    return Chart("confounds", title, figure, legend=legend)
