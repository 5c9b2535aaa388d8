"""Stems and families from spelling alone, for lists of words that have no vectors.

A list may be too short to show its own affixes, so they are learnt from the language's vocabulary.
Without meanings nothing tells corner from farmer, and both lose their -er. That costs some
evidence, whereas an affix that was left on could make a finding.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
import wordfreq
from rapidfuzz.distance import Prefix

from phonosem.corpora.lemmatiser import dictionary_of, is_capitalised, look_up
from phonosem.languages import fold, is_word
from phonosem.lexicon.affixes import LONG_STEM, STEM, alternations, ending_sizes, prefix_sizes
from phonosem.lexicon.entries import CAPITALISING
from phonosem.lexicon.frequencies import WORDFREQ_CODES
from phonosem.lexicon.likeness import Likeness
from phonosem.lexicon.shapes import SHORT_STEM, Shapes
from phonosem.sounds.spelling import spell

VOCABULARY = 40_000
# A list with fewer known words than this is made up, and the language's affixes are not its own.
KNOWN_SHARE = 0.25
# A base may lie this many times further down the vocabulary than its word: water is not from wat.
RARER = 10
# The part of a word that lies within its outermost affix, and its base, or -1 if that is no word.
Cut = tuple[int, int, int]


def spelt_roots(words: Sequence[str], language: str, vowels: str | None = None) -> pd.DataFrame:
    """A row for each of the `words`, which are folded and distinct.

    Its stem runs from `start` to `end` among the segments that `spell` gives. `root` is the
    simplest word that it comes from, listed or not, and relatives have one `family`.
    """
    common = _vocabulary(language)
    known = set(common)
    if np.mean([w in known or bool(look_up(w, False, language)) for w in words]) < KNOWN_SHARE:
        common = []
    lemmas = {word: _lemma(word, language) if common else word for word in [*common, *words]}
    index = {word: row for row, word in enumerate(dict.fromkeys([*lemmas, *lemmas.values()]))}
    spelt = np.array(list(index), dtype=object)
    shapes = Shapes.of([spell(word, language, vowels) for word in index])
    heads = np.array([index[lemmas.get(word, word)] for word in index])
    morphology = Morphology(shapes, heads, len(common))
    starts, ends, roots = np.array([morphology.stem(index[word]) for word in words]).T
    distinct, own = np.unique(roots, return_inverse=True)
    families = distinct[morphology.families(distinct)][own]
    columns = {"start": starts, "end": ends, "root": spelt[roots], "family": spelt[families]}
    return pd.DataFrame({"word": list(words)} | columns)


def is_name(word: str, language: str) -> bool:
    """Whether the lemmatiser knows it only with a capital, where capitals mark only names."""
    return language not in CAPITALISING and is_capitalised(word, language)


def _lemma(word: str, language: str) -> str:
    lemma = fold(look_up(word, False, language), language)
    return lemma if is_word(lemma, language) else word


def _vocabulary(language: str) -> list[str]:
    """Commonest first, or else shortest first. Empty if neither library has the language."""
    code, forms = WORDFREQ_CODES.get(language, language), dictionary_of(language)
    if code in wordfreq.available_languages():
        listed = wordfreq.top_n_list(code, VOCABULARY)
    else:
        listed = sorted(set(forms.values()), key=lambda word: (len(word), word))[:VOCABULARY]
    words = (fold(word, language) for word in listed if is_word(word, language))
    return [
        word
        for word in dict.fromkeys(words)
        if not forms or (look_up(word, False, language) and not is_name(word, language))
    ]


def _unknowing(size: int, related: float = 1) -> Likeness:
    """All cosines are 0. With `related` below that, a stem of middling length is proof enough."""
    return Likeness(np.zeros((size, 1), dtype=np.float32), related, 1, 1)


class Morphology:
    """`heads` are the rows of the words' lemmas. The first `ranked` words are commonest first."""

    def __init__(self, shapes: Shapes, heads: np.ndarray, ranked: int) -> None:
        self.shapes, self.heads, self.ranked = shapes, heads, ranked
        self.rows = {text: row for row, text in reversed(list(enumerate(shapes.texts)))}
        entries = np.flatnonzero(heads == np.arange(len(heads)))
        self.endings = self._rules(shapes, prefixes=False)
        rules = self._rules(shapes.take(entries), prefixes=True)
        self.prefixes = {prefix for prefix, others in rules.items() if "" in others}
        self.cuts = [next(self._cuts(row), None) for row in range(len(heads))]
        # What many words show is assumed in the rest: dis- in disgust, and -ous in jealous.
        own, sizes = shapes.take(entries), np.array(list(map(len, shapes.texts)))
        self.starts, self.ends = np.zeros(len(heads), dtype=int), sizes.copy()
        shown = [next(self._prefixed(row), (0,))[0] for row in entries.tolist()]
        self.starts[entries] = prefix_sizes(own, np.array(shown))
        shown = [cut[1] if (cut := self.cuts[row]) else sizes[row] for row in entries]
        cuts = sizes[entries] - ending_sizes(own, sizes[entries] - shown)
        fits = [cut >= SHORT_STEM and own.syllabic_from(at, cut) for at, cut in enumerate(cuts)]
        self.ends[entries] = list(map(len, own.without((sizes[entries] - cuts) * fits).texts))

    def stem(self, row: int) -> tuple[int, int, int]:
        """Where the word's stem starts and ends, and its root."""
        start, end, seen = 0, len(self.shapes.texts[row]), {row}
        nuclei = self.shapes.nuclei[row]
        while cut := self.cuts[row]:
            end = min(end, start + cut[1])
            if cut[2] < 0 or cut[2] in seen:
                break
            start, row = start + cut[0], cut[2]
            seen.add(row)
        # A lemma may be longer than its forms, and then the chain ends at one of those.
        row = self.heads[row]
        end, inner = min(end, start + self.ends[row]), start + self.starts[row]
        # Of two assumed affixes that leave no syllable between them, the prefix is the surer.
        if inner > start and not any(inner <= at < end for at in nuclei):
            later = [at for at in nuclei if at >= inner]
            whole = start + len(self.shapes.texts[row])
            inner, end = (inner, min([*later[1:2], whole])) if later else (start, end)
        return inner, max(end, inner + 1), row

    def families(self, roots: np.ndarray) -> np.ndarray:
        """For each of the `roots`, the place among them of its family's first.

        Relatives have one stem, or one stem is another and a further syllable, or both open alike
        for longer than strangers do.
        """
        spans = [self.stem(row)[:2] for row in roots]
        firsts, earlier = np.arange(len(roots)), dict[str, int]()
        for at in np.argsort([end - start for start, end in spans], kind="stable"):
            start, end = spans[at]
            text, nuclei = self.shapes.texts[roots[at]][start:end], self.shapes.nuclei[roots[at]]
            last = max((place - start for place in nuclei if place < end), default=len(text))
            keys = [text, text[: LONG_STEM + 1]]
            if 0 < self.ranked <= roots[at]:
                # A word outside the vocabulary may be another one drawn out, as woow is.
                keys.append("".join(letter for letter, _ in groupby(text)))
            shorter = (text[:cut] for cut in range(STEM, last + 1))
            firsts[at] = next((earlier[key] for key in [*keys, *shorter] if key in earlier), at)
            earlier |= dict.fromkeys(keys, firsts[at])
        return firsts

    @staticmethod
    def _rules(shapes: Shapes, prefixes: bool) -> dict[str, list[str]]:
        """Each affix with those that it alternates with, the commonest first."""
        size = len(shapes.texts)
        likeness = _unknowing(size, 1 if prefixes else -1)
        pairs = alternations(shapes, likeness, np.arange(size), prefixes)
        texts = (shapes.mirrored() if prefixes else shapes).texts
        counts: Counter[tuple[str, str]] = Counter()
        for word, relative, length in pairs[["word", "relative", "size"]].to_numpy().tolist():
            cut = len(texts[word]) - length
            counts[texts[word][cut:], texts[relative][cut:]] += 1
        rules, step = defaultdict(list), -1 if prefixes else 1
        for (affix, other), _ in counts.most_common():
            rules[affix[::step]].append(other[::step])
        return dict(rules)

    def _cuts(self, row: int) -> Iterator[Cut]:
        """The ways to take the word apart, the surest first."""
        shapes, text, head = self.shapes, self.shapes.texts[row], self.heads[row]
        if head != row:
            shared = Prefix.similarity(text, shapes.texts[head])
            regular = shared >= shapes.least_stem(row)
            yield 0, _past_double(text, shared) if regular else len(text), head
        places = [
            at
            for at in range(max(SHORT_STEM, shapes.least_stem(row)), len(text))
            if shapes.syllabic_from(row, at) or not shapes.nuclei[row]
        ]
        # A short stem is a stem only if it is a word, give or take a vowel: bony is not from bond.
        pairs = [
            (base, at)
            for at in reversed(places)
            for stem in dict.fromkeys([text[:at], text[: at - (text[at - 1] == text[at - 2])]])
            for other in self.endings.get(text[at:], ())
            if at >= LONG_STEM or shapes.vowels.issuperset(other)
            if (base := self._base(stem + other, row)) >= 0
        ]
        size = len(shapes.nuclei[row]), len(text)
        for base, at in sorted(pairs, key=lambda pair: (-pair[1], pair[0])):
            if (len(shapes.nuclei[base]), len(shapes.texts[base])) < size:
                yield 0, _past_double(text, at), base
        yield from self._prefixed(row)
        for at in places:
            first, second = self._base(text[:at], row), self._base(text[at:], row)
            if min(first, second) >= 0 and len(text) - at >= STEM:
                yield 0, at, first
        for _, at in pairs:
            yield 0, _past_double(text, at), -1

    def _prefixed(self, row: int) -> Iterator[Cut]:
        text = self.shapes.texts[row]
        for at in range(1, len(text) - STEM + 1):
            fits = text[:at] in self.prefixes and self.shapes.syllabic_from(row, at)
            if fits and (base := self._base(text[at:], row)) >= 0:
                yield at, len(text), base

    def _base(self, text: str, row: int) -> int:
        base = self.rows.get(text, -1)
        too_rare = min(base, self.ranked) > RARER * max(min(row, self.ranked), 1)
        # metal is not from met, though unseen is from seen.
        inflected = len(text) < STEM and self.heads[base] != base
        return -1 if too_rare or inflected or base == row else base


def _past_double(text: str, cut: int) -> int:
    """The second t of matted is the stem's own sound."""
    return cut + (text[cut - 1 : cut] == text[cut : cut + 1])
