"""The stopwords-iso lists. They also hold words with a meaning of their own, as English ring."""

from functools import cache

import stopwordsiso

from phonosem.languages import fold
from phonosem.lookups.codes import library_code


@cache
def stop_words(language: str) -> frozenset[str]:
    """Return the language's stop words, spelt as `fold` spells words. Empty if it has no list."""
    code = library_code(language, stopwordsiso.langs())
    listed = stopwordsiso.stopwords(code) if code else ()
    return frozenset(fold(word, language) for word in listed)
