"""Minimal pairs and syllables, on made-up dictionaries and spaces."""

import numpy as np
import pytest

from phonosem.errors import UserError
from phonosem.lexicon.selection import select_words
from phonosem.sounds.form import Form
from phonosem.sounds.minimal_pairs import minimal_pairs
from phonosem.sounds.spelling import spell as form_of
from phonosem.sounds.units import Unit, bearers
from phonosem.studies.calibration import rate_tests
from phonosem.studies.discovery.calibrated import permute_units
from phonosem.studies.discovery.contrast_placebos import try_contrast_tests
from phonosem.studies.discovery.contrasts import flip_pairs
from phonosem.studies.discovery.labels import label_by_glosses, label_contrasts
from phonosem.studies.discovery.units import list_units
from studies.glossaries import TERMS, glossed, selected
from studies.made_up import PERMUTING, all_roots, lexicon_of, planted, spell, step, write_space

ROOTS = spell("k g p b t d s", "a i o", "l m r n f", "a u")
HEAVY, LIGHT, ROLLING = TERMS[:3]
FLIPPING = {"min_words": 10, "centre": True, "whiten": True, "permutations": 999, "seed": 1}


def shared(word):
    return {"g": HEAVY, "b": HEAVY, "d": HEAVY, "s": ""}.get(word[0], LIGHT)


def contrasts(vectors, selection, terms=None):
    given = {"vectors": vectors, "selection": selection}
    made = step(flip_pairs, **given, **FLIPPING)
    given |= {"tests": made["tests"], "pairs": made["pairs"], "terms": terms}
    table = step(label_contrasts, **given, min_zipf=2, labels=3)["table"]
    return table.set_index(["contrast", "position"])


def in_corpus(folder, vectors, words=ROOTS, zipf=4.0):
    given = {"vectors": write_space(folder / "v.parquet", words, vectors), "language": "qaa"}
    given |= {"lexicon": lexicon_of(words, zipf), "roots": all_roots(words), "least": 0}
    return given["vectors"], step(select_words, **given, pronunciations=None, vowels=None)[
        "selection"
    ]


def test_pairs_differ_in_one_feature_and_share_no_word():
    words = ["かた", "がた", "かだ", "きた", "くた", "はた", "ばた", "ぱた", "また", "かたり"]
    found = minimal_pairs([form_of(word, "ja") for word in words])
    assert {key: [words[a] + words[b] for a, b, _ in own] for key, own in found.items()} == {
        ("voiced/voiceless", "initial"): ["がたかた", "ばたぱた"],
        ("voiced/voiceless", "second"): ["かだかた"],
        ("nasal/oral", "initial"): ["またばた"],
        ("high/low", "first vowel"): ["きたかた"],
        ("front/back", "first vowel"): ["きたくた"],
    }


def test_planted_voicing_is_found_in_a_dictionary_and_both_ends_are_labelled(tmp_path):
    selection = selected(tmp_path, glossed([[root * 2] for root in ROOTS], shared))
    table = contrasts(tmp_path / "vectors.parquet", selection, tmp_path / "terms.parquet")
    assert list(table.index[table["p_adjusted"] <= 0.05]) == [("voiced/voiceless", "initial")]
    row = table.iloc[0]
    assert (row["n_pairs"], row["labels"][0], row["opposite_labels"][0]) == (90, HEAVY, LIGHT)


def test_one_sound_does_not_pass_for_its_feature(tmp_path):
    def voicing(starts):
        rows = [at for at, root in enumerate(ROOTS) if root[0] in starts]
        table = contrasts(*in_corpus(tmp_path, planted(len(ROOTS), [rows], 0.5)))
        return table.loc[("voiced/voiceless", "initial"), "p_adjusted"]

    assert voicing("gbd") <= 0.01 and voicing("g") > 0.2


def test_frequency_does_not_pass_for_a_feature(tmp_path):
    rng = np.random.default_rng(0)
    zipf = rng.uniform(3, 5, len(ROOTS)) + [root[0] in "gbd" for root in ROOTS]
    vectors = rng.normal(size=(len(ROOTS), 40)) + np.outer(zipf - 4.5, rng.normal(size=40))
    assert contrasts(*in_corpus(tmp_path, vectors, zipf=zipf))["p_adjusted"].min() > 0.05


def test_without_pairs_the_table_is_empty(tmp_path):
    words = spell("s l h", "a", "l r s h", "a")
    assert contrasts(*in_corpus(tmp_path, planted(len(words), []), words)).empty


def test_the_test_holds_its_level_and_its_intervals_cover(tmp_path):
    voiced = [at for at, root in enumerate(ROOTS) if root[0] in "gbd"]
    vectors, selection = in_corpus(tmp_path, planted(len(ROOTS), [voiced]))
    settings = FLIPPING | {"permutations": 99, "placebos": 60}
    trials = step(try_contrast_tests, vectors=vectors, selection=selection, **settings)["trials"]
    rates = rate_tests(trials=[trials], runs=[["discovery", "mine"]], alpha=0.05)["table"]
    assert rates["holds"].all() and rates.query("data == 'planted'")["rejected"].max() > 0.8


@pytest.mark.parametrize(
    ("text", "language", "words", "others"),
    [
        ("_る-", "ja", "する ぐるり しゃる", "るす すする ど"),
        ("_k-", "ja", "にこ にっこり", "こに ぱっ"),
        ("_[nasal]-", "sw", "pamo anu", "mapo pam"),
        ("_pla-", "sw", "kupla", "plaku kuplo"),
    ],
)
def test_a_unit_of_the_second_syllable(text, language, words, others):
    unit, forms = (
        Unit.parse(text, language),
        [form_of(w, language) for w in f"{words} {others}".split()],
    )
    assert Unit.parse(str(unit), language) == Unit.parse(text[1:-1], language, "second") == unit
    wanted = list(range(len(words.split())))
    assert (
        bearers([unit], forms)[unit]
        == wanted
        == [i for i, f in enumerate(forms) if unit.matches(f)]
    )
    with pytest.raises(UserError, match="no syllables are known"):
        bearers([unit], [Form(("a", "k", "a"))])


def test_a_planted_second_consonant_is_found_and_labelled_by_its_glosses(tmp_path):
    lines = glossed([[root * 2] for root in ROOTS], lambda word: ROLLING * (word[2] == "r"))
    given = {"vectors": tmp_path / "vectors.parquet", "selection": selected(tmp_path, lines)}
    search = {"initial": [], "final": [], "onsets": False, "rimes": False, "syllables": [1, 2]}
    search |= {"units": None, "min_words": 10, "symbols": "auto", "selection": given["selection"]}
    given["units"] = step(list_units, **search, earlier=[])["table"]
    tests = step(permute_units, **given, centre=True, whiten=True, **PERMUTING)["tests"]
    labels = step(label_by_glosses, **given, terms=tmp_path / "terms.parquet", labels=1)["table"]
    found = tests.join(labels["labels"]).query("p_adjusted <= 0.05")
    assert {"ka-", "_ru-", "_r-"} <= set(tests["notation"])
    assert found[["notation", "n_words"]].values.tolist() == [["_r-", 42]]
    assert list(found["labels"].iloc[0]) == [ROLLING]
