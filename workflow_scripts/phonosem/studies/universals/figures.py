"""The figures of the study of universals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from phonosem.report.figures.canvas import Chart, key, name_rows, panels, shorten
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.palette import COLOURS, INK, symbol
from phonosem.studies.universals.details import UNCHECKED
from phonosem.studies.universals.examples import words_for

MAX_CONCEPTS, MAX_SOUNDS, MAX_FINDINGS = 50, 45, 12
LARGEST_Z = 6
BLUE, ORANGE = COLOURS[:2]
SILVER = "#c4c4c4"
# The map is cut in the Atlantic, so that the Pacific stays whole.
CUT = -30


@drawing
def draw_tests(
    *,
    associations: pd.DataFrame,
    areas: pd.DataFrame,
    examples: pd.DataFrame,
    lists: pd.DataFrame,
    words: pd.DataFrame,
) -> Iterator[Chart]:
    found = associations[associations["finding"] & (associations["repeats"] == "")]
    cautions = [UNCHECKED] * areas.empty
    yield replace(heat_map(associations), cautions=cautions)
    for row in found[:MAX_FINDINGS].itertuples():
        own = (t[(t.concept == row.concept) & (t.sound == row.sound)] for t in (areas, examples))
        chart = finding_chart(row, words_for(row.concept, row.sound, lists, words), *own)
        yield replace(chart, cautions=cautions)
    if len(found) > MAX_FINDINGS:
        yield Chart("finding", "Further findings", None, f"Only {MAX_FINDINGS} are drawn.")


def heat_map(tests: pd.DataFrame) -> Chart:
    """`tests` has the strongest first, and theirs are the rows and columns that find room."""
    concepts = sorted(tests["concept"].unique()[:MAX_CONCEPTS], key=str.casefold)
    sounds = sorted(tests["sound"].unique()[:MAX_SOUNDS], key=lambda s: (s[0] == "[", s.lower(), s))
    z = tests.pivot(index="concept", columns="sound", values="z").loc[concepts, sounds]
    classes = any(sound.startswith("[") for sound in sounds)
    figure, (axes,) = panels(1, 1, 1 + 0.9 * classes + 0.125 * len(concepts))
    colours = LinearSegmentedColormap.from_list("z", [BLUE, "white", ORANGE])
    edges = (np.arange(len(each) + 1) - 0.5 for each in (sounds, concepts))
    mesh = axes.pcolormesh(*edges, z, cmap=colours, vmin=-LARGEST_Z, vmax=LARGEST_Z)
    figure.colorbar(mesh, axes.inset_axes((1.02, 0.3, 0.02, 0.4)), label="z", extend="both")
    name_rows(axes, [shorten(concept, 22) for concept in concepts])
    axes.set_xticks(range(len(sounds)), sounds)
    axes.tick_params(labelsize=7, length=0, top=True, labeltop=True, labelbottom=not classes)
    for label in axes.get_xticklabels():
        label.set_rotation(90 * (len(label.get_text()) > 2))
    axes.spines[:].set_visible(False)
    shown = tests[tests["concept"].isin(concepts) & tests["sound"].isin(sounds)]
    regional = shown[shown["significant"] & ~shown["finding"]]
    found, legend = shown[shown["finding"]], []
    for name, own, face in (("a finding", found, INK), ("significant only", regional, "none")):
        mark: dict[str, Any] = {"marker": "o", "ms": 3.5, "mew": 0.7, "ls": "none"}
        mark |= {"color": INK, "mfc": face}
        axes.plot(z.columns.get_indexer(own["sound"]), z.index.get_indexer(own["concept"]), **mark)
        legend += [key(name, **mark)] * (face == INK or not own.empty)
    note = f"{tests['finding'].sum():,} of {len(tests):,} pairs are findings."
    if len(shown) < len(tests):
        note += (
            f" Shown are the {len(concepts)} concepts and {len(sounds)} sounds with the strongest "
            "associations."
        )
    return Chart("heat_map", "Concepts by sounds", figure, note, legend)


def finding_chart(
    row: Any, words: pd.DataFrame, areas: pd.DataFrame, examples: pd.DataFrame
) -> Chart:
    places = words.groupby(["list", "longitude", "latitude"])["holds"].any().reset_index()
    height, legend = max(2, 0.7 + 0.16 * len(areas)), []
    if len(places):
        figure, (world, axes) = panels(1, 2, height, width_ratios=[3, 1])
        _draw_map(world, places)
        dots = {f"with {row.sound}": ORANGE, "without": SILVER}
        legend = [key(name, marker="o", ls="none", color=colour) for name, colour in dots.items()]
    else:
        figure, (axes,) = panels(1, 1, 0.8 + 0.16 * len(areas))
    parts = [row, *areas.itertuples()]
    names = ["All", *(shorten(area, 16) for area in areas["area"])]
    name_rows(axes, [f"{n} ({part.n_families})" for n, part in zip(names, parts, strict=True)])
    axes.axvline(0, color=INK, lw=0.6)
    for place, part in enumerate(parts):
        axes.plot([part.ci_low, part.ci_high], [place, place], color=BLUE)
        axes.plot(part.excess, place, **symbol(0, filled=place == 0))
    axes.tick_params(labelsize=7)
    axes.spines["left"].set_visible(False)
    axes.set_xlabel("Excess share")
    verb, kind = ("favour", "With") if row.z > 0 else ("avoid", "Without")
    listed = ", ".join(f"{each.form} ({each.family})" for each in examples[::2].itertuples())
    note = f"In {row.observed:.0%} of words, against {max(row.expected, 0):.0%} expected. "
    note += f"{kind} it: {listed}."
    title = f"Words for “{shorten(row.concept)}” {verb} {row.sound}"
    return Chart("finding", title, figure, note, legend, [row.concept, row.sound])


def _draw_map(axes: Axes, places: pd.DataFrame) -> None:
    """The languages themselves outline the land."""
    east = (places["longitude"] - CUT) % 360 + CUT
    size = float(np.clip(4000 / len(places), 2, 14))
    # In a fixed but mixed order, since the colour that is drawn last would seem the commoner.
    order = np.random.default_rng(0).permutation(len(places))
    colours = np.where(places["holds"], ORANGE, SILVER)[order]
    points = (east.iloc[order], places["latitude"].iloc[order])
    axes.scatter(*points, s=size, c=colours, lw=0, rasterized=len(places) > 500)
    axes.set_aspect(1, adjustable="datalim")
    axes.locator_params(steps=[1, 3, 6, 10], nbins=7)
    axes.xaxis.set_major_formatter(lambda x, _: _degrees((x + 180) % 360 - 180, "WE"))
    axes.yaxis.set_major_formatter(lambda y, _: _degrees(y, "SN") if abs(y) <= 90 else "")
    axes.tick_params(labelsize=6, length=2, color=SILVER)
    axes.spines[:].set(visible=True, color=SILVER)


def _degrees(value: float, sides: str) -> str:
    return f"{abs(value):g}°{sides[int(value > 0)] if value % 180 else ''}"
