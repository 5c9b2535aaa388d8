"""A row of the lexicon holds one word's own data, in any language."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from corpus_steps import Corpus
from phonosem.lexicon.entries import list_words
from phonosem.spaces.training import train_space
from phonosem.tables.parquet import write_table
from studies.made_up import step, write, write_space

DEFAULTS = dict.fromkeys(["dictionary", "capitals", "parts_of_speech", "wordnet"])
DEFAULTS |= {"max_words": 100, "frequencies": "order"}


def lexicon(folder, words, language, **changes):
    vectors = write_space(folder / "v.parquet", words.split()) if words else folder / "v.parquet"
    table = step(list_words, vectors=vectors, language=language, **DEFAULTS | changes)["lexicon"]
    return table.set_index("word")


@pytest.mark.parametrize(
    ("language", "words", "kept"),
    [
        ("fa", "می\u200cروم خانه", "می\u200cروم خانه"),
        ("uk", "м’яч м'яч", "м'яч"),
        ("sw", "ng'ombe", "ng'ombe"),
        ("he", "ג׳ירפה", "ג׳ירפה"),
        ("fr", "l'eau eau", "eau"),
        ("deu", "Haus blitzen", "haus blitzen"),
        ("xx", "ﬂame flame ſun", "flame sun"),
    ],
)
def test_words_of_any_language(tmp_path, language, words, kept):
    assert list(lexicon(tmp_path, words, language).index) == kept.split()


@pytest.mark.parametrize(
    ("language", "word"),
    [("no", "hus"), ("nob", "hus"), ("nn", "hus"), ("tgl", "ang"), ("he", "ג׳ירפה"), ("fr", "l'")],
)
def test_wordfreq_knows_the_word(tmp_path, language, word):
    assert lexicon(tmp_path, word, language, frequencies=None).loc[word, "zipf"] > 2


def test_a_ligature_does_not_displace_the_plain_word(tmp_path):
    assert list(lexicon(tmp_path, "ﬁre sun fire", "xx")["written"]) == ["sun", "fire"]


def test_turkish_counts_are_folded_as_turkish(tmp_path):
    path = write(tmp_path, "f.csv", "word,count", "IŞIK,50", "İçin,500", "ışık,1")
    table = lexicon(tmp_path, "ışık için", "tur", frequencies=path)
    assert list(10 ** table["zipf"] * 551 / 1e9) == pytest.approx([51, 500])


@pytest.mark.parametrize(
    ("words", "own"), [("Weg weg", ["Weg", "noun", 8, 1]), ("weg Weg", ["weg", "adv", 7, 0])]
)
def test_weg_keeps_its_own_data(tmp_path, words, own):
    table = lexicon(
        tmp_path,
        words,
        "de",
        frequencies=write(tmp_path, "f.csv", "word,count", "Weg,10", "weg,1", "und,89"),
        parts_of_speech=write(tmp_path, "p.csv", "word,pos", "Weg,NOUN", "weg,ADV"),
    )
    assert table.loc["weg", ["written", "pos", "zipf", "capitalised"]].tolist() == own


def test_a_twins_part_of_speech_is_not_borrowed(tmp_path):
    path = write(tmp_path, "p.csv", "word,pos", "weg,ADV", "Haus,NOUN")
    assert list(lexicon(tmp_path, "Weg weg Haus", "de", parts_of_speech=path)["pos"]) == [
        "",
        "noun",
    ]


@pytest.mark.parametrize("words", ["Haus blitzen Hauz", "haus blitzen hauz"])
def test_hunspell_keeps_german_nouns(tmp_path, monkeypatch, words):
    checker = SimpleNamespace(check={"Haus", "blitzen", "Blitzen"}.__contains__)
    broker = SimpleNamespace(request_dict=lambda tag: checker, dict_exists=lambda tag: True)
    monkeypatch.setitem(sys.modules, "enchant", SimpleNamespace(Broker=lambda: broker))
    monkeypatch.setattr("phonosem.lexicon.spelling.require", lambda name: tmp_path)
    monkeypatch.setattr("os.environ", {})
    path = write(tmp_path, "de.aff", "SET UTF-8").with_suffix(".dic")
    assert list(lexicon(tmp_path, words, "de", dictionary=path).index) == ["haus", "blitzen"]


def test_an_earlier_twin_with_a_capital(tmp_path):
    assert list(lexicon(tmp_path, "Bill bill sun Sun", "xx")["capitalised"]) == [1, 0]
    table = lexicon(tmp_path, "bill sun", "xx")
    assert table[["proper", "capitalised", "upper", "dotted"]].isna().all(axis=None)


def test_vectors_with_tags(tmp_path):
    table = lexicon(tmp_path, "печь_NOUN печь_VERB сгорать_VERB москва_PROPN", "ru")
    assert table[["row", "pos", "tag", "proper"]].to_dict("index") == {
        "печь": {"row": 0, "pos": "NOUN", "tag": "NOUN", "proper": 0},
        "сгорать": {"row": 2, "pos": "VERB", "tag": "VERB", "proper": 0},
        "москва": {"row": 3, "pos": "PROPN", "tag": "PROPN", "proper": 1},
    }
    assert list(lexicon(tmp_path, "vitamin_C sun moon", "xx").index) == ["sun", "moon"]


def test_what_a_corpus_knows_reaches_the_lexicon(tmp_path):
    rows = ["1\tDa\tda\tADV", "2\tsah\tsehen\tVERB", "3\tUte\tUte\tPROPN", "4\tWege\tWeg\tNOUN"]
    path = write(tmp_path, "a.conllu", *[*(row + "\t_" * 6 for row in rows), ""] * 300)
    settings = {"dimensions": 4, "window": 2, "epochs": 1, "min_count": 1, "skip_gram": False}
    others = {"sample": 1e-3, "keep": [], "runs": 1, "language": "de", "threads": 1}
    tokens = Corpus(path, "conllu").shards("de")
    outputs = train_space(tokens=tokens, scratch=tmp_path / "s", seed=1, **settings | others)
    write_table(tmp_path / "v.parquet", outputs["vectors"])
    table = lexicon(tmp_path, "", "de").loc[["da", "sah", "ute", "wege"]]
    assert list(table["lemma"]) == ["da", "sehen", "ute", "weg"]
    assert list(table["pos"]) == list(table["tag"]) == ["ADV", "VERB", "PROPN", "NOUN"]
    assert list(table["proper"]) == [0, 0, 1, 0]
    np.testing.assert_array_equal(table["capitalised"], [np.nan, 0, 1, 1])
    listed = write(tmp_path, "p.csv", "word,pos", "wege,adv", "Wege,n")
    table = lexicon(tmp_path, "", "de", parts_of_speech=listed)
    assert table.loc["wege", ["pos", "tag"]].tolist() == ["n", "NOUN"]
