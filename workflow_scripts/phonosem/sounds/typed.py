"""The IPA as it is typed on a keyboard, which has no sign for an ejective or a click."""

from collections.abc import Collection

import regex

# It stands for a sign that could be several things. No reader of the IPA understands it.
UNCLEAR = "?"
_APOSTROPHE = "['’]"
_VOICELESS = "[ptʈckqɸfθsɬʃɕʂçxχʧʦʨšč]"
_EJECTIVE = regex.compile(rf"(?<={_VOICELESS}[\p{{M}}ʷʲ]*){_APOSTROPHE}")
_CLICK_ONSET = r"(?<=(?:^|[\s/\[])[gɡknŋᶢᵑᵏ]?)"
_CLICKS = (
    (regex.compile(rf"{_CLICK_ONSET}\|\|(?=.*\p{{L}})"), "ǁ"),
    (regex.compile(rf"{_CLICK_ONSET}\|(?=.*\p{{L}})"), "ǀ"),
    (regex.compile(r"!(?=.*\p{L})"), "ǃ"),
)
_OPENS_THE_WORD = regex.compile(rf"(?<=^[/\[]?){_APOSTROPHE}(?=[^aeiouyæɐ-ɒɔəɛɜɨɪɯʉʊʌø]+\p{{L}})")


def marks_stress(transcriptions: Collection[str]) -> bool:
    """Return whether a source writes stress as an apostrophe. Then most of its words have one."""
    return 2 * sum("'" in text or "’" in text for text in transcriptions) > len(transcriptions)


def with_ejectives(text: str) -> str:
    """Return the text with each apostrophe after a voiceless obstruent as the mark of ejectives."""
    return _EJECTIVE.sub("ʼ", text)


def in_proper_signs(word: str, stressed: bool) -> str:
    """Return one word with the IPA's signs for its apostrophes, bars and exclamation marks.

    `stressed` is what `marks_stress` says of its source. Elsewhere an apostrophe beside a vowel may
    be stress or a glottal stop, and a bar inside a word a click or a boundary. Those are UNCLEAR.
    """
    for pattern, click in _CLICKS:
        word = pattern.sub(click, word)
    if stressed:
        return word.replace("’", "'").replace("|", UNCLEAR)
    word = _OPENS_THE_WORD.sub("ˈ", with_ejectives(word))
    return regex.sub(rf"{_APOSTROPHE}|\|", UNCLEAR, word)
