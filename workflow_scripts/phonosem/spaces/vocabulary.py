"""The words that glosses are made of, and their vectors in a space of their language."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
import pandas as pd

from phonosem.corpora.segmenters import make_segmenter
from phonosem.dictionaries.gloss_text import meaning_of
from phonosem.languages import fold
from phonosem.lookups.frequencies import zipf_of
from phonosem.spaces.table import read_rows, read_words


class GlossVocabulary(Protocol):
    """The words, or terms, that glosses in one language are made of."""

    language: str

    def split(self, gloss: str) -> list[str]:
        """Return the terms that carry a gloss's meaning."""

    def knows(self, terms: Sequence[str]) -> np.ndarray:
        """Return which terms have a vector."""

    def vectors(self, terms: Sequence[str]) -> np.ndarray:
        """Return the vectors of known terms."""

    def zipf(self, terms: Sequence[str]) -> np.ndarray:
        """Return the terms' Zipf frequencies, with 0 where one is unknown."""


class SpaceVocabulary:
    """The words of a space. Their frequencies are those of its `lexicon`, or else wordfreq's."""

    def __init__(self, space: Path, language: str, lexicon: pd.DataFrame | None) -> None:
        self.space, self.language, self.lexicon = space, language, lexicon
        self.rows = {word: row for row, word in enumerate(read_words(space))}
        if lexicon is not None:
            self.rows |= dict(zip(lexicon["word"], lexicon["row"], strict=True))

    def split(self, gloss: str) -> list[str]:
        return self._splitter.words(gloss)

    def knows(self, terms: Sequence[str]) -> np.ndarray:
        return np.array([term in self.rows for term in terms], bool)

    def vectors(self, terms: Sequence[str]) -> np.ndarray:
        return read_rows(self.space, [self.rows[term] for term in terms])

    def zipf(self, terms: Sequence[str]) -> np.ndarray:
        if self.lexicon is None:
            return zipf_of(terms, self.language)
        return self.lexicon.set_index("word")["zipf"].reindex(terms).fillna(0).to_numpy()

    @cached_property
    def _splitter(self) -> "GlossSplitter":
        return GlossSplitter(self.language)


class GlossSplitter:
    """Cuts glosses into words as a corpus of their language is cut."""

    def __init__(self, language: str) -> None:
        self.language, self._segment = language, make_segmenter(language)

    def words(self, gloss: str) -> list[str]:
        """Return the words in lower case, without abbreviations and grammatical labels."""
        return self.cut(meaning_of(gloss, self.language))

    def cut(self, text: str) -> list[str]:
        written = (line.partition("\t")[0] for line in self._segment(text).split("\n"))
        return [fold(word, self.language) for word in written if word[:1].isalpha()]
