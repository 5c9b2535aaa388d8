"""Headwords and glosses as lexicographers write them."""

import pytest

from dictionaries.samples import read, saved
from phonosem.dictionaries.gloss_text import meaning_of
from phonosem.lexicon.entries import list_words
from phonosem.settings.data import GLOSSED, SpaceSettings
from phonosem.settings.loading import call
from phonosem.tables.losses import earlier_loss
from studies.glossaries import TERMS, embedded


def table(folder, *rows, header="word,gloss"):
    return read(saved(folder, "\n".join([header, *rows])))


def test_the_numbers_of_homonyms_are_no_part_of_the_word(tmp_path):
    written = ["paa1", "paa₂", "paa (3)", "⁴paa", "kaa I", "kaa II", "I. mbuni", "II. mbuni"]
    written += ["1. panda", "2. panda", "maji", "moto"]
    found = table(tmp_path, *(f"{word},sense {at}" for at, word in enumerate(written)))
    senses = {word: len(glosses) for word, (glosses, facts) in found.items() if not facts}
    assert senses == {"paa": 4, "kaa": 2, "mbuni": 2, "panda": 2, "maji": 1, "moto": 1}


def test_a_digit_after_nearly_every_word_is_its_tone(tmp_path):
    assert list(table(tmp_path, "ma1,mother", "ma3,horse")) == ["ma1", "ma3"]


@pytest.mark.parametrize(
    ("written", "word"),
    [
        ("xiōng~yǒng", "xiōng-yǒng"),
        ("afisi ~ ofisi", "afisi"),
        ("mata (pl. mataki)", "mata"),
        ("kat(a)", "kata"),
        ("hei!", "hei"),
        ("!gâi", "!gâi"),
        ("rere’", "rere'"),
        ("ʼeic", "'eic"),
    ],
)
def test_a_headword_loses_its_notes_and_keeps_its_sounds(tmp_path, written, word):
    assert list(table(tmp_path, f"{written},thing")) == [word]


def test_bound_stems_are_words_and_affixes_are_known_as_affixes(tmp_path):
    stems = ["-piga,hit", "zuri-,good", "*ruka,jump", "-la,to eat"]
    affixes = ["-ni,LOC", "wa-,plural", "-ko,your", "-ji,one who does", "ku-,[infinitive]"]
    found = table(tmp_path, *stems, *affixes, "=tu,only", "ni,be")
    assert {word: facts.get("entry_kind") for word, (_, facts) in found.items()} == {
        **dict.fromkeys(["piga", "zuri", "ruka", "la", "ni"]),
        **dict.fromkeys(["-ni", "wa-", "-ko", "-ji", "ku-"], "affix"),
        "=tu": "clitic",
    }


def test_the_part_of_speech_tells_a_bound_stem_from_an_affix(tmp_path):
    rows = ["-piga,hit,v", "-mahap,all,gm", "maji,water,n"]
    assert set(table(tmp_path, *rows, header="word,gloss,pos")) == {"piga", "-mahap", "maji"}


def test_such_headwords_reach_the_lexicon(tmp_path):
    written = ["-piga", "zuri-", "*ruka", "kaa II", "1. panda", "xiōng~yǒng", "rere'", "'eic"]
    embedded(tmp_path, ["word,gloss", *(f"{a},{b}" for a, b in zip(written, TERMS, strict=False))])
    space = SpaceSettings(language="qaa", **GLOSSED)
    words = call(list_words, space, vectors=tmp_path / "vectors.parquet", wordnet=None)["lexicon"]
    expected = ["piga", "zuri", "ruka", "kaa", "panda", "xiōng-yǒng", "rere'", "'eic"]
    assert list(words["word"]) == expected


def test_a_line_break_in_a_gloss_is_a_space(tmp_path):
    found = table(tmp_path, 'pata,"flat;\nalso: wide"', "kiri,sharp", "momo,round")
    assert found["pata"][0] == ["flat; also: wide"]


def test_a_name_adds_nothing_to_the_word_that_is_spelt_like_it(tmp_path):
    rows = ["rosa 1,a woman,proper noun,Spanish", "rosa 2,dew,noun,", "lima,a town,,", "tam,ear,,"]
    found = table(tmp_path, *rows, "mu,cow,,", header="word,gloss,pos,origin")
    assert found["rosa"] == (["dew"], {"pos": "noun"})


@pytest.mark.parametrize(
    ("values", "origins"),
    [(("y", "n"), ["loan", None]), (("C", "N"), ["C", "N"]), (("Dutch", "no"), ["Dutch", None])],
)
def test_an_origin_may_be_a_language_or_a_yes(tmp_path, values, origins):
    found = table(tmp_path, f"a,x,{values[0]}", f"b,y,{values[1]}", header="word,gloss,loan")
    assert [facts.get("origin") for _, facts in found.values()] == origins


@pytest.mark.parametrize(
    ("gloss", "language", "words"),
    [
        ("hit s.o.", "en", "hit"),
        ("carry s.t., s.th. or sth", "en", "carry or"),
        ("give sb. something", "en", "give"),
        ("k.o. basket", "en", "basket"),
        ("tree sp.", "en", "tree"),
        ("a.kind.of.bird", "en", "a bird"),
        ("wild_boar", "en", "wild boar"),
        ("go.PST.3sg", "en", "go"),
        ("2sg.poss", "en", ""),
        ("1sPOSS", "en", ""),
        ("[second person dual]; they two", "en", "they two"),
        ("something", "en", "something"),
        ("a wild fig. Its sap (lit. milk)", "en", "a wild fig Its sap milk"),
        ("sorte d'arbre", "fr", "arbre"),
        ("frapper qqn", "fr", "frapper"),
        ("sejenis ikan", "id", "ikan"),
        ("бить кого-л.", "ru", "бить"),
    ],
)
def test_shorthand_and_grammar_are_no_part_of_a_meaning(gloss, language, words):
    kept = "".join(sign if sign.isalpha() else " " for sign in meaning_of(gloss, language))
    assert kept.split() == words.split()


def test_the_largest_loss_may_be_of_words_without_a_gloss(tmp_path):
    lines = ["word,gloss", f"ba,{TERMS[0]} a b c d", f"bi,{' '.join(TERMS[:9])}", "bo,", "bu,"]
    tallies = [embedded(tmp_path, lines)["dropped"]]
    assert earlier_loss(tallies, 1).endswith("of 2 words: no usable gloss (bo, bu).")
    assert earlier_loss(tallies, 2) == ""
