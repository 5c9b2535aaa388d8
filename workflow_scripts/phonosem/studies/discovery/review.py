"""The words behind each significant unit and contrast, for the linguist to check and correct."""

import pandas as pd

from phonosem.lexicon.review import review_rows
from phonosem.studies.discovery.contrasts import CONTRAST_KEYS
from phonosem.studies.discovery.units import KEYS
from phonosem.tables.parquet import Outputs

LEADING = [*KEYS, "verdict"]
# A rival that takes less of a unit's excess is not worth a look.
LEAST_SHARE = 0.05


def list_for_review(
    *,
    units: pd.DataFrame,
    members: pd.DataFrame,
    rivals: pd.DataFrame,
    contrasts: pd.DataFrame,
    pairs: pd.DataFrame,
    selection: pd.DataFrame,
) -> Outputs:
    """The table `review`, in the form that a space's `corrections` takes.

    Explained units are in it too, since the user may know that their words are no relatives.
    """
    tests, groups = [], {}
    for unit in units[units["significant"]].itertuples():
        tests.append((unit.unit, unit.position, unit.spelling, unit.verdict, unit.key))
        rows = members[(members["unit"] == unit.unit) & (members["position"] == unit.position)]
        groups[unit.key] = list(rows["word"])
    for contrast in contrasts[contrasts["significant"]].itertuples():
        name = f"{contrast.position} {contrast.contrast}"
        tests.append((contrast.contrast, contrast.position, name, contrast.verdict, name))
        rows = pairs[(pairs[CONTRAST_KEYS] == [contrast.contrast, contrast.position]).all(axis=1)]
        groups[name] = list(rows[["word", "opposite"]].to_numpy().ravel())

    words = review_rows(selection, groups, key="key")
    suspected = _suspected(rivals)
    words["rival"] = [suspected.get((word.key, word.lemma), "") for word in words.itertuples()]
    leading = pd.DataFrame(tests, columns=[*LEADING, "key"], dtype=str)
    table = words.merge(leading, on="key", how="left").fillna("")
    return {"table": table[[*LEADING, *words.columns.drop("key"), "key"]]}


def _suspected(rivals: pd.DataFrame) -> dict[tuple[str, str], str]:
    """For a unit's key and one of its lemmas, the weightiest rival that the lemma serves."""
    weighty = rivals[rivals["share"] >= LEAST_SHARE].sort_values("share", kind="stable")
    return {(row.key, lemma): row.rival for row in weighty.itertuples() for lemma in row.words}
