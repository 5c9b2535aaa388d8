"""Which made-up forms would be taken for something that exists, or would offend."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from phonosem.experiments.phonotactics import Segments
from phonosem.experiments.vocabulary import RealWords
from phonosem.lookups.obscenities import obscenities
from phonosem.sounds.classes import classes_of

# An ending is one that turns at least this share of the common words into another of them.
PRODUCTIVE, LONGEST_ENDING = 0.01, 3
# A real word this long is noticed inside a form. So is an obscenity.
NOTICED = 3
VOICING = frozenset(("voiced", "voiceless"))


class Screening:
    """What a form must not sound like or hold."""

    def __init__(self, vocabulary: RealWords) -> None:
        self.vocabulary = vocabulary
        self._common = {self.heard(form.segments) for form in vocabulary.common.values()}
        self._real = self._common | {form.segments for form in vocabulary.pronounced.values()}
        self._endings = _endings(self._common)
        # Most raters know English obscenities too.
        listed = obscenities(vocabulary.language) | obscenities("en")
        self._foul_letters = {word for word in listed if len(word) >= NOTICED}
        forms = map(vocabulary.form_of, sorted(filter(str.isalpha, listed)))
        self._foul_sounds = {f.segments for f in forms if f and len(f.segments) >= NOTICED}

    def heard(self, segments: Segments) -> tuple[object, ...]:
        """A key that is the same for forms that may sound the same.

        Letters are read roughly, so as to err towards rejecting. Length is ignored, however it is
        marked, and so is the voicing of the last letter.
        """
        if self.vocabulary.spoken or not segments:
            return segments
        sounds: list[frozenset[str]] = []
        for letter in segments:
            sound = _classes(letter, self.vocabulary.language)
            after_vowel = bool(sounds) and "vowel" in sounds[-1]
            if not (after_vowel and ("vowel" in sound or letter == "h")):
                sounds.append(sound)
        *start, last = (sound for sound, _ in groupby(sounds))
        return (*start, last - VOICING)

    def sounds_real(self, segments: Segments) -> bool:
        """Like a word, or like a common one with an ending more or less, or like two of them."""
        key = self.heard(segments)
        if key in self._real or any(key + ending in self._common for ending in self._endings):
            return True
        for at in range(NOTICED - 1, len(segments)):
            if self.heard(segments[:at]) in self._common:
                rest = self.heard(segments[at:])
                compound = min(at, len(segments) - at) >= NOTICED and rest in self._common
                if compound or rest in self._endings:
                    return True
        return False

    def is_foul(self, segments: Segments, spelling: str) -> bool:
        return not (
            self._foul_sounds.isdisjoint(_stretches(segments))
            and self._foul_letters.isdisjoint(map("".join, _stretches(tuple(spelling))))
        )


@cache
def _classes(letter: str, language: str) -> frozenset[str]:
    """A letter of no known place stands for itself."""
    classes = classes_of(letter, False, language)
    return classes if len(classes) > 3 else classes | {letter}


def _endings(words: set[tuple[object, ...]]) -> set[tuple[object, ...]]:
    counts = Counter(
        word[-size:]
        for word in words
        for size in range(1, LONGEST_ENDING + 1)
        if len(word) > size + NOTICED and word[:-size] in words
    )
    return {ending for ending, count in counts.items() if count >= PRODUCTIVE * len(words)}


def _stretches(segments: Segments) -> Iterable[Segments]:
    ends = range(NOTICED, len(segments) + 1)
    return (segments[start:end] for end in ends for start in range(end - NOTICED + 1))
