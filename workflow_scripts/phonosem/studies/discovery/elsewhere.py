"""The same words and units, tested on the vectors of the run's other spaces of that language."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.matching import matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import MIN_TESTED, tested_words
from phonosem.stats.cohesion import Cohesion
from phonosem.studies.discovery.units import KEYS, members_of
from phonosem.tables.parquet import Outputs

LEAST_WORDS = 5
COLUMNS = [*KEYS, "space", "n_words", "excess", "ci_low", "ci_high", "z", "p"]


def retest_units(
    *,
    selection: pd.DataFrame,
    units: pd.DataFrame,
    tests: pd.DataFrame,
    spaces: list[str],
    vectors: list[Path],
    lexicons: list[pd.DataFrame],
    centre: bool,
    whiten: bool,
    block: int,
    permutations: int,
    seed: int,
) -> Outputs:
    """Only units with a step can be significant, whatever alpha is, so only those are tested."""
    strong = units[tests["step"].notna()].reset_index(drop=True)

    def tables() -> Iterator[pd.DataFrame]:
        for name, path, lexicon in zip(spaces, vectors, lexicons, strict=True):
            words = _carried_over(selection, lexicon)
            known = np.flatnonzero(words["form_rows"].map(len))
            if len(known) >= MIN_TESTED and len(strong):
                words = words.iloc[known]
                meanings = compared(read_meanings(path, words), centre, whiten)
                groups = [np.flatnonzero(np.isin(known, group)) for group in members_of(strong)]
                cohesion = Cohesion(meanings, matched_strata(words, block, seed))
                testable = [group if len(group) >= LEAST_WORDS else group[:0] for group in groups]
                table = cohesion.test(testable, permutations, seed).table
                yield strong[KEYS].assign(space=name, n_words=list(map(len, groups))).join(table)

    found = [table[COLUMNS] for table in tables()]
    return {
        "table": pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=COLUMNS)
    }


def _carried_over(selection: pd.DataFrame, lexicon: pd.DataFrame) -> pd.DataFrame:
    """The tested words, with the rows that their forms have in another space."""
    shared = selection[["word", "row"]].merge(lexicon[["word", "row"]], on="word")
    there = dict(zip(shared["row_x"], shared["row_y"], strict=True))
    words = tested_words(selection)
    kept = [[row in there for row in rows] for rows in words["form_rows"]]
    return words.assign(
        form_rows=[
            np.array([there[row] for row in rows if row in there], dtype=int)
            for rows in words["form_rows"]
        ],
        form_weights=[
            np.asarray(each)[own] for each, own in zip(words["form_weights"], kept, strict=True)
        ],
    )
