"""Made-up words of a language, each screened and measured, and the pairs among them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from phonosem.experiments.phonotactics import (
    Bigrams,
    Neighbours,
    Runs,
    Segments,
    WordShapes,
    joined,
    nuclei_of,
    runs_of,
)
from phonosem.experiments.places import may_stand_in, places_of, possible_starts
from phonosem.experiments.screening import Screening
from phonosem.experiments.scripts import written_word
from phonosem.experiments.spellings import Speller
from phonosem.experiments.vocabulary import RealWords
from phonosem.sounds.form import Form
from phonosem.sounds.spelling import spell
from phonosem.sounds.units import Unit, bearers
from phonosem.stats.seeds import generator

# A number of syllables is imitated if so many of the words have it, and such a share.
MOST_SYLLABLES, LEAST_MODELS, LEAST_SHARE = 4, 20, 0.1
# Longer words are mostly made of parts, so only the shortest two such numbers are.
SIZES = 2
DRAWS = 30_000
# Of a pseudoword's controls, only so many of the nearest in probability are looked at.
CONTROLS = 8
LONGEST_UNIT = 4
# A sound may take more than a letter, or change the spelling of the next.
SPARE_LETTERS = 2


@dataclass(frozen=True)
class Pseudoword:
    """`spelling` is empty if none can be made.

    Units are looked for in its `form`, or those of letters in how it is `written`. Of a doubled
    word, these two are one half.
    """

    segments: Segments
    spelling: str
    form: Form
    written: Form
    probability: float
    neighbours: int

    def bears(self, unit: Unit) -> bool:
        return unit.matches(self.written if unit.spoken is False else self.form)

    def may_bear(self, unit: Unit) -> bool:
        """Also if only some readers would say it so, as with a c that is /k/ or /s/."""
        return self.bears(unit) or may_stand_in(unit, self.form)


@dataclass(frozen=True)
class Contrast:
    """A `pseudoword` with a unit, and a `control` that has something `instead`."""

    pseudoword: Pseudoword
    control: Pseudoword
    instead: Segments


class Coiner:
    """Makes pseudowords that are like the words of a vocabulary."""

    def __init__(self, vocabulary: RealWords, seed: int) -> None:
        self.vocabulary, self.seed = vocabulary, seed
        groups = _by_size(vocabulary.models)
        self.shapes = [WordShapes(list(map(runs_of, own))) for own in groups]
        self._times = 2 if vocabulary.doubled else 1
        self._screen = Screening(vocabulary)
        self._bigrams = Bigrams([form.segments for form in vocabulary.models])
        self._neighbours = Neighbours({form.segments for form in vocabulary.common.values()})
        longest = max((len(own[0].nuclei) for own in groups), default=0)
        self._speller = _speller_of(vocabulary, longest) if vocabulary.spoken else None
        self.coin, self._drawn = cache(self._coin), cache(self._draw)
        self._as_symbols = cache(self._in_own_symbols)

    def contrasts(
        self, unit: Unit, avoided: Sequence[Unit], shapes: WordShapes
    ) -> Iterator[list[Contrast]]:
        """For one pseudoword with the unit after another, its possible controls.

        A control bears nothing that is `avoided`. Nor does the pseudoword, but for what every form
        with the unit bears, as a /k/ is always a stop.
        """
        if not (sought := self._as_symbols(unit)):
            return
        drawn, forms = self._drawn(shapes)
        found = bearers([sought], forms)[sought] if forms else []
        others = [(other, self._as_symbols(other)) for other in avoided if other != unit]
        separable = [
            other
            for other, own in others
            if not (own and all(own.matches(forms[at]) for at in found))
        ]
        unwanted = [unit, *avoided]
        for at in found:
            start, *again = places_of(sought, forms[at])
            word = None if again else self.coin(drawn[at])
            if not word or not word.bears(unit) or any(map(word.may_bear, separable)):
                continue
            end, own = start + len(sought.symbols), []
            for runs in self._nearest(shapes.replacements(drawn[at], start, end), word):
                control = self.coin(runs)
                if not control or any(map(control.may_bear, unwanted)):
                    continue
                if self._differ(word, control):
                    own.append(Contrast(word, control, joined(runs)[start:end]))
                if len(own) == CONTROLS:
                    break
            yield own

    def _nearest(self, controls: Iterator[Runs], word: Pseudoword) -> list[Runs]:
        probability = self._bigrams.log_probability
        return sorted(controls, key=lambda runs: abs(probability(joined(runs)) - word.probability))

    def _differ(self, word: Pseudoword, control: Pseudoword) -> bool:
        """Whether two words differ for the ear, and for the eye in no more than the unit.

        Letters may differ where sounds do not, as German v and f.
        """
        if self._screen.heard(word.segments) == self._screen.heard(control.segments):
            return False
        if not self._speller:
            return True
        letters = _differing(word.written.segments, control.written.segments)
        return 0 < letters <= _differing(word.form.segments, control.form.segments) + SPARE_LETTERS

    def _draw(self, shapes: WordShapes) -> tuple[list[Runs], list[Form]]:
        rng = generator(self.seed, "pseudowords", self.shapes.index(shapes))
        drawn = shapes.sample(DRAWS, rng)
        return drawn, list(map(self._form, drawn))

    def _form(self, runs: Runs) -> Form:
        return Form(joined(runs), nuclei_of(runs), self.vocabulary.spoken, self.vocabulary.language)

    def _coin(self, runs: Runs) -> Pseudoword | None:
        """The form as a pseudoword, or None if it will not do as one."""
        vocabulary, part = self.vocabulary, joined(runs)
        whole = part * self._times
        if any(map(self._screen.sounds_real, {part, whole})):
            return None
        if (spelt_part := self._spelling(runs)) is None:
            return None
        spelling = spelt_part * self._times
        if self._screen.is_foul(whole, spelling) or (spelling and vocabulary.is_listed(spelling)):
            return None
        written = spell(spelt_part, vocabulary.language, vocabulary.vowels)
        if vocabulary.seems_affixed and vocabulary.seems_affixed(written):
            return None
        form = self._form(runs) if vocabulary.spoken else written
        probability = self._bigrams.log_probability(part)
        shown = vocabulary.as_shown(spelling)
        return Pseudoword(whole, shown, form, written, probability, self._neighbours.count(whole))

    def _spelling(self, runs: Runs) -> str | None:
        """Empty if no word of the language can be spelt, and None if just this form cannot."""
        vocabulary = self.vocabulary
        if not vocabulary.spoken:
            spelling = written_word(joined(runs), vocabulary.language)
            read = spell(spelling, vocabulary.language, vocabulary.vowels)
            reads_back = (read.segments, read.nuclei) == (joined(runs), nuclei_of(runs))
            return spelling if reads_back else None
        if not self._speller:
            return ""
        learnt = self._speller.spell(runs)
        if learnt and any(map(vocabulary.in_dictionary, self._speller.other_spellings(runs))):
            return None
        return learnt

    def _in_own_symbols(self, unit: Unit) -> Unit | None:
        """Among phonemes, a unit of letters is sought as the sounds that it mostly spells."""
        if not self.vocabulary.spoken or unit.spoken is not False:
            return unit
        return _sounds_of(unit, self.vocabulary)


def _differing(one: Segments, other: Segments) -> int:
    """The length of the longer of two forms, without the start and the end that they share."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return max(len(one), len(other))


def _by_size(models: Sequence[Form]) -> list[list[Form]]:
    """The models of each usual number of syllables, fewest first, with its commonest stress."""
    by_size = defaultdict(list)
    for form in models:
        by_size[len(form.nuclei)].append(form)
    groups = []
    for size in range(1, MOST_SYLLABLES + 1):
        if len(by_size[size]) >= max(LEAST_MODELS, LEAST_SHARE * len(models)):
            stress = Counter(form.stress for form in by_size[size]).most_common(1)[0][0]
            groups.append([form for form in by_size[size] if form.stress == stress])
    return groups[:SIZES]


def _speller_of(vocabulary: RealWords, syllables: int) -> Speller | None:
    """None if the words' letters cannot be lined up with their sounds, as in Chinese."""
    short = {
        word: form for word, form in vocabulary.common.items() if len(form.nuclei) <= syllables
    }
    own = [word for word in short if word in vocabulary.simple]
    # Names, abbreviations and inflected forms are spelt in ways of their own.
    everyday = dict.fromkeys([*own, *vocabulary.lemmas(short)])
    speller = Speller(((word, short[word]) for word in everyday), vocabulary.language)
    return speller if 2 * speller.learnt_from > len(own) else None


def _sounds_of(unit: Unit, vocabulary: RealWords) -> Unit | None:
    with_letters, everywhere, count = Counter[Segments](), Counter[Segments](), 0
    for word, form in vocabulary.simple.items():
        segments = form.segments
        stretches = {
            segments[start : start + size]
            for size in range(1, min(LONGEST_UNIT, len(segments)) + 1)
            for start in possible_starts(unit.position, form, size)
        }
        everywhere.update(stretches)
        if unit.matches(spell(word, vocabulary.language)):
            with_letters.update(stretches)
            count += 1
    if not count:
        return None
    best = max(sorted(with_letters), key=lambda own: with_letters[own] / (everywhere[own] + count))
    return Unit(best, unit.position, True)
