"""From a form in the IPA or ASJPcode to its sounds, and from a sound to its classes."""

import re

from phonosem.sounds.classes import CLASSES, classes_of
from phonosem.sounds.ipa import Habits, parse_ipa
from phonosem.sounds.notation import class_names, is_class

NAMES = {"ipa": "the IPA", "asjp": "ASJPcode"}
# The lists are of many languages, so no one language's conventions apply.
LANGUAGE = "und"
SEGMENTED = Habits(segmented=True)
# * nasalises and " glottalises a symbol; ~ joins the last two symbols, and $ the last three.
_SYMBOL = r'[pbfvmw8tdszcnrlSZCjT5ykgxNqGX7hL4!ieE3auo][*"]*'
_SOUND = re.compile(rf'(?:(?:{_SYMBOL}){{3}}\$|(?:{_SYMBOL}){{2}}~|{_SYMBOL})[*"]*')


def sounds_of(form: str, transcription: str, segmented: bool = False) -> str | None:
    """The sounds, parted by spaces, or None if any is not understood. Tones are no sounds."""
    if transcription == "asjp":
        sounds = _SOUND.findall(form)
        whole = "".join(sounds) == re.sub(r"[\s-]", "", form)
        return " ".join(sounds) if whole and sounds else None
    parsed = parse_ipa(form, LANGUAGE, habits=SEGMENTED if segmented else None)
    return " ".join(parsed.segments) if parsed.segments and not parsed.unknown else None


def is_instance(symbol: str, sound: str) -> bool:
    """Return whether a symbol of the lists is the `sound`, or is of that class of sounds."""
    if is_class(sound):
        return class_names(sound) <= classes_of(symbol, True, LANGUAGE)
    return symbol == sound


def counts_as(sound: str, transcription: str) -> list[str]:
    """The sound itself and, in the IPA, its classes as `[nasal]`, and as `[voiced stop]`."""
    own = classes_of(sound, True, LANGUAGE) if transcription == "ipa" else frozenset()
    names = [name for name in CLASSES if name in own]
    if "consonant" in own:
        # Nearly all vowels and sonorants are voiced and oral, so these say little by themselves.
        manners = own & {"stop", "fricative", "obstruent"}
        names += [f"{a} {b}" for a in own & {"voiced", "voiceless"} for b in sorted(manners)]
    unspecific = ("voiced", "oral", "short", "sonorant", "consonant", "vowel")
    return [sound, *(f"[{name}]" for name in names if name not in unspecific)]
