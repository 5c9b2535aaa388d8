"""The words behind each significant sound, for the user to correct."""

import pandas as pd

from phonosem.studies.ratings.words import review_words
from phonosem.tables.parquet import Outputs


def list_for_review(
    *, sounds: pd.DataFrame, described: pd.DataFrame, tested: pd.DataFrame, members: pd.DataFrame
) -> Outputs:
    """A sound's words are those that were tested on a scale on which it is significant."""
    found = sounds.loc[sounds["significant"], ["scale", "unit", "key"]]
    behind = found.merge(members, on="unit").merge(tested[["scale", "word"]])
    groups = {key: own["word"].unique() for key, own in behind.groupby("key", sort=False)}
    return {"review": review_words(described, groups)}
