"""Which apostrophes at the edges of words are consonants, and which are quotation marks.

A consonant stays with its word, as in Hawaiian 'ai. Quotation marks come in pairs, and fall on any
word. A sample of the corpus shows which is the case, at the start of words and at their end. The
letters ʻ and ʼ are never quotation marks.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import regex

from phonosem.languages import APOSTROPHES, GLOTTAL_LETTERS, NO_EDGE_CONSONANT

START, END = range(2)
# In Polynesian languages the glottal stop begins words, and no word ends in a consonant.
POLYNESIAN = ("haw", "sm", "to", "ty", "rar", "rap", "wls", "fud", "mrq", "mqm", "pmt")
# If this share of the marks open and close by turns, all are quotation marks.
PAIRED = 0.9
# If over this share of them are on one side of their words, they are consonants there.
UNPAIRED = 2 / 3
# A mark is a consonant too if, on average, its word has it in over this share of its other uses.
STEADY = 0.5
# The other half of a quotation is sought this many characters away at most.
LONGEST_QUOTATION = 2000

ANY_MARK = APOSTROPHES + GLOTTAL_LETTERS
LETTERS = rf"[[\p{{L}}\p{{M}}]--[{GLOTTAL_LETTERS}]]++"
# A word, with the marks at its edges, or a mark that touches no word.
WORD_OR_MARK = regex.compile(
    rf"([{ANY_MARK}])?({LETTERS}(?:[{ANY_MARK}]{LETTERS})*+)([{ANY_MARK}])?|[{APOSTROPHES}]",
    regex.V1,
)
TYPED_MARK = re.compile(f"[{APOSTROPHES}]")


class Mark(NamedTuple):
    """A typed mark: where it is, the side of a word or quotation that it is on, and any word."""

    place: int
    side: int
    word: str


@dataclass(frozen=True)
class ApostropheUse:
    """How a text uses apostrophes. `marked` counts words by side, and `uses` counts them in all."""

    consonant: tuple[bool, bool]
    marked: Counter[tuple[int, str]]
    uses: Counter[str]

    def is_quotation_mark(self, mark: Mark) -> bool:
        return not (mark.word and self.consonant[mark.side])

    def belongs(self, mark: Mark) -> float:
        """About the share of this word's uses that have such a mark."""
        return (self.marked[mark.side, mark.word] + 0.5) / (self.uses[mark.word] + 1)


def quotation_marker(language: str, sample: str) -> Callable[[str], str]:
    """A function that makes single quotation marks double, so that no word takes them."""
    if language in NO_EDGE_CONSONANT:
        return str
    habits = _learn_habits(language, sample)

    def mark_quotations(text: str) -> str:
        if not TYPED_MARK.search(text):
            return text
        characters = list(text)
        for mark in _quotation_marks(_typed_marks(text), habits):
            characters[mark.place] = '"'
        return "".join(characters)

    return mark_quotations


def _typed_marks(text: str) -> list[Mark]:
    marks = []
    for found in WORD_OR_MARK.finditer(text):
        before, word, after = found.groups()
        if not word:
            follows_text = text[found.start() - 1 : found.start()].strip(" \t\n([—–")
            marks.append(Mark(found.start(), END if follows_text else START, ""))
        if before and before in APOSTROPHES:
            marks.append(Mark(found.start(), START, word.lower()))
        if after and after in APOSTROPHES:
            marks.append(Mark(found.end() - 1, END, word.lower()))
    return marks


def _learn_habits(language: str, sample: str) -> ApostropheUse:
    uses: Counter[str] = Counter()
    marked: Counter[tuple[int, str]] = Counter()
    for before, word, after in WORD_OR_MARK.findall(sample.lower()):
        uses[word] += 1
        marked.update((side, word) for side, mark in ((START, before), (END, after)) if mark)
    if language in POLYNESIAN:
        return ApostropheUse((True, False), marked, uses)
    sides = [mark.side for mark in _typed_marks(sample)]
    pairs = sum(pair == (START, END) for pair in pairwise(sides))

    def is_consonant(side: int) -> bool:
        repeated = [
            (count - 1) / (uses[word] - 1)
            for (each, word), count in marked.items()
            if each == side and uses[word] > 1
            for _ in range(count)
        ]
        unpaired = sides.count(side) > UNPAIRED * len(sides)
        return unpaired or (bool(repeated) and fmean(repeated) > STEADY)

    if sides and 2 * pairs >= PAIRED * len(sides):
        return ApostropheUse((False, False), marked, uses)
    return ApostropheUse((is_consonant(START), is_consonant(END)), marked, uses)


def _quotation_marks(marks: list[Mark], habits: ApostropheUse) -> list[Mark]:
    """The marks that cannot be consonants, and for each that lacks a partner the likeliest one."""
    certain = {mark for mark in marks if habits.is_quotation_mark(mark)}
    # Where both edges take the consonant, a pair shows by words that seldom have it.
    odd = [mark for mark in marks if mark not in certain and habits.belongs(mark) < STEADY]
    for one, other in pairwise(odd):
        if (one.side, other.side) == (START, END) and other.place - one.place <= LONGEST_QUOTATION:
            certain |= {one, other}
    sure = [index for index, mark in enumerate(marks) if mark in certain]
    found = [marks[index] for index in sure]
    for first, last in pairwise([-1, *sure, len(marks)]):
        opened = first >= 0 and marks[first].side == START
        closed = last < len(marks) and marks[last].side == END
        if opened == closed:
            continue
        lone = marks[first if opened else last]
        partners = [
            mark
            for mark in marks[first + 1 : last]
            if mark.side != lone.side and abs(mark.place - lone.place) <= LONGEST_QUOTATION
        ]
        if partners:
            found.append(
                min(partners, key=lambda m: (habits.belongs(m), abs(m.place - lone.place)))
            )
    return found
