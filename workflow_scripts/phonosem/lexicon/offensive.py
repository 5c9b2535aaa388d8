"""Slurs and obscenities. They are tested like any word, but never offered as labels or stimuli."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.likeness import used_like
from phonosem.lookups.obscenities import obscenities
from phonosem.stats.vectors import normalise


def offensive(
    words: pd.DataFrame, raw: np.ndarray, language: str, wordnet: Path | None
) -> np.ndarray:
    """Words on the language's list, their other forms, and words that are used as those are."""
    listed = set(obscenities(language))
    if language == "en":
        from phonosem.lexicon.wordnet import open_wordnet

        listed |= open_wordnet(wordnet).offensive_words()
    marked = words["word"].isin(listed)
    marked = (marked | words["lemma"].isin(words.loc[marked, "lemma"])).to_numpy()
    vectors = normalise(raw)
    others = np.flatnonzero(~marked)
    is_foul = used_like(vectors[marked], vectors[others[:: len(others) // 20_000 + 1]])
    return marked | is_foul(vectors)
