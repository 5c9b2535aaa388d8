"""The study's figure."""

import pandas as pd

from phonosem.report.figures.canvas import Chart
from phonosem.report.figures.drawing import drawing
from phonosem.report.figures.forest import forest


@drawing
def draw_tests(*, onsets: pd.DataFrame):
    figure, _ = forest(onsets.assign(label=onsets["onset"]), "Letters")
    yield Chart("onsets", "Length by onset", figure)
