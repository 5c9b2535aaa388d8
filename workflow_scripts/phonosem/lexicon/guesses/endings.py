"""Endings, from what a lemma's own forms and its likely relatives have in their place."""

from collections import Counter

import numpy as np
import pandas as pd
from rapidfuzz.distance import Prefix

from phonosem.lexicon.guesses.models import SURE
from phonosem.lexicon.shapes import MAX_AFFIX, SHORT_STEM, Shapes

# Two endings alternate if so many stems take both, and one more for so many lemmas.
LEAST_PAIRS, WORDS_PER_PAIR = 8, 2000
# An ending that is shown in this share of the words that seem to have it is assumed in the rest.
USUAL_SHARE = 0.4


def shown_by_forms(shapes: Shapes, heads: np.ndarray) -> np.ndarray:
    """For each lemma, the size of the longest ending that one of its forms replaces."""
    cuts = []
    for row in np.flatnonzero(heads != np.arange(len(heads))).tolist():
        lemma, form = shapes.texts[heads[row]], shapes.texts[row]
        shared = Prefix.similarity(lemma, form)
        long_enough = shared >= max(SHORT_STEM, shapes.least_stem(row))
        if long_enough and 0 < len(lemma) - shared <= MAX_AFFIX:
            cuts.append((heads[row], lemma[shared:], form[shared:]))
    counts = Counter((ending, other) for _, ending, other in cuts)
    least, sizes = _least_pairs(len(set(heads))), np.zeros(len(heads), dtype=int)
    for head, ending, other in cuts:
        if counts[ending, other] >= least:
            sizes[head] = max(sizes[head], len(ending))
    return sizes


def shown_by_relatives(shapes: Shapes, pairs: pd.DataFrame) -> np.ndarray:
    """For each word, the size of the longest ending that a likely relative replaces or lacks."""
    lengths, sizes = shapes.lengths(), np.zeros(len(shapes.texts), dtype=int)
    stemmed = (pairs["shared"] >= SHORT_STEM) & (pairs["shares_a_vowel"] > 0)
    pairs = pairs[stemmed & (pairs["probability"] > SURE)]
    # Two remainders are endings if many of the pairs that have them are such relatives.
    likely = pairs.groupby("remainders")["shared"].transform("size")
    enough = np.maximum(_least_pairs(len(lengths)), USUAL_SHARE * np.exp(pairs["alternations"]))
    pairs = pairs[likely >= enough]
    for column in ("first", "second"):
        rows = pairs[column].to_numpy()
        rest = lengths[rows] - pairs["shared"].to_numpy()
        np.maximum.at(sizes, rows, rest * (rest <= MAX_AFFIX))
    return sizes


def with_usual_endings(shapes: Shapes, shown: np.ndarray) -> np.ndarray:
    """The longest ending that each word has `shown`, or that is usual in words that end as it does.

    So the -ic of music is cut off because electric has electrical beside it. Words of one
    syllable are judged apart: the -t of distant says nothing of blast.
    """
    short = [len(nuclei) == 1 for nuclei in shapes.nuclei]
    proven = Counter(
        (shapes.texts[row][-shown[row] :], short[row]) for row in np.flatnonzero(shown).tolist()
    )
    possible = [
        [(end, short[row]) for end in _ends(shapes, row) if (end, short[row]) in proven]
        for row in range(len(short))
    ]
    # A word that shows a longer ending is evidence neither way.
    seeming = Counter(
        end
        for ends, size in zip(possible, shown, strict=True)
        for end in ends
        if len(end[0]) >= size
    )
    usual = {end for end, n in proven.items() if n >= max(LEAST_PAIRS, USUAL_SHARE * seeming[end])}
    assumed = [next((len(end[0]) for end in ends if end in usual), 0) for ends in possible]
    return np.maximum(shown, np.array(assumed, dtype=int))


def _ends(shapes: Shapes, row: int) -> list[str]:
    """What could be the word's ending, longest first."""
    text = shapes.texts[row]
    first = max(2, shapes.least_stem(row), len(text) - MAX_AFFIX)
    return [text[cut:] for cut in range(first, len(text))]


def _least_pairs(lemmas: int) -> int:
    return max(LEAST_PAIRS, lemmas // WORDS_PER_PAIR)
