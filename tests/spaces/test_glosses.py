"""From a table of glosses to vectors."""

import numpy as np
import pytest

from phonosem.errors import UserError
from phonosem.settings.loading import load_settings
from phonosem.spaces.glosses import embed_wordnet
from phonosem.spaces.table import read_rows, read_words
from phonosem.studies.registry import STUDIES
from phonosem.tables.parquet import write_table
from studies.glossaries import TERMS as TERMS_OF_GLOSSES
from studies.glossaries import embedded, glossed, selected
from studies.made_up import all_roots, dropped, lexicon_of, spell, step, unit, write, write_space

TERMS = ["the", "thud", "shine", "glow", "glowing", "lit", "light", "kira"]
VECTORS, ZIPF = np.eye(8), [7, 3, 5, 3, 3, 3, 3, 3]


def embed(folder, *lines, **changes):
    return embedded(folder, lines, terms=TERMS, vectors=VECTORS, zipf=ZIPF, **changes)


def used(made):
    """The words of the glosses that count for each headword, as the table of labels has them."""
    pairs = made["terms"].to_pandas().explode("rows")
    words = made["vectors"]["word"].to_pylist()
    return {words[row]: set(own["word"]) for row, own in pairs.groupby("rows")}


def test_a_word_is_the_mean_of_its_glosses_and_common_words_weigh_less(tmp_path):
    embed(tmp_path, "word,gloss", "don,the thud", "don,Shine!", "pika,shine", "ka,lit")
    the, thud, shine = (1e-4 / (1e-4 + share) for share in (1e-2, 1e-6, 1e-4))
    points = VECTORS - np.average(VECTORS, 0, [the, thud, 2 * shine, 0, 0, thud, 0, 0])
    don = unit(unit(the * points[0] + thud * points[1]) + unit(points[2]))
    found = read_rows(tmp_path / "vectors.parquet", [0, 1])
    np.testing.assert_allclose(found, [don, unit(points[2])], atol=1e-6)


def test_a_gloss_never_counts_its_headword_or_a_relative(tmp_path):
    roots = all_roots(TERMS).replace({"family": {"lit": "light"}})
    lines = ["glow,glowing shine", "light,lit thud", "きらきら,kira shine", "shine,glow lit"]
    made = embed(tmp_path, "word,gloss", *lines, roots=roots)
    assert used(made) == {
        "glow": {"shine"},
        "light": {"thud"},
        "きらきら": {"shine"},
        "shine": {"glow", "lit"},
    }
    assert dropped(made) == {"word of a gloss: the headword or a relative": 3}


def test_words_without_a_usable_gloss_are_counted_and_listed(tmp_path):
    made = embed(tmp_path, "word,gloss", "a,thud", "b,shine", "glow,glow", "c,zzz", "d,")
    assert dropped(made)["no usable gloss"] == 3
    assert made["unglossed"][["word", "line"]].values.tolist() == [["glow", 4], ["c", 5], ["d", 6]]


@pytest.mark.parametrize(
    "lines",
    [
        ["don,thud", "don,the light", "pika,shine"],
        ["My list", "", "Headword;Notes;Definition", "Don;x;thud", ";;the light", "Pika;;shine"],
        ["gloss\tword", "thud\tdon1", "thud\tdon1", "the light\tdon", "shine\tpika"],
    ],
)
def test_a_dictionary_as_it_is_typed_gives_the_same_space(tmp_path, lines):
    clean = embed(tmp_path, "word,gloss", "don,thud", "don,the light", "pika,shine")["vectors"]
    assert embed(tmp_path, *lines)["vectors"].equals(clean)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["word,gloss", "don,golpe sordo", "pika,shine brillar"], "set `gloss_language`"),
        (["word,gloss", "glow,glow"], "only repeats its headword"),
        (["word,gloss,family", "don,thud,a", "don,shine,b"], "line 3: .* has the family"),
        (["kana,romaji,english", "どん,don,thud"], "no column named word or gloss"),
    ],
)
def test_an_unusable_dictionary_is_refused_with_the_cause(tmp_path, lines, message):
    with pytest.raises(UserError, match=message):
        embed(tmp_path, *lines)


def test_wordnet_gives_definitions_without_examples_or_relatives(tmp_path):
    for name in ("verb", "adj", "adv"):
        write(tmp_path, f"data.{name}")
    senses = ['02 glow 0 Kira 0 000 | glowing light; "a thud"', "01 shine 0 000 | light"]
    senses.append("01 thud 0 000 | lit")
    write(tmp_path, "data.noun", "  1 licence", *(f"00000001 00 n {each}" for each in senses))
    given = {"vectors": write_space(tmp_path / "v", TERMS, VECTORS), "roots": all_roots(TERMS)}
    made = step(
        embed_wordnet,
        wordnet=tmp_path,
        vectors_language="en",
        lexicon=lexicon_of(TERMS, ZIPF),
        **given,
    )
    write_table(tmp_path / "w", made["vectors"])
    assert read_words(tmp_path / "w") == ["glow", "shine", "thud"]
    glow, shine, thud = read_rows(tmp_path / "w", range(3))
    assert glow @ shine == pytest.approx(1) and glow @ thud < 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"glosses": __file__, "path": __file__}, "only one of them"),
        ({"glosses": __file__, "gloss_space": "mine"}, "made from glosses itself"),
        ({"glosses": __file__, "gloss_space": "glvoe"}, "did you mean glove"),
        ({"gloss_space": "glove", "subwords": False}, "glosses: is missing"),
    ],
)
def test_a_space_has_one_origin(keys, message):
    with pytest.raises(UserError, match=message):
        load_settings({"spaces": {"mine": {"language": "ja"} | keys}})


def test_a_space_of_the_users_may_be_called_wordnet():
    own = {"path": __file__, "language": "de", "subwords": False}
    assert not load_settings({"spaces": {"wordnet": own}}).spaces["wordnet"].made_from()


def test_subword_vectors_may_embed_glosses_only_in_another_language():
    def load(language):
        spaces = {
            "fast": {"path": __file__, "language": "en", "subwords": True},
            "mine": {"glosses": __file__, "gloss_space": "fast", "language": language},
        }
        return load_settings(
            {"spaces": spaces, "discovery": {"spaces": ["mine"]}}, STUDIES.values()
        )

    assert load("ja").spaces["mine"].gloss_space == "fast"
    with pytest.raises(UserError, match="fast has subwords"):
        load("en")


def test_entries_that_are_no_roots_are_told_by_their_glosses(tmp_path):
    families = [[word] for word in spell("b d g k m n", "a i o", "l r s", "u")]
    a, b, c, d = TERMS_OF_GLOSSES[:4]
    odd = {
        "vitabu": (f"Plural of kitabu: {a}", "a form or variant of another word"),
        "tuna": (f"we {b}", "a form or variant of another word"),
        "pesa pita": (d, "a phrase"),
        "poa": (c, ""),
    }
    lines = [f"{word},{gloss}" for word, (gloss, _) in odd.items()]
    table = selected(tmp_path, [*glossed(families), *lines, f'"hefi, ofi",{b} {d}'])
    assert table["reason"][list(odd)].to_dict() == {word: why for word, (_, why) in odd.items()}
    assert table["reason"]["hefi"] == table["reason"]["balu"] == ""
