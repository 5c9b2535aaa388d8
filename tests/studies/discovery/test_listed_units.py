"""Which words and units of a made-up language are tested."""

import pytest

from phonosem.errors import UserError
from phonosem.lexicon.selection import select_words
from phonosem.studies.discovery.systematicity import edit_distances
from phonosem.studies.discovery.units import list_units
from phonosem.tables.tally import Tally
from studies.discovery.small_language import (
    LISTING,
    SELECTING,
    VECTORS,
    WORDS,
    discover,
    select,
    units_of,
)
from studies.made_up import (
    all_roots,
    dropped,
    lexicon_of,
    spell,
    step,
    write,
    write_space,
)


def test_a_letter_keeps_its_combining_marks(tmp_path):
    units = units_of(select(tmp_path), initial=[1])
    assert units["m", "initial"] == set(spell("m", "a ai ą̃ o", "mp t n"))
    assert len(units["m̃", "initial"]) == 12 and len(units["ą̃t", "final"]) == 8
    assert edit_distances([("m̃", "a"), ("m", "a"), ("a",)]).tolist()[0] == [0, 1, 1]


def test_onsets_and_rimes_over_letters(tmp_path):
    units = units_of(select(tmp_path), initial=[], final=[])
    assert {name for name, position in units if position == "initial"} == {"gl", "str"}
    assert {name for name, position in units if position == "final"} == set(
        spell("a ai ą̃ o", "mp t n")
    )
    assert units["ait", "final"] == set(spell("gl str b m̃ m k p t", "ait"))


def test_letters_that_always_go_on_alike_are_tested_whole_and_twins_once(tmp_path):
    listed = step(list_units, selection=select(tmp_path)["selection"], **LISTING)
    untested = listed["untested"].set_index("spelling")["reason"]
    assert "str-" in set(listed["table"]["spelling"])
    assert untested["st-"] == "nearly always the start of str-"
    assert untested["-it"] == "has the very words of -ait"


def test_a_last_vowel_that_is_an_ending_elsewhere_is_no_rime(tmp_path):
    short, inflected = (
        spell("tm mgl rzh zg kv vsh br", "a u"),
        spell("b k m p t", "o i", "l r n", "a"),
    )
    words = [*short, *inflected]
    roots = all_roots(words).assign(ending=[["a"] * (word in inflected) for word in words])
    given = {"vectors": write_space(tmp_path / "v.parquet", words), "lexicon": lexicon_of(words)}
    selection = step(select_words, **given, roots=roots, **SELECTING)["selection"]
    listed = step(list_units, selection=selection, **LISTING)
    assert "-u" in set(listed["table"]["spelling"])
    assert listed["untested"].set_index("spelling")["reason"]["-a"].startswith("mostly an ending")


def test_an_end_that_every_other_form_drops_is_no_rime(tmp_path):
    verbs, nouns = spell("b k m p t s r", "aść"), spell("b k m p t s r", "ok")
    forms = {verb[:2] + "dł": verb for verb in verbs} | {noun + "u": noun for noun in nouns}
    words, plain = [*verbs, *nouns, *forms], [""] * 14
    roots = all_roots(words).assign(base=[*plain, *forms.values()])
    roots["process"] = plain + ["inflection"] * 14
    given = {"vectors": write_space(tmp_path / "v.parquet", words), "lexicon": lexicon_of(words)}
    selection = step(select_words, **given, roots=roots, **SELECTING | {"least": 0})["selection"]
    listed = step(list_units, selection=selection, **LISTING)
    assert list(listed["table"]["spelling"]) == ["-ok"]
    assert listed["untested"].set_index("spelling")["reason"]["-ść"].startswith("mostly an ending")


def test_a_diphthong_written_as_two_symbols_is_one_vowel(tmp_path, wikipron):
    selected = select(tmp_path, pronunciations=wikipron, max_syllables=1)
    assert dropped(selected) == {"has no pronunciation": 3, "has more than 1 syllable": 24}
    units = units_of(selected)
    assert units["aɪt", "final"] == set(spell("gl str b m̃ m k p t", "ait"))
    assert units["ɪt", "final"] == set(spell("gl str b m̃ m k p t", "ot"))


def test_a_users_units_over_letters_and_sounds(tmp_path, wikipron):
    path = write(tmp_path, "u.csv", "unit,position", "GL-,", "-amp,", "m,Initial", "zz-,")
    units = units_of(select(tmp_path), units=path)
    assert {key: len(words) for key, words in units.items()} == {
        ("gl", "initial"): 12,
        ("amp", "final"): 8,
        ("m", "initial"): 12,
    }
    path = write(tmp_path, "u.csv", "unit", "-/aɪn/")
    spoken = select(tmp_path, pronunciations=wikipron, units=path)
    assert list(units_of(spoken, units=path)) == [("aɪn", "final")]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gl", "line 2: .*needs one position"),
        ("/gl/-", "is of sounds"),
        ("zz-", "zz-: no tested word"),
    ],
)
def test_bad_units_are_refused(tmp_path, typed, message):
    with pytest.raises(UserError, match=message):
        units_of(select(tmp_path), units=write(tmp_path, "u.csv", "unit", typed))


def test_each_word_has_the_first_reason_that_excludes_it(tmp_path):
    listed = write(tmp_path, "w.txt", *WORDS[3:-3], "NULL", "nan", "TRUE")
    results = select(
        tmp_path,
        words=listed,
        pattern="[^b]+",
        lexicon=lexicon_of(WORDS, [1 if word.startswith("k") else 4 for word in WORDS]),
        roots=all_roots(WORDS).assign(process=["compound" * (word[0] in "kp") for word in WORDS]),
    )
    assert dropped(results) == {
        "not listed": 3,
        "not the pattern": 12,
        "rarer than Zipf 2": 12,
        "a compound": 12,
    }
    assert list(results["selection"]["reason"][-3:]) == [""] * 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pattern": "gl.*"}, r"12 are left. The largest loss is 87 of 99: not the pattern"),
        ({"symbols": "phonemes"}, "has no `pronunciations`"),
    ],
)
def test_a_selection_that_cannot_be_tested(tmp_path, changes, message):
    with pytest.raises(UserError, match=message):
        select(tmp_path, **changes)


def test_too_few_words_for_any_unit_names_the_largest_loss(tmp_path):
    with pytest.raises(UserError, match="largest loss was 63 of the space's 99 words: not the pat"):
        units_of(select(tmp_path, pattern="[bkp].*"), min_words=20)
    tally = Tally("glosses")
    tally.add("no usable gloss", 500, ["abc"])
    with pytest.raises(UserError, match=r"500 words: no usable gloss \(abc\)"):
        units_of(select(tmp_path), min_words=50, earlier=[tally.table()])


def test_syllables_are_units_unasked_only_if_the_words_reduplicate(tmp_path):
    def kinds(share):
        reduplicates = [row < share * len(WORDS) for row in range(len(WORDS))]
        selection = select(tmp_path)["selection"].assign(reduplicates=reduplicates)
        return set(
            step(list_units, selection=selection, **LISTING | {"min_words": 3})["table"]["kind"]
        )

    assert "syllable" in kinds(0.9) - kinds(0.1)


def test_clusters_and_rimes_are_adjusted_apart_if_there_are_enough(tmp_path, monkeypatch):
    monkeypatch.setattr("phonosem.studies.discovery.units.LEAST_AMONG", 1)
    among = discover(tmp_path, VECTORS)["units"].set_index("spelling")["among"]
    assert list(among[["gl-", "-amp", "-mp"]]) == ["onset clusters", "rimes", "other units"]
    monkeypatch.setattr("phonosem.studies.discovery.units.LEAST_AMONG", 1000)
    assert set(discover(tmp_path, VECTORS)["units"]["among"]) == {"other units"}
