"""The study from a table to its verdicts, on a made-up world."""

import json

import pandas as pd
import pytest
import yaml

from phonosem.errors import UserError
from phonosem.studies.calibration import rate_tests
from phonosem.studies.universals.calibrated import compare_opposites, relabel_concepts
from phonosem.studies.universals.claims import judge_associations, state_claims
from phonosem.studies.universals.examples import pick_examples
from phonosem.studies.universals.figures import draw_tests
from phonosem.studies.universals.placebos import try_associations
from phonosem.studies.universals.reading import read_wordlist
from phonosem.studies.universals.study import CAPTIONS, Universals
from studies.universals.cases import world

AUTO = {"transcription": None, "glottolog": "auto", "families": "auto", "min_concepts": None}
TESTING = {"min_share": 0.01, "permutations": 499, "seed": 1}
JUDGING = {"alpha": 0.05, "smallest_effect": 0.2}


def read(table, folder):
    table.to_csv(folder / "world.csv", index=False)
    data = read_wordlist(path=folder / "world.csv", **AUTO)
    return {name: data[name] for name in ("lists", "words")}


def run(table, folder, pairs=()):
    data = read(table, folder)
    made = relabel_concepts(**data, pairs=pairs, **TESTING)
    return data, judge_associations(tests=made["tests"], **JUDGING)["table"], made["areas"]


def opposed(table, folder, *opposites):
    made = compare_opposites(**read(table, folder), opposites=opposites, **TESTING)
    return judge_associations(tests=made["tests"], **JUDGING)["table"]


def state(data, tests, opposites=None, named=False):
    examples = pick_examples(associations=tests, **data, seed=1)["examples"]
    tables = {"associations": tests, "opposites": opposites, "examples": examples}
    return state_claims(**tables, lists=data["lists"], named=named, source="a", data="b", **JUDGING)


def headlines(data, tests):
    return " ".join(state(data, tests)["headlines"]["text"].dropna())


def test_a_universal_is_told_from_descent_and_from_contact(tmp_path):
    data, tests, areas = run(world(), tmp_path)
    by_key = tests.set_index(["concept", "sound"])
    assert by_key.loc[[("tongue", "l"), ("tongue", "[liquid]")], "finding"].all()
    assert set(tests.query("finding")["concept"]) == {"tongue"}
    inherited, borrowed = by_key.loc["stone", "b"], by_key.loc["dog", "x"]
    assert inherited["p_independent"] < 0.001 and inherited["p_adjusted"] > 0.2
    assert borrowed["p_adjusted"] < 0.01 and borrowed["leans_on"] == "North"
    dog = areas.query("concept == 'dog' and sound == 'x'").set_index("area")
    assert dog["observed"].round(4).to_dict() == {"East": 0, "North": 1, "South": 0, "West": 0}
    assert "dog–x (North)" in headlines(data, tests)
    verdicts = state(data, tests)["claims"].set_index("claim")["verdict"]
    assert verdicts["Words for “tongue” favour l"] == "supported"
    assert verdicts["Words for “dog” favour x"] == "not enough data"
    examples = pick_examples(associations=tests, **data, seed=1)["examples"].query("sound == 'l'")
    assert examples["family"].is_unique and examples["form"].str.contains("l").all()
    assert set(examples["area"].value_counts()) == {3}


def test_an_area_with_most_of_the_families_cannot_carry_a_finding(tmp_path):
    table = world(families=80)
    table["area"] = table["area"].replace({"South": "North", "East": "North"})
    table.loc[(table["area"] == "North") & (table["concept"] == "dog"), "form"] = "xaxa"
    dog = run(table, tmp_path)[1].query("concept == 'dog'")
    assert dog["p_adjusted"].min() < 0.01 and not dog["finding"].any()


def test_without_areas_it_runs_and_says_that_contact_is_not_checked(tmp_path):
    data, tests, areas = run(world()[["language", "family", "concept", "form"]], tmp_path)
    assert (
        areas.empty
        and tests["p_contact"].isna().all()
        and tests["finding"].equals(tests["significant"])
    )
    assert "Contact is not checked" in headlines(data, tests)
    tests["finding"] &= tests["sound"] == "l"
    examples = pick_examples(associations=tests, **data, seed=1)["examples"]
    files = draw_tests(
        associations=tests, areas=areas, examples=examples, **data, data="d", captions=CAPTIONS
    )["folder"]
    assert [each["kind"] for each in json.loads(files["figures.json"])] == ["heat_map", "finding"]
    assert b"Contact is not checked" in files["heat_map.txt"]


def test_the_order_of_rows_and_copies_of_a_language_change_nothing(tmp_path):
    table = world(families=24)
    first = run(table, tmp_path)[1]
    assert first.equals(run(table.sample(frac=1, random_state=1), tmp_path)[1])
    copied = table.loc[table.index.repeat(2)]
    copied = copied.assign(
        iso=copied["language"], language=copied["language"] + [*"ab"] * len(table)
    )
    again = run(copied, tmp_path)[1].set_index(["concept", "sound"])
    first = first.set_index(["concept", "sound"])
    assert again["z"][first.index].to_numpy() == pytest.approx(first["z"].to_numpy(), abs=0.01)


def test_the_placebos_fool_the_simpler_tests_and_not_the_verdict(tmp_path):
    data = read(world(), tmp_path)
    trials = try_associations(**data, min_share=0.02, placebos=30, permutations=99, seed=1)
    rates = rate_tests(trials=[trials["trials"]], runs=[["a", "b"]], alpha=0.05)["table"]
    holds = rates.query("test == 'any association'").set_index(["method", "data"])["holds"]
    calibrated = rates.query("method == 'calibrated'").set_index(["test", "data"])
    for test in ("any association", "named pairs", "opposites"):
        for kind in ("descent", "unequal variances", "contact", "wide contact"):
            assert calibrated["holds"].to_dict()[test, kind], (test, kind)
    assert calibrated["holds"].to_dict()["any association", "detectable"]
    assert holds["families only", "descent"] and not holds["families only", "contact"]
    assert not holds["independent lists", "descent"]
    assert (rates["coverage"].dropna() > 0.8).all()


def test_classes_that_follow_from_a_sound_are_shown_with_it(tmp_path):
    table = world(families=100)
    tongue = (table["concept"] == "tongue") & (table["family"].str[-1] < "8")
    table.loc[tongue, "form"] = table["form"].str[:-1] + "i"
    data, tests, _ = run(table, tmp_path)
    found = tests.query("finding").set_index("sound")["repeats"]
    assert found["[liquid]"] == "l"
    assert found["l"] == found["i"] == ""
    claims = state(data, tests)["claims"].set_index("claim")
    assert "Words for “tongue” favour [liquid]" not in claims.index
    assert "[liquid]" in claims.loc["Words for “tongue” favour l", "reason"]


def test_named_pairs_are_adjusted_over_just_themselves(tmp_path):
    search = run(world(), tmp_path)[1].set_index(["concept", "sound"])
    weak = search.query("0.01 < p < 0.04 and p_adjusted > 0.5").index[0]
    alone = run(world(), tmp_path, [weak])[1]
    assert len(alone) == 1 and alone["p_adjusted"][0] == pytest.approx(alone["p"][0], abs=0.01)
    assert alone["p"][0] == search["p"][weak] and alone["significant"][0]
    assert alone["detectable"][0] < search["detectable"][weak]
    data, tests, _ = run(world(), tmp_path, [["TONGUE", "/l/"], ["dog", "[high front vowel]"]])
    assert tests[["concept", "sound", "finding"]].to_numpy().tolist() == [
        ["tongue", "l", True],
        ["dog", "[high front vowel]", False],
    ]
    assert len(state(data, tests, named=True)["claims"]) == 2


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (["tonge", "l"], "Did you mean tongue"),
        (["dog", "ʒ"], "No word of the lists has ʒ"),
        (["dog", "la"], "not one sound"),
        (["dog", "[loud]"], "no class of sounds"),
    ],
)
def test_a_pair_that_cannot_be_tested_is_refused(tmp_path, pair, message):
    with pytest.raises(UserError, match=message):
        run(world(families=8), tmp_path, [pair])


def test_pairs_are_read_as_they_are_typed_in_yaml():
    given = yaml.safe_load("pairs: [[no, n], [small, [high front vowel]], [eye, 3]]")
    expected = [["no", "n"], ["small", "[high front vowel]"], ["eye", "3"]]
    assert Universals(**given).pairs == expected


def test_opposites_are_compared_within_languages_and_checked_for_contact(tmp_path):
    tests = opposed(world(), tmp_path, ["tongue", "dog"])
    by_sound = tests.set_index("sound")
    assert by_sound.loc["l", "finding"] and by_sound.loc["l", "z"] > 0
    assert by_sound.loc["x", "significant"] and not by_sound.loc["x", "finding"]
    data, associations, _ = run(world(), tmp_path)
    claims = list(state(data, associations, tests)["claims"]["claim"])
    assert "Words for “tongue” have l more often than words for “dog”" in claims
    assert any(claim.endswith("less often than words for “dog”") for claim in claims)
    (alone,) = opposed(world(), tmp_path, ["stone", "dog", "i"])["p_adjusted"]
    beside = opposed(world(), tmp_path, ["tongue", "dog"], ["stone", "dog", "i"])
    assert list(beside.query("concept == 'stone'")["p_adjusted"]) == [alone]


def test_opposites_agree_with_a_sign_test_worked_by_hand(tmp_path):
    """Seven of eight families have i in small and not in big, and one the reverse."""
    rows = []
    for family in range(9):
        forms = {"small": "ti", "big": "ta"} if family else {"small": "ta", "big": "ti"}
        # The ninth lacks one of the two, and so does not count.
        forms = {"small": "ta"} if family == 8 else forms
        forms |= {f"thing {number}": "ku" for number in range(5)}
        rows += [(f"L{family}", f"F{family}", *entry) for entry in forms.items()]
    table = pd.DataFrame(rows, columns=["language", "family", "concept", "form"])
    (test,) = opposed(table, tmp_path, ["small", "big", "i"]).itertuples()
    assert (test.n_families, test.excess) == (8, pytest.approx(6 / 8))
    assert test.z == pytest.approx(6 / 8**0.5)
    assert test.p == pytest.approx(2 * 9 / 256, abs=0.03)


def test_a_few_families_rule_nothing_out(tmp_path):
    assert set(run(world(families=6), tmp_path)[1]["verdict"]) == {"not enough data"}
