"""A sequence of letters as a whole word of its script."""

import unicodedata

import regex

from phonosem.experiments.phonotactics import Segments
from phonosem.sounds.spelling import spell, write

_VIRAMA = regex.compile(r"\p{Canonical_Combining_Class=Virama}$")
# A Korean syllable: any first consonant, a vowel, and the consonants that open no further one.
_SYLLABLE = regex.compile("([ㄱ-ㅎ]?)([ㅏ-ㅣ])((?:ㅇ|[ㄱ-ㅎ](?![ㅏ-ㅣ]))*)")


def written_word(letters: Segments, language: str) -> str:
    """Hangul is set in blocks, and Hindi leaves a last consonant without its virama."""
    text = _SYLLABLE.sub(_block, write(letters))
    if (bare := _VIRAMA.sub("", text)) != text and spell(bare, language).segments == letters:
        text = bare
    return unicodedata.normalize("NFC", text)


def _block(syllable: regex.Match[str]) -> str:
    """A syllable that no block holds stays as it is."""
    first, vowel, last = syllable.groups()
    parts = {"CHOSEONG": first or "ㅇ", "JUNGSEONG": vowel, "JONGSEONG": last}
    try:
        return "".join(_jamo(place, letters) for place, letters in parts.items() if letters)
    except KeyError:
        return syllable[0]


def _jamo(place: str, letters: str) -> str:
    names = (unicodedata.name(letter).removeprefix("HANGUL LETTER ") for letter in letters)
    return unicodedata.lookup(f"HANGUL {place} {'-'.join(names)}")
