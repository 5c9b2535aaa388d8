"""Endings, from what a lemma's own forms and its likely relatives have in their place."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd
from rapidfuzz.distance import Prefix

from phonosem.lexicon.guesses.models import SURE
from phonosem.lexicon.shapes import MAX_AFFIX, SHORT_STEM, Shapes

# Two endings alternate if so many stems take both, and one more for so many lemmas.
LEAST_PAIRS, WORDS_PER_PAIR = 8, 2000
# An ending that is shown in this share of the words that seem to have it is assumed in the rest.
USUAL_SHARE = 0.4
# Words inflect alike if this share of them have a form that is so many times rarer in all words.
ALIKE, RARER = 0.75, 2


def kept_of_lemma(lemma: str, form: str, vowels: frozenset[str]) -> tuple[int, int]:
    """How far a stem runs in a lemma and in its form, if each may spell it in its own way.

    A vowel may be doubled in just one (groot, grot-e), and the last consonant may change before
    an ending (lief, liev-e).
    """
    own = other = Prefix.similarity(lemma, form)
    longer_lemma, longer_form = (splits_long_vowel(text, own, vowels) for text in (lemma, form))
    if again := Prefix.similarity(lemma[own + longer_lemma :], form[other + longer_form :]):
        own, other = own + longer_lemma + again, other + longer_form + again
    last = own + splits_long_vowel(lemma, own, vowels)
    if last == len(lemma) - 1 and other < len(form) - 1:
        changes = vowels.isdisjoint((lemma[last], form[other]))
        return (len(lemma), other + 1) if changes else (own, other)
    return own, other


def splits_long_vowel(text: str, cut: int, vowels: frozenset[str]) -> bool:
    return 0 < cut < len(text) and text[cut - 1] == text[cut] and text[cut] in vowels


def shown_by_forms(shapes: Shapes, heads: np.ndarray, respelt: bool = False) -> np.ndarray:
    """For each lemma, the size of the longest ending that one of its forms replaces.

    With `respelt`, a change in the spelling of the stem is not taken for an ending.
    """
    cuts = []
    for row in np.flatnonzero(heads != np.arange(len(heads))).tolist():
        lemma, form = shapes.texts[heads[row]], shapes.texts[row]
        shared = in_form = Prefix.similarity(lemma, form)
        if respelt:
            shared, in_form = kept_of_lemma(lemma, form, shapes.vowels)
        long_enough = shared >= max(SHORT_STEM, shapes.least_stem(row))
        if long_enough and 0 < len(lemma) - shared <= MAX_AFFIX:
            cuts.append((heads[row], lemma[shared:], form[in_form:]))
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


def shown_by_inflection(
    shapes: Shapes, heads: np.ndarray, rows: np.ndarray, shown: np.ndarray
) -> np.ndarray:
    """For each lemma in `rows`, the size of an ending that decides how its words inflect.

    A suffix gives its words their class, even where their bases are no words: nearly all in Dutch
    -isch take the -e of adjectives. Some of those words must attest it, by a stem that is a word or
    by having `shown` it. Of two such endings, the better attested is taken.
    """
    lemmas, free = shapes.take(rows), set(shapes.texts)
    inflections = _inflections(shapes, heads)
    overall = Counter(each for own in inflections.values() for each in own)
    possible = [
        [end for end in _ends(lemmas, at) if lemmas.has_syllable_from(at, len(text) - len(end))]
        for at, text in enumerate(lemmas.texts)
    ]
    attested, inflected = Counter[str](), defaultdict(list)
    for row, text, ends, size in zip(rows.tolist(), lemmas.texts, possible, shown, strict=True):
        for end in ends if row in inflections else ():
            stem = text[: -len(end)]
            attested[end] += len(end) == size or (len(stem) > SHORT_STEM and stem in free)
            inflected[end].append(inflections[row])

    def inflect_alike(words: list[set[str]]) -> bool:
        counts = Counter(each for own in words for each in own)
        return any(
            count / len(words) >= max(ALIKE, RARER * overall[each] / len(inflections))
            for each, count in counts.items()
        )

    least = _least_pairs(len(rows))
    suffixes = {end for end, n in attested.items() if n >= least and inflect_alike(inflected[end])}
    found = ([end for end in ends if end in suffixes] for ends in possible)
    return np.array([len(max(own, key=attested.__getitem__, default="")) for own in found], int)


def with_whole_vowels(shapes: Shapes, sizes: np.ndarray) -> np.ndarray:
    """An ending takes all of a doubled vowel that it would split, unless the stem has no other."""
    whole = sizes.copy()
    for row in np.flatnonzero(sizes).tolist():
        cut = len(shapes.texts[row]) - sizes[row]
        if splits_long_vowel(shapes.texts[row], cut, shapes.vowels):
            whole[row] = sizes[row] + 1 if cut > shapes.least_stem(row) else 0
    return whole


def _inflections(shapes: Shapes, heads: np.ndarray) -> dict[int, set[str]]:
    """What the forms add to the stem, for each lemma that has forms."""
    found = defaultdict(set)
    for row in np.flatnonzero(heads != np.arange(len(heads))).tolist():
        form = shapes.texts[row]
        kept = kept_of_lemma(shapes.texts[heads[row]], form, shapes.vowels)[1]
        found[int(heads[row])].add(form[kept:])
    return dict(found)


def _ends(shapes: Shapes, row: int) -> list[str]:
    """What could be the word's ending, longest first."""
    text = shapes.texts[row]
    first = max(2, shapes.least_stem(row), len(text) - MAX_AFFIX)
    return [text[cut:] for cut in range(first, len(text))]


def _least_pairs(lemmas: int) -> int:
    return max(LEAST_PAIRS, lemmas // WORDS_PER_PAIR)
