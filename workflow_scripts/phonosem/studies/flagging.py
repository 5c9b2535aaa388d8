"""The cheap last step of a calibrated test, and the only one that reads alpha."""

import pandas as pd

from phonosem.stats.inference import with_significance
from phonosem.tables.parquet import Outputs


def flag(*, tests: pd.DataFrame, alpha: float) -> Outputs:
    return {"table": with_significance(tests, alpha)}
