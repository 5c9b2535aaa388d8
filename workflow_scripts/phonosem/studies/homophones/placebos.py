"""The homophone study's tests, on readings that are dealt to characters at random.

All characters have one length and no part of speech, so frequency is the only trait to try.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.spaces.table import read_normed
from phonosem.stats.inference import p_values
from phonosem.stats.placebos import DETECTABLE, UNEQUAL, Trials, detectable, spread_out
from phonosem.stats.probit import probit
from phonosem.stats.relations import Relations, Similarities
from phonosem.stats.seeds import frequency_ranks, generator
from phonosem.stats.vectors import normalise
from phonosem.studies.homophones.baselines import related_pairs
from phonosem.studies.homophones.calibrated import (
    CONTROLS,
    compare,
    compared_vectors,
    reading_relations,
    relation_tests,
)
from phonosem.studies.homophones.exclusive import shuffle_cells
from phonosem.tables.parquet import Outputs

# Whole syllables are sampled up to this size. Strata are wider then, so the trial is harder.
SAMPLE = 700
PLANTED = (0.005, 0.01)
SOUNDS = ["reading", "syllable", "initial", "final"]


def try_homophone_tests(
    *,
    vectors: Path,
    characters: pd.DataFrame,
    block: int,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    table = characters[characters["included"]]
    sizes = table["syllable"].value_counts().sort_index()
    sizes = sizes.sample(frac=1, random_state=generator(seed, "syllables"))
    kept = sizes.index[sizes.cumsum() - sizes < SAMPLE]
    table = table[table["syllable"].isin(kept)].reset_index(drop=True)
    plain, real = compare(vectors, table, block, seed), reading_relations(table)
    ranks = frequency_ranks(table["character"], table["zipf"], seed)
    sounds = [pd.factorize(table[name])[0] for name in SOUNDS]
    normed, trials = read_normed(vectors, table), Trials(placebos, seed)
    for kind in ("uniform", "frequency", UNEQUAL):
        for rng, own_seed in trials.repeat("homophones", kind):
            place = rng.normal(size=len(table))
            if kind == "frequency":
                place += sum(rng.normal(size=codes.max() + 1)[codes] for codes in sounds)
            dealt = np.argsort(place)[ranks]
            relations = Relations(real.cells[dealt], real.partitions)
            relabelled = table.assign(**{name: table[name].to_numpy()[dealt] for name in SOUNDS})
            meanings, among = normed, plain
            if kind == UNEQUAL:
                meanings = spread_out(normed, _in_large_cells(relations.cells, rng), rng)
                among = Similarities(compared_vectors(meanings), plain.strata, plain.mask)
            observed, draws = among.draw(relations, permutations, own_seed)
            for index, control in enumerate(CONTROLS):
                tests = p_values(observed[index], draws[:, index])
                name = f"control {control}"
                trials.placebo(f"homophones, {name}", "calibrated", kind, tests["p"][0])
                least = tests["p_adjusted"].min()
                trials.placebo(f"family-wise, {name}", "calibrated", kind, least)
            observed, draws, *_ = shuffle_cells(relabelled, among, block, permutations, own_seed)
            least = p_values(observed[1], draws[:, 1])["p_adjusted"].min()
            trials.placebo("family-wise, without stricter relations", "calibrated", kind, least)
            pairs = related_pairs(relabelled, meanings, "homophone", seed)
            fit = probit(pairs.targets, pairs.baselines.ravel())
            trials.placebo("homophones", "published", kind, fit.p)
    _plant(trials, plain, real, permutations)
    _plant_detectable(trials, plain, real, permutations)
    return {"trials": trials.table()}


def _in_large_cells(cells: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The characters with many homophones, which make most pairs; or half the time, the others."""
    sizes = np.bincount(cells)[cells]
    return np.flatnonzero((sizes > np.median(sizes)) == (rng.random() < 0.5))


def _plant(trials: Trials, plain: Similarities, real: Relations, permutations: int) -> None:
    for size in PLANTED:
        for rng, seed in trials.repeat("homophones", "planted", size):
            relations = Relations(rng.permutation(real.cells), real.partitions[:1])
            planted = _alike_by_cell(plain, relations.cells, size, rng)
            # The null deals some pairs of homophones to each other again.
            sizes = np.bincount(relations.cells)
            truth = size * (1 - sizes @ (sizes - 1) / (sizes.sum() * (sizes.sum() - 1)))
            tests = _tests(planted, relations, permutations, seed)
            for control, table in zip(CONTROLS, tests, strict=True):
                trials.planted(f"homophones, control {control}", size, truth, table.iloc[0])


def _plant_detectable(
    trials: Trials, plain: Similarities, real: Relations, permutations: int
) -> None:
    """Homophones are made as alike as the test that the verdict rests on calls detectable."""
    for rng, seed in trials.repeat("homophones", DETECTABLE):
        relations = Relations(rng.permutation(real.cells), real.partitions)
        size = detectable(_tests(plain, relations, permutations, seed)[-1])[0] * plain.spread
        if size < 1:
            planted = _alike_by_cell(plain, relations.cells, size, rng)
            p = _tests(planted, relations, permutations, seed)[-1]["p_adjusted"][0]
            trials.power(f"family-wise, control {CONTROLS[-1]}", p)


def _alike_by_cell(
    plain: Similarities, cells: np.ndarray, size: float, rng: np.random.Generator
) -> Similarities:
    """Every reading gets a direction of its own, in new dimensions."""
    directions = normalise(rng.normal(size=(cells.max() + 1, 64)))[cells]
    normed = np.hstack([np.sqrt(1 - size) * plain.normed, np.sqrt(size) * directions])
    return Similarities(normed.astype(np.float32), plain.strata, plain.mask)


def _tests(
    among: Similarities, relations: Relations, permutations: int, seed: int
) -> list[pd.DataFrame]:
    """A table for each control."""
    observed, draws = among.draw(relations, permutations, seed)
    _, margins = among.describe(relations)
    return [
        relation_tests(observed[at], draws[:, at], margins[at], among.spread).table
        for at in range(len(CONTROLS))
    ]
