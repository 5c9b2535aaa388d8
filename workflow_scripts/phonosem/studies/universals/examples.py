"""Words from unrelated families that show each finding."""

import numpy as np
import pandas as pd

from phonosem.stats.seeds import generator
from phonosem.studies.universals.transcriptions import is_instance
from phonosem.tables.parquet import Outputs

EXAMPLES = 12
COLUMNS = ["concept", "sound", "form", "list", "family", "area"]


def words_for(concept: str, sound: str, lists: pd.DataFrame, words: pd.DataFrame) -> pd.DataFrame:
    """A concept's words with their lists' columns, and whether each `holds` the sound."""
    own = words[words["concept"] == concept].merge(lists, on="list")
    split = own["sounds"].str.split(" ")
    fitting = {symbol for symbol in set().union(*split) if is_instance(symbol, sound)}
    return own.assign(sound=sound, holds=[not fitting.isdisjoint(each) for each in split])


def pick_examples(
    *, associations: pd.DataFrame, lists: pd.DataFrame, words: pd.DataFrame, seed: int
) -> Outputs:
    picked = [pd.DataFrame(columns=COLUMNS, dtype=str)]
    for row in associations[associations["finding"]].itertuples():
        own = words_for(row.concept, row.sound, lists, words)
        own = own[own["holds"] == (row.z > 0)]
        # Each family gets one place in the draw, however many words it has.
        rng = generator(seed, "examples", row.concept, row.sound)
        own = own.sample(frac=1, random_state=rng).drop_duplicates("family")
        own = own.sample(frac=1, random_state=rng)
        in_turn = np.argsort(own.groupby("area").cumcount().to_numpy(), kind="stable")
        picked.append(own.iloc[in_turn[:EXAMPLES]].sort_values(["area", "family"])[COLUMNS])
    return {"examples": pd.concat(picked, ignore_index=True)}
