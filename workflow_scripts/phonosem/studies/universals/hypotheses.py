"""The concepts and sounds that the user names, as the lists write them."""

from difflib import get_close_matches

import pandas as pd

from phonosem.errors import UserError
from phonosem.sounds.notation import is_class, read_symbols
from phonosem.studies.universals.transcriptions import LANGUAGE, NAMES, sounds_of
from phonosem.studies.universals.wordlist import MIN_FAMILIES


def sound_named(typed: str, transcription: str) -> str:
    """Return the one sound or class that is meant by r, /r/, -r- or [high front vowel]."""
    text = typed.strip().strip("-").strip("/")
    if not is_class(text):
        sound = sounds_of(text, transcription, segmented=True)
        if sound and " " not in sound:
            return sound
        raise UserError(f"universals: {typed} is not one sound of {NAMES[transcription]}.")
    if transcription != "ipa":
        raise UserError(f"universals: {typed} is a class, and only lists in the IPA have classes.")
    try:
        sound, *more = read_symbols(text, LANGUAGE, spoken=True, final=True)
    except UserError as error:
        raise UserError(f"universals: {typed} {error}") from None
    if more:
        raise UserError(f"universals: {typed} is a sequence. Name one sound or class.")
    return sound


def concept_named(typed: str, concepts: pd.Index) -> int:
    """Return the number of the concept with this name, in any letter case."""
    if typed in concepts:
        return int(concepts.get_loc(typed))
    wanted, names = " ".join(typed.casefold().split()), concepts.str.casefold()
    if (names == wanted).sum() == 1:
        return int((names == wanted).argmax())
    near = [*names[names.str.contains(wanted, regex=False)], *get_close_matches(wanted, names)]
    advice = f"Did you mean {' or '.join(list(dict.fromkeys(near))[:3])}?" if near else ""
    raise UserError(
        f"universals: no concept that {MIN_FAMILIES} families have is called {typed}. "
        + (advice or "The table `words` has the concepts' names.")
    )
