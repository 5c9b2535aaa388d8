"""The root finder on a made-up agglutinating language, and a user's own analysis."""

import numpy as np
import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.lexicon.guesses.models import MeaningEvidence
from phonosem.lexicon.likeness import GRADES
from phonosem.lexicon.meanings import read_meanings
from phonosem.lexicon.selection import USUAL_SELECTION, select_words
from studies.made_up import all_roots, analyse, lexicon_of, spell, write, write_space, write_wordnet

SUFFIXES = {"ler": [0], "den": [1], "im": [2], "lerden": [0, 1], "lerimden": [0, 2, 1]}


def roots_of(folder, words, vectors=None, zipf=4.0, **changes):
    table = analyse(folder, words, vectors, lexicon=lexicon_of(words, zipf), **changes)
    assert list(table["word"]) == words
    return table.set_index("word")


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    """A form's vector is its stem's, plus its affixes', plus noise."""
    rng = np.random.default_rng(1)

    def meaning():
        return rng.normal(size=100)

    shapes = spell("b ç g k m p s t y", "a e ı o u", "k l p r ş t z", "k p s")
    stems = {str(stem): meaning() for stem in rng.choice(shapes, 300, replace=False)}
    names, affixes = list(stems), [meaning() for _ in range(4)]
    kinds = {"root": dict(stems), "suffix": {}, "prefix": {}}
    for stem, vector in stems.items():
        for suffix, parts in SUFFIXES.items():
            if rng.random() < 0.6:
                kinds["suffix"][stem + suffix] = vector + 0.4 * sum(affixes[i] for i in parts)
        if rng.random() < 0.2:
            kinds["prefix"]["na" + stem] = vector + 0.4 * affixes[3]
    pairs = zip(names[:30], names[30:60], strict=True)
    kinds["compound"] = {a + b: stems[a] + stems[b] for a, b in pairs}
    # These share an onset and a meaning, but no morpheme.
    shared = meaning()
    kinds["symbolic"] = {w: meaning() + shared for w in spell("fl", "a i o u", "mp sk nt")}
    vectors = {word: vector for each in kinds.values() for word, vector in each.items()}
    matrix = np.array([vector + 0.4 * meaning() for vector in vectors.values()])
    zipf = rng.uniform(3, 4, len(matrix))
    table = roots_of(tmp_path_factory.mktemp("roots"), list(vectors), matrix, zipf, language="tr")
    return {kind: table.loc[list(words)] for kind, words in kinds.items()}


@pytest.mark.parametrize("kind", ["suffix", "prefix", "compound"])
def test_a_family_is_tested_once_at_most(language, kind):
    table = pd.concat([language["root"], language[kind]])
    stems = [word.removeprefix("na")[:4] for word in table.index[table["reason"] == ""]]
    assert len(stems) == len(set(stems))
    assert kind == "suffix" or (language[kind]["reason"] != "").all()


def test_nearly_every_root_is_tested_by_its_stem(language):
    table = pd.concat(language.values())
    stems = set(table.loc[table["reason"] == "", "stem"])
    assert len(stems & set(language["root"].index)) >= 0.95 * len(language["root"])


def test_words_that_share_only_an_onset_and_a_meaning_are_kept(language):
    assert (language["symbolic"]["reason"] == "").all()


def test_paradigms_are_found_where_vectors_mostly_encode_the_ending(tmp_path):
    rng = np.random.default_rng(1)
    stems, endings = spell("b k m p s t", "a e i o u", "la ro ne su"), spell("d g n r z", "a e i")
    vectors = rng.normal(size=(len(stems), 1, 200)) + 1.2 * rng.normal(size=(len(endings), 200))
    words = [stem + ending for stem in stems for ending in endings]
    zipf = np.tile(np.linspace(5, 3, len(endings)), len(stems))
    # Two words with one ending are closer here than two forms of one stem.
    order = rng.permutation(len(words))
    table = roots_of(
        tmp_path, [words[i] for i in order], vectors.reshape(-1, 200)[order], zipf[order]
    )
    assert sorted(word[:4] for word in table.index[table["reason"] == ""]) == sorted(stems)


@pytest.mark.parametrize("words", [["talo"], ["null", "nan", "true"]])
def test_a_tiny_space_is_all_roots(tmp_path, words):
    assert roots_of(tmp_path, words)["root"].all()


def test_a_lemma_pools_its_forms(tmp_path):
    nouns = ["goose", "glow", "ken", "INC"]
    wordnet = write_wordnet(tmp_path / "wordnet", dict.fromkeys(nouns), ["geese goose"])
    words, vectors = ["geese", "goose", "glow", "inc"], np.eye(4)
    table = roots_of(tmp_path, words, vectors, [3, 5, 4, 4], language="en", wordnet=wordnet)
    assert list(table["base"]) == ["goose", "", "", ""]
    assert list(table["reason"] == "") == [False, True, True, False]
    assert table["zipf"]["goose"] == pytest.approx(np.log10(101_000))
    pooled = read_meanings(tmp_path / "v.parquet", table.loc[["goose"]])[0]
    assert pooled == pytest.approx(np.array([1, 10, 0, 0]) / 101**0.5)


def test_a_word_said_twice_has_the_stem_of_its_half(tmp_path):
    table = roots_of(tmp_path, ["kira", "kirakira", "goro", "pikapika"])
    assert list(table["stem"]) == ["kira", "kira", "goro", "pika"]
    assert list(table["family"].factorize()[0]) == [0, 0, 1, 2]


def test_a_users_family_keeps_its_shortest_word(tmp_path):
    rows = ["snowball,Snow", "Snowy,snow", "nullify,NA", "null,NA"]
    path = write(tmp_path, "f.csv", "word,family", *rows)
    words = ["snowball", "snowy", "snow", "nullify", "null", "snail"]
    table = roots_of(tmp_path, words, families=path)
    assert list(table["base"]) == ["snow", "snow", "", "null", "", ""]
    assert list(table.index[table["root"]]) == ["snow", "null", "snail"]


def test_a_users_segmentation(tmp_path):
    rows = ["untrue,un+true", "true,true", "florist,flor+ist"]
    path = write(tmp_path, "s.csv", "word,segmentation", *rows)
    table = roots_of(tmp_path, ["untrue", "true", "florist", "nan"], segmentation=path)
    assert list(table["root"]) == [False, True, False, True]
    assert table["base"]["untrue"] == "true"
    with pytest.raises(UserError, match="has none of the space's words"):
        roots_of(tmp_path, ["talo"], segmentation=path)


def test_a_reflexive_lemma_is_its_verb(tmp_path):
    words = ["robić", "robię", "robi"]
    table = analyse(
        tmp_path, words, lexicon=lexicon_of(words, lemma=["robić się", "robić", "się robić"])
    )
    assert list(table["lemma"]) == ["robić"] * 3


def test_closeness_counts_only_where_sure_relatives_are_close():
    by_chance = np.diff([0, *GRADES, 1])
    poor = np.repeat(np.arange(len(by_chance)), (100_000 * by_chance).round().astype(int))
    assert abs(MeaningEvidence.from_relatives(poor).by_grade).max() < 0.15
    good = MeaningEvidence.from_relatives(np.full(1000, len(GRADES))).by_grade
    assert good[-1] == pytest.approx(np.log(1000), abs=0.05) and good[0] < -3


def test_all_words_with_the_tested_stem_add_their_vectors(tmp_path):
    words = ["glanz", "glanzen", "glanzig", "glanzvoll"]
    roots = all_roots(words).assign(family="glanz", root=[True, False, False, False])
    roots["base"] = ["", "glanz", "glanz", "glanz"]
    roots["process"] = ["", "same stem", "same stem", "relative"]
    given = {"vectors": write_space(tmp_path / "v.parquet", words), "lexicon": lexicon_of(words)}
    given |= {"language": "qaa", "pronunciations": None, "vowels": None, "least": 0}
    table = select_words(**USUAL_SELECTION | given, roots=roots)["selection"]
    assert table["form_rows"][table["reason"] == ""].tolist() == [[0, 1, 2]]
