"""The calibrated test of each prefix: its roots against roots of the same strata."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.lexicon.matching import first_letters, matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import tested_words
from phonosem.spaces.table import read_rows
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.stepdown import step_down
from phonosem.studies.phonesthemes.prefixes import NO_WORDS, clusters_of, is_consonantal
from phonosem.tables.parquet import Outputs

MIN_ROOTS = 3
# Each control keeps those before it.
MATCHED_ON = {"frequency": (), "length": ("length",), "part of speech": ("length", "class")}


def permute_roots(
    *,
    vectors: Path,
    selection: pd.DataFrame,
    candidates: list[str],
    excluded: list[str],
    baseline: str,
    min_words: int,
    carriers: int,
    block: int,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    """Candidates and other prefixes are one family of tests, so that one rule judges both."""
    words = tested_words(selection)
    if len(words) < 2 * block:
        raise UserError(f"the space has only {len(words)} roots, too few for a permutation test")
    cohesion = Cohesion(compared(read_meanings(vectors, words)), matched_strata(words, block, seed))
    clusters = clusters_of(words["word"])
    others = [
        prefix
        for prefix, members in clusters.items()
        if prefix not in (*candidates, *excluded)
        and len(members) >= min_words
        and (baseline == "letters" or is_consonantal(prefix))
    ]
    prefixes, own = [*candidates, *others], len(candidates)
    groups = {f"{prefix}-": _testable(clusters.get(prefix, NO_WORDS)) for prefix in prefixes}
    letters = first_letters(words, groups.values())
    tested = step_down(cohesion, groups, permutations, seed, threads, carriers, letters)
    keys = pd.DataFrame({"prefix": prefixes})
    table = keys.assign(n_words=[len(clusters.get(each, NO_WORDS)) for each in prefixes])
    table = table.join(tested.table)
    above = (table["excess"][own:].to_numpy() >= table[["excess"]].to_numpy()).sum(axis=1)
    # A prefix that is no candidate has counted itself.
    ranks = pd.Series(above + (table.index < own), dtype="Int64")
    table["rank"] = ranks.where(table["excess"].notna())
    table["n_others"] = len(others) - (table.index >= own)
    rows, tops = [], []
    for prefix, group in zip(candidates, groups.values(), strict=False):
        shares = pd.Series(cohesion.word_excess(group), words["word"].iloc[group])
        shares = shares.sort_values(ascending=False, kind="stable")
        rows += [(prefix, *pair) for pair in shares.items()]
        tops.append(", ".join(shares.index[:carriers]))
    return {
        "tests": table[:own].assign(carriers=tops),
        "other_prefixes": table[own:],
        "null": tested.null_table(keys)[:own],
        "carriers": pd.DataFrame(rows, columns=["prefix", "word", "excess"]),
        "controls": _controls(vectors, selection, cohesion.vectors, candidates, block, seed),
    }


def _testable(group: np.ndarray) -> np.ndarray:
    return group if len(group) >= MIN_ROOTS else NO_WORDS


def _controls(
    vectors: Path,
    selection: pd.DataFrame,
    meanings: np.ndarray,
    candidates: list[str],
    block: int,
    seed: int,
) -> pd.DataFrame:
    """The excess under each successive control. The null mean is exact, so nothing is drawn."""
    roots = tested_words(selection)
    everything = compared(read_rows(vectors, selection["row"].to_numpy()))
    stages = [
        ("none", selection, everything, np.zeros(len(selection), dtype=int)),
        ("roots", roots, meanings, np.zeros(len(roots), dtype=int)),
    ]
    for name, by in MATCHED_ON.items():
        stages.append((name, roots, meanings, matched_strata(roots, block, seed, by)))
    tables = []
    for control, words, points, strata in stages:
        clusters = clusters_of(words["word"])
        groups = [clusters.get(prefix, NO_WORDS) for prefix in candidates]
        keys = {"prefix": candidates, "control": control, "n_words": list(map(len, groups))}
        excess = Cohesion(points, strata).excess(list(map(_testable, groups)))
        tables.append(pd.DataFrame(keys).join(excess))
    return pd.concat(tables, ignore_index=True)
