"""From what a cell of a word list holds to its words, without notes and one to a row."""

import pandas as pd
import regex

from phonosem.sounds.ipa import is_segmented

# Brackets hold a note if they stand apart from the word, or hold a space or a full stop. Those of
# ma(t)a hold a sound, and those of [mata] the word itself.
_BRACKETED = r"(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\})"
_NOTE = regex.compile(
    rf"(?<=[^\s,;/~]\s+){_BRACKETED}(?=$|[\s,;/])|(?<=^|[,;]\s*)\([^()]*\)(?=\s+[^\s(,;/~])"
    r"|(?<=\p{L})\([^()]*(?:\s|\.(?=\)))[^()]*\)"
)
_BETWEEN_SYNONYMS = r"[,;]|\s(?:[/~]|or)\s"
# In the token a/b of a segmented form, the source has a and the sound is b.
_SOURCE_SPELLING = regex.compile(r"[^\s/]+/(?=\S)")


def one_word_a_row(forms: pd.DataFrame, transcription: str) -> pd.DataFrame:
    """Return the table with a row for each synonym in its column `form`."""
    cells = forms["form"].unique()
    segmented = 2 * sum(is_segmented(sounds_only(cell)) for cell in cells) > len(cells)
    words = {cell: _synonyms(cell, transcription, segmented) for cell in cells}
    forms = forms.assign(form=[words[cell] for cell in forms["form"]])
    return forms.explode("form").astype({"form": str})


def sounds_only(segments: str) -> str:
    """Return a segmented form without the source's own spellings."""
    return _SOURCE_SPELLING.sub("", segments)


def _synonyms(cell: str, transcription: str, segmented: bool) -> list[str]:
    if cell.upper() == "N/A":
        return [""]
    if segmented:
        words = regex.split(_BETWEEN_SYNONYMS, sounds_only(_NOTE.sub("", cell)))
    else:
        # In ASJPcode, ~ joins two symbols.
        tight = "/" if transcription == "asjp" else "[/~]"
        words = regex.split(f"{_BETWEEN_SYNONYMS}|{tight}", _NOTE.sub("", cell))
    return [word.strip() for word in words if word.strip()] or [""]
