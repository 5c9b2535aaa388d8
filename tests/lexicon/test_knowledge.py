"""A dictionary's fields and MorphyNet speak before any guess."""

import json

import numpy as np
import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.lexicon import kinds
from phonosem.lexicon.knowledge.morphynet import MorphyNet
from phonosem.lexicon.roots import Knowledge, analyse, links_table, roots_table
from studies.glossaries import TERMS, selected
from studies.made_up import spell

FILLERS = spell("b d p t s", "a i u", "lk mp rt")


def dictionary(folder, columns, *rows, **changes):
    """Each row has a word and then its `columns`. Every word gets a gloss of its own."""
    rows = [*rows, *(word + "," * len(columns.split(",")) for word in FILLERS)]
    lines = [f"{row},{term}" for row, term in zip(rows, TERMS, strict=False)]
    return selected(folder, [f"word,{columns},gloss", *lines], **changes)


def test_a_root_gives_the_stem_and_the_family(tmp_path):
    table = dictionary(tmp_path, "root", "namakuni,maku", "makuti,maku", "makulo,makulo")
    assert list(table.loc["namakuni", "prefix"]) == ["n", "a"]
    assert table.loc["makuti", ["stem", "stem_by", "reason"]].tolist() == ["maku", "source", ""]
    assert table.loc["namakuni", "family"] == table.loc["makuti", "family"]


def test_words_of_one_main_entry_are_one_family_though_that_has_no_entry(tmp_path):
    table = dictionary(tmp_path, "main_entry", "kian,kie", "zorca,kie")
    assert table.loc[["kian", "zorca"], "family"].nunique() == 1
    assert (table.loc[["kian", "zorca"], "reason"] == "").sum() == 1


def test_the_kinds_of_entry(tmp_path):
    rows = ["-ko,affix,", "mora,variant,balk", "zeni,inflected,dimp", "gomu,compound,", "wa lo,,"]
    table = dictionary(tmp_path, "entry_kind,main_entry", *rows)
    assert table["reason"][["-ko", "mora", "gomu", "wa lo"]].tolist() == [
        kinds.AFFIX,
        kinds.FORM,
        "a compound",
        kinds.PHRASE,
    ]
    assert table.loc["zeni", "lemma"] == "dimp" and len(table.loc["dimp", "form_rows"]) == 2


def test_origins_tell_loans(tmp_path):
    table = dictionary(tmp_path, "origin", "gomu,N", "zeni,C", native=["c"])
    assert table.loc[["gomu", "zeni", "balk"], "loan_chance"].tolist() == [1, 0, 0]
    assert (table["reason"][["gomu", "zeni"]] == "").tolist() == [False, True]


def test_a_native_origin_must_be_named():
    entries = pd.DataFrame({"word": FILLERS, "zipf": 4.0, "gloss": "x", "origin": "C"})
    with pytest.raises(UserError, match=r"commonest origins are C\..*`native`"):
        analyse(entries, None, "qaa", None, Knowledge())


def test_the_error_for_too_few_words_names_the_largest_loss(tmp_path):
    rows = [f"{word}o,Nepali" for word in spell("g k z m n", "a e i o u", "l r")]
    with pytest.raises(UserError, match=r"largest loss is \d+ of 95: a loanword"):
        dictionary(tmp_path, "origin", *rows, least=60)


def test_two_roots_part_words_that_look_like_relatives():
    entries = pd.DataFrame({"word": ["brastol", "brastolin"], "zipf": 4.0, "gloss": "same"})
    same = np.ones((2, 3), dtype=np.float32)
    guessed = roots_table(analyse(entries, same, "qaa", None, Knowledge()))
    known = analyse(entries.assign(listed_root=entries["word"]), same, "qaa", None, Knowledge())
    assert guessed["family"].nunique() == 1 and roots_table(known)["family"].is_unique
    assert links_table(known)[["probability", "evidence"]].to_numpy().tolist() == [[0, "source"]]


@pytest.fixture
def published(tmp_path):
    derived = {
        "unkindness": ("unkind", "ness", "suffix"),
        "unkind": ("kind", "un", "prefix"),
        "depth": ("deep", "th", "suffix"),
        "hammer": ("west ham", "er", "suffix"),
        "lauf": ("laufen", "", "suffix"),
        "laufen": ("lauf", "en", "suffix"),
    }
    entries = {word: {"derived_from": {}} for word in ("kind", "deep", "ham")}
    for word, (base, affix, kind) in derived.items():
        entries[word] = {"derived_from": {base: {"affix": affix, "affix_type": kind}}}
    (path := tmp_path / "derivations.json").write_text(json.dumps(entries))
    return MorphyNet.read(path)


def test_morphynet_leads_back_to_a_root(published):
    words = ["unkindness", "hammer", "lauf", "laufen", "other"]
    assert list(map(published.root, words)) == ["kind", "hammer", "lauf", "lauf", ""]


def test_morphynet_cuts_and_joins(published):
    entries = pd.DataFrame({"word": ["unkindness", "kind", "depth", "deep", "ham"], "zipf": 7.0})
    entries["text_zipf"] = np.nan
    vectors = np.eye(len(entries), dtype=np.float32)
    table = roots_table(analyse(entries, vectors, "qaa", None, Knowledge(morphynet=published)))
    assert list(table["family"]) == ["kind", "kind", "deep", "deep", "ham"]
    assert table.loc[0, ["bare_stem", "process", "stem_by", "family_by"]].tolist() == [
        "kind",
        "prefix",
        "MorphyNet",
        "MorphyNet",
    ]
