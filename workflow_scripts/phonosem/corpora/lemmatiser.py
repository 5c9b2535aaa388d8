"""simplemma's dictionaries of word forms, which need no download."""

from collections.abc import Mapping
from functools import cache

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs", "fil": "tl"}


@cache
def dictionary_of(language: str) -> Mapping[str, str]:
    """Each form's lemma, with the capitals that the language gives it. Empty if there is none."""
    code = CODES.get(language, language)
    return DefaultDictionaryFactory().get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}


def look_up(word: str, capital: bool, language: str) -> str:
    """The lemma, or nothing. The word's usual case decides between Haus and haus."""
    forms = dictionary_of(language)
    first, second = (word.capitalize(), word) if capital else (word, word.capitalize())
    lemma = forms.get(first) or forms.get(second) or ""
    # A participle may be the lemma of its forms, and itself a form of its verb.
    return forms.get(lemma, lemma)


def is_capitalised(word: str, language: str) -> bool:
    """Whether a word in lower case is known only with a capital."""
    return look_up(word, False, language)[:1].isupper()
