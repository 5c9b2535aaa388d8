"""Calibrated tests: readings are shuffled among characters of like frequency."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.characters import sharing
from phonosem.spaces.table import read_normed
from phonosem.stats.inference import Tested, conclude, null_spreads, p_values
from phonosem.stats.power import critical_by_draws, with_effect_sizes
from phonosem.stats.relations import Relations, Similarities
from phonosem.stats.seeds import frequency_ranks
from phonosem.stats.strata import stratify
from phonosem.stats.vectors import centre, without_mean_direction
from phonosem.studies.homophones.baselines import RELATIONS, group_codes
from phonosem.studies.homophones.exclusive import STRICTER, shuffle_cells
from phonosem.tables.parquet import Outputs

CONTROLS = ("frequency", "components")
# No verdict rests on the test without polyphones, which would otherwise double the time.
MOST_WITHOUT_POLYPHONES = 999


def reading_relations(characters: pd.DataFrame) -> Relations:
    """The four relations, among cells of one reading each."""
    cells = group_codes(characters, "homophone")
    examples = characters.iloc[np.unique(cells, return_index=True)[1]]
    partitions = np.array([group_codes(examples, name) for name in RELATIONS])
    return Relations(cells, partitions)


def frequency_strata(characters: pd.DataFrame, block: int, seed: int) -> np.ndarray:
    return stratify(frequency_ranks(characters["character"], characters["zipf"], seed), block)


def compared_vectors(normed: np.ndarray) -> np.ndarray:
    """Without the mean's direction, of which characters that vary less have more.

    A relation has many groups, so that direction is never the effect that is tested.
    """
    return centre(without_mean_direction(normed))


def compare(vectors: Path, characters: pd.DataFrame, block: int, seed: int) -> Similarities:
    strata = frequency_strata(characters, block, seed)
    # Two scripts' forms of one character count as sharing a component.
    parts = [[*row.components, row.simplified] for row in characters.itertuples()]
    return Similarities(compared_vectors(read_normed(vectors, characters)), strata, sharing(parts))


def shuffle_readings(
    *,
    vectors: Path,
    characters: pd.DataFrame,
    block: int,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    def test(table: pd.DataFrame, among: Similarities, count: int) -> tuple[pd.DataFrame, ...]:
        relations = reading_relations(table)
        means = among.draw(relations, count, seed, threads)
        return _tabulate((*means, *among.describe(relations)), list(RELATIONS), among.spread)

    included = characters[characters["included"]]
    similarities = compare(vectors, included, block, seed)
    tests, null = test(included, similarities, permutations)
    exclusive = shuffle_cells(included, similarities, block, permutations, seed, threads)
    without_stricter, _ = _tabulate(exclusive, list(STRICTER), similarities.spread)
    variants = {"without stricter relations": without_stricter}
    if len(single := included[~included["polyphone"]]) > 1:
        fewer = min(permutations, MOST_WITHOUT_POLYPHONES)
        variants["without polyphones"], _ = test(
            single, compare(vectors, single, block, seed), fewer
        )
    sensitivity = pd.concat(variants, names=["variant"]).reset_index(level=0)
    return {"tests": tests, "null": null, "sensitivity": sensitivity}


def relation_tests(
    observed: np.ndarray, draws: np.ndarray, margins: np.ndarray, spread: float
) -> Tested:
    """The relations of one control as a family. `spread` is that of all pairs' cosines."""
    defined = np.isfinite(draws).sum(axis=0)
    expected = np.nansum(draws, axis=0) / np.where(defined > 0, defined, np.nan)
    table = conclude(observed, draws, expected, margins).table
    table = with_effect_sizes(table, spread, critical_by_draws(draws), null_spreads(draws))
    # The paper also claims an effect in the other direction.
    below = p_values(-observed, -draws)
    return Tested(table.assign(p_below=below["p"], p_below_adjusted=below["p_adjusted"]), draws)


def _tabulate(
    results: Sequence[np.ndarray], names: list[str], spread: float
) -> tuple[pd.DataFrame, ...]:
    """One row per relation and control, adjusted within the control."""
    tests, nulls = [], []
    for index, control in enumerate(CONTROLS):
        observed, draws, counts, margins = (each[..., index, :] for each in results)
        tested = relation_tests(observed, draws, margins, spread)
        keys = pd.DataFrame({"relation": names, "control": control})
        tests.append(keys.assign(n_pairs=counts).join(tested.table))
        nulls.append(tested.null_table(keys))
    return pd.concat(tests, ignore_index=True), pd.concat(nulls, ignore_index=True)
