"""Which words look like the international vocabulary that English has too."""

from collections import defaultdict
from functools import cache

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from phonosem.lexicon.authority import GUESS
from phonosem.lexicon.loans import ENGLISH_WORDS, LEAST_AGREEMENT, loosely
from phonosem.lookups.frequencies import commonest

# A word is compared with the English words that begin with so many of its letters.
SAME_START = 3
# Most shorter words are within one letter of some English word.
LEAST_LETTERS = 6


def looks_international(words: pd.DataFrame) -> np.ndarray:
    """Which words of several syllables are spelt much as an English word is, as Prinzip.

    Many native words are too, by chance or by descent, so this is a doubt and no reason to leave a
    word out. It says nothing of English itself, or where the source or the user gave the origin.
    """
    doubted = (words["loan_by"] == GUESS) & (words["language"] != "en")
    doubted &= words["nuclei"].map(len) > 1
    found = np.zeros(len(words), dtype=bool)
    found[doubted] = [_spelt_like_english(lemma) for lemma in words.loc[doubted, "lemma"]]
    return found


def _spelt_like_english(word: str) -> bool:
    spelt = loosely(word)
    if len(spelt) < LEAST_LETTERS:
        return False
    candidates = _english_by_start().get(spelt[:SAME_START], [])
    scorer = Levenshtein.normalized_similarity
    return extractOne(spelt, candidates, scorer=scorer, score_cutoff=LEAST_AGREEMENT) is not None


@cache
def _english_by_start() -> dict[str, list[str]]:
    by_start = defaultdict(list)
    for word in map(loosely, commonest("en", ENGLISH_WORDS)):
        by_start[word[:SAME_START]].append(word)
    return by_start
