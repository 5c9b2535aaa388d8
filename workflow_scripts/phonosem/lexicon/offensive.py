"""Slurs and obscenities. They are tested like any word, but never offered as labels or stimuli."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.likeness import used_like
from phonosem.lookups.obscenities import obscenities
from phonosem.stats.vectors import normalise

# A corpus with fewer words than this has vectors that show little more than a text's register.
# They are not believed of a word that is one token in 30,000.
POOR_VOCABULARY, EVERYDAY_ZIPF = 20_000, 4.5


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
    poor = words["text_zipf"].count() < POOR_VOCABULARY
    everyday = (words["text_zipf"] >= EVERYDAY_ZIPF).to_numpy()
    return marked | (is_foul(vectors) & ~(poor & everyday))
