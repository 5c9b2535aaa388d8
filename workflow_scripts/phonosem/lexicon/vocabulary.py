"""The spellings and meanings of a table of words, in the forms that the stages work on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from phonosem.lexicon.likeness import Likeness, by_lemma, level, without_onsets
from phonosem.lexicon.shapes import Shapes
from phonosem.sounds.form import Form
from phonosem.sounds.spelling import spell
from phonosem.stats.vectors import normalise, whiten


@dataclass(frozen=True)
class Vocabulary:
    """Each field has a row for each word. Words without vectors have zeros for them."""

    language: str
    # The letters of the word, or of the lemma that it stands for.
    forms: list[Form]
    shapes: Shapes
    # The word's own vector, and the mean of all the forms of its lemma.
    vectors: np.ndarray
    pooled: np.ndarray
    # By the pooled vectors, which are the ones that would be tested.
    likeness: Likeness

    @classmethod
    def of(
        cls, words: pd.DataFrame, vectors: np.ndarray, language: str, vowels: str | None
    ) -> "Vocabulary":
        """`words` have their lemmas."""
        forms = [spell(word, language, vowels) for word in words["citation"]]
        shapes = Shapes.of(forms)
        pooled = by_lemma(words, vectors)
        heads, places = np.unique(words["head"], return_inverse=True)
        ends = pd.Series([shapes.texts[row][-2:] for row in heads], dtype=object)
        classes = ends + np.where(words["capital"].to_numpy()[heads], "capital", "")
        levelled = level(pooled[heads], words["zipf"].to_numpy()[heads], classes)
        onsets = pd.Series([_opening(shapes, row) for row in heads], dtype=object)
        likeness = Likeness.of(without_onsets(whiten(levelled), onsets)).take(places)
        return cls(language, forms, shapes, normalise(vectors), pooled, likeness)

    def text_of(self, word: str) -> str:
        """The signs of a word or a root that need not be among these."""
        return self.shapes.text_of(spell(word, self.language))


def _opening(shapes: Shapes, row: int) -> str:
    """A word's first two signs, or its whole onset if that is longer."""
    return shapes.texts[row][: max(2, shapes.least_stem(row) - 1)]
