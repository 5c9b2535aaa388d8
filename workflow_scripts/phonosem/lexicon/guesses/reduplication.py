"""One root for a word that is said twice and for its extended forms: kirakira, kirari, kiraQ.

The words that are said twice show what the roots are. What else those roots take, at their end or
after their first vowel, is an extension if the two forms mostly mean alike. No language's
extensions are known in advance.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

import numpy as np
import pandas as pd

from phonosem.lexicon.guesses.endings import USUAL_SHARE
from phonosem.lexicon.likeness import RELATED, Likeness
from phonosem.lexicon.shapes import MAX_AFFIX, SHORT_STEM
from phonosem.lexicon.vocabulary import Vocabulary
from phonosem.sounds.form import Form
from phonosem.sounds.kana import VOWEL_OF

# A language reduplicates if so many of its lemmas are said twice, and this share.
LEAST_DOUBLED, DOUBLED_SHARE = 10, 0.003
# A list in which over this share are said twice is one of such words, however short it is.
ABUNDANT = 0.05
# An extension needs so many pairs that mean alike, and this share of all its pairs.
LEAST_PAIRS, RELATIVES_SHARE = 5, 0.5
ROUNDS = 3
LENGTH_MARKS = ("ー", "ː", "ˑ")
# An ending, or with True what stands after the first vowel.
Extension = tuple[str, bool]


@dataclass(frozen=True)
class Skeleton:
    """What is left of a word, and the `places` that those signs have in it."""

    text: str
    places: tuple[int, ...]
    vowels: frozenset[str]

    def without(self, start: int, end: int) -> "Skeleton":
        text, places = self.text, self.places
        return Skeleton(text[:start] + text[end:], places[:start] + places[end:], self.vowels)

    @property
    def size(self) -> int:
        return sum(sign in self.vowels for sign in self.text)

    def short(self, form: Form) -> "Skeleton":
        """Without length, which is marked or written as one sound twice."""
        kept, last = {}, ""
        for at, sign in zip(self.places, self.text, strict=True):
            sound = VOWEL_OF.get(form.segments[at], sign)
            if sound != last and not (at and form.segments[at] in LENGTH_MARKS):
                kept[at], last = sign, sound
        return Skeleton("".join(kept.values()), tuple(kept), self.vowels)

    def once(self) -> "Skeleton":
        """With every stretch that is said again at once said only once: a root, or a syllable."""
        text = self.text
        # Most words repeat no two signs, and need no search.
        if len(set(pairwise(text))) >= len(text) - 1:
            return self
        for size in range(len(text) // 2, 1, -1):
            for start in range(len(text) - 2 * size + 1):
                middle, end = start + size, start + 2 * size
                if text[start:middle] == text[middle:end] and self._is_syllabic(start, middle, end):
                    return self.without(middle, end).once()
        return self

    def _is_syllabic(self, start: int, middle: int, end: int) -> bool:
        """The ur ur of sururi is not, since it parts a vowel from the consonant before it."""
        if not self.size:
            return middle - start >= SHORT_STEM
        shape = "".join("V" if sign in self.vowels else "C" for sign in self.text)
        parted = any(at and shape[at - 1 : at + 1] == "CV" for at in (start, end))
        return "V" in shape[start:middle] and not parted

    def reductions(self, usual_size: int) -> Iterator[tuple[Extension, "Skeleton"]]:
        """Each piece that could be an extension, and the rest. No vowel leaves a short root."""
        text, vowels = self.text, self.vowels
        first = next((at for at, sign in enumerate(text) if sign in vowels), SHORT_STEM - 1)
        for cut in range(max(first + 1, len(text) - MAX_AFFIX), len(text)):
            rest = self.without(cut, len(text))
            if rest.size >= min(usual_size, self.size):
                yield (text[cut:], False), rest
        if len(text) > first + 3 and vowels.isdisjoint(text[first + 1 : first + 3]):
            yield (text[first + 1], True), self.without(first + 1, first + 2).once()


@dataclass
class Reduplication:
    """What is known of the words that reduplication accounts for, by their rows."""

    # The size of each one's stem. A word that only begins with a root has none here.
    stems: dict[int, int] = field(default_factory=dict)
    # The word in which its root is tested, and whether it adds its vector to that word's.
    bases: dict[int, int] = field(default_factory=dict)
    pooled: set[int] = field(default_factory=set)

    def covers(self, size: int) -> np.ndarray:
        return np.isin(np.arange(size), [*self.stems, *self.bases])


def find_reduplication(lemmas: pd.DataFrame, vocabulary: Vocabulary) -> Reduplication:
    """Find the roots of those `lemmas` that are said twice or extended, if the language has such.

    In a glossed list of such words, shape is proof enough. Anywhere else a chance string may be
    any word, so only a form that means like its root adds its vector to the root's.
    """
    rows = lemmas["zipf"].sort_values(ascending=False, kind="stable").index
    words, twice, repeating = _said_once(rows, vocabulary)
    doubled = {text: row for row, text in reversed(twice.items())}
    sizes = [words[row].size for text, row in doubled.items() if len(text) >= SHORT_STEM]
    abundant = len(doubled) > ABUNDANT * len(rows)
    if not abundant and len(sizes) < max(LEAST_DOUBLED, DOUBLED_SHARE * len(rows)):
        return Reduplication()
    trusted = abundant and bool((lemmas["gloss"] != "").all())
    size, likeness = median_low(sizes or [1]), vocabulary.likeness

    found, heads = Reduplication(), {}
    for text, members in _by_root(words, doubled, size, likeness, trusted).items():
        reduced = any(root != words[row] for row, root in members.items())
        repeated = len(members) > 1 and not repeating.isdisjoint(members)
        if text in doubled or reduced or repeated:
            found.stems |= {row: root.places[-1] + 1 for row, root in members.items()}
            # The root is tested in a word that begins with it plainly.
            head = heads[text] = min(members, key=lambda row: (found.stems[row], row not in twice))
            others = sorted(members.keys() - {head})
            found.bases |= dict.fromkeys(others, head)
            found.pooled |= {row for row in others if trusted or _alike(likeness, row, head)}
    for row, word in words.items():
        cuts = (cut for cut in range(SHORT_STEM, len(word.text)) if word.text[:cut] in heads)
        starts = (word.without(cut, len(word.text)) for cut in cuts)
        base = next((heads[start.text] for start in starts if start.size >= size), None)
        if base is None or row in found.bases:
            continue
        longer = found.stems.get(row, len(word.text)) > found.stems[base]
        if longer and (trusted or _alike(likeness, row, base)):
            found.bases[row] = base
    return found


def _said_once(
    rows: pd.Index, vocabulary: Vocabulary
) -> tuple[dict[int, Skeleton], dict[int, str], set[int]]:
    """Each word without length or repeats; those that are wholly doubled; all that repeat."""
    shapes, words, twice, repeating = vocabulary.shapes, {}, {}, set()
    for row in rows:
        text, form = shapes.texts[row], vocabulary.forms[row]
        whole = Skeleton(text, tuple(range(len(text))), shapes.vowels)
        short, once = whole.short(form), whole.once()
        word = words[row] = (short if once is whole else once.short(form)).once()
        if once is not whole or word is not short:
            repeating.add(row)
            pairs = ((short.text, word.text), (whole.text, once.text))
            if any(text != part and not text.replace(part, "") for text, part in pairs):
                twice[row] = word.text
    return words, twice, repeating


def _by_root(
    words: dict[int, Skeleton],
    doubled: dict[str, int],
    size: int,
    likeness: Likeness,
    trusted: bool,
) -> dict[str, dict[int, Skeleton]]:
    """Each word less its extensions, under the text of what is left."""
    known, usual = _extensions(words, doubled, size, likeness)
    reaches = {row: _reach(word, known, usual, size) for row, word in words.items()}
    attested = set(doubled)
    if trusted:
        for reached in reaches.values():
            attested.update(each.text for each, assumed in reached.items() if assumed)
    families: dict[str, dict[int, Skeleton]] = defaultdict(dict)
    for row, reached in reaches.items():
        sure = (each for each, assumed in reached.items() if assumed or each.text in attested)
        root = min(sure, key=lambda each: (len(each.text), each.places))
        families[root.text][row] = root
    return families


def _alike(likeness: Likeness, one: int, other: int) -> bool:
    return bool(likeness.grade(likeness.vectors[one] @ likeness.vectors[other]) >= RELATED)


def _extensions(
    words: dict[int, Skeleton], doubled: dict[str, int], size: int, likeness: Likeness
) -> tuple[set[Extension], set[Extension]]:
    """The extensions that pairs of like meaning show, and those that are usual where they could be.

    Each round cuts off what the last has found, so the N of boNyari is seen once -ri is known.
    """
    known: set[Extension] = set()
    usual: set[Extension] = set()
    for _ in range(ROUNDS):
        pairs: dict[Extension, list[bool]] = defaultdict(list)
        seeming: dict[Extension, int] = defaultdict(int)
        for row, word in words.items():
            for piece, rest in word.reductions(size):
                if rest.size >= size:
                    seeming[piece] += 1
                    ways = _reach(rest, known, usual, size)
                    if bases := [doubled[way.text] for way in ways if way.text in doubled]:
                        pairs[piece] += [_alike(likeness, row, bases[0])] * (bases[0] != row)
        for piece, alike in pairs.items():
            if sum(alike) >= max(LEAST_PAIRS, RELATIVES_SHARE * len(alike)):
                known.add(piece)
                usual |= {piece} if len(alike) >= USUAL_SHARE * seeming[piece] else set()
        if not known:
            break
    return known, usual


def _reach(
    word: Skeleton, known: set[Extension], usual: set[Extension], size: int
) -> dict[Skeleton, bool]:
    """The word less any of the `known` extensions, and whether the `usual` ones lead there."""
    found = {word: True}
    for piece, rest in word.reductions(size) if known else ():
        if piece in known:
            for each, assumed in _reach(rest, known, usual, size).items():
                found[each] = found.get(each, False) or (assumed and piece in usual)
    return found
