"""Forest plots: an excess with its interval and adjusted p, row by row."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from phonosem.report.figures.canvas import key, name_rows, panels
from phonosem.report.figures.palette import GREY, INK, PALE, symbol
from phonosem.report.wording import probability

EXCESS_COSINE = "Excess cosine over matched words"
SMALL_P = 0.05
TWO_QUESTIONS = (
    "† The interval includes 0 although p is small, because they ask different things. The p asks "
    "whether these very {0} {1}; the interval shows how much the excess depends on which {0} {2}."
)
ALIKE = TWO_QUESTIONS.format("words", "are more alike than matched ones", "bear the sound")
DIFFERENT = TWO_QUESTIONS.format("items", "differ from what chance gives", "were sampled")


def forest(
    tests: pd.DataFrame, measure: str, series: Sequence[str] = ("",), above: Sequence[str] = ()
) -> tuple[Figure, Axes]:
    """`tests` has `label`, `series` if there are several, and `found` or else `significant`.

    Tests with one `row` (by default, one label) share a band. `above` names empty rows at the top.
    """
    tests = tests.assign(series=tests.get("series", ""), row=tests.get("row", tests["label"]))
    tests["found"] = tests["found" if "found" in tests else "significant"]
    places, _ = pd.factorize(tests["row"])
    labels = [*above, *tests.drop_duplicates("row")["label"]]
    figure, (axes,) = panels(1, 1, 0.65 + len(labels) * (0.06 + 0.125 * len(series)))
    name_rows(axes, labels)
    for place in range(0, len(labels), 2):
        axes.axhspan(place - 0.5, place + 0.5, color=PALE, lw=0, zorder=0)
    axes.axvline(0, color=INK, lw=0.6)
    beside = axes.get_yaxis_transform()
    for place, test in zip(places + len(above), tests.itertuples(), strict=True):
        index = series.index(test.series)
        y = place + 0.84 * ((index + 0.5) / len(series) - 0.5)
        style = symbol(index, bool(test.found))
        axes.plot([test.ci_low, test.ci_high], [y, y], color=style["color"])
        axes.plot(test.excess, y, **style)
        p = "not tested" if pd.isna(test.p_adjusted) else probability(test.p_adjusted)
        if (test.found or test.p_adjusted <= SMALL_P) and test.ci_low <= 0 <= test.ci_high:
            p += " †"
            figure.set_label(ALIKE if measure == EXCESS_COSINE else DIFFERENT)
        axes.text(1.015, y, p, transform=beside, va="center", size=7)
    axes.text(1.015, -0.6, "Adjusted p", transform=beside, va="bottom", size=7)
    axes.spines["left"].set_visible(False)
    axes.set_xlabel(measure)
    return figure, axes


def forest_legend(found: str = "significant", series: Sequence[str] = ()) -> list[Line2D]:
    named = [key(name, **symbol(index)) for index, name in enumerate(series)]
    filled, hollow = symbol(0), symbol(0, filled=False)
    if series:
        filled, hollow = filled | {"color": GREY, "mfc": GREY}, hollow | {"color": GREY}
    return [*named, key(f"filled: {found}", **filled), key("hollow: not", **hollow)]
