"""Discovery on a made-up language, step by step."""

import numpy as np
import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.lexicon.selection import select_words
from phonosem.studies.discovery.calibrated import permute_units
from phonosem.studies.discovery.claims import state_claims
from phonosem.studies.discovery.elsewhere import retest_units
from phonosem.studies.discovery.findings import report_units
from phonosem.studies.discovery.labels import label_units
from phonosem.studies.discovery.stimuli import choose_stimuli, match
from phonosem.studies.discovery.systematicity import correlate_distances, edit_distances
from phonosem.studies.discovery.units import list_units
from phonosem.studies.flagging import flag
from studies.made_up import (
    NAMING,
    PERMUTING,
    all_roots,
    dropped,
    lexicon_of,
    pair_cosines,
    planted,
    spell,
    step,
    unit,
    write,
    write_space,
)

# No composed form of m̃ or of ą̃ exists, so each is a letter and a combining mark.
WORDS = [*spell("gl str b m̃ m k p t", "a ai ą̃ o", "mp t n"), "null", "nan", "true"]
GL = list(range(12))
VECTORS = planted(len(WORDS), [[*GL, WORDS.index("null")]])
ZIPF = np.random.default_rng(1).uniform(3, 6, len(WORDS)).round(1)
SELECTING = {
    "language": "qaa",
    "pronunciations": None,
    "symbols": "auto",
    "vowels": None,
    "roots_only": True,
    "max_syllables": None,
    "min_zipf": 2,
    "words": None,
    "pattern": None,
}
LISTING = {"initial": [2], "final": [2], "onsets": True, "rimes": True, "symbols": "auto"}
LISTING |= {"units": None, "min_words": 6}


def select(folder, vectors=VECTORS, **changes):
    inputs = {
        "vectors": write_space(folder / "v.parquet", WORDS, vectors),
        "lexicon": lexicon_of(WORDS, ZIPF),
        "roots": all_roots(WORDS),
    }
    return step(select_words, **inputs | SELECTING | changes)


def units_of(selected, **changes):
    selection = selected["selection"]
    table = step(list_units, selection=selection, **LISTING | changes)["table"]
    words = selection.loc[selection["reason"] == "", "word"].to_numpy()
    return {(row.unit, row.position): set(words[row.members]) for row in table.itertuples()}


def discover(folder, vectors, roots=None, **changes):
    selection = select(folder, vectors, roots=all_roots(WORDS) if roots is None else roots)[
        "selection"
    ]
    shared = {"vectors": folder / "v.parquet", "selection": selection}
    testing = {"centre": True, "whiten": False} | PERMUTING
    results = step(list_units, selection=selection, **LISTING | changes)
    units = results["table"]
    results |= step(permute_units, **shared, units=units, **testing)
    labels = step(label_units, **shared, units=units, min_zipf=2, labels=3)["table"]
    # One other space has the effect, with its words in another order, and one has none.
    others = {"again": planted(len(WORDS), [GL], seed=5), "plain": planted(len(WORDS), [], seed=6)}
    elsewhere = step(
        retest_units,
        selection=selection,
        units=units,
        tests=results["tests"],
        spaces=list(others),
        vectors=[
            write_space(folder / name, WORDS[::-1], own[::-1]) for name, own in others.items()
        ],
        lexicons=[lexicon_of(WORDS[::-1])] * 2,
        **testing,
    )["table"]
    inputs = {"tests": results["tests"], "labels": labels, "elsewhere": elsewhere}
    results |= step(report_units, **inputs, selection=selection, alpha=0.05, stimuli=5)
    mantel = step(correlate_distances, **shared, mantel_words=999, **testing)
    results["mantel"] = step(flag, tests=mantel["tests"], alpha=0.05)["table"]
    inputs = {name: results[name] for name in ("units", "untested", "mantel")}
    return results | step(state_claims, **inputs, selection=selection, **NAMING)


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return discover(tmp_path_factory.mktemp("discovery"), VECTORS)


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
    selection = step(select_words, **given, roots=roots, **SELECTING, least=0)["selection"]
    listed = step(list_units, selection=selection, **LISTING)
    assert list(listed["table"]["spelling"]) == ["-ok"]
    assert listed["untested"].set_index("spelling")["reason"]["-ść"].startswith("mostly an ending")


def test_the_lemma_is_shown_where_the_space_has_only_another_form(tmp_path):
    roots = all_roots(WORDS)
    roots.loc[GL, "lemma"] = [word + "s" for word in WORDS[:12]]
    found = discover(tmp_path, VECTORS, roots)
    lemmas = set(roots["lemma"][GL])
    assert set(found["units"].set_index("spelling")["words"]["gl-"]) == lemmas
    assert lemmas >= set(found["stimuli"].query("spelling == 'gl-'")["word"]) != set()
    assert set(found["members"].query("spelling == 'gl-'")["word"]) == set(WORDS[:12])


def test_a_noun_with_a_capital_and_a_plural_is_a_stimulus(tmp_path):
    forms = {"true": WORDS[0], "nan": WORDS[1]}
    roots = all_roots(WORDS).assign(capital=np.isin(np.arange(len(WORDS)), GL))
    for form, lemma in forms.items():
        roots.loc[WORDS.index(form), ["lemma", "base", "process"]] = lemma, lemma, "inflection"
    found = pd.DataFrame({"unit": ["gl"], "position": "initial", "words": [WORDS[:12]]})
    found = found.assign(spelling="gl-", notation="gl-")
    stimuli = choose_stimuli(found, select(tmp_path, roots=roots)["selection"], 5)["stimuli"]
    assert set(stimuli["word"]) == set(forms.values())


def test_relatives_that_were_missed_do_not_make_the_lexicon_systematic(tmp_path):
    starts = spell("b k m p t s r l", "a e i o u", "n r l")
    words = [start + end for start in starts for end in ("d", "g")]
    vectors = np.repeat(planted(len(starts), []), 2, axis=0) + 0.1 * planted(len(words), [], seed=1)
    given = {"vectors": write_space(tmp_path / "v.parquet", words, vectors)}
    inputs = {"lexicon": lexicon_of(words), "roots": all_roots(words)}

    def p(roots_only):
        selected = step(select_words, **given | inputs | SELECTING | {"roots_only": roots_only})
        settings = {"centre": True, "whiten": False, "mantel_words": 999} | PERMUTING
        tests = step(correlate_distances, **given, selection=selected["selection"], **settings)
        return tests["tests"]["p"][0]

    assert p(roots_only=False) < 0.01 and p(roots_only=True) > 0.05


@pytest.fixture
def wikipron(tmp_path):
    sounds = str.maketrans({"a": "a", "i": "ɪ", "o": "ɪ", "ą": "i ə", "\u0303": ""})
    rows = [f"{w}\t{' '.join(filter(None, (c.translate(sounds) for c in w)))}" for w in WORDS[:-3]]
    return write(tmp_path, "wikipron.tsv", *rows)


def test_a_diphthong_written_as_two_symbols_is_one_vowel(tmp_path, wikipron):
    selected = select(tmp_path, pronunciations=wikipron, max_syllables=1)
    assert dropped(selected) == {"no pronunciation": 3, "no vowel, or more syllables than 1": 24}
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


def test_every_named_unit_is_reported_on(tmp_path):
    path = write(tmp_path, "u.csv", "gl-", "[nasal]-", "-i-", "zz-", "/gl/-")
    results = discover(tmp_path, VECTORS, units=path)
    assert results["units"].set_index("spelling")["n_words"].to_dict() == {
        "gl-": 12,
        "[nasal]-": 26,
        "-i-": 24,
    }
    reasons = results["untested"].set_index("notation")["reason"]
    assert reasons["zz-"] == "no tested word has it" and "letters were tested" in reasons["/gl/-"]
    assert "zz-" in results["findings"]


def test_a_sound_bars_as_labels_only_the_words_that_have_it(tmp_path, wikipron):
    """The sounds of bait end in ɪt as a string, but not as symbols."""
    selection = select(tmp_path, pronunciations=wikipron)["selection"]
    units = step(
        list_units, selection=selection, **LISTING | {"units": write(tmp_path, "u.csv", "-/ɪt/")}
    )
    inputs = {"vectors": tmp_path / "v.parquet", "selection": selection, "units": units["table"]}
    labels = step(label_units, **inputs, min_zipf=2, labels=99)["table"]["labels"][0]
    assert "bait" in labels and "bot" not in labels


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gl", "line 2: .*needs one position"),
        ("/gl/-", "is of sounds"),
        ("zz-", "zz- no tested word"),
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
        ({"pattern": "gl.*"}, r"12 are left \(not the pattern: 87\)"),
        ({"symbols": "phonemes"}, "has no `pronunciations`"),
    ],
)
def test_a_selection_that_cannot_be_tested(tmp_path, changes, message):
    with pytest.raises(UserError, match=message):
        select(tmp_path, **changes)


def test_the_planted_unit_is_found_and_labelled(found):
    units = found["units"]
    assert list(units.loc[units["significant"], "spelling"]) == ["gl-"]
    best = units.iloc[0]
    centred = unit(VECTORS) - unit(VECTORS).mean(axis=0)
    assert best["observed"] == pytest.approx(pair_cosines(centred[GL]).mean(), abs=1e-5)
    assert best["labels"][0] == "null" and len(best["labels"]) == 3
    assert found["claims"]["verdict"][0] == "supported"


def test_a_finding_shows_its_evidence(found):
    best = found["units"].iloc[0]
    assert (best["survives"], best["confirmed_in"], best["not_confirmed_in"]) == (
        True,
        "again",
        "plain",
    )
    assert list(found["confirmations"]["n_words"]) == [12, 12]


def test_a_unit_that_only_repeats_a_stronger_one_is_shown_as_such(tmp_path):
    units = discover(tmp_path, planted(len(WORDS), [GL], 2), initial=[2, 3])["units"].set_index(
        "spelling"
    )
    assert list(units.index[units["significant"]]) == ["gl-"]
    assert units["repeats"][units["repeats"] != ""].to_dict() == {"gla-": "gl-"}


def test_names_and_obscenities_are_neither_labels_nor_stimuli(tmp_path, found):
    shown = [*found["stimuli"]["word"][:2], *found["stimuli"]["control_word"][:2]]
    roots = all_roots(WORDS).assign(offensive=np.isin(WORDS, shown))
    roots.loc[WORDS.index("null"), "kind"] = "a name"
    results = discover(tmp_path, VECTORS, roots)
    used = {*results["stimuli"]["word"], *results["stimuli"]["control_word"]}
    assert len(used) == 10 and not {*shown, "null"} & {*used, *results["units"]["labels"].explode()}


def test_no_control_bears_a_significant_unit_at_either_edge(tmp_path):
    ending = [row for row, word in enumerate(WORDS) if word.endswith("mp")]
    results = discover(tmp_path, planted(len(WORDS), [GL, ending]))
    stimuli = results["stimuli"]
    # The ending may be found as a whole, or as the rimes that make it up.
    assert "gl-" in set(stimuli["spelling"]) and stimuli["spelling"].str.endswith("mp").any()
    borne = "|".join(f"^{u[:-1]}" if u[0] != "-" else f"{u[1:]}$" for u in set(stimuli["spelling"]))
    assert not stimuli["control_word"].str.contains(borne).any()


def test_clusters_and_rimes_are_adjusted_apart_if_there_are_enough(tmp_path, monkeypatch):
    monkeypatch.setattr("phonosem.studies.discovery.units.LEAST_AMONG", 1)
    among = discover(tmp_path, VECTORS)["units"].set_index("spelling")["among"]
    assert list(among[["gl-", "-amp", "-mp"]]) == ["onset clusters", "rimes", "other units"]
    monkeypatch.setattr("phonosem.studies.discovery.units.LEAST_AMONG", 1000)
    assert set(discover(tmp_path, VECTORS)["units"]["among"]) == {"other units"}


def test_word_scores_average_to_the_excess_and_order_the_words(found):
    best, scores = found["units"].iloc[0], found["word_scores"].set_index("word")
    own = scores.loc[best["words"], "initial_score"]
    assert own.is_monotonic_decreasing and own.mean() == pytest.approx(best["excess"])
    members = found["members"].query("word == 'glamp'").groupby("position")["typicality"].mean()
    assert scores["score"]["glamp"] == pytest.approx(members.mean())
    assert np.isnan(scores["score"]["null"])


def test_stimuli_and_their_balance(found):
    stimuli, balance = found["stimuli"], found["balance"].set_index("variable")
    assert list(stimuli["word"]) == list(found["units"]["words"][0][:5])
    controls = stimuli["control_word"]
    assert controls.nunique() == 5 and not controls.str.startswith("gl").any()
    assert list(stimuli["control_zipf"]) == [ZIPF[WORDS.index(word)] for word in controls]
    gap = (stimuli["zipf"] - stimuli["control_zipf"]).mean() / ZIPF.std(ddof=1)
    assert balance["standardised_difference"]["zipf"] == pytest.approx(gap)
    assert balance["standardised_difference"].abs().max() < 0.25


def test_matching_is_optimal_not_greedy():
    words, pool = pd.DataFrame({"x": [1.0, 2.0]}), pd.DataFrame({"x": [1.6, 0.0, 9.0]})
    assert list(match(words, pool, pd.Series([1.0]))[1]["x"]) == [0, 1.6]


def test_no_significant_unit(tmp_path):
    results = discover(tmp_path, planted(len(WORDS), []))
    assert results["stimuli"].empty and results["balance"].empty
    assert list(results["claims"]["verdict"]) == ["not supported"] * 2


def test_a_unit_that_every_word_bears_cannot_be_tested(tmp_path, monkeypatch):
    monkeypatch.setitem(SELECTING, "pattern", ".*mp")
    results = discover(tmp_path, VECTORS, units=write(tmp_path, "u.csv", "unit", "-mp"))
    assert results["units"]["excess"][0] == pytest.approx(0, abs=1e-6)
    assert results["claims"]["verdict"][0] == "not enough data"


def test_loanwords_make_no_finding_and_their_unit_is_listed(tmp_path):
    roots = all_roots(WORDS).assign(loanlike=[word.startswith("gl") for word in WORDS])
    results = discover(tmp_path, VECTORS, roots=roots)
    assert not results["units"]["significant"].any()
    assert results["untested"].set_index("notation")["reason"]["gl-"] == "mostly loanwords"
