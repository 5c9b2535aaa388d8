"""The table of units with their evidence, and for each significant one its stimuli."""

import pandas as pd

from phonosem.stats.inference import holm, with_significance
from phonosem.stats.searches import judged
from phonosem.studies.discovery.stimuli import choose_stimuli
from phonosem.studies.discovery.units import KEYS
from phonosem.tables.parquet import Outputs


def report_units(
    *,
    tests: pd.DataFrame,
    labels: pd.DataFrame,
    elsewhere: pd.DataFrame,
    selection: pd.DataFrame,
    alpha: float,
    stimuli: int,
) -> Outputs:
    table = judged(tests, alpha).assign(labels=labels["labels"])
    confirmations = _confirm(elsewhere, table[table["significant"]], alpha)
    for column, outcome in (("confirmed_in", True), ("not_confirmed_in", False)):
        own = confirmations[confirmations["significant"] == outcome]
        spaces = own.groupby(KEYS[:2])["space"].agg(", ".join).to_dict()
        table[column] = [spaces.get(tuple(key), "") for key in table[KEYS[:2]].to_numpy()]
    table = table.sort_values("z", ascending=False, kind="stable")
    chosen = choose_stimuli(table[table["significant"]], selection, stimuli)
    return {"units": table, "confirmations": confirmations} | chosen


def _confirm(elsewhere: pd.DataFrame, found: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """Another space is asked only about what was found here, so it adjusts for just those."""
    table = elsewhere.dropna(subset="p").astype(dict.fromkeys(KEYS, str) | {"p": float})
    table = table.merge(found[KEYS].astype(str))
    table["p_adjusted"] = table.groupby("space")["p"].transform(lambda p: holm(p.to_numpy()))
    return with_significance(table, alpha)
