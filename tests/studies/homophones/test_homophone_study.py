"""Characters, baselines, relations and confounds, against pairs listed one by one."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.studies.flagging import flag
from phonosem.studies.homophones import projections
from phonosem.studies.homophones.baselines import group_codes, related_pairs, stand_ins
from phonosem.studies.homophones.calibrated import compared_vectors, shuffle_readings
from phonosem.studies.homophones.claims import CLAIMS, state_claims
from phonosem.studies.homophones.inventory import list_characters
from phonosem.studies.homophones.replication import fit_probits
from phonosem.studies.homophones.targets import permute_targets
from studies.made_up import NAMING, PERMUTING, dropped, planted, step, unit, write, write_space

GROUPS = [
    "清青轻倾",
    "情晴",
    "位味胃卫未",
    "围违",
    "马码",
    "妈",
    "姑孤估",
    "古谷",
    "居拘",
    "安鞍",
    "暗岸",
    "女",
    "的",
    "嗯",
    "王",
    "馬",
]
CHARACTERS = list("".join(GROUPS))
WORDS = [*CHARACTERS, "兙", "中国", "null"]
VECTORS = planted(len(WORDS), [[WORDS.index(each) for each in group] for group in GROUPS])
UNITS = unit(VECTORS)


def inventory(path, **changes):
    defaults = {"frequencies": "order", "readings": None, "script": "simplified"}
    return step(list_characters, vectors=path, **defaults | changes)


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    path = write_space(tmp_path_factory.mktemp("zh") / "v.parquet", WORDS, VECTORS)
    return {"vectors": path} | inventory(path)


@pytest.fixture
def space(listed):
    return {name: listed[name] for name in ("vectors", "characters")}


def share(a, b, column):
    return getattr(a, column) == getattr(b, column) != ""


def mean_cosine(characters, holds, prepared=unit):
    included = characters[characters["included"]]
    tested = dict(zip(included["row"], prepared(UNITS[included["row"]]), strict=True))
    pairs = combinations(included.itertuples(), 2)
    cosines = [tested[a.row] @ tested[b.row] for a, b in pairs if holds(a, b)]
    return pytest.approx((len(cosines), np.mean(cosines)), abs=1e-5)


def test_what_is_left_out_is_counted(listed):
    assert dropped(listed) == {"not one character": 2, "has no reading": 1, "traditional form": 1}
    table = listed["characters"].set_index("character")
    assert (table["simplified"]["馬"], table["included"]["馬"]) == ("马", False)
    assert table["polyphone"]["的"] and not table["polyphone"]["女"]


def test_a_users_reading_overrides_pypinyin(listed, tmp_path):
    path = write(tmp_path, "r.csv", "character,reading", "的,dì", "兙,ke4")
    table = inventory(listed["vectors"], readings=path, script="all")["characters"]
    table = table.set_index("character")
    assert list(table.loc[["的", "兙"], "final"]) == ["i", "e"] and table["included"].all()


@pytest.mark.parametrize("words", [["null", "cat"], list("清青轻")])
def test_a_space_with_too_few_characters_is_refused(tmp_path, words):
    with pytest.raises(UserError, match="Chinese characters; the study needs 20"):
        inventory(write_space(tmp_path / "v.parquet", words))


def test_baselines_worked_by_hand():
    characters = pd.DataFrame(
        {"character": list("甲乙丙丁戊己"), "zipf": range(6, 0, -1), "initial": [*"bbbp", "", "p"]}
    )
    groups = group_codes(characters, "initial")
    # 乙 passes over 丙 (+1) and 甲 (-1) for 丁 (+2); 戊 has no initial and needs no stand-in.
    assert list(stand_ins(characters, groups, 1)) == [3, 3, 3, 4, -1, 4]
    pairs = related_pairs(characters, UNITS[:6], "initial", 1)
    assert list(zip(pairs.first, pairs.second, strict=True)) == [(0, 1), (0, 2), (1, 2), (3, 5)]
    assert list(pairs.baselines[:, 3]) == pytest.approx([UNITS[3] @ UNITS[4], UNITS[5] @ UNITS[4]])


def test_table_2_averages_every_related_pair(space):
    table = step(fit_probits, **space, seed=1)["probit"]
    columns = ("reading", "syllable", "initial", "final")
    for row, column in zip(table.itertuples(), columns, strict=True):
        expected = mean_cosine(space["characters"], lambda a, b, c=column: share(a, b, c))
        assert (row.n_pairs, row.target_similarity) == expected
        assert row.difference == pytest.approx(row.target_similarity - row.baseline_similarity)
    assert table["n_pairs"][0] == 6 + 1 + 10 + 1 + 1 + 3 + 1 + 1 + 1 + 1
    assert table["coefficient"][1] > 0 and table["z"][1] > 0


def test_the_exclusive_relations_and_the_component_control(space):
    results = step(shuffle_readings, **space, **PERMUTING)
    exclusive = results["sensitivity"].query("variant == 'without stricter relations'")
    columns = {"homophone": "reading", "pseudo": "syllable", "initial": "initial", "vowel": "final"}
    for table, without in ((results["tests"], False), (exclusive, True)):
        for row in table.itertuples():

            def holds(a, b, row=row, without=without):
                stricter = share(a, b, "reading" if row.relation == "pseudo" else "syllable")
                written = row.control == "components" and set(a.components) & set(b.components)
                return share(a, b, columns[row.relation]) and not (
                    (without and stricter) or written
                )

            assert (row.n_pairs, row.observed) == mean_cosine(
                space["characters"], holds, compared_vectors
            )
    pairs = results["tests"].query("relation == 'homophone'")["n_pairs"]
    assert pairs.iloc[0] > pairs.iloc[1]
    assert (exclusive["p_adjusted"] > 0.05).all()


def test_confounds_part_the_homophone_pairs(tmp_path):
    words = list("马馬码清青轻一二三四五六七八九人口手足山")
    vectors = np.eye(len(words))
    vectors[1], vectors[4, 3] = vectors[0], 1
    path = write_space(tmp_path / "v.parquet", words, vectors)
    characters = inventory(path, script="all")["characters"]
    table = step(fit_probits, vectors=path, characters=characters, seed=1)["confounds"]
    table = table.set_index(["script", "kind"]).loc["all"]
    # 马/馬 has cosine 1 and 清/青 has 1 / sqrt(2); all other cosines are 0.
    assert table["n_pairs"]["script variants"] == 1 and table["n_pairs"].sum() == 6
    assert list(table["share"]) == pytest.approx([1 / (1 + 0.5**0.5), 1 / (1 + 2**0.5), 0])


def conclude(space, targets):
    drawn = step(projections.project, **space, targets=targets, seed=1)
    tests = step(shuffle_readings, **space, **PERMUTING)
    tables = {"calibrated": tests["tests"], "sensitivity": tests["sensitivity"]}
    tables["target_tests"] = step(
        permute_targets, **space, projections=drawn["table"], **PERMUTING | {"block": 30}
    )["tests"]
    tables = {name: step(flag, tests=each, alpha=0.05)["table"] for name, each in tables.items()}
    tables |= step(fit_probits, **space, seed=1)
    claims = step(state_claims, **tables, **NAMING | {"smallest_effect": 0.2})["claims"]
    return drawn, claims.set_index("claim")["verdict"].dropna()


def test_a_planted_effect_is_supported_and_drawn(space, monkeypatch):
    # Compiling UMAP takes longer than all these tests; the workflow's tests run it.
    monkeypatch.setattr(projections, "_umap", lambda units, seed: units[:, :2])
    drawn, verdicts = conclude(space, ["位"])
    points = drawn["table"].query("method == 't-SNE'").groupby("role")["character"].agg(set)
    assert points.to_dict() == {"homophone": set("位味胃卫未"), "baseline": set("晴围")}
    assert verdicts[CLAIMS["homophone"]] == "supported"
    # So few syllables share an initial that no shuffle of them could be significant.
    assert verdicts[CLAIMS["initial"]] == "not enough data"
    assert verdicts["The homophones of 位 form a cluster"] == "supported"


def test_no_projection(space):
    drawn, verdicts = conclude(space, ["女", "馬"])
    assert dropped(drawn) == {"has too few homophones": 1, "not among the study's characters": 1}
    assert list(verdicts.index) == list(CLAIMS.values())


def test_a_space_without_homophones_has_not_enough_data(tmp_path):
    path = write_space(tmp_path / "v.parquet", list("一二三四五六七八九人口手足山水火天大小中"))
    _, verdicts = conclude({"vectors": path, "characters": inventory(path)["characters"]}, [])
    assert verdicts[CLAIMS["homophone"]] == verdicts[CLAIMS["pseudo"]] == "not enough data"
