"""The table of what each word has: a row for each word, and a column for each hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from phonosem.studies.ratings.hypotheses import (
    Amount,
    Hypothesis,
    amounts_of,
    common,
    having,
    named_amounts,
    named_units,
    possible_units,
)

LEAST_BEARERS = 3


@dataclass(frozen=True)
class Inventory:
    """Which `words` have which `hypotheses`, or how many times. The first `named` are the user's.

    The others are all the sounds and classes that could be tested.
    """

    words: pd.DataFrame
    hypotheses: Sequence[Hypothesis]
    named: int
    in_stem: np.ndarray
    in_word: np.ndarray

    @classmethod
    def of(
        cls, words: pd.DataFrame, sounds: Sequence[str] | None, counts: Sequence[str]
    ) -> "Inventory":
        amounts, named = named_amounts(counts, words), named_units(sounds or (), words)
        units = [*named, *possible_units(words)]
        in_stem, in_word = (
            np.hstack([amounts_of(amounts, words, stems), having(units, words, stems)])
            for stems in (True, False)
        )
        return cls(words, [*amounts, *units], len(amounts) + len(named), in_stem, in_word)

    def common(self, rows: np.ndarray, least: int) -> np.ndarray:
        """The columns of the sounds that `least` of these words have, and as many lack."""
        return self.named + common(self._telling(rows, self.in_stem[rows, self.named :]), least)

    def asked(self, rows: np.ndarray, least: int) -> np.ndarray:
        return np.arange(self.named) if self.named else self.common(rows, least)

    def lengths(self, columns: np.ndarray) -> np.ndarray:
        """Which of these columns measure a word's length."""
        asked = (self.hypotheses[at] for at in columns)
        return np.array([isinstance(each, Amount) and not each.unit for each in asked], dtype=bool)

    def testable(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The stems' table, with an empty column where too few words differ from the rest."""
        table = self.in_stem[np.ix_(rows, columns)]
        telling = self._telling(rows, table)
        differing = [len(rows) - np.bincount(column).max() for column in telling.T]
        return table * (np.array(differing) >= LEAST_BEARERS)

    def _telling(self, rows: np.ndarray, table: np.ndarray) -> np.ndarray:
        """Among pairs, what both words have tells nothing."""
        if "pair" not in self.words:
            return table
        by_pair = pd.DataFrame(table).groupby(self.words["pair"].to_numpy()[rows])
        return table - by_pair.transform("min").to_numpy()
