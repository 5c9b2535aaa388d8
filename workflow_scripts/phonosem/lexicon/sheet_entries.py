"""Stage 1 for a sheet of rated words, which has no vectors.

A sheet may be too short to show its own affixes, so the language's common words are entries too.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from phonosem.languages import fold, is_word
from phonosem.lexicon.entries import CAPITALISING
from phonosem.lookups.frequencies import commonest, has_frequencies, zipf_of
from phonosem.lookups.lemmas import dictionary_of, is_capitalised, look_up

VOCABULARY = 30_000
# A sheet with fewer known words than this is made up, and the language's affixes are not its own.
KNOWN_SHARE = 0.25


def sheet_entries(words: Sequence[str], language: str, among_others: bool) -> pd.DataFrame:
    """The `words`, which are folded and distinct, and then if asked the language's common ones."""
    lemmas = {word: word for word in words}
    if among_others:
        lemmas = {word: _lemma(word, language) for word in [*words, *_common_words(language)]}
        # Every lemma is an entry, so that no other form has to stand for it.
        lemmas |= {lemma: lemma for lemma in lemmas.values()}
    table = pd.DataFrame({"word": list(lemmas), "lemma": list(lemmas.values())}, dtype=object)
    return table.assign(zipf=zipf_of(lemmas, language), text_zipf=np.nan, vouched=True)


def is_made_up(words: Sequence[str], language: str) -> bool:
    """Whether few of the words are in the language's word lists, if there are any such lists."""
    if not has_frequencies(language) and not dictionary_of(language):
        return False
    lemmatised = np.array([bool(look_up(word, False, language)) for word in words])
    return bool((lemmatised | (zipf_of(words, language, "small") > 0)).mean() < KNOWN_SHARE)


def is_name(word: str, language: str) -> bool:
    """Whether the lemmatiser knows it only with a capital, where capitals mark only names."""
    return language not in CAPITALISING and is_capitalised(word, language)


def _lemma(word: str, language: str) -> str:
    lemma = fold(look_up(word, False, language), language)
    return lemma if is_word(lemma, language) else word


def _common_words(language: str) -> list[str]:
    """The commonest, or else the lemmatiser's shortest. Empty if no library has the language."""
    forms, listed = dictionary_of(language), commonest(language, VOCABULARY)
    if not listed:
        listed = sorted(set(forms.values()), key=lambda word: (len(word), word))[:VOCABULARY]
    words = dict.fromkeys(fold(word, language) for word in listed if is_word(word, language))
    if not forms:
        return list(words)
    return [w for w in words if look_up(w, False, language) and not is_name(w, language)]
