"""Two entries for what is one word: a variant with a copied gloss, or a second spelling."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

from phonosem.lexicon.likeness import VERY_CLOSE, Likeness
from phonosem.lexicon.vocabulary import Vocabulary

MOST_CHANGED = 0.5
# A gloss that more words have is no copy, but the name of a class.
MOST_COPIES = 50
_THRICE = re.compile(r"(.)\1\1")


def copied_glosses(lemmas: pd.DataFrame, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """The rows of words with the very same glosses that are spelt much alike: oisho and yoisho."""
    glossed = lemmas[lemmas["gloss"] != ""]
    latin = glossed["word"].map(anyascii).to_dict()
    meanings = [(vector.round(3) + 0).tobytes() for vector in vocabulary.vectors[glossed.index]]
    groups = glossed.groupby(pd.factorize(np.array(meanings, dtype=object))[0]).indices
    return [
        (one, other)
        for places in groups.values()
        if 1 < len(places) <= MOST_COPIES
        for one, other in combinations(glossed.index[places], 2)
        if Levenshtein.normalized_distance(latin[one], latin[other]) <= MOST_CHANGED
    ]


def drawn_out(lemmas: pd.DataFrame) -> list[tuple[int, int]]:
    """Each word that is a commoner one with letters repeated, as woow or wowww, with that one.

    It must have no frequency, or a letter three times.
    """
    odd = (lemmas["zipf"] == 0) | lemmas["word"].map(_THRICE.search).notna()
    if not odd.any():
        return []
    ranked = lemmas.sort_values("zipf", ascending=False, kind="stable")
    short = ranked["word"].str.replace(r"(.)\1+", r"\1", regex=True)
    firsts = ranked.index.to_series().groupby(short).transform("first")
    longer = ranked["word"].str.len() > ranked.loc[firsts, "word"].str.len().to_numpy()
    return list(firsts[longer & odd[ranked.index]].items())


def second_spellings(sounds: pd.Series, likeness: Likeness) -> np.ndarray:
    """Which words sound as an earlier word does and are very close to it, as grey and gray."""
    found = np.zeros(len(sounds), dtype=bool)
    for places in sounds.groupby(sounds).indices.values():
        if len(places) > 1:
            vectors = likeness.vectors[places]
            very_close = likeness.grade(vectors @ vectors.T) >= VERY_CLOSE
            found[places] = np.tril(very_close, -1).any(axis=1)
    return found
