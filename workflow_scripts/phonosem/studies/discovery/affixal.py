"""Where a unit may be an ending or a prefix, and so is no evidence of sound symbolism."""

import re
from collections import Counter
from collections.abc import Iterator

import pandas as pd
from anyascii import anyascii

from phonosem.lexicon.processes import INFLECTION
from phonosem.lexicon.selection import tested_words
from phonosem.lexicon.shapes import SHORT_STEM
from phonosem.lexicon.word_forms import forms_of
from phonosem.sounds.form import Form
from phonosem.sounds.units import Unit, bearers

# A start is a prefix if this share of the lemmas with it has one. Few show theirs beyond doubt.
# A longer one is mostly the first word of a compound.
PREFIXED_SHARE, SHORT_PREFIX = 0.3, 3
# Shares of all lemmas.
COMMON_ENDING, KNOWN_ENDING = 0.01, 0.002
Found = dict[Unit, tuple[str, list[int]]]


def _lemmas(selection: pd.DataFrame) -> pd.DataFrame:
    return selection[(selection["kind"] == "") & (selection["process"] != INFLECTION)]


def bare_roots(selection: pd.DataFrame, stems: list[Form], wholes: list[Form]) -> list[bool]:
    """Which stems surely end where their root does. Only those bear final units.

    The end of a longer stem cannot be told from a suffix, unless the word is said twice. Nor can
    a consonant that makes a common ending with the word's own, as the n of -nut' in Russian, nor a
    last vowel that is a common ending itself, as in t'm-a, nor what all other forms drop.
    """
    lemmas = _lemmas(selection)
    counts = Counter(tuple(word.symbols[word.stem_length :]) for word in lemmas.itertuples())
    common = {ending for ending, n in counts.items() if n >= COMMON_ENDING * len(lemmas)}
    known = {ending for ending, n in counts.items() if n >= KNOWN_ENDING * len(lemmas)}
    bare = []
    for stem, whole, kept in zip(stems, wholes, _kept_by_forms(selection), strict=True):
        size, ending = len(stem.segments), whole.segments[len(stem.segments) :]
        doubled = whole.segments == 2 * whole.segments[: len(whole.segments) // 2]
        short = len(stem.nuclei) == 1 if stem.nuclei else size <= SHORT_STEM
        cluster = bool(stem.nuclei) and size - stem.nuclei[-1] > 2
        sure = not ending or (
            ending in common and not (cluster and whole.segments[size - 1 :] in known)
        )
        vowel = bool(stem.nuclei) and stem.nuclei[-1] == size - 1 and stem.segments[-1:] in common
        bare.append(doubled or (short and sure and kept and not vowel))
    return bare


def _kept_by_forms(selection: pd.DataFrame) -> Iterator[bool]:
    """Whether some other form of each tested word has its stem's consonants, as held of hold."""
    forms = selection[selection["process"] == INFLECTION].groupby("base")["word"].agg(list)
    for word in tested_words(selection).itertuples():
        others, stem = {word.word, *forms.get(word.word, ())} - {word.lemma}, _frame(word.stem)
        yield not others or any(_frame(each).startswith(stem) for each in others)


def _frame(word: str) -> str:
    return re.sub("[aeiouy']", "", anyascii(word).lower())


def inner_syllables(units: Found, stems: list[Form], wholes: list[Form]) -> Found:
    """A second syllable may be an ending, unless the word or its root is known to go on."""
    goes_on = [
        len(whole.nuclei) > 2 or len(whole.segments) > len(stem.segments)
        for stem, whole in zip(stems, wholes, strict=True)
    ]
    return {
        unit: (kind, [at for at in own if unit.position != "second" or goes_on[at]])
        for unit, (kind, own) in units.items()
    }


def prefixed_units(
    selection: pd.DataFrame, found: Found, wholes: list[Form], min_words: int
) -> set[Unit]:
    """The initial units that begin with a prefix in many lemmas, and so may in their own words.

    Only prefixes that most of its own words have room for count against a unit: pre- does not
    against pr-, nor be- against bet and bend.
    """
    lemmas = _lemmas(selection)
    known = [tuple(each) if len(each) <= SHORT_PREFIX else () for each in lemmas["prefix"]]
    initial = [unit for unit in found if unit.position == "initial"]
    prefixes = set()
    for unit, own in bearers(initial, forms_of(lemmas, stems=False)).items():
        counts = Counter(known[at] for at in own if known[at])
        if len(own) >= min_words and counts.total() >= PREFIXED_SHARE * len(own):
            members = [wholes[at] for at in found[unit][1]]
            roomy = sum(any(_has_room(form, prefix) for prefix in counts) for form in members)
            if len(members) < min_words or 2 * roomy > len(members):
                prefixes.add(unit)
    return prefixes


def _has_room(form: Form, prefix: tuple[str, ...]) -> bool:
    last_vowel = max(form.nuclei, default=len(form.segments) - SHORT_STEM)
    return form.segments[: len(prefix)] == prefix and last_vowel >= len(prefix)
