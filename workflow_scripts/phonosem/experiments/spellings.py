"""From sounds to a spelling and back, by how the language's own words are spelt.

A word is cut before each vowel, in its letters and in its sounds alike: gl-itt-er, /ɡl-ɪt-ɚ/.
Such a piece holds most of what decides a reading, as a doubled consonant or a silent e does.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from phonosem.experiments.phonotactics import Runs, Segments, runs_of
from phonosem.experiments.scripts import written_word
from phonosem.sounds.form import Form
from phonosem.sounds.spelling import spell

# A spelling is used only if so many of the words that have it are read that way.
UNAMBIGUOUS = 0.75
# Among so many words, a spelling that only one has is an oddity.
MANY_WORDS = 3000
OTHER_SPELLINGS = 3

# A piece's place in the word, and the word's number of pieces.
Place = tuple[int, int]


class Speller:
    """Learnt from `words`, each with its sounds. `learnt_from` counts those that lined up."""

    def __init__(self, words: Iterable[tuple[str, Form]], language: str) -> None:
        self.language, self.learnt_from = language, 0
        # These two are keyed by place, piece, and the letter that follows.
        self._letters: dict[tuple[Place, Segments, str], Counter[Segments]] = defaultdict(Counter)
        self._sounds: dict[tuple[Place, Segments, str], Counter[Segments]] = defaultdict(Counter)
        # For letters that were never seen in their place: the readings of a run anywhere.
        self._runs: dict[Segments, Counter[Segments]] = defaultdict(Counter)
        for word, form in words:
            written = spell(word, language)
            if form.nuclei and len(written.nuclei) == len(form.nuclei):
                self._learn(runs_of(written), runs_of(form))
        self._least = 2 if self.learnt_from >= MANY_WORDS else 1

    def _learn(self, written: Runs, spoken: Runs) -> None:
        # In fiddle, the l is written before its vowel and said after it.
        if any(said and not run for run, said in zip(written, spoken, strict=True)):
            return
        self.learnt_from += 1
        letters, sounds = _pieces(written), _pieces(spoken)
        for at, following in enumerate(_following(letters)):
            place = at, len(letters)
            self._letters[place, sounds[at], following][letters[at]] += 1
            self._sounds[place, letters[at], following][sounds[at]] += 1
        for run, reading in zip(written, spoken, strict=True):
            self._runs[run][reading] += 1

    def spell(self, runs: Runs) -> str | None:
        """The commonest spelling that would be read as these sounds, or None if there is none."""
        pieces, letters = _pieces(runs), Segments()
        for at in reversed(range(len(pieces))):
            place, following = (at, len(pieces)), "".join(letters[:1])
            for piece, count in self._spellings(place, pieces[at], following):
                readings = self._sounds[place, piece, following].total()
                if count >= max(UNAMBIGUOUS * readings, self._least):
                    letters = piece + letters
                    break
            else:
                return None
        word = written_word(letters, self.language)
        return word if len(spell(word, self.language).nuclei) == len(pieces) - 1 else None

    def other_spellings(self, runs: Runs) -> Iterator[str]:
        """How else the sounds might be spelt, in a word whose pronunciation is not listed."""
        pieces, endings = _pieces(runs), [Segments()]
        for at in reversed(range(len(pieces))):
            endings = [
                piece + ending
                for ending in endings
                for piece, _ in self._spellings((at, len(pieces)), pieces[at], "".join(ending[:1]))[
                    :OTHER_SPELLINGS
                ]
            ]
        return (written_word(each, self.language) for each in endings)

    def _spellings(
        self, place: Place, sounds: Segments, following: str
    ) -> list[tuple[Segments, int]]:
        return self._letters.get((place, sounds, following), Counter()).most_common()

    def read(self, word: str) -> Segments | None:
        """The likeliest sounds of a spelling, or None if it has no vowel or an unknown letter."""
        written = spell(word, self.language)
        if not written.nuclei:
            return None
        runs, sounds = runs_of(written), Segments()
        pieces = _pieces(runs)
        for at, following in enumerate(_following(pieces)):
            seen = self._sounds.get(((at, len(pieces)), pieces[at], following))
            own = runs[2 * at - 1 : 2 * at + 1] if at else runs[:1]
            for reading in [_commonest(seen)] if seen else map(self._read_run, own):
                if reading is None:
                    return None
                sounds += reading
        return sounds

    def _read_run(self, run: Segments) -> Segments | None:
        """By its longest start that is known, and so on."""
        if not run:
            return ()
        for size in range(len(run), 0, -1):
            if seen := self._runs.get(run[:size]):
                rest = self._read_run(run[size:])
                return None if rest is None else _commonest(seen) + rest
        return None


def _pieces(runs: Runs) -> list[Segments]:
    return [runs[0], *(runs[at] + runs[at + 1] for at in range(1, len(runs), 2))]


def _following(pieces: list[Segments]) -> list[str]:
    return [*(piece[0] for piece in pieces[1:]), ""]


def _commonest(readings: Counter[Segments]) -> Segments:
    return readings.most_common(1)[0][0]
