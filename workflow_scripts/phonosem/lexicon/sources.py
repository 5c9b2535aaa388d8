"""In a combined space, which members have a word. In any other, `sources` is empty."""

import numpy as np
import pandas as pd


def in_text_too(words: pd.DataFrame) -> np.ndarray:
    """In a combined space, the words of which running text has some form."""
    counted = words["text_zipf"].notna() & (words["sources"] != "")
    return counted.groupby(words["head"]).transform("any").to_numpy(dtype=bool)


def by_member(sources: pd.Series) -> list[np.ndarray]:
    """For each member, which words it has. A plain space is its own one member."""
    if not (sources != "").any():
        return [np.ones(len(sources), dtype=bool)]
    return list(sources.str.get_dummies(" ").to_numpy(dtype=bool).T)


def pooled_sources(words: pd.DataFrame) -> pd.Series:
    """The members that have any of the forms whose vectors a word of a selection pools."""
    if not (words["sources"] != "").any():
        return words["sources"]
    of_row = dict(zip(words["row"], words["sources"].str.split(), strict=True))
    pooled = ({name for row in rows for name in of_row[row]} for rows in words["form_rows"])
    return pd.Series([" ".join(sorted(names)) for names in pooled], words.index)
