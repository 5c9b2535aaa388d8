"""Stems and families of rated words, which have no vectors."""

import pandas as pd
import pytest

from phonosem.lexicon.knowledge.morphynet import Derivation, MorphyNet
from phonosem.lexicon.roots import Knowledge, analyse, roots_table
from phonosem.lexicon.sheet_entries import sheet_entries
from phonosem.studies.ratings.words import analyse_rated, describe_words, review_words
from studies.made_up import step, write

STEMS = {"bumpy": "bump", "unkindness": "kind", "kindly": "kind", "dish": "dish"}
STEMS |= {"cracked": "crack", "crack": "crack", "bump": "bump", "bum": "bum"}
STEMS |= {"meatball": "meatball", "ball": "ball", "wow": "wow", "wowww": "wowww"}
ROOTS = ["ham", "hammer", "wall", "wallet", "cab", "cabbage", "harp", "harpoon", "kit", "kitten"]


@pytest.fixture(scope="module")
def english():
    """MorphyNet stands in with the words of ROOTS, none of which it derives."""
    derived = {f"{root}like": Derivation(root, "") for root in ROOTS}
    published = MorphyNet(dict.fromkeys(ROOTS) | derived, {root: len(root) for root in ROOTS})
    entries = sheet_entries([*STEMS, *ROOTS], "en", among_others=True)
    found = analyse(entries, None, "en", None, Knowledge(morphynet=published))
    return roots_table(found).set_index("word")


def test_a_short_list_has_the_affixes_of_its_language(english):
    assert english.loc[list(STEMS), "bare_stem"].to_dict() == STEMS


def test_relatives_are_joined_and_strangers_are_not(english):
    groups = english.loc[list(STEMS)].reset_index().groupby("family")["word"]
    assert sorted(list(words) for _, words in groups if len(words) > 1) == [
        ["bumpy", "bump"],
        ["cracked", "crack"],
        ["meatball", "ball"],
        ["unkindness", "kindly"],
        ["wow", "wowww"],
    ]


def test_published_roots_stay_whole_and_apart(english):
    assert list(english.loc[ROOTS, "bare_stem"]) == ROOTS
    assert english.loc[ROOTS, "family"].is_unique


def test_made_up_words_stay_whole_and_apart():
    words = pd.DataFrame({"word": ["dekolu", "dekolur", "remoobing", "unzafy", "takete"]})
    found = analyse_rated(words, "en", None, None, None, morphynet=False)
    assert not found["start"].any() and list(found["end"]) == list(words["word"].str.len())
    assert found["family"].is_unique


def described(folder, *corrections, cutting=True):
    words = ["kirakira", "mondo", "mondoli", "zup"]
    sheet = pd.DataFrame({"word": words, "family": [None, None, "mondo", None], "scale:size": 1.0})
    given = dict.fromkeys(["pronunciations", "vowels", "wordnet"]) | {"symbols": "letters"}
    path = write(folder, "checked.csv", *corrections) if corrections else None
    given |= {"corrections": path, "morphynet": False, "cutting": cutting}
    return step(describe_words, ratings=sheet, language="qaa", **given)


def test_cutting_can_be_turned_off(tmp_path):
    assert described(tmp_path)["words"]["stem"][0] == "kira"
    whole = described(tmp_path, cutting=False)["words"]
    assert list(whole["stem"]) == list(whole["word"])


def test_a_review_of_rated_words_comes_back_as_corrections(tmp_path):
    sheet = review_words(described(tmp_path)["described"], {"m": ["mondo", "zup", "kirakira"]})
    assert list(sheet["word"]) == ["mondo", "mondoli", "zup", "kirakira"]
    sheet = sheet.assign(keep=["", "yes", "no", ""]).replace({"stem": {"kira": "kirakira"}})
    made = described(tmp_path, sheet.to_csv(index=False))
    assert list(made["words"]["stem"]) == ["kirakira", "mondo", "mondoli"]
    assert made["words"]["family"].is_unique
    assert made["described"]["reason"].iloc[-1] == "dropped in the corrections"


def test_suffixes_come_off_without_morphynet_and_respelt_roots_stay_whole():
    cuts = ["slord-ig", "trag-isch", "denk-baar", "pijn-lijk", "groot-", "klaar-", "lief-", "vies-"]
    words = [cut.replace("-", "") for cut in cuts]
    found = analyse_rated(pd.DataFrame({"word": words}), "nl", None, None, None, morphynet=False)
    assert [f"{w[:end]}-{w[end:]}" for w, end in zip(words, found["end"], strict=True)] == cuts
