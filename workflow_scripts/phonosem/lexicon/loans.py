"""Loanwords keep foreign sounds and share a register, which would pass for sound symbolism."""

import re
from functools import cache

import numpy as np
import pandas as pd
from anyascii import anyascii
from wordfreq import top_n_list

from phonosem.lexicon.likeness import Ordinary
from phonosem.stats.vectors import normalise

ENGLISH_WORDS, LEAST_LETTERS, LEAST_EXAMPLES, MOST_OTHERS = 20_000, 5, 100, 10_000
# In standard deviations of the other words.
LEAST_LEANING = 1.0
SPELLINGS = {"'": "", "dzh": "j", "c": "k", "x": "ks", "ph": "f", "y": "i", "w": "v"}


def loanlike(
    words: pd.DataFrame, pooled: np.ndarray, ordinary: np.ndarray, language: str
) -> np.ndarray:
    """The words that are used most as those are that the language shares with English."""
    if language == "en":
        return np.zeros(len(words), dtype=bool)
    rows = np.flatnonzero(ordinary & (words["citation"] == words["lemma"]).to_numpy())
    shared = np.array(
        [_loosely(word) in _english() for word in words["word"].iloc[rows]], dtype=bool
    )
    if shared.sum() < LEAST_EXAMPLES:
        return np.zeros(len(words), dtype=bool)
    vectors, others = normalise(pooled), rows[~shared]
    sample = vectors[others[:: len(others) // MOST_OTHERS + 1]]
    return Ordinary(sample).leaning(vectors, vectors[rows[shared]])[0] > LEAST_LEANING


@cache
def _english() -> set[str]:
    return {w for w in map(_loosely, top_n_list("en", ENGLISH_WORDS)) if len(w) >= LEAST_LETTERS}


def _loosely(word: str) -> str:
    """In Latin letters, without the differences that a loan's spelling usually takes on."""
    text = anyascii(word).lower()
    for spelling, plain in SPELLINGS.items():
        text = text.replace(spelling, plain)
    return re.sub(r"(.)\1", r"\1", text)
