"""From a finding to stimuli, predictions and a trial list, and made-up answers back in."""

import io
import itertools

import numpy as np
import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.studies.ratings.experiment import design_pseudowords
from phonosem.studies.ratings.notebook import compare_ratings
from phonosem.studies.ratings.stimuli import choose_stimuli

RNG = np.random.default_rng(1)
POSSIBLE = map("".join, itertools.product("bdgkmnpst", "aiou", "lnrzvf", "aoe", ["", "s"]))
WORDS = list(RNG.choice(list(POSSIBLE), 400, replace=False))
SIZE = RNG.normal(size=400) + 1.5 * np.char.startswith(WORDS, "m")


@pytest.fixture(scope="module")
def study():
    noise = np.random.default_rng(3).normal(size=400)
    table = pd.DataFrame({"word": WORDS, "size": SIZE, "noise": noise})
    return compare_ratings(
        table.assign(family=WORDS), "qaa", sounds="m-", alpha=0.02, cutting=False
    )


@pytest.fixture(scope="module")
def trials(study):
    made = design_pseudowords(
        tests=study.sounds,
        scales=study.scales,
        words=study.words,
        sounds=["m-"],
        counts=[],
        units=[],
        pairs=24,
        lists=4,
        pronunciations=None,
        vowels=None,
        alpha=0.05,
        seed=1,
    )
    assert made["power"][["unit", "scale", "n_pairs"]].values.tolist() == [["m-", "size", 24]]
    return pd.read_csv(io.BytesIO(made["kit"]["trials.csv"]))


def answered(trials, effects):
    """Those who had the first list lean far more than any word differs."""
    rng, parts = np.random.default_rng(2), []
    for rater, effect in enumerate(effects):
        own = trials[trials["trial_list"] == rater % 4 + 1]
        answers = 10 * (rater % 4 == 0) + effect * (own["condition"] == "unit")
        parts.append(own.assign(participant=rater, size=answers + rng.normal(0, 0.5, len(own))))
    return compare_ratings(pd.concat(parts), "qaa", sounds="m-", permutations=499)


def test_answers_are_tested_within_pairs_without_the_raters_leanings(trials):
    result = answered(trials, [0.5] * 12)
    assert result.scales[["scale", "n_raters", "n_words", "matched"]].values.tolist() == [
        ["size", 12, 48, "pair"]
    ]
    test = result.sounds.iloc[0]
    assert test["significant"] and 0.2 < test["ci_low"] < 0.5 < test["ci_high"] < 0.8


def test_an_effect_that_two_raters_carry_is_no_finding(trials):
    test = answered(trials, [4, 4] + [0] * 10).sounds.iloc[0]
    assert test["excess"] > 0.4 and not test["significant"]


def test_new_forms_are_predicted_from_a_spelling_or_the_ipa(study):
    with pytest.warns(UserWarning, match=r"no better than chance on noise\.$"):
        table = study.predict(["Mulo", "tulo", "/mʊlɔ/", "tulo"])
    assert list(table) == ["size", "noise"] and list(table.index)[2:] == ["/mʊlɔ/", "tulo"]
    assert table.attrs["sounds"]["/mʊlɔ/"] == "m u l o"
    mulo, tulo, spoken, _ = table["size"]
    assert mulo == spoken > tulo + 0.5
    with pytest.raises(UserError, match='the form "m3" has'):
        study.predict("m3")


@pytest.mark.filterwarnings("ignore:The model predicts")
def test_the_tested_words_are_predicted_to_have_their_mean(study):
    tested = study.tested.query("scale == 'size'")
    assert study.predict(tested["word"])["size"].mean() == pytest.approx(tested["rating"].mean())


def test_real_words_with_the_sound_get_controls_of_their_length(study):
    members = pd.DataFrame({"unit": "m-", "word": [word for word in WORDS if word[0] == "m"]})
    made = choose_stimuli(
        sounds=study.sounds, words=study.words, tested=study.tested, members=members, stimuli=10
    )
    pairs = made["stimuli"]
    assert set(pairs["word"].str[0]) == {"m"} and "m" not in set(pairs["control_word"].str[0])
    assert pairs["control_word"].nunique() == 10
    assert list(pairs["length"]) == list(pairs["control_length"])
    assert not made["balance"]["standardised_difference"].any()
