"""The lexicon's filters, frequencies and lemmas."""

import numpy as np
import pytest

from phonosem.errors import UserError
from phonosem.lexicon.crude_lemmas import lemmatise
from phonosem.lexicon.entries import list_words
from studies.made_up import dropped, lexicon_of, step, write, write_space, write_wordnet

DEFAULTS = dict.fromkeys(["dictionary", "capitals", "parts_of_speech", "wordnet"])
DEFAULTS |= {"language": "fi", "max_words": 100, "frequencies": "order"}


def listed(folder, words, counts=None, **changes):
    vectors = write_space(folder / "v.parquet", words, counts=counts)
    return step(list_words, vectors=vectors, **DEFAULTS | changes)


def zipf(*arguments, **changes):
    return list(listed(*arguments, **changes)["lexicon"]["zipf"])


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    nouns = dict.fromkeys(["goose", "glass", "glasses", "glow"])
    return write_wordnet(tmp_path_factory.mktemp("nouns") / "wordnet", nouns, ["geese goose"])


def test_every_filter_counts_what_it_drops(tmp_path):
    words = ["null", "NA", "nan", "007", "true", "cafe\u0301", "café", "a-b", "a" * 61, "m̃a", "z"]
    results = listed(tmp_path, words, max_words=5)
    assert results["lexicon"][["word", "row", "length"]].to_numpy().tolist() == [
        ["null", 0, 4],
        ["nan", 2, 3],
        ["true", 4, 4],
        ["café", 5, 4],
        ["m̃a", 9, 2],
    ]
    assert dropped(results) == {
        "not all letters": 2,
        "over 60 letters": 1,
        "has capitals": 1,
        "another spelling of an earlier word": 1,
        "rarer than the space's max_words commonest": 1,
    }


def test_german_keeps_its_nouns(tmp_path):
    table = listed(tmp_path, ["Haus", "haus", "USA", "gehen"], language="de")["lexicon"]
    assert table[["word", "row"]].to_numpy().tolist() == [["haus", 0], ["gehen", 3]]


def test_a_users_dictionary_and_parts_of_speech(tmp_path):
    table = listed(
        tmp_path,
        ["null", "nan", "true", "talo"],
        dictionary=write(tmp_path, "d.txt", "null", "nan", "TRUE"),
        parts_of_speech=write(tmp_path, "p.csv", "word,pos", "null,NA", "TRUE,Adj"),
    )["lexicon"]
    assert table.set_index("word")["pos"].to_dict() == {"null": "na", "nan": "", "true": "adj"}


@pytest.mark.parametrize(
    ("words", "changes", "message"),
    [
        (["12", "3"], {}, r"no word of the space is left \(not all letters: 2\)"),
        (["talo"], {"language": "eu", "frequencies": None}, "no frequencies for language eu"),
        (["qqqxzq"], {"frequencies": None}, "wordfreq knows none"),
    ],
)
def test_a_space_that_gives_no_lexicon(tmp_path, words, changes, message):
    with pytest.raises(UserError, match=message):
        listed(tmp_path, words, **changes)


def test_frequencies_from_a_file_sum_over_capitals(tmp_path):
    path = write(tmp_path, "f.csv", "word,count", "null,6", "Null,4", "nan,1", "ja,989")
    assert zipf(tmp_path, ["null", "nan", "talo"], frequencies=path) == pytest.approx([7, 6, 0])


def test_frequencies_of_a_trained_space_are_its_counts(tmp_path):
    found = zipf(tmp_path, [".", "talo", "ja"], [890, 10, 100], frequencies=None)
    assert found == pytest.approx([7, 8])


def test_frequencies_by_order_follow_zipfs_law(tmp_path):
    first, fourth = zipf(tmp_path, ["ja", "1", "2", "talo"])
    assert first - fourth == pytest.approx(np.log10(4))


def test_frequencies_from_wordfreq(tmp_path):
    from wordfreq import zipf_frequency

    expected = [zipf_frequency(word, "fi") for word in ("ja", "talo")]
    assert zipf(tmp_path, ["ja", "talo"], frequencies=None) == pytest.approx(expected, abs=0.01)


def test_english_parts_of_speech_cover_inflected_forms(tmp_path, wordnet):
    table = listed(tmp_path, ["geese", "glows", "the"], language="en", wordnet=wordnet)["lexicon"]
    assert list(table["pos"]) == ["n", "n", ""]


def test_the_shortest_lemma_is_looked_up_and_then_stemmed(wordnet):
    lexicon = lexicon_of(["geese", "glasses", "glowing"])
    table = step(lemmatise, lexicon=lexicon, language="en", lemmas=None, wordnet=wordnet)["table"]
    assert list(table["lemma"]) == ["goose", "glass", ""]
    assert list(table["stem"]) == ["goo", "glass", "glow"]


def test_other_languages_are_not_stemmed_as_english(tmp_path):
    path = write(tmp_path, "l.txt", "talo -> talot,talon")
    lexicon = lexicon_of(["talot", "kaunis"])
    table = step(lemmatise, lexicon=lexicon, language="fi", lemmas=path, wordnet=None)["table"]
    assert list(table["stem"]) == ["talo", "kaunis"]
