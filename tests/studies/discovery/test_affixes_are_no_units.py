"""Endings, prefixes and names have vectors alike, and must not pass for sound symbolism."""

import numpy as np
import pytest

from phonosem.stats.placebos import Trials
from phonosem.studies.discovery.calibrated import permute_units
from phonosem.studies.discovery.placebos import try_languages
from phonosem.studies.discovery.units import list_units
from studies.made_up import PERMUTING, analyse, lexicon_of, spell, step, write

SEARCH = {"initial": [2], "final": [2], "onsets": True, "rimes": True, "min_words": 10}
SEARCH |= {"units": None, "symbols": "auto", "syllables": "auto", "earlier": []}
ENDINGS = ["assa", "elle", "imme", "uksi"]


def discover(folder, words, vectors, **changes):
    lexicon = lexicon_of(words, np.random.default_rng(0).uniform(3, 4, len(words)))
    selection = analyse(folder, words, vectors, lexicon=lexicon, **changes)
    listed = step(list_units, selection=selection, **SEARCH)
    inputs = {"vectors": folder / "v.parquet", "selection": selection, "units": listed["table"]}
    tests = step(permute_units, **inputs, centre=True, whiten=True, **PERMUTING)["tests"]
    found = set(tests.loc[tests["p_adjusted"] <= 0.05, "spelling"])
    return found, set(tests["spelling"]), listed["untested"].set_index("spelling")["reason"]


@pytest.mark.parametrize("listed", [None, "families", "segmentation"])
def test_vectors_that_know_only_endings_give_no_unit(tmp_path, listed):
    """So they are after a small corpus. The user's list covers only some of the words."""
    rng = np.random.default_rng(0)
    stems = rng.permutation(spell("pr tr kl sk st br", "a e i o u", "lk mp rt sk ft nt rm lp ks"))
    forms = [(stem, end) for stem in stems for end in rng.choice(4, 3, replace=False)]
    words = [stem + ENDINGS[end] for stem, end in forms]
    vectors = rng.normal(size=(len(words), 30)) + 8 * np.eye(30)[[end for _, end in forms]]
    rows = {
        "families": ["word,family", *(f"{word},{word[:-4]}" for word in words[:600])],
        "segmentation": ["word,segmentation", *(f"{word},{word}" for word in words[:600:3])],
    }
    files = {listed: write(tmp_path, "mine.csv", *rows[listed])} if listed else {}
    found, tested, untested = discover(tmp_path, words, vectors, **files)
    assert not found and {"pr-", "-lk"} <= tested
    assert all("ending" in untested[unit] for unit in ("-sa", "-le", "-me", "-si"))


def test_a_prefix_is_left_out_and_an_onset_before_a_word_is_not(tmp_path):
    rng = np.random.default_rng(0)
    roots = list(rng.permutation(spell("b dr g kl m pr r tr", "a e i o u", "lk mp rt sk ft nt rm")))
    meanings = rng.normal(size=(len(roots), 50))
    prefix, sound = rng.normal(size=(2, 50))
    # With vz- a word keeps its root's meaning, unless the root is lost. With sn- it has its own.
    prefixed = [f"vz{root}" for root in roots[:90]]
    onsets = [f"sn{root[-3:]}" for root in roots[:200:8]]
    words = list(dict.fromkeys([*roots[20:], *prefixed, *onsets]))
    own = rng.normal(size=(len(words) - len(roots[20:]) - 90, 50)) + 0.7 * sound
    vectors = np.vstack([meanings[20:], meanings[:90] + 0.7 * prefix, own])
    found, _, untested = discover(tmp_path, words, vectors)
    assert found == {"sn-"} and untested["vz-"] == "mostly a prefix"


def test_made_up_languages_fool_only_the_test_that_takes_every_word():
    trials = Trials(3, 1)
    try_languages(trials, True, True, 10, 99)
    rates = trials.table().assign(hit=lambda table: table["p"] <= 0.05).groupby("method")["hit"]
    # Of six placebos at 5%, one passes by chance in a quarter of all runs.
    assert rates.sum()["calibrated"] <= 1 and rates.sum()["unmatched"] >= 5
