"""Calibrated tests: readings are shuffled among characters of like frequency."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.characters import sharing
from phonosem.spaces.table import read_normed
from phonosem.stats.inference import conclude, p_values
from phonosem.stats.relations import Relations, Similarities
from phonosem.stats.seeds import frequency_ranks
from phonosem.stats.strata import stratify
from phonosem.studies.homophones.baselines import RELATIONS, group_codes
from phonosem.studies.homophones.exclusive import STRICTER, shuffle_cells
from phonosem.tables.parquet import Outputs

CONTROLS = ("frequency", "components")


def reading_relations(characters: pd.DataFrame) -> Relations:
    """The four relations, among cells of one reading each."""
    cells = group_codes(characters, "homophone")
    examples = characters.iloc[np.unique(cells, return_index=True)[1]]
    partitions = np.array([group_codes(examples, name) for name in RELATIONS])
    return Relations(cells, partitions)


def frequency_strata(characters: pd.DataFrame, block: int, seed: int) -> np.ndarray:
    return stratify(frequency_ranks(characters["character"], characters["zipf"], seed), block)


def compare(vectors: Path, characters: pd.DataFrame, block: int, seed: int) -> Similarities:
    strata = frequency_strata(characters, block, seed)
    # Two scripts' forms of one character count as sharing a component.
    parts = [[*row.components, row.simplified] for row in characters.itertuples()]
    return Similarities(read_normed(vectors, characters), strata, sharing(parts))


def shuffle_readings(
    *,
    vectors: Path,
    characters: pd.DataFrame,
    block: int,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    def test(table: pd.DataFrame, similarities: Similarities) -> tuple[pd.DataFrame, ...]:
        relations = reading_relations(table)
        means = similarities.draw(relations, permutations, seed, threads)
        return _tabulate((*means, *similarities.describe(relations)), list(RELATIONS))

    included = characters[characters["included"]]
    similarities = compare(vectors, included, block, seed)
    tests, null = test(included, similarities)
    exclusive = shuffle_cells(included, similarities, block, permutations, seed)
    variants = {"without stricter relations": _tabulate(exclusive, list(STRICTER))[0]}
    if len(single := included[~included["polyphone"]]) > 1:
        variants["without polyphones"] = test(single, compare(vectors, single, block, seed))[0]
    sensitivity = pd.concat(variants, names=["variant"]).reset_index(level=0)
    return {"tests": tests, "null": null, "sensitivity": sensitivity}


def _tabulate(results: Sequence[np.ndarray], names: list[str]) -> tuple[pd.DataFrame, ...]:
    """One row per relation and control, adjusted within the control."""
    tests, nulls = [], []
    for index, control in enumerate(CONTROLS):
        observed, draws, counts, margins = (each[..., index, :] for each in results)
        defined = np.isfinite(draws).sum(axis=0)
        expected = np.nansum(draws, axis=0) / np.where(defined > 0, defined, np.nan)
        tested = conclude(observed, draws, expected, margins)
        # The paper also claims an effect in the other direction.
        below = p_values(-observed, -draws)
        keys = pd.DataFrame({"relation": names, "control": control})
        table = keys.assign(n_pairs=counts).join(tested.table)
        tests.append(table.assign(p_below=below["p"], p_below_adjusted=below["p_adjusted"]))
        nulls.append(tested.null_table(keys))
    return pd.concat(tests, ignore_index=True), pd.concat(nulls, ignore_index=True)
