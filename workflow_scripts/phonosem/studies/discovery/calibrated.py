"""The calibrated test of every unit, its words from most to least typical, and word scores."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.matching import first_letters, matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import as_tested, tested_words
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.inference import Tested
from phonosem.stats.stepdown import step_down
from phonosem.studies.discovery.units import KEYS, members_of, named
from phonosem.tables.parquet import Outputs

CARRIERS = 3


def permute_units(
    *,
    vectors: Path,
    selection: pd.DataFrame,
    units: pd.DataFrame,
    centre: bool,
    whiten: bool,
    block: int,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    words, groups = tested_words(selection), members_of(units)
    points = compared(read_meanings(vectors, words), centre, whiten)
    cohesion = Cohesion(points, matched_strata(words, block, seed))
    tested = search(cohesion, words, units, permutations, seed, threads, CARRIERS)
    sizes = [len(group) for group in groups]
    members = units.loc[units.index.repeat(sizes), KEYS].assign(
        word=words["word"].to_numpy()[np.concatenate(groups)],
        lemma=as_tested(words).to_numpy()[np.concatenate(groups)],
        typicality=np.concatenate([cohesion.word_excess(group) for group in groups]),
    )
    members = members.rename_axis("order")
    members = members.sort_values(["order", "typicality"], ascending=[True, False])
    table = units[[*KEYS, "notation", "kind", "among"]].assign(language=words["language"].iloc[0])
    table = table.assign(n_words=sizes).join(tested.table)
    table["words"] = members.groupby("order")["lemma"].agg(list)
    null, scores = tested.null_table(units[KEYS]), _word_scores(words, members)
    return {"tests": table, "null": null, "members": members, "word_scores": scores}


def search(
    cohesion: Cohesion,
    words: pd.DataFrame,
    units: pd.DataFrame,
    permutations: int,
    seed: int,
    threads: int = 1,
    carriers: int = 0,
) -> Tested:
    letters, kinds = first_letters(words, members_of(units)), list(units["among"])
    return step_down(cohesion, named(units), permutations, seed, threads, carriers, letters, kinds)


def _word_scores(words: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """A word's mean typicality over its units at each edge, and the mean over the positions."""
    edges = members.groupby(["word", "position"])["typicality"].mean().unstack()
    scores = edges.reindex(columns=["initial", "final"]).add_suffix("_score")
    scores = scores.assign(score=edges.mean(axis=1))
    return words[["word", "zipf", "length", "pos"]].join(scores, on="word")
