"""wordfreq's word frequencies, on the Zipf scale: log10 of occurrences per billion words.

wordfreq files words in a spelling of its own, with ss for ß, σ for ς and simplified for
traditional characters. Looked up in any other, a word's frequency would depend on its letters.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
import wordfreq
from wordfreq.preprocess import preprocess_text

from phonosem.lookups.codes import library_code

# wordfreq writes Hebrew marks as they are typed.
TYPED = str.maketrans("׳״", "'\"")


def has_frequencies(language: str) -> bool:
    """Return whether wordfreq has a list for this very language, and not just a near one."""
    return _code(language) is not None


def zipf_of(words: Iterable[str], language: str, size: str = "best") -> np.ndarray:
    """Return each word's Zipf frequency, or 0 if it is unknown.

    With `size` "small", only words of Zipf 3 and over are known, and the list loads sooner.
    """
    if (code := _code(language)) is None:
        return np.zeros(len(list(words)))
    listed = wordfreq.get_frequency_dict(code, size)
    shares = np.array([listed.get(word) or _share(word, code, size) for word in words], float)
    return np.log10(np.maximum(shares * 1e9, 1)).round(2)


def commonest(language: str, count: int) -> list[str]:
    """Return so many words, commonest first. Compare them with words that are `as_listed`."""
    code = _code(language)
    return list(wordfreq.top_n_list(code, count)) if code else []


def as_listed(word: str, language: str) -> str:
    """Return the spelling under which wordfreq files a word."""
    if (code := _code(language)) is None:
        return word
    # wordfreq annotates the language as an object, but takes its code.
    spelling = preprocess_text(word.translate(TYPED), code)  # type: ignore[arg-type]
    if code == "zh":
        from wordfreq.chinese import simplify_chinese

        return simplify_chinese(spelling)
    return spelling


@cache
def _code(language: str) -> str | None:
    return library_code(language, wordfreq.available_languages())


def _share(word: str, code: str, size: str) -> float:
    """Return the share of running text of a word that is not listed as it is written."""
    listed = wordfreq.get_frequency_dict(code, size)
    if word.isascii() and word.isalpha() and word.islower():
        return 0.0
    spelling = as_listed(word, code)
    # Cut up, an unknown Japanese word would be as common as the particles that its kana spell.
    if spelling in listed or code == "ja":
        return listed.get(spelling, 0.0)
    return wordfreq.word_frequency(spelling, code, size)
