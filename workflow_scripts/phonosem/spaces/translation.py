"""The words of glosses in another language than English, by way of that language's wordnets."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import regex
from scipy.sparse import csr_array

from phonosem.dictionaries.gloss_text import meaning_of
from phonosem.dictionaries.wordnets import read_senses, spelling
from phonosem.lookups.frequencies import as_listed, zipf_of
from phonosem.lookups.lemmas import look_up
from phonosem.spaces.embedding import embed, plain_words
from phonosem.spaces.vocabulary import GlossSplitter, GlossVocabulary
from phonosem.tables.tally import Tally

# A wordnet's phrase of up to so many words is one term, as Indonesian "mata air" 'spring' is.
LONGEST_PHRASE = 3
UNSPACED = ("ja", "th", "zh")
_PUNCTUATION = regex.compile(r"[,;:/()、，；。]")


class WordnetVocabulary:
    """A word means what its synsets do, and a synset what its first English word does.

    A synset's other words, its definition, and weights for common senses each agreed less well
    with the English glosses of a dictionary that is glossed in two languages.
    """

    def __init__(self, language: str, english: GlossVocabulary) -> None:
        self.language, self.english = language, english
        self._splitter = GlossSplitter(language)
        senses = read_senses(language)
        # A word that is also a name, as Spanish "rosa" is, means the word.
        senses = senses[~senses["name"] | senses.groupby("word")["name"].transform("all")]
        first_words = senses["gloss"].str.extract("([^,;]*)", expand=False)
        known = [text for text in first_words.unique() if self._has_vector(text)]
        senses = senses.assign(word=senses["word"].map(self._key), gloss=first_words)
        self.senses = senses[first_words.isin(known)]
        self._words = set(self.senses["word"])

    def split(self, gloss: str) -> list[str]:
        parts = _PUNCTUATION.split(meaning_of(gloss, self.language))
        return [term for part in parts for term in self._terms(self._splitter.cut(part))]

    def knows(self, terms: Sequence[str]) -> np.ndarray:
        return np.array([self._key(term) in self._words for term in terms], bool)

    def zipf(self, terms: Sequence[str]) -> np.ndarray:
        return zipf_of(terms, self.language)

    def vectors(self, terms: Sequence[str]) -> np.ndarray:
        wanted = pd.DataFrame({"word": map(self._key, terms), "row": range(len(terms))})
        senses = wanted.merge(self.senses)
        synsets = senses.drop_duplicates("synset")
        synsets = pd.DataFrame({"word": synsets["synset"], "gloss": synsets["gloss"]})
        made = embed(synsets, plain_words, self.english, [], Tally("synsets"))
        columns = pd.Index(made.words).get_indexer(senses["synset"])
        ones = np.ones(len(senses), np.float32)
        return csr_array((ones, (senses["row"], columns))) @ made.vectors

    def _has_vector(self, english: str) -> bool:
        words = plain_words(english)
        return bool(words) and bool(self.english.knows(words).all())

    def _terms(self, words: list[str]) -> list[str]:
        """The longest phrases that the wordnet has, and what stands in for the other words."""
        terms, joiner = [], "" if self.language in UNSPACED else " "
        while words:
            sizes = range(min(LONGEST_PHRASE, len(words)), 0, -1)
            size = next((n for n in sizes if self._key(joiner.join(words[:n])) in self._words), 0)
            terms += [joiner.join(words[:size])] if size else self._stand_ins(words[0])
            words = words[max(size, 1) :]
        return terms

    def _stand_ins(self, word: str) -> list[str]:
        """For a word that the wordnet lacks: its lemma, or in Chinese its characters."""
        if self.language == "zh":
            return list(word)
        lemma = look_up(word, False, self.language).lower()
        return [lemma if self._key(lemma) in self._words else word]

    def _key(self, word: str) -> str:
        """One spelling for those that a language allows, as with traditional characters or ё."""
        word = spelling(word, self.language).replace("ё", "е").replace("œ", "oe")
        return as_listed(word, "zh") if self.language == "zh" else word
