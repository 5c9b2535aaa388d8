"""The test of contrasts, on meanings that are dealt out to other roots and on planted shifts."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.matching import matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import tested_words
from phonosem.stats.placebos import (
    CARRYING,
    DETECTABLE,
    ENOUGH_PERMUTATIONS,
    PLANTED_COSINES,
    UNEQUAL,
    Trials,
    detectable,
    spread_out,
)
from phonosem.stats.seeds import generator
from phonosem.stats.shifts import Shift, shift_test
from phonosem.stats.vectors import normalise
from phonosem.studies.discovery.contrasts import MinimalPairs
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

BANDS = 5


def try_contrast_tests(
    *,
    vectors: Path,
    selection: pd.DataFrame,
    min_words: int,
    centre: bool,
    whiten: bool,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    words, trials = tested_words(selection), Trials(placebos, seed)
    contrasts = MinimalPairs.among(words, min_words, seed, Tally(""))
    if not contrasts.pairs:
        return {"trials": trials.table()}
    meanings = read_meanings(vectors, words)
    points = compared(meanings, centre, whiten)
    # Dealt among matched words, the vectors keep what frequency and class do to them. The
    # strata are wide, or many words would get their own vector back, and with it a true effect.
    matched = matched_strata(words, len(words) // BANDS, seed, ("class",))
    dealings = {"shuffled vectors": np.zeros(len(words)), "shuffled among matched words": matched}
    for kind, strata in dealings.items():
        for rng, own_seed in trials.repeat("contrasts", kind):
            dealt = np.empty_like(points)
            dealt[np.argsort(strata)] = points[np.lexsort((rng.random(len(words)), strata))]
            tests = shift_test(contrasts.shifts(dealt), permutations, own_seed).table
            trials.placebo("any contrast", "calibrated", kind, tests["p_adjusted"].min())
    shifts = contrasts.shifts(points)
    place = int(np.argmax([len(shift.sorts) for shift in shifts]))
    largest = shifts[place]
    one_side = [pair.first for pair in list(contrasts.pairs.values())[place]]
    for rng, own_seed in trials.repeat("contrasts", UNEQUAL):
        spread = spread_out(rng.permutation(meanings), np.array(one_side), rng)
        shift = contrasts.shifts(compared(spread, centre, whiten))[place]
        p = shift_test([shift], permutations, own_seed).table["p"][0]
        trials.placebo("contrast", "calibrated", UNEQUAL, p)
    _plant_detectable(trials, shifts, place, ENOUGH_PERMUTATIONS)
    for size in PLANTED_COSINES:
        for rng, own_seed in trials.repeat("contrasts", "planted", size):
            # With random signs the real pairs share nothing. Some then turn towards a new axis.
            signs, weights = rng.choice([-1, 1], (len(largest.sorts), 1)), size / CARRYING**2
            turned = weights * (rng.random(signs.shape) < CARRYING)
            moved = np.hstack([np.sqrt(1 - turned) * signs * largest.differences, np.sqrt(turned)])
            result = shift_test([Shift(moved, largest.sorts)], permutations, own_seed)
            trials.planted("contrast", size, size, result.table.iloc[0])
    return {"trials": trials.table()}


def _plant_detectable(trials: Trials, shifts: list[Shift], place: int, permutations: int) -> None:
    """One contrast's pairs turn towards a real difference, by as much as is `detectable`."""

    def flipped(shift: Shift, rng: np.random.Generator) -> Shift:
        signs = rng.choice(np.array([-1, 1], np.float32), (len(shift.sorts), 1))
        return Shift(signs * shift.differences, shift.sorts)

    rng = generator(trials.seed, DETECTABLE)
    asked = shift_test([flipped(shift, rng) for shift in shifts], permutations, trials.seed).table
    cosine = detectable(asked)[place] * asked["excess"][place] / asked["d"][place]
    if not cosine < 1:
        return
    for rng, seed in trials.repeat("contrasts", DETECTABLE):
        family = [flipped(shift, rng) for shift in shifts]
        towards = rng.choice(shifts[rng.integers(len(shifts))].differences)
        moved = family[place].differences + np.sqrt(cosine / (1 - cosine)) * towards
        family[place] = Shift(normalise(moved), family[place].sorts)
        trials.power(
            "any contrast", shift_test(family, permutations, seed).table["p_adjusted"][place]
        )
