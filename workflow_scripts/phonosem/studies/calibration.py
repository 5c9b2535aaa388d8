"""False-positive rate, power and interval coverage of each test, from its trials."""

import numpy as np
import pandas as pd
from scipy.stats import beta, binom

from phonosem.errors import UserError
from phonosem.stats.inference import CONFIDENCE
from phonosem.stats.placebos import CHECKED_LEVEL, DETECTABLE, PLANTED
from phonosem.tables.parquet import Outputs

KEYS = ["study", "source", "test", "method", "data", "size", "level"]
LEAST_COVERAGE = 0.9
# The power that counts as four times in five. A test may promise less than it does, within reason.
LEAST_POWER, MOST_POWER = 0.75, 0.92
# A test that holds its level exceeds the bound in one row of a thousand. There are about a hundred.
BOUND = 0.999


def rate_tests(*, trials: list[pd.DataFrame], runs: list[list[str]], alpha: float) -> Outputs:
    """`rejected` is the false-positive rate on placebos, and the power on planted effects."""
    if not trials:
        raise UserError("None of the `studies` has placebos to try its tests on.")
    table = pd.concat(
        part.assign(study=study, source=source)
        for part, (study, source) in zip(trials, runs, strict=True)
    ).dropna(subset="p")
    table["level"] = np.where(table["data"] == DETECTABLE, CHECKED_LEVEL, alpha * table["level"])
    table["hit"] = table["p"] <= table["level"]
    table["covers"] = (table["ci_low"] <= table["truth"]) & (table["truth"] <= table["ci_high"])
    rates = (
        table.groupby(KEYS, sort=False)
        .agg(n=("hit", "size"), hits=("hit", "sum"), covered=("covers", "sum"))
        .reset_index()
    )
    n, hits, covered = rates["n"], rates.pop("hits"), rates.pop("covered")
    rates["rejected"] = hits / n
    rates["rejected_low"] = np.nan_to_num(beta.ppf(0.025, hits, n - hits + 1))
    rates["rejected_high"] = np.nan_to_num(beta.ppf(0.975, hits + 1, n - hits), nan=1)
    rates["coverage"] = (covered / n).where(rates["data"] == PLANTED)
    rates["holds"] = _holds(rates, hits, covered)
    return {"table": rates, "findings": _findings(rates)}


def _holds(rates: pd.DataFrame, hits: pd.Series, covered: pd.Series) -> np.ndarray:
    """Whether each row keeps its promise, as far as so many data sets can tell."""
    n = rates["n"]
    keeps_level = hits <= binom.ppf(BOUND, n, rates["level"])
    covers = covered >= np.minimum(LEAST_COVERAGE * n, binom.ppf(1 - BOUND, n, CONFIDENCE))
    detects = hits.between(binom.ppf(1 - BOUND, n, LEAST_POWER), binom.ppf(BOUND, n, MOST_POWER))
    kinds = [rates["data"] == PLANTED, rates["data"] == DETECTABLE]
    return np.select(kinds, [covers, detects], keeps_level)


def _findings(rates: pd.DataFrame) -> str:
    lines = ["Calibration: results/calibration.parquet"]
    for (study, source, method), own in rates[rates["method"] != "unmatched"].groupby(
        ["study", "source", "method"], sort=False
    ):
        placebo = own.loc[~own["data"].isin([PLANTED, DETECTABLE]), "rejected"]
        found = own.loc[own["data"] == DETECTABLE, "rejected"]
        parts = [f"{placebo.min():.1%} to {placebo.max():.1%} false positives"]
        if own["coverage"].notna().any():
            parts.append(f"intervals cover at least {own['coverage'].min():.0%}")
        if len(found):
            parts.append(f"at least {found.min():.0%} of detectable effects are found")
        lines.append(f"  {study} on {source}, {method} tests: {'; '.join(parts)}.")
    failing = rates[(rates["method"] == "calibrated") & ~rates["holds"]]
    lines += [
        f"  Does not hold: {row.test} in {row.study} on {row.source}, with {row.data} data."
        for row in failing.itertuples()
    ]
    return "\n".join([*lines, ""])
