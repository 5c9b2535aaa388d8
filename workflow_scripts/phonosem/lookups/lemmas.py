"""simplemma's dictionaries of word forms, which need no download."""

from collections.abc import Mapping
from functools import cache

from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import (
    DEFAULT_DICTIONARY_FACTORY,
    SUPPORTED_LANGUAGES,
)
from simplemma.utils import normalize_token

from phonosem.lookups.codes import library_code

_LOOKUP = DictionaryLookupStrategy()


def look_up(word: str, capital: bool, language: str) -> str:
    """Return a word's lemma, or "" if it is unknown.

    `capital` says whether the word usually has one, which decides between Essen and essen.
    """
    if (code := _code(language)) is None:
        return ""
    written = normalize_token(word.capitalize() if capital else word)
    lemma = _LOOKUP.get_lemma(written, code)
    if not lemma:
        return ""
    # A participle may be the lemma of its forms, and itself a form of its verb.
    return _LOOKUP.exact_lemma(lemma, code) or lemma


def is_capitalised(word: str, language: str) -> bool:
    """Return whether a word in lower case is known only with a capital."""
    return look_up(word, False, language)[:1].isupper()


def dictionary_of(language: str) -> Mapping[str, str]:
    """Return every form with its lemma, for listing them. Use `look_up` to find a word."""
    code = _code(language)
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(code) if code else {}


@cache
def _code(language: str) -> str | None:
    return library_code(language, SUPPORTED_LANGUAGES)
