"""From a headword as a dictionary prints it to the word itself."""

import pandas as pd
import regex

from phonosem.languages import fold
from phonosem.tables.typed_text import tidy

# A note after a space, as in "mata (pl. mataki)". The number of a homonym goes with it.
_NOTE = regex.compile(r"(?<=\S)\s+[(\[][^()\[\]]*[)\]]")
# Of variants in one cell, as "afisi, ofisi", the first stands for all.
_VARIANTS = regex.compile(r"(?<=\S)(?:\s*[,;/、]|\s+~\s).*")
# Homonyms: bank2, bank₂, bank(2), bank_2. The same may be tones.
_NUMBER_AFTER = regex.compile(r"(?<=[\p{L}\p{M}'’=-])[ _]?\(?\p{N}{1,2}\)?(?=[=-]?$)")
# Homonyms: 1. bank, ²bank, II. bank, bank II.
_NUMBER_APART = regex.compile(r"^(?:\d{1,2}[.)]\s*|\p{No}|[IVX]{1,4}[.)]\s+)| [IVX]{1,4}\.?$")
# A star marks a root that never stands alone, and parentheses a sound that may be left out.
_MARKS = regex.compile(r"^[*√]+|[()]|(?<=\p{L})[!?]+$")
# Between the copies of a reduplication, or a word and its clitic.
_BOUNDARY = regex.compile(r"(?<=\S)[~～=‐‑](?=\S)")
_DASH = regex.compile(r"^[‐‑–—−~]|[‐‑–—−~]$")


def clean_headwords(written: pd.Series, language: str) -> pd.Series:
    """Return the words in lower case, but for names. A hyphen or = at the edge of a word stays."""
    distinct = pd.Series(written.unique(), dtype=object)
    words = distinct.map(_first_variant)
    # A digit after nearly every word is its tone.
    if words.map(_NUMBER_AFTER.search).notna().mean() < 0.5:
        words = words.map(_without_number)
    words = words.map(_without_marks)
    # A first capital marks a name, unless most words were typed so.
    capital = words.map(lambda word: word[:1].isupper()).astype(bool)
    words = words.map(lambda word: fold(word, language))
    if capital.mean() < 0.5:
        words = words.mask(capital, words.map(str.capitalize))
    return written.map(dict(zip(distinct, words, strict=True))).astype(object)


def clean_reference(written: str, language: str) -> str:
    """Return a root or another entry's headword as a word, always in lower case."""
    return fold(_without_marks(_without_number(_first_variant(written))), language)


def _first_variant(written: str) -> str:
    if written.isalpha():
        return tidy(written)
    return _NUMBER_APART.sub("", _VARIANTS.sub("", _NOTE.sub("", tidy(written)))).strip()


def _without_number(word: str) -> str:
    return word if word.isalpha() else _NUMBER_AFTER.sub("", word)


def _without_marks(word: str) -> str:
    return word if word.isalpha() else _DASH.sub("-", _BOUNDARY.sub("-", _MARKS.sub("", word)))
