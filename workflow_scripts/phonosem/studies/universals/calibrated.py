"""Test concepts against sounds, in the world and without each area."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.stats.associations import (
    Contrasts,
    as_independent,
    contrasts,
    differences,
    effects,
    repeated,
)
from phonosem.stats.inference import holm
from phonosem.stats.power import detectable_excess, with_effect_sizes
from phonosem.stats.relabelling import Relabelled, relabel
from phonosem.studies.universals.hypotheses import concept_named, sound_named
from phonosem.studies.universals.sample import Sample, draw_up
from phonosem.studies.universals.wordlist import MIN_FAMILIES
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

AREA_COLUMNS = "concept sound area n_families observed expected ratio excess ci_low ci_high "
AREA_COLUMNS += "z_without p_without"
# No alpha is as large as this, so a pair with such a p is never shown as a finding.
NEVER_SIGNIFICANT = 0.5
# A share that is expected to be 0 or 1 has no spread to measure an effect by.
LEAST_SHARE = 0.005
ROUNDS = 4


def relabel_concepts(
    *,
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    pairs: Sequence[Sequence[str]],
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    """Test the named `pairs` of a concept and a sound, or else every concept and common sound."""
    tally = Tally("associations")
    named = [sound_named(sound, lists["transcription"].iloc[0]) for _, sound in pairs]
    sample = draw_up(lists, words, min_share, tally, named)
    asked = np.full((len(sample.concepts), len(sample.sounds)), not pairs)
    for (concept, _), sound in zip(pairs, named, strict=True):
        asked[concept_named(concept, sample.concepts), sample.sounds.get_loc(sound)] = True

    shares, count = sample.shares(), len(sample.concepts)
    sounds = np.flatnonzero(asked.any(axis=0))
    rows, asked = contrasts(shares).of_sounds(sounds), asked[:, sounds]
    tested = relabel(rows, count, sample.in_area(), permutations, seed, threads, asked)
    keys = _keys(pd.DataFrame({"concept": sample.concepts}), sample.sounds[sounds])
    tests = tests_table(keys, rows, tested, sample.areas)[asked.ravel()]
    independent = as_independent(shares, count)
    tests["z_independent"] = independent["z"][:, sounds][asked]
    tests["p_independent"] = holm(independent["p"][:, sounds][asked])
    tests = _strongest_first(tests)
    tests["repeats"] = _repeats(tests, rows, sample.sounds[sounds])
    areas = _by_area(sample, keys, sounds, tested, tests.index)
    return {"tests": tests.reset_index(drop=True), "areas": areas, "dropped": tally.table()}


def compare_opposites(
    *,
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    opposites: Sequence[Sequence[str]],
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    """Compare two concepts in the lists that have both, on a named sound or on all common ones.

    Those with a named sound are hypotheses, and are adjusted apart from the searches.
    """
    on_one_sound = [each for each in opposites if len(each) == 3]
    on_all_sounds = [each for each in opposites if len(each) == 2]
    tables = [
        _opposites_table(lists, words, min_share, own, permutations, seed, threads)
        for own in (on_one_sound, on_all_sounds)
        if own
    ]
    tests = pd.concat(tables).drop_duplicates(["concept", "opposite", "sound"])
    return {"tests": tests.reset_index(drop=True)}


def _opposites_table(
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    opposites: Sequence[Sequence[str]],
    permutations: int,
    seed: int,
    threads: int,
) -> pd.DataFrame:
    """Return the tests of some opposites, adjusted together."""
    transcription = lists["transcription"].iloc[0]
    named = [sound_named(each[2], transcription) if each[2:] else "" for each in opposites]
    sample = draw_up(lists, words, min_share, Tally("opposites"), list(filter(None, named)))
    sounds_of_pair: dict[tuple[int, ...], np.ndarray] = {}
    for each, sound in zip(opposites, named, strict=True):
        pair = tuple(concept_named(concept, sample.concepts) for concept in each[:2])
        if pair[0] == pair[1]:
            raise UserError(f"universals.opposites: {each[0]} cannot be its own opposite.")
        wanted = sample.sounds == sound if sound else sample.common
        sounds_of_pair[pair] = sounds_of_pair.get(pair, False) | wanted

    pairs = list(sounds_of_pair)
    rows = differences([sample.shares_in_lists_with(pair) for pair in pairs], pairs)
    both_ways = [each for pair in pairs for each in (pair, pair[::-1])]
    names = pd.DataFrame(sample.concepts.to_numpy()[both_ways], columns=["concept", "opposite"])
    n_families = np.bincount(rows.concepts, minlength=len(names))
    for row in names[n_families < MIN_FAMILIES].itertuples():
        raise UserError(
            f"universals.opposites: fewer than {MIN_FAMILIES} families have a list with both "
            f"{row.concept} and {row.opposite}."
        )
    asked = np.zeros((len(names), len(sample.sounds)), dtype=bool)
    asked[::2] = list(sounds_of_pair.values())
    tested = relabel(rows, len(names), sample.in_area(), permutations, seed, threads, asked)
    tests = tests_table(_keys(names, sample.sounds), rows, tested, sample.areas)
    tests = _strongest_first(tests[asked.ravel()])
    tests["repeats"] = _repeats(tests, rows, sample.sounds)
    return tests


def tests_table(
    keys: pd.DataFrame, rows: Contrasts, tested: Relabelled, areas: pd.Index
) -> pd.DataFrame:
    """Return a row for each concept and sound. d is the excess over the spread of one word."""
    table = _with_columns(
        keys,
        **effects(rows, len(tested.leans_on)),
        z=tested.z[0],
        p=tested.p[0],
        p_adjusted=tested.p_families,
        p_contact=np.where(len(areas), tested.p_contact, np.nan),
        leans_on=np.array([*areas, ""])[tested.leans_on],
    )
    share = table["expected"].clip(LEAST_SHARE, 1 - LEAST_SHARE).to_numpy()
    critical, error = tested.critical.reshape(len(tested.critical), -1), tested.error.ravel()
    # The hardest effect to find is one that some families have in full and the others lack. For
    # each unit of excess it adds about 1 - share to the variance among families.
    growth = (1 - share) / (table["n_families"].to_numpy() * error**2)
    # Relabelling deals the effect out among its stratum, which widens the null in turn.
    dealt = np.mean(1 / (np.bincount(rows.strata)[rows.strata] - 1))
    widened = critical
    for _ in range(ROUNDS):
        effect = detectable_excess(widened, error, growth)
        widened = critical * np.sqrt(1 + dealt * growth * effect)
    return with_effect_sizes(table, np.sqrt(share * (1 - share)), widened, error, growth)


def _keys(concepts: pd.DataFrame, sounds: pd.Index) -> pd.DataFrame:
    return concepts.merge(pd.DataFrame({"sound": sounds}), how="cross")


def _with_columns(keys: pd.DataFrame, **by_concept_and_sound: np.ndarray) -> pd.DataFrame:
    return keys.assign(**{name: each.ravel() for name, each in by_concept_and_sound.items()})


def _strongest_first(tests: pd.DataFrame) -> pd.DataFrame:
    order = np.lexsort((-tests["z"].abs(), tests["p_adjusted"]))
    return tests.iloc[order].copy()


def _repeats(tests: pd.DataFrame, rows: Contrasts, sounds: pd.Index) -> pd.Series:
    """Return the stronger sound that each pair repeats, or "". The index numbers the cells.

    The strongest are those that pass the check on contact best, so that at any alpha a finding
    can only repeat a finding.
    """
    repeats = pd.Series("", index=tests.index)
    candidates = tests[tests["p_adjusted"] < NEVER_SIGNIFICANT]
    cells = candidates.sort_values("p_contact", kind="stable").index
    for concept, own in pd.Series(cells % len(sounds)).groupby(cells // len(sounds)):
        for sound, stronger in repeated(rows, concept, list(own)).items():
            repeats[concept * len(sounds) + sound] = sounds[stronger]
    return repeats


def _by_area(
    sample: Sample, keys: pd.DataFrame, sounds: np.ndarray, tested: Relabelled, cells: pd.Index
) -> pd.DataFrame:
    """Return the `cells` in each area alone, and without it."""
    tables = []
    for index, area in enumerate(sample.areas):
        if (sample.words["area"] == index).any():
            rows = contrasts(sample.shares(index)).of_sounds(sounds)
            own = effects(rows, len(sample.concepts))
            own |= {"z_without": tested.z[index + 1], "p_without": tested.p[index + 1]}
            tables.append(_with_columns(keys, **own).assign(area=area))
    areas = pd.concat(tables).loc[cells] if tables else keys[:0].assign(area="")
    return areas.reindex(columns=AREA_COLUMNS.split()).reset_index(drop=True)
