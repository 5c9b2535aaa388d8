"""From a study's charts to the step that publishes them."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import pandas as pd

from phonosem.report.figures.canvas import Chart, publish
from phonosem.report.wording import cautions
from phonosem.tables.parquet import Outputs


def drawing(charts: Callable[..., Iterator[Chart]]) -> Callable[..., Outputs]:
    """The step takes the tables that `charts` names, and each figure carries their cautions."""

    @wraps(charts)
    def step(
        *, data: str, captions: dict[str, str], language: str | None = None, **tables: Any
    ) -> Outputs:
        warned = cautions(*(each for each in tables.values() if isinstance(each, pd.DataFrame)))
        return publish(charts(**tables), data, warned, captions, language)

    return step
