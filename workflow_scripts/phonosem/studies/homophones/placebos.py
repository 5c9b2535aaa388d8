"""The homophone study's tests, on readings that are dealt to characters at random.

All characters have one length and no part of speech, so frequency is the only bias to try.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.stats.inference import conclude, p_values
from phonosem.stats.placebos import Trials
from phonosem.stats.probit import probit
from phonosem.stats.relations import Relations, Similarities
from phonosem.stats.seeds import frequency_ranks, generator
from phonosem.stats.vectors import normalise
from phonosem.studies.homophones.baselines import related_pairs
from phonosem.studies.homophones.calibrated import CONTROLS, compare, reading_relations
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
    trials = Trials(placebos, seed)
    for kind in ("uniform", "frequency"):
        for rng, own_seed in trials.repeat("homophones", kind):
            place = rng.normal(size=len(table))
            if kind == "frequency":
                place += sum(rng.normal(size=codes.max() + 1)[codes] for codes in sounds)
            dealt = np.argsort(place)[ranks]
            relations = Relations(real.cells[dealt], real.partitions)
            observed, draws = plain.draw(relations, permutations, own_seed)
            for index, control in enumerate(CONTROLS):
                tests = p_values(observed[index], draws[:, index])
                name = f"control {control}"
                trials.placebo(f"homophones, {name}", "calibrated", kind, tests["p"][0])
                least = tests["p_adjusted"].min()
                trials.placebo(f"family-wise, {name}", "calibrated", kind, least)
            relabelled = table.assign(**{name: table[name].to_numpy()[dealt] for name in SOUNDS})
            observed, draws, *_ = shuffle_cells(relabelled, plain, block, permutations, own_seed)
            least = p_values(observed[1], draws[:, 1])["p_adjusted"].min()
            trials.placebo("family-wise, without stricter relations", "calibrated", kind, least)
            pairs = related_pairs(relabelled, plain.normed, "homophone", seed)
            fit = probit(pairs.targets, pairs.baselines.ravel())
            trials.placebo("homophones", "published", kind, fit.p)
    _plant(trials, plain, real, permutations)
    return {"trials": trials.table()}


def _plant(trials: Trials, plain: Similarities, real: Relations, permutations: int) -> None:
    """Every reading gets a direction of its own, in new dimensions."""
    for size in PLANTED:
        for rng, seed in trials.repeat("homophones", "planted", size):
            relations = Relations(rng.permutation(real.cells), real.partitions[:1])
            directions = normalise(rng.normal(size=(real.cells.max() + 1, 64)))[relations.cells]
            normed = np.hstack([np.sqrt(1 - size) * plain.normed, np.sqrt(size) * directions])
            planted = Similarities(normed.astype(np.float32), plain.strata, plain.mask)
            means, null = planted.draw(relations, permutations, seed)
            counts, margins = planted.describe(relations)
            # The null deals some pairs of homophones to each other again.
            truth = size * (1 - 2 * counts[0, 0] / (len(normed) * (len(normed) - 1)))
            for index, control in enumerate(CONTROLS):
                observed, draws = means[index], null[:, index]
                result = conclude(observed, draws, draws.mean(axis=0), margins[index]).table
                trials.planted(f"homophones, control {control}", size, truth, result.iloc[0])
