"""Words that suggest what a unit or a contrast means. In a dictionary, words of its glosses."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.gloss_words import GlossWords
from phonosem.lexicon.meanings import label_words, nearest_labels, read_meanings
from phonosem.lexicon.selection import tested_words
from phonosem.lexicon.word_forms import bearing
from phonosem.stats.vectors import nearest, normalise, whiten
from phonosem.studies.discovery.units import members_of, units_of
from phonosem.tables.parquet import Outputs

# So many times as many are looked at, since a family gives only one.
SPARE = 5


def label_units(
    *, vectors: Path, selection: pd.DataFrame, units: pd.DataFrame, min_zipf: float, labels: int
) -> Outputs:
    """No relative of a unit's words can be a label, or -ump would be labelled bumpy and jumper."""
    pool, unfit = _pool(selection, min_zipf)
    tested, families = np.flatnonzero(pool["reason"] == ""), pd.factorize(pool["family"])[0]
    meanings = whiten(read_meanings(vectors, pool))
    silent = pool.loc[pool["symbols"].map(len) == 0, "word"]
    named = units_of(units, selection)
    bearers, found = bearing(named, pool), []
    for unit, spelling, members in zip(named, units["spelling"], members_of(units), strict=True):
        barred = unfit | np.isin(families, families[tested[members]])
        barred[bearers[unit]] = True
        # A word without a pronunciation is judged by its spelling.
        edge = {"initial": silent.str.startswith, "final": silent.str.endswith}.get(unit.position)
        barred[silent.index[edge(spelling.strip("-"))] if edge else silent.index] = True
        best = nearest_labels(meanings, tested[members], barred, SPARE * labels)
        found.append(_one_per_family(pool.iloc[best], labels))
    return {"table": units[["unit", "position"]].assign(labels=found)}


def label_by_glosses(
    *, vectors: Path, terms: Path, selection: pd.DataFrame, units: pd.DataFrame, labels: int
) -> Outputs:
    words, glossary = tested_words(selection), GlossWords.read(terms)
    meanings = read_meanings(vectors, words)
    meanings -= meanings.mean(axis=0)
    found = [
        glossary.labels(words.iloc[members], meanings[members].mean(axis=0), labels)
        for members in units["members"]
    ]
    return {"table": units[["unit", "position"]].assign(labels=found)}


def label_contrasts(
    *,
    vectors: Path,
    terms: Path | None,
    selection: pd.DataFrame,
    tests: pd.DataFrame,
    pairs: pd.DataFrame,
    min_zipf: float,
    labels: int,
) -> Outputs:
    """The words that lie furthest along the pairs' mean difference, and furthest against it.

    A dictionary's are words of its glosses, its `terms`. Else no word of a pair or relative is one.
    """
    pool, unfit = _pool(selection, min_zipf)
    places, meanings = pd.Index(pool["word"]), read_meanings(vectors, pool)
    glossary = GlossWords.read(terms) if terms else None
    meanings = meanings if glossary else whiten(meanings)

    def ends(own: pd.DataFrame, side: str, other: str) -> list[str]:
        rows, others = (places.get_indexer(own[column]) for column in (side, other))
        shift = normalise(meanings[rows] - meanings[others]).mean(axis=0)
        if glossary:
            return glossary.labels(pool.iloc[rows], shift, labels)
        barred = unfit | pool["family"].isin(pool["family"].iloc[[*rows, *others]]).to_numpy()
        best = nearest(meanings, shift, np.flatnonzero(barred), SPARE * labels)
        return _one_per_family(pool.iloc[best], labels)

    groups = [own for _, own in pairs.groupby(["contrast", "position"], sort=False)]
    table = tests.assign(
        labels=[ends(own, "word", "opposite") for own in groups],
        opposite_labels=[ends(own, "opposite", "word") for own in groups],
        pairs=[list(own["word"] + "/" + own["opposite"]) for own in groups],
    )
    return {"table": table.sort_values("z", ascending=False, kind="stable")}


def _pool(selection: pd.DataFrame, min_zipf: float) -> tuple[pd.DataFrame, np.ndarray]:
    """The words that are tested or could be labels, and which of them could not."""
    usable = label_words(selection, min_zipf)
    pool = selection[usable | (selection["reason"] == "")]
    return pool.reset_index(drop=True), ~usable[pool.index].to_numpy()


def _one_per_family(ranked: pd.DataFrame, count: int) -> list[str]:
    return list(ranked.drop_duplicates("family")["word"][:count])
