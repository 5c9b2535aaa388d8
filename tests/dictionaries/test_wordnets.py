"""The built-in languages, and glosses that are read through them."""

import numpy as np
import pytest

from dictionaries.samples import LIFT, TOOLBOX, saved, write_cldf
from phonosem.cli import main
from phonosem.dictionaries import princeton, wordnets
from phonosem.dictionaries.catalogue import WORDNETS
from phonosem.dictionaries.summary import describe_fields
from phonosem.errors import UserError
from phonosem.runner.plan import Plan
from phonosem.settings.loading import load_settings
from phonosem.spaces.glosses import embed_dictionary, embed_language
from phonosem.studies.registry import STUDIES
from studies.made_up import dropped, step, write, write_space

SYNSETS = {
    "flat": ("id:datar", "sv:platt"),
    "wide": ("id:lebar", "sv:bred"),
    "sharp": ("id:tajam", "sv:vass", "sv:skarp"),
    "table": ("id:meja", "sv:bord"),
    "plain": ("id:dataran",),
    "eye": ("id:mata", "sv:öga"),
    "water": ("id:air", "es:agua", "zh:水"),
    "spring": ("id:mata air",),
    "dog": ("id:anjing", "es:perro", "zh:狗", "sv:bred hund"),
    "horse": ("zh:马",),
    "Paris": ("sv:Paris",),
}
TWO_COLUMNS = "word,gloss_id,English\nkiri,tajam,sharp\npata,datar,flat\nmi,air,water"
# Vectors from the web have foreign words too.
ENGLISH = [*map(str.lower, SYNSETS), "thing", "to", "hit", "feed", "s", "o"]
ENGLISH += ["anjing", "mata", "air", "tajam", "nek", "bilong", "kaikai"]


@pytest.fixture
def english(tmp_path, monkeypatch):
    """A space in which all words are equally far apart, beside a few synsets in NLTK's layout."""
    for module in (princeton, wordnets):
        monkeypatch.setattr(module, "require", lambda name: tmp_path)
    (folder := tmp_path / "corpora" / "wordnet").mkdir(parents=True)
    for name in ("verb", "adj", "adv"):
        write(folder, f"data.{name}")
    lines = (f'{at:08} 00 n 01 {word} 0 000 | thing; "to hit"' for at, word in enumerate(SYNSETS))
    write(folder, "data.noun", *lines)
    for language in ("id", "sv", "es", "zh"):
        wordnet = WORDNETS[language]
        rows = [
            f"{at:08}-n\t{wordnet.code}:lemma\t{word[3:]}"
            for at, words in enumerate(SYNSETS.values())
            for word in words
            if word.startswith(language)
        ]
        # The two wordnets overlap.
        for project, own in zip(wordnet.projects, (rows[:2], rows[1:]), strict=True):
            file = tmp_path / "corpora" / project.file.format(wordnet.code)
            file.parent.mkdir(parents=True, exist_ok=True)
            write(file.parent, file.name, "# title", f"00000000-n\t{wordnet.code}:def\t0\tx", *own)
    return write_space(tmp_path / "english.parquet", ENGLISH, np.eye(len(ENGLISH)))


def embedded(english, glosses, language="en"):
    if isinstance(glosses, list):
        rows = (f"{'ba' * (at + 1)},{gloss}" for at, gloss in enumerate(glosses))
        glosses = saved(english.parent, "\n".join(["word,gloss", *rows]))
    given = {"glosses": glosses, "language": "qaa", "encoding": "utf-8", "orthography": None}
    given |= {"gloss_language": language, "wordnet_of": None if language == "en" else language}
    return step(embed_dictionary, **given, vectors=english, lexicon=None, roots=None)


def nearest(made):
    """The English word that each headword lies closest to."""
    table = made["vectors"].to_pydict()
    return dict(zip(table["word"], np.take(ENGLISH, np.argmax(table["vector"], 1)), strict=True))


def test_a_built_in_language_is_a_dictionary_of_its_synsets(english):
    made = step(
        embed_language, wordnet_of="sv", vectors=english, vectors_language="en", lexicon=None
    )
    table = made["vectors"].to_pandas().set_index("word")
    assert table["glosses"].map(list)[["bred", "öga"]].tolist() == [["wide; thing"], ["eye; thing"]]
    assert table["entry_kind"][["paris", "bord"]].tolist() == ["name", ""]
    assert nearest(made)["vass"] == nearest(made)["skarp"] == "sharp"
    # A name that is spelt as in English must not be glossed by itself.
    assert nearest(made)["paris"] == "thing"
    assert dropped(made)["a phrase or an affix"] == 1


@pytest.mark.parametrize(
    ("language", "glosses", "meanings"),
    [
        ("id", ["air", "mata air", "sejenis anjing", "mata yang"], "water spring dog eye"),
        ("es", ["el agua", "perros"], "water dog"),
        ("zh", ["水", "狗", "馬"], "water dog horse"),
    ],
)
def test_glosses_get_their_meaning_through_their_wordnet(english, language, glosses, meanings):
    assert list(nearest(embedded(english, glosses, language)).values()) == meanings.split()


@pytest.mark.parametrize(
    "sample", [LIFT, TOOLBOX, None, TWO_COLUMNS], ids=["lift", "db", "cldf", "csv"]
)
def test_of_several_gloss_languages_english_is_read_unless_another_is_named(english, sample):
    path = saved(english.parent, sample) if sample else write_cldf(english.parent / "cldf")
    for language, gloss in (("en", "sharp"), ("id", "tajam")):
        made = embedded(english, path, language)
        assert [gloss] in made["vectors"]["glosses"].to_pylist()
        assert nearest(made)["kiri"] == "sharp"


@pytest.mark.parametrize(
    ("glosses", "language", "message"),
    [
        (["anjing", "mata", "air", "tajam", "sapi"], "en", "read as English.*`gloss_language: id`"),
        (["eau", "chien", "table", "vouloir", "oiseau"], "en", "`gloss_language: fr`"),
        (["water", "dog", "eye", "anjing", "tajam", "burung"], "en", "`gloss_language: id`"),
        (["water", "dog", "sharp", "eye"], "id", "read as Indonesian.*`gloss_language: en`"),
        (["água", "cachorro", "olho", "chuva"], "es", "`gloss_language: pt`"),
        (["nek", "bilong", "kaikai"], "en", "only 0% .* set `gloss_language`"),
        (["水", "狗", "马"], "en", "set `gloss_language`"),
    ],
)
def test_glosses_in_another_language_are_refused(english, glosses, language, message):
    with pytest.raises(UserError, match=message):
        embedded(english, glosses, language)


def test_abbreviations_and_grammar_change_no_vector(english):
    def vectors(*glosses):
        return embedded(english, list(glosses))["vectors"]["vector"]

    assert vectors("hit s.o.", "feed s.o.", "dog.PL").equals(vectors("hit", "feed", "dog"))


def test_a_gloss_that_is_down_to_its_function_words_is_no_gloss(english):
    made = embedded(english, ["to hit", "to feed", "dog", "to ululate"])
    assert list(made["unglossed"]["gloss"]) == ["to ululate"]


def test_the_summary_names_the_fields_that_were_used_and_the_others(english):
    assert describe_fields(embedded(english, saved(english.parent, TOOLBOX))["fields"]) == [
        "Read headwords from lx (5); glosses from ge (5); parts of speech from ps (5); "
        "main entries from se (1); origins from bw (1).",
        "Fields not used: ph (under half of the words have one), gn, xe.",
    ]
    table = saved(english.parent, "Word,Notes,Meaning,Stem\nba,x,dog,b\nbi,y,eye,")
    assert describe_fields(embedded(english, table)["fields"]) == [
        "Read headwords from Word (2); glosses from Meaning (2); roots from Stem (1).",
        "Fields not used: Notes.",
    ]


def plan(name, **space):
    config = {"studies": ["discovery"], "discovery": {"spaces": [name]}, "spaces": {name: space}}
    return Plan(load_settings(config, STUDIES.values()), STUDIES, lambda path: False)


def test_every_listed_language_is_a_space_that_needs_only_gloves_vectors(capsys):
    main(["languages"])
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:] if line]
    names = [name for name in listed if name.startswith("wordnet")]
    planned = plan("wordnet_hy")
    assert len(names) == 40 and set(names) <= set(planned.settings.spaces)
    assert planned.downloads() == ["glove", "nltk_data"]
    assert "results/spaces/glove/dropped/lexicon.parquet" not in planned.tallies()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, ("glove", "en", None)),
        ({"gloss_language": "ind"}, ("glove", "id", "id")),
        ({"gloss_language": False}, ("glove", "no", "nb")),
        ({"gloss_space": "wordnet_id"}, ("glove", "id", "id")),
        ({"gloss_space": "navec"}, ("navec", "ru", None)),
    ],
)
def test_gloss_language_and_gloss_space_follow_from_each_other(keys, expected):
    settings = plan("mine", glosses=__file__, language="qaa", **keys).settings
    space = settings.spaces["mine"]
    assert (space.gloss_space, space.gloss_language, space.wordnet_of(settings)) == expected


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"gloss_language": "tpi"}, "gloss_language: .* lists no wordnet"),
        ({"gloss_language": "id", "gloss_space": "navec"}, "gloss_space: must be English"),
        ({"orthography": __file__, "pronunciations": __file__}, "not both"),
    ],
)
def test_glosses_that_nothing_can_read_are_refused_before_the_run(keys, message):
    with pytest.raises(UserError, match=message):
        plan("mine", glosses=__file__, language="qaa", **keys)
