"""A label of any length is shortened in one place, whatever a study does with it."""

import html
import re

import pandas as pd
import pytest

from phonosem.report.figures.canvas import Chart, key, name_rows, panels, publish
from phonosem.report.latex import to_latex
from phonosem.report.shortening import shorten

LONG = ["x" * 40_000, "ab " * 13_000, "a\n" * 20_000, "雨" * 40_000]


def test_a_text_is_cut_by_its_width():
    assert shorten("glow  and\ngleam", 14) == "glow and gleam"
    assert shorten("glow and gleams", 14) == "glow and glea…"
    assert shorten("しとしとしと", 8) == "しとし…"


@pytest.mark.filterwarnings("ignore:constrained_layout")
@pytest.mark.parametrize("label", LONG, ids=["word", "words", "lines", "hanzi"])
def test_no_part_of_a_figure_draws_a_long_label_whole(label):
    def charts():
        figure, (axes,) = panels(1, 1, 2)
        name_rows(axes, [label])
        axes.set_xticks([0.5], [label])
        axes.set(title=label, xlabel=label)
        axes.text(0.5, 0, label)
        yield Chart("plain", label, figure, label, [key(label)], [label], [label])

    files = publish(charts(), label, [label], {"plain": "A caption."})["folder"]
    svg = next(content for name, content in files.items() if name.endswith(".svg"))
    drawn = [html.unescape(text) for text in re.findall("<!-- (.*?) -->", svg.decode())]
    assert any(text.endswith("…") for text in drawn)
    assert max(map(len, drawn)) < 130 and len(drawn) < 100
    assert len(files["figures.json"]) < 10_000


@pytest.mark.parametrize("label", LONG, ids=["word", "words", "lines", "hanzi"])
def test_a_latex_table_keeps_the_start_of_a_long_label(label):
    latex = to_latex(pd.DataFrame({"concept": [label]}), "Concepts.", note=label)
    assert "…" in latex and latex.count(label[0]) < 2500 and len(latex) < 40_000
