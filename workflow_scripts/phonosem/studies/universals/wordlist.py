"""What each reader of word lists gives."""

from dataclasses import dataclass

import pandas as pd

TEXTS = ["list", "family", "genus", "area", "glottocode", "iso"]
COORDINATES = ["latitude", "longitude"]
MIN_FAMILIES = 5
TRUE = ("1", "true", "yes", "y", "x", "loan", "borrowed")


@dataclass
class Wordlist:
    """`lists` has a row for each list; `forms` has `list`, `concept`, `form` and `loan`.

    A text that is not known is empty. With `segmented`, spaces part a form's sounds.
    """

    lists: pd.DataFrame
    forms: pd.DataFrame
    transcription: str
    segmented: bool = False
    # ASJP's families include old proposals: all of Australia is one, and so is Khoisan.
    dated_families: bool = False

    def __post_init__(self) -> None:
        lists = self.lists.reindex(columns=TEXTS + COORDINATES).reset_index(drop=True)
        lists[TEXTS] = lists[TEXTS].astype(object).fillna("").astype(str)
        for column, limit in zip(COORDINATES, (90, 360), strict=True):
            degrees = pd.to_numeric(lists[column], errors="coerce").astype(float)
            lists[column] = degrees.where(degrees.abs() <= limit)
        self.lists = lists


def one_spelling(names: pd.Series) -> pd.Series:
    """Names that differ only in case or spacing take the spelling of the first."""
    first: dict[str, str] = {}
    keys = {name: " ".join(name.casefold().split()) for name in names.unique()}
    return names.map({name: first.setdefault(key, name) for name, key in keys.items()})
