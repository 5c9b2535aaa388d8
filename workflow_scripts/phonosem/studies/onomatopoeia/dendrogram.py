"""A set's tree, with its gold groups and its cut."""

from itertools import groupby
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import leaves_list

from phonosem.report.figures.canvas import Chart, key, name_rows, panels, shorten
from phonosem.report.figures.palette import DASHED, INK, PALE, symbol

COSINE, DIVERGENCE = "Cosine distance", "Jensen-Shannon divergence (bits)"
MAX_MISSING = 20


def dendrogram_chart(tree: Any, groups: list[str], missing: list[str]) -> Chart:
    """`tree` is a row of trees with its scores. `groups` fixes the colours for all of a set's."""
    merges = np.reshape(tree.merges, (-1, 4))
    order = leaves_list(merges).tolist()
    figure, (axes,) = panels(1, 1, 0.6 + 0.21 * len(order))
    styles = [symbol(groups.index(group)) for group in tree.groups]
    nodes = [(0.0, float(order.index(leaf))) for leaf in range(len(order))]
    for first, second, height, _ in merges:
        ends = []
        for child in (int(first), int(second)):
            x, y = nodes[child]
            colour, width = (styles[child]["color"], 1.6) if child < len(order) else (INK, 0.8)
            axes.plot([x, height], [y, y], color=colour, lw=width, solid_capstyle="butt")
            ends.append(y)
        axes.plot([height, height], ends, color=INK, lw=0.8)
        nodes.append((height, sum(ends) / 2))
    for y, leaf in enumerate(order):
        axes.plot(0, y, **styles[leaf], ms=5.5, clip_on=False, zorder=3)
    start = -0.5
    for index, (_, members) in enumerate(groupby(tree.clusters[leaf] for leaf in order)):
        end = start + len(list(members))
        if index % 2 == 0:
            axes.axhspan(start, end, color=PALE, lw=0, zorder=0)
        start = end
    heights = np.concatenate([[0], merges[:, 2], [merges[-1, 2] * 1.04]])
    made = len(order) - len(set(tree.clusters))
    axes.axvline(heights[made : made + 2].mean(), **DASHED)
    name_rows(axes, [shorten(tree.words[leaf]) for leaf in order])
    axes.tick_params(axis="y", pad=7, labelsize=9.5)
    axes.spines["left"].set_visible(False)
    measure = DIVERGENCE if tree.representation == "context" else COSINE
    axes.set(xlim=(0, heights[-1] or 1), xlabel=measure)

    chance = f"chance {tree.chance_purity:.2f}"
    notes = [f"Purity {tree.purity:.2f} ({chance}), entropy {tree.entropy:.2f}."]
    if heights[made] == heights[made + 1]:
        notes.append("Merges tie at the cut, so other cuts are as good.")
    title = f"{shorten(tree.set)}: {tree.representation}, {tree.linkage} linkage"
    if tree.representation == "word2vec":
        title += f", seed {tree.seed:.0f}"
    if missing:
        title += f" (only {len(order)} of {len(order) + len(missing)} words)"
        more = " and others" if len(missing) > MAX_MISSING else ""
        why = "too rare or not glossed" if tree.representation == "glosses" else "too rare"
        notes.append(f"Missing, as {why}: {', '.join(missing[:MAX_MISSING])}{more}.")
    legend = [key(name, **symbol(i)) for i, name in enumerate(groups) if name in tree.groups]
    legend, keys = [*legend, key("cut", **DASHED)], [tree.set, tree.representation, tree.linkage]
    return Chart("dendrogram", title, figure, " ".join(notes), legend, keys)
