"""Slurs and obscenities. They are tested like any word, but never offered as labels or stimuli."""

from importlib.resources import files
from pathlib import Path

import badwords
import numpy as np
import pandas as pd

from phonosem.languages import fold
from phonosem.lexicon.likeness import used_like
from phonosem.stats.vectors import normalise

CODES = {"nb": "no", "nn": "no"}


def offensive(
    words: pd.DataFrame, raw: np.ndarray, language: str, wordnet: Path | None
) -> np.ndarray:
    """Words on the language's list, their other forms, and words that are used as those are."""
    path = files(badwords) / "resource" / "words" / f"{CODES.get(language, language)}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    listed = {fold(line.strip(), language) for line in lines}
    if language == "en":
        from phonosem.lexicon.wordnet import open_wordnet

        listed |= open_wordnet(wordnet).offensive_words()
    marked = words["word"].isin(listed)
    marked = (marked | words["lemma"].isin(words.loc[marked, "lemma"])).to_numpy()
    vectors = normalise(raw)
    others = np.flatnonzero(~marked)
    is_foul = used_like(vectors[marked], vectors[others[:: len(others) // 20_000 + 1]])
    return marked | is_foul(vectors)
