"""The table of sounds, with each one's verdict."""

import pandas as pd

from phonosem.report.wording import unit_key
from phonosem.stats.inference import with_significance
from phonosem.studies.verdicts import with_verdicts
from phonosem.tables.parquet import Outputs


def judge_sounds(*, tests: pd.DataFrame, alpha: float, smallest_effect: float) -> Outputs:
    """Strongest first."""
    table = with_verdicts(with_significance(tests, alpha), smallest_effect, direction="either")
    table["usual_significant"] = table["p_usual_adjusted"] <= alpha
    table["key"] = list(map(unit_key, table["position"], table["unit"]))
    order = table["z"].abs().sort_values(ascending=False, kind="stable").index
    return {"sounds": table.loc[order].reset_index(drop=True)}
