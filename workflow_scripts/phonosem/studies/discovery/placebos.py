"""The discovery study's tests, on placebos, on shuffled vectors and on planted effects."""

from dataclasses import replace
from functools import partial
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from phonosem.lexicon.matching import like_with_like, matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.route import UNAIDED, analyse_words
from phonosem.lexicon.selection import USUAL_SELECTION, select_words, tested_words
from phonosem.lexicon.traits import traits_of
from phonosem.settings.loading import call
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.inference import p_values
from phonosem.stats.mantel import mantel
from phonosem.stats.placebos import KINDS, Trials, try_cohesion, try_unequal_variances
from phonosem.stats.seeds import generator
from phonosem.stats.strata import around, stratify
from phonosem.stats.vectors import centre as centred
from phonosem.studies.discovery.calibrated import search
from phonosem.studies.discovery.made_up import LANGUAGE, write_language
from phonosem.studies.discovery.systematicity import edit_distances
from phonosem.studies.discovery.true_units import try_first_letters, try_overlapping_units
from phonosem.studies.discovery.units import list_units, members_of
from phonosem.tables.parquet import Outputs

FAMILY = 20
MANTEL_WORDS = 300
PLANTED = 0.01
LIST_SIZES = (40, 300)
# A whole made-up language costs about as much as this many other placebos.
COSTLY = 5
# How far a true unit's words are pulled one way, and the share of its words that makes another
# unit nearly the same.
TRUE_PULL, MOSTLY_SAME = 0.5, 0.5
ASKED: dict[str, Any] = {"initial": [2], "final": [2], "onsets": True, "rimes": True}
ASKED |= {"units": None, "symbols": "auto", "min_words": 10, "syllables": "auto", "earlier": []}


def try_discovery_tests(
    *,
    vectors: Path,
    selection: pd.DataFrame,
    units: pd.DataFrame,
    centre: bool,
    whiten: bool,
    block: int,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    words, trials = tested_words(selection), Trials(placebos, seed)
    meanings = read_meanings(vectors, words)
    prepared = partial(compared, centred=centre, whitened=whiten)
    points = prepared(meanings)
    strata, groups = matched_strata(words, block, seed), members_of(units)
    sizes = generator(seed, "sizes").permutation([len(group) for group in groups])[:FAMILY]
    try_cohesion(trials, Cohesion(points, strata), traits_of(words, seed), sizes, permutations)
    try_unequal_variances(trials, meanings, strata, prepared, permutations)
    for rng, own_seed in trials.repeat("shuffled vectors"):
        shuffled = Cohesion(rng.permutation(points), strata)
        table = search(shuffled, words, units, permutations, own_seed).table
        trials.placebo("any unit", "calibrated", "shuffled vectors", table["p_adjusted"].min())
    _try_lists(trials, selection, vectors, block, permutations)
    # These share the rows of `trials`.
    fewer = replace(trials, placebos=max(placebos // COSTLY, 10))
    try_languages(fewer, centre, whiten, block, permutations)
    try_overlapping_units(fewer, prepared, block, permutations)
    try_first_letters(fewer, prepared, block, permutations)
    _try_beside_a_real_unit(fewer, Cohesion(points, strata), words, units, permutations)
    _try_mantel(trials, words, points, block, permutations)
    return {"trials": trials.table()}


def _try_lists(
    trials: Trials, selection: pd.DataFrame, vectors: Path, block: int, permutations: int
) -> None:
    """The API's test, on random lists of the roots that have one syllable, or the fewest."""
    roots = selection["root"] & (selection["kind"] == "")
    syllables = selection["nuclei"].map(len).where(roots & (selection["symbols"].map(len) > 0))
    rows = np.flatnonzero(syllables <= max(syllables.quantile(0.2), 1))
    near, strata, members = around(like_with_like(selection, block, trials.seed), rows)
    meanings = compared(read_meanings(vectors, selection), whitened=False)[near]
    for size in LIST_SIZES:
        for rng, seed in trials.repeat("lists of roots", size):
            group = rng.permutation(members)[: min(size, len(members) // 2)]
            close, own, places = around(strata, group)
            p = p_values(*Cohesion(meanings[close], own).draw([places], permutations, seed))["p"][0]
            trials.placebo(f"the API, on {size} words", "calibrated", "random roots", p)


def try_languages(
    trials: Trials, centre: bool, whiten: bool, block: int, permutations: int
) -> None:
    """The whole study, from the lexicon on. The unmatched test takes every word as it is."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "vectors.parquet")
        for effect in ("names", "inflection"):
            for rng, seed in trials.repeat("made-up language", effect):
                given: Any = {"lexicon": write_language(path, effect, rng), "vectors": path}
                analysed = analyse_words(**given, language=LANGUAGE)
                for method, careful in (("calibrated", True), ("unmatched", False)):
                    selection = analysed["selection"] if careful else _all_words(given, analysed)
                    words = tested_words(selection)
                    units = call(list_units, ASKED, selection=selection)["table"]
                    points = compared(read_meanings(path, words), centre, whiten)
                    strata = matched_strata(words, block, seed, ("length", "class") * careful)
                    table = search(Cohesion(points, strata), words, units, permutations, seed).table
                    trials.placebo("any unit", method, f"only {effect}", table["p_adjusted"].min())


def _all_words(given: dict[str, Any], analysed: dict[str, Any]) -> pd.DataFrame:
    """The selection that takes every word as it is, names too."""
    known = UNAIDED | USUAL_SELECTION | given | analysed
    known |= {"language": LANGUAGE, "roots": analysed["roots"].assign(kind=""), "roots_only": False}
    taken = {name: known[name] for name in signature(select_words).parameters}
    return pd.DataFrame(select_words(**taken)["selection"])


def _try_beside_a_real_unit(
    trials: Trials, cohesion: Cohesion, words: pd.DataFrame, units: pd.DataFrame, permutations: int
) -> None:
    """The real words and units have shuffled vectors, and then one unit gets a strong effect."""
    groups = members_of(units)
    for rng, seed in trials.repeat("one real unit"):
        true, vectors = groups[rng.integers(len(groups))], rng.permutation(cohesion.vectors)
        vectors[true] += TRUE_PULL * rng.choice(vectors)
        planted = Cohesion(centred(vectors), cohesion.strata)
        table = search(planted, words, units, permutations, seed).table
        # A unit that is mostly the same words has a true effect too.
        others = [np.isin(group, true).mean() < MOSTLY_SAME for group in groups]
        p = table.loc[others, "p_adjusted"].min()
        trials.placebo("any other unit", "calibrated", "one true unit among the real words", p)


def _try_mantel(
    trials: Trials, words: pd.DataFrame, points: np.ndarray, block: int, permutations: int
) -> None:
    """Each word takes the form of another that is like it in one trait, or of any other."""
    traits, forms = traits_of(words.drop(columns="nuclei"), trials.seed), list(words["symbols"])
    alike = {
        "frequency": traits.ranks * 20 // len(words),
        "length": traits.lengths,
        "part of speech": traits.classes,
    }
    initials = pd.factorize(pd.Series([form[0] for form in forms]))[0]
    planted = []
    for kind in (*KINDS, "planted"):
        cells = alike.get(kind, np.zeros(len(words)))
        for rng, seed in trials.repeat("Mantel", kind):
            donors = np.empty(len(words), dtype=int)
            donors[np.argsort(cells, kind="stable")] = np.lexsort((rng.random(len(words)), cells))
            sample = rng.permutation(len(words))[:MANTEL_WORDS]
            lent, own = donors[sample], points[sample]
            if kind == "planted":
                marks = np.eye(initials.max() + 1, dtype=np.float32)[initials[lent]]
                own = np.hstack([(1 - PLANTED) ** 0.5 * own, PLANTED**0.5 * marks])
            cell = traits.lengths[lent], traits.classes[sample]
            strata = stratify(traits.ranks[sample], block, *cell)
            form = edit_distances([forms[index] for index in lent])
            result = mantel(form, own, strata, permutations, seed).table.iloc[0]
            if kind == "planted":
                planted.append(result)
            else:
                trials.placebo("Mantel", "calibrated", kind, result["p"])
    # No formula gives this effect as a correlation, so its size is the mean over all trials.
    truth = float(np.mean([result["excess"] for result in planted]))
    for result in planted:
        trials.planted("Mantel", PLANTED, truth, result)
