"""The same words and units, tested on the vectors of the run's other spaces of that language."""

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
    tables = []
    for name, path, lexicon in zip(spaces, vectors, lexicons, strict=True):
        words = _carried_over(selection, lexicon)
        known = np.flatnonzero(words["form_rows"].map(len))
        if len(known) >= MIN_TESTED and len(strong):
            words = words.iloc[known]
            meanings = compared(read_meanings(path, words), centre, whiten)
            groups = [np.flatnonzero(np.isin(known, group)) for group in members_of(strong)]
            cohesion = Cohesion(meanings, matched_strata(words, block, seed))
            testable = [group if len(group) >= LEAST_WORDS else group[:0] for group in groups]
            table = strong[KEYS].assign(space=name, n_words=list(map(len, groups)))
            tables.append(table.join(cohesion.test(testable, permutations, seed).table)[COLUMNS])
    return {"table": pd.concat(tables or [pd.DataFrame(columns=COLUMNS)], ignore_index=True)}


def _carried_over(selection: pd.DataFrame, lexicon: pd.DataFrame) -> pd.DataFrame:
    """The tested words, with the rows that their forms have in another space."""
    shared = selection[["word", "row"]].merge(lexicon[["word", "row"]], on="word")
    there = dict(zip(shared["row_x"], shared["row_y"], strict=True))
    words = tested_words(selection)
    rows = [np.array([there.get(row, -1) for row in own], dtype=int) for own in words["form_rows"]]
    weights = [np.asarray(w)[own >= 0] for w, own in zip(words["form_weights"], rows, strict=True)]
    return words.assign(form_rows=[own[own >= 0] for own in rows], form_weights=weights)
