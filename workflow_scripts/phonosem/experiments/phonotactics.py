"""What a language allows, as its own words show: onsets, vowels, codas and their sequences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise, product
from math import log10

import numpy as np

from phonosem.sounds.form import Form

Segments = tuple[str, ...]
# An onset, then each vowel and the consonants after it. A run of consonants may be empty.
Runs = tuple[Segments, ...]

EDGE = "#"
# A run or a sequence that fewer words have may be a loan's or a slip, as the -ylph of sylph is.
# In a small lexicon, one word less will do.
RUN_WORDS, LINK_WORDS, SMALL_LEXICON = 3, 2, 300


def runs_of(form: Form) -> Runs:
    """Split a form that has nuclei: /s t ɹ/, /aɪ/, /p/."""
    segments = form.segments
    runs = [segments[: form.nuclei[0]]]
    for start, end in pairwise((*form.nuclei, len(segments))):
        consonants = (at for at in range(start + 1, end) if "vowel" not in form.classes(at))
        split = next(consonants, end)
        runs += [segments[start:split], segments[split:end]]
    return tuple(runs)


def joined(runs: Runs) -> Segments:
    return tuple(chain(*runs))


def nuclei_of(runs: Runs) -> tuple[int, ...]:
    return tuple(accumulate(map(len, runs)))[:-1:2]


class WordShapes:
    """The words of one number of syllables, and the new forms that keep to their habits.

    A form is allowed if real words have each of its runs in that place, and beside the next run.
    Successive vowels must have been seen together, which keeps vowel harmony. A consonant may
    come again after a vowel only if it does in real words, which rules out English *flil*.
    """

    def __init__(self, words: Sequence[Runs]) -> None:
        small = len(words) < SMALL_LEXICON
        least = RUN_WORDS - small
        counts = Counter(chain(*map(enumerate, words)))
        self._words = [
            each for each in words if all(counts[run] >= least for run in enumerate(each))
        ]
        links = Counter(link for each in self._words for link in _links(each))
        # An onset goes more freely with its vowel than the rest of a word does.
        self._links = {
            link for link, count in links.items() if count >= LINK_WORDS - small or link[0] == 0
        }
        self._in_place: dict[int, dict[Segments, None]] = defaultdict(dict)
        for place, run in chain(*map(enumerate, self._words)):
            self._in_place[place][run] = None

    def allows(self, runs: Runs) -> bool:
        return self._links.issuperset(_links(runs))

    def sample(self, draws: int, rng: np.random.Generator) -> list[Runs]:
        """The distinct allowed forms among so many draws. The likelier tend to come first.

        Each run is taken from a random word that has the run before it.
        """
        if not self._words:
            return []
        donors = [rng.integers(len(self._words), size=draws)]
        for place in range(len(self._words[0]) - 1):
            numbers = {run: number for number, run in enumerate(self._in_place[place])}
            kinds = np.array([numbers[each[place]] for each in self._words])
            sizes, wanted = np.bincount(kinds), kinds[donors[-1]]
            offsets = (sizes.cumsum() - sizes)[wanted] + rng.integers(sizes[wanted])
            donors.append(np.argsort(kinds, kind="stable")[offsets])
        columns = (
            [self._words[word][place] for word in own.tolist()] for place, own in enumerate(donors)
        )
        return list(filter(self.allows, dict.fromkeys(zip(*columns, strict=True))))

    def replacements(self, runs: Runs, start: int, end: int) -> Iterator[Runs]:
        """The allowed forms that differ from `runs` only from segment `start` to `end`."""
        choices, first = [], 0
        for place, run in enumerate(runs):
            low, high = max(start - first, 0), min(end - first, len(run))
            fitting = (
                other
                for other in self._in_place[place]
                if len(other) == len(run) and (other[:low], other[high:]) == (run[:low], run[high:])
            )
            choices.append(list(fitting) if low < high else [run])
            first += len(run)
        return (other for other in product(*choices) if other != runs and self.allows(other))


def _links(runs: Runs) -> Iterator[tuple[object, ...]]:
    for place in range(len(runs) - 1):
        yield place, runs[place], runs[place + 1]
    for place in range(1, len(runs) - 2, 2):
        yield "vowels", place, runs[place], runs[place + 2]
    for place in range(0, len(runs) - 2, 2):
        for repeated in set(runs[place]).intersection(runs[place + 2]):
            yield "repeats", place, len(runs[place]) > 1, repeated


class Bigrams:
    """Phonotactic probability: how likely each segment is after the one before it."""

    def __init__(self, words: Sequence[Segments]) -> None:
        self._pairs = Counter(pair for word in words for pair in pairwise((EDGE, *word, EDGE)))
        self._firsts = Counter(first for word in words for first in (EDGE, *word))

    def log_probability(self, segments: Segments) -> float:
        """The mean log10 over the form's transitions, its edges among them. Each count gains 1."""
        kinds = len(self._firsts)
        logs = [
            log10((self._pairs[pair] + 1) / (self._firsts[pair[0]] + kinds))
            for pair in pairwise((EDGE, *segments, EDGE))
        ]
        return sum(logs) / len(logs)


class Neighbours:
    """The real words that are one changed, added or dropped segment away from a form."""

    def __init__(self, words: set[Segments]) -> None:
        self._words = words
        self._gapped = Counter(
            (word[:at], word[at + 1 :]) for word in words for at in range(len(word))
        )
        self._shortened = Counter(shorter for word in words for shorter in _shortened(word))

    def count(self, form: Segments) -> int:
        """For a form that is no word itself."""
        changed = sum(self._gapped[form[:at], form[at + 1 :]] for at in range(len(form)))
        return changed + self._shortened[form] + len(_shortened(form) & self._words)


def _shortened(word: Segments) -> set[Segments]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}
