"""The user's own lists of families, or of words in pieces."""

from pathlib import Path

import pandas as pd

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.tables.word_lists import read_pairs, read_segmentation


def with_lists(
    entries: pd.DataFrame, language: str, families: Path | None, segmentation: Path | None
) -> pd.DataFrame:
    """Fill `listed_family` and `pieces` for the words that the lists have.

    A word in pieces belongs to the family of its longest piece.
    """
    named: dict[str, str] = {}
    counts: dict[str, int] = {}
    if families:
        named = read_pairs(families, "family")
    elif segmentation:
        pieces = read_segmentation(segmentation)
        named = {word: max(own, key=len) for word, own in pieces.items()}
        counts = {fold(word, language): len(own) for word, own in pieces.items()}
    named = {fold(word, language): fold(name, language) for word, name in named.items()}
    words = entries["word"].astype(object)
    if (families or segmentation) and not words.isin([*named, *named.values()]).any():
        raise UserError(f"{families or segmentation} has none of the space's words")
    family = pd.Series(map(named.get, words, entries["listed_family"]), words.index, object)
    # A list that puts snowball in the family snow seldom lists snow itself.
    family = family.mask((family == "") & words.isin(set(family)), words)
    return entries.assign(listed_family=family, pieces=[counts.get(word, 0) for word in words])
