"""Real words with each significant sound, each with a matched word that lacks it."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from phonosem.experiments.balance import BALANCE, balance_table
from phonosem.lookups.obscenities import obscenities
from phonosem.studies.verdicts import SUPPORTED
from phonosem.tables.parquet import Outputs

KEYS = ["scale", "unit", "key"]
SHOWN = ["word", "rating", "frequency", "length", "syllables"]
MATCHED = SHOWN[2:]
# The pairs are the best matched among so many times as many typical words.
CHOICE = 3


def choose_stimuli(
    *,
    sounds: pd.DataFrame,
    words: pd.DataFrame,
    tested: pd.DataFrame,
    members: pd.DataFrame,
    stimuli: int,
) -> Outputs:
    """A control bears no finding of its scale, so controls may run out."""
    clean = words[~words["word"].isin(obscenities(words["language"].iloc[0]))]
    traits = clean.reindex(columns=["word", "frequency", "syllables", "pos"])
    traits["length"] = clean["symbols"].map(len)
    found = sounds[(sounds["verdict"] == SUPPORTED) & sounds["unit"].isin(members["unit"])]
    pairs, balance = [], []
    for sound in found.itertuples():
        rated = tested[tested["scale"] == sound.scale].merge(traits, on="word")
        findings = found.loc[found["scale"] == sound.scale, "unit"]
        free = ~rated["word"].isin(members.loc[members["unit"].isin(findings), "word"])
        bearing = rated["word"].isin(members.loc[members["unit"] == sound.unit, "word"])
        typical = (rated["residual"] * np.sign(sound.excess))[bearing].nlargest(CHOICE * stimuli)
        chosen, controls = _match(rated, typical.index, rated.index[free], stimuli)
        if chosen.empty:
            continue
        keys = {name: getattr(sound, name) for name in KEYS}
        pairs.append(chosen[SHOWN].join(controls[SHOWN].add_prefix("control_")).assign(**keys))
        known = [name for name in MATCHED if rated[name].notna().any()]
        one, other = (
            half[known].fillna(rated[known].min()).to_numpy(float) for half in (chosen, controls)
        )
        balance.append(balance_table(one, other, known).assign(**keys))
    columns = [*KEYS, *SHOWN, *(f"control_{name}" for name in SHOWN)]
    return {"stimuli": _stacked(pairs, columns), "balance": _stacked(balance, [*KEYS, *BALANCE])}


def _match(
    rated: pd.DataFrame, targets: pd.Index, pool: pd.Index, count: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The closest pairs, by rank in each trait. A pair of two word classes comes last."""
    ranks = rated[MATCHED].rank(pct=True, na_option="top").to_numpy()
    classes = pd.factorize(rated["pos"])[0]
    costs = ((ranks[targets][:, None] - ranks[pool]) ** 2).sum(axis=2)
    costs += classes[targets][:, None] != classes[pool]
    rows, columns = linear_sum_assignment(costs)
    best = np.sort(np.argsort(costs[rows, columns], kind="stable")[:count])
    chosen, controls = rated.loc[targets[rows[best]]], rated.loc[pool[columns[best]]]
    return chosen.reset_index(drop=True), controls.reset_index(drop=True)


def _stacked(parts: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(parts, ignore_index=True)[columns] if parts else pd.DataFrame(columns=columns)
