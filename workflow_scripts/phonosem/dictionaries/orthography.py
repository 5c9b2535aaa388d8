"""An orthography profile (Moran and Cysouw 2018), which turns a practical spelling into sounds."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

import pandas as pd
from segments import Profile, Tokenizer

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.tables.headers import Table
from phonosem.tables.sheets import Columns
from phonosem.tables.tally import Tally
from phonosem.tables.typed_text import quoted

NAMES = {"grapheme": ("grapheme", "graphemes"), "ipa": ("ipa", "mapping", "phoneme", "sound")}
# With more words unreadable than this, the profile is of another spelling or is unfinished.
MOST_UNREAD = 1 / 3
# They part a word without making a sound, unless the profile says otherwise.
BOUNDARIES = "-="
_UNKNOWN = "\ufffd"


def transcribe(words: pd.Index, profile: Path, language: str, tally: Tally) -> list[str]:
    """Return each word's sounds, parted by spaces, or "" if the profile lacks a letter of it."""
    sounds = _read_profile(profile, language)
    # A profile may tie a grapheme to the start or the end of a word, as in ^h and e$.
    anchored = any(grapheme.startswith("^") or grapheme.endswith("$") for grapheme in sounds)
    sounds = dict.fromkeys(BOUNDARIES + "^$", "") | sounds
    missing: Counter[str] = Counter()

    def unknown(letter: str) -> str:
        missing[letter] += 1
        return _UNKNOWN

    tokenizer = Tokenizer(Profile(*({"Grapheme": grapheme} for grapheme in sounds)))

    def sounds_of(word: str) -> str:
        parts = [f"^{part}$" if anchored else part for part in _spelling(word, language).split()]
        graphemes = [each for part in parts for each in tokenizer.transform(part, error=unknown)]
        if _UNKNOWN in graphemes:
            return ""
        return _segmented([sounds[grapheme] for grapheme in graphemes])

    spoken = [sounds_of(word) for word in words]
    unread = words[[not each for each in spoken]].to_series()
    if len(unread) > MOST_UNREAD * len(words):
        letters = ", ".join(_shown(letter) for letter, _ in missing.most_common(10))
        raise UserError(
            f"{profile}: {len(unread):,} of {len(words):,} words, as {quoted(unread.iloc[0])}, "
            f"have letters that the profile lacks: {letters}. Add a row for each."
        )
    letters = ", ".join(_shown(letter) for letter, _ in missing.most_common(3))
    tally.add_all(f"sounds of a word with a letter that the profile lacks ({letters})", unread)
    return spoken


def _read_profile(path: Path, language: str) -> dict[str, str]:
    """Each grapheme's sounds. NULL stands for none."""
    table = Table(path, list(NAMES), (), NAMES, quoted_tabs=False)
    read = Columns(table.headed() or table.in_order())
    sounds: dict[str, str] = {}
    for line, typed, ipa in zip(read.lines, read.texts("grapheme"), read.texts("ipa"), strict=True):
        # In "y/j", CLDF's notation, the sound follows the slash.
        ipa = " ".join(part.rpartition("/")[2] for part in ipa.strip("/[]").split())
        ipa = "" if ipa == Profile.NULL else ipa
        if sounds.setdefault(_spelling(typed, language), ipa) != ipa:
            raise UserError(
                f"{read.grid.place(line)}: {quoted(typed)} has other sounds further up. Words are "
                "read in lower case and with one kind of apostrophe, so keep one of the rows."
            )
    return sounds


def _spelling(text: str, language: str) -> str:
    """Decomposed, so that a profile can give an accent a row of its own."""
    return unicodedata.normalize("NFD", fold(text, language))


def _segmented(sounds: list[str]) -> str:
    """An accent or a mark of length that had a row of its own joins the sound before it."""
    text = " ".join(sound for sound in sounds if sound not in ("", "+", "_"))
    return unicodedata.normalize("NFC", re.sub(" (?=[\u0300-\u036fːˑʰʷʲʼ](?: |$))", "", text))


def _shown(letter: str) -> str:
    return f"◌{letter}" if unicodedata.combining(letter) else letter
