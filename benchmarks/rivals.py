"""How often the rivals explain planted effects: true ones, which should stay, and confounds.

    python -m benchmarks.rivals results glove [--trials 100]

It reads a finished discovery run. The vectors are first shuffled among matched words, so that no
unit means anything, and each trial plants one effect in the words of one real unit.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.matching import matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import tested_words
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.inference import LEVELS
from phonosem.stats.searches import critical_by_search
from phonosem.stats.vectors import normalise
from phonosem.studies.discovery.rivals import Rivals
from phonosem.studies.discovery.suspects import Suspects
from phonosem.studies.discovery.units import members_of, units_of
from phonosem.studies.discovery.weighing import explanation
from phonosem.tables.parquet import read_table

ALPHA, BLOCK, SEED, PERMUTATIONS = 0.05, 10, 1, 999
FIELD_WORDS, RELATIVES_COSINE = 60, 0.6
# Changes the vectors, given a unit's rows, the excess that it needs to pass, and a random stream.
Plant = Callable[[np.ndarray, np.ndarray, float, np.random.Generator], None]


def turn(vectors: np.ndarray, rows: np.ndarray, cosine: float, rng: np.random.Generator) -> None:
    direction = normalise(rng.normal(size=(vectors.shape[1],)))
    vectors[rows] = normalise(np.sqrt(1 - cosine) * vectors[rows] + np.sqrt(cosine) * direction)


def swap(vectors: np.ndarray, rows: np.ndarray, others: np.ndarray) -> None:
    vectors[rows], vectors[others] = vectors[others], vectors[rows]


def shared_direction(
    vectors: np.ndarray, rows: np.ndarray, needed: float, rng: np.random.Generator
) -> None:
    """Half of the words turn one way, by one to two times what the test needs."""
    carriers = rng.permutation(rows)[: len(rows) // 2]
    turn(vectors, carriers, min(4 * needed * rng.uniform(1, 2), 0.9), rng)


def field_of_meaning(
    vectors: np.ndarray, rows: np.ndarray, needed: float, rng: np.random.Generator
) -> None:
    """Some words get the meanings of words from one wide field, as gl- has those of light."""
    field = np.argsort(-vectors @ rng.choice(vectors))[:FIELD_WORDS]
    count = min(int(np.sqrt(len(rows)) * rng.uniform(1.5, 3)), len(rows))
    donors = rng.permutation(np.setdiff1d(field, rows))[:count]
    swap(vectors, rng.permutation(rows)[: len(donors)], donors)


def closed_set(
    vectors: np.ndarray, rows: np.ndarray, needed: float, rng: np.random.Generator
) -> None:
    """A few words get the meanings of half of a tight set: the tightest of 40 that are tried."""
    count = max(int(np.sqrt(len(rows)) * rng.uniform(1, 1.8)), 4)
    cosines = rng.choice(vectors, 40) @ vectors.T
    tightest = np.sort(cosines, axis=1)[:, -2 * count :].mean(axis=1).argmax()
    members = np.argsort(-cosines[tightest])[: 2 * count]
    donors = rng.permutation(np.setdiff1d(members, rows))[:count]
    swap(vectors, rng.permutation(rows)[: len(donors)], donors)


def missed_relatives(
    vectors: np.ndarray, rows: np.ndarray, needed: float, rng: np.random.Generator
) -> None:
    """Triples of words become as alike as relatives, with no sign of it in their forms."""
    pairs = len(rows) * (len(rows) - 1) / 2
    triples = int(np.ceil(needed * pairs * rng.uniform(1, 2) / (3 * RELATIVES_COSINE)))
    for triple in rng.permutation(rows)[: 3 * min(triples, len(rows) // 3)].reshape(-1, 3):
        turn(vectors, triple, RELATIVES_COSINE, rng)


PLANTS: list[Plant] = [shared_direction, field_of_meaning, closed_set, missed_relatives]


def measure(results: Path, space: str, trials: int) -> pd.DataFrame:
    """For each kind of effect, the trials that were significant, and those of them explained."""
    folder, rng = results / "discovery" / space, np.random.default_rng(SEED)
    selection = read_table(folder / "selection.parquet")
    units = read_table(folder / "work" / "units.parquet")
    words = tested_words(selection)
    strata = matched_strata(words, BLOCK, SEED)
    points = compared(read_meanings(results / "spaces" / space / "vectors.parquet", words))
    points[np.argsort(strata, kind="stable")] = points[np.lexsort((rng.random(len(words)), strata))]

    suspects = Suspects(words, selection, read_table(results / "spaces" / space / "links.parquet"))
    groups, parsed = members_of(units), units_of(units, selection)
    _, draws = Cohesion(points, strata).draw(groups, PERMUTATIONS, SEED)
    needed = critical_by_search(draws, units["among"].to_numpy())[list(LEVELS).index(ALPHA)]
    rivals = Rivals(suspects, Cohesion(points.copy(), strata))
    vectors, outcomes = rivals.cohesion.vectors, []
    for plant in PLANTS:
        for row in rng.integers(len(groups), size=trials):
            plant(vectors, groups[row], needed[row], rng)
            excess = rivals.cohesion.exact_excess([groups[row]])[0]
            if excess > needed[row]:
                test = pd.Series({"excess": excess, "z": excess / draws[:, row].std()})
                shares = rivals.of_group(groups[row], parsed[row], test)
                outcomes.append((plant.__name__, bool(explanation(shares, ALPHA, len(groups)))))
            vectors[:] = points
    table = pd.DataFrame(outcomes, columns=["planted", "explained"])
    return table.groupby("planted", sort=False)["explained"].agg(
        significant="size", explained="sum"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path)
    parser.add_argument("space")
    parser.add_argument("--trials", type=int, default=100)
    options = parser.parse_args()
    print(measure(options.results, options.space, options.trials))
