import tracemalloc
from itertools import chain, combinations

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy.linalg import orthogonal_procrustes, sqrtm

from phonosem.stats.backgrounds import Backgrounds
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.searches import judged
from phonosem.stats.stepdown import step_down
from phonosem.stats.turns import strongest
from phonosem.stats.vectors import aligned_mean, centre, whiten
from studies.made_up import pair_cosines, planted, spell, unit


def stepped(vectors, groups, **options):
    cohesion = Cohesion(centre(vectors), np.arange(len(vectors)) // 10)
    return step_down(cohesion, {str(at): each for at, each in enumerate(groups)}, 199, 1, **options)


def test_a_strong_group_lends_nothing_to_the_rest_or_to_those_that_share_its_words():
    groups = np.array_split(np.random.default_rng(0).permutation(20_000), 10)
    groups += [np.concatenate([groups[0][:500], groups[1][:500]]), groups[0][:300]]
    table = stepped(planted(20_000, groups[:1], 0.7, 20), groups).table
    assert (table["p_adjusted_alone"] <= 0.05).all()
    assert list(table.index[table["p_adjusted"] <= 0.05]) == [0]


def test_a_group_within_a_strong_one_keeps_an_effect_of_its_own():
    rows = np.random.default_rng(0).permutation(1000)
    groups = [rows[:150], rows[:25], rows[200:230]]
    vectors = planted(1000, groups[:2], 0.7)
    tested = stepped(vectors, groups)
    table = tested.table
    assert list(table["p_adjusted"] <= 0.05) == [True, True, False]
    plain = [pair_cosines(centre(vectors)[group]).mean() for group in groups]
    assert list(table["observed"]) == pytest.approx(plain, abs=1e-5)
    assert list(table["expected"]) == pytest.approx(tested.draws.mean(axis=0), abs=0.003)
    assert list(table["excess"]) == pytest.approx(table["observed"] - table["expected"])


def test_without_a_strong_group_it_is_the_plain_test():
    vectors, groups = planted(300, [], seed=3), np.array_split(np.arange(300)[::3], 4)
    table = stepped(vectors, groups).table
    plain = Cohesion(centre(vectors), np.arange(300) // 10).test(groups, 199, 1).table
    assert table["step"].isna().all()
    same = list(plain.drop(columns=["p_adjusted", "least_p", "detectable_by_level"]))
    assert_frame_equal(table[same], plain[same])
    assert table["p_adjusted"].equals(table["p_adjusted_alone"])


def test_an_effect_of_three_words_does_not_survive_without_them():
    rows = np.random.default_rng(0).permutation(500)
    vectors = planted(500, [rows[:3]], 9) + planted(500, [rows[20:40]], 1.5, seed=1)
    table = stepped(vectors, [rows[:10], rows[20:40]], carriers=3).table
    assert list(table["step"].notna()) == [True, True]
    assert list(table["p_adjusted_without"] <= 0.05) == [False, True]


def test_a_part_that_carries_a_group_goes_before_it():
    rows = np.random.default_rng(0).permutation(1000)
    vectors = planted(1000, [rows[:40]], 0.6) + planted(1000, [rows[:15]], 1.2, seed=1)
    table = stepped(vectors, [rows[:40], rows[:15]]).table
    assert table["z_alone"][0] > table["z_alone"][1] and table["step"][1] == 1


def test_a_weak_part_does_not_take_the_turn_of_its_group():
    groups = [np.arange(40), np.arange(15)]
    assert strongest(np.array([5.0, 3.8]), groups, np.full(2, 4)) == 0
    assert strongest(np.array([5.0, 4.2]), groups, np.full(2, 4)) == 1


def test_a_background_explains_its_parts_but_not_what_is_their_own():
    rows = np.random.default_rng(0).permutation(3000)
    parts = np.array_split(rows[:200], 4)
    vectors = planted(3000, [rows[:200]], 0.5) + planted(3000, parts[1:2], 0.5, seed=1)
    groups = [*parts[:2], rows[300:330]]
    table = stepped(vectors, groups, backgrounds={"all b": parts}).table
    assert list(table["p_adjusted"] <= 0.05) == [False, True, False]
    assert list(judged(table, 0.05)["repeats"]) == ["all b", "", ""]
    assert stepped(vectors, groups).table["p_adjusted"][0] <= 0.05


def test_a_background_is_the_excess_of_the_pairs_across_its_parts():
    rows = np.random.default_rng(0).permutation(400)
    vectors, parts = centre(planted(400, [rows[:60]], 1)), np.array_split(rows[:60], 3)
    cohesion = Cohesion(vectors, np.zeros(400, dtype=int))
    across = np.mean([vectors[a] @ vectors[b].T for a, b in combinations(parts, 2)])
    excess = across - pair_cosines(vectors).mean()
    # The class without pairs across its parts is taken to be like the other.
    classes = {"b": parts, "q": [rows[100:120]]}
    half = np.concatenate([parts[0][:5], rows[200:205]])
    backgrounds = Backgrounds(classes, [parts[0], half, rows[100:110]], cohesion)
    owed = [each.excess for each in backgrounds.allowances(vectors, cohesion)]
    assert owed == pytest.approx([excess, excess * 10 / 45, excess], abs=1e-5)
    assert list(map(backgrounds.class_of, range(3))) == ["b", "", "q"]


@pytest.mark.parametrize("letters_alike", [0, 0.15])
@pytest.mark.parametrize("true", [["kr"], ["kr", "sl", "sn"]])
def test_a_true_unit_lends_nothing_through_the_first_letters(true, letters_alike):
    onsets = sorted([*spell("b f g k p", "l r"), *spell("s", "l n p t"), "dr", "tr"])
    rows = np.random.default_rng(0).permutation(16_000)
    groups = dict(zip(onsets, np.array_split(rows, 16), strict=True))
    letters = {a: [groups[each] for each in onsets if each[0] == a] for a in "bdfgkpst"}
    vectors = planted(len(rows), [groups[each] for each in true], 0.5)
    rng = np.random.default_rng(1)
    for parts in letters.values():
        vectors[np.concatenate(parts)] += letters_alike * rng.normal(size=40)
    cohesion = Cohesion(whiten(vectors), np.arange(len(rows)) // 10)
    table = judged(step_down(cohesion, groups, 199, 1, backgrounds=letters).table, 0.05)
    assert list(np.array(onsets)[table["significant"]]) == true
    assert (table["first_letter"] >= 0).all()
    assert (table["repeats"] != "").any() == bool(letters_alike)


def test_a_million_permutations_would_need_only_a_few_copies_of_their_draws():
    vectors, groups = planted(600, [np.arange(0, 600, 30)]), np.arange(600).reshape(20, 30).T
    cohesion = Cohesion(centre(vectors), np.arange(600) // 10)
    named = {str(at): group for at, group in enumerate(groups)}
    step_down(cohesion, named, 9, 1)
    tracemalloc.start()
    tested = step_down(cohesion, named, 30_000, 1, carriers=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert tested.table["step"].notna().any() and peak < 3 * tested.draws.nbytes


def test_parts_of_a_background_keep_a_standard_z():
    rows = np.random.default_rng(0).permutation(6000)
    classes = [np.array_split(each, 5) for each in np.array_split(rows, 30)]
    vectors = centre(planted(6000, list(map(np.concatenate, classes)), 0.2, dimensions=100))
    cohesion, groups = Cohesion(vectors, np.arange(6000) // 10), list(chain(*classes))
    named = dict(zip(map(str, range(30)), classes, strict=True))
    allowances = Backgrounds(named, groups, cohesion).allowances(vectors, cohesion)
    observed, draws = cohesion.draw(groups, 199, 1)
    rng = np.random.default_rng(1)
    null = np.column_stack([a.null(own, rng) for a, own in zip(allowances, draws.T, strict=True)])
    z = (observed - null.mean(axis=0)) / null.std(axis=0)
    assert abs(z.mean()) < 0.2 and 0.8 < z.std() < 1.1
    assert ((observed - null.mean(axis=0)) / draws.std(axis=0)).std() > 1.5


def test_backgrounds_that_show_nothing_change_nothing():
    vectors, parts = planted(400, [], seed=3), np.array_split(np.arange(400)[::2], 4)
    plain = stepped(vectors, parts).table
    table = stepped(vectors, parts, backgrounds={"b": parts}).table
    assert not table.pop("first_letter").any()
    assert_frame_equal(table, plain)


def test_whitening_against_the_matrix_root():
    vectors = np.random.default_rng(0).normal(size=(200, 6)) * [9, 3, 1, 1, 1, 1] + 2
    centred = unit(unit(vectors) - unit(vectors).mean(axis=0))
    scatter = centred.T @ centred
    white = unit(centred @ np.linalg.inv(sqrtm(scatter + np.eye(6) * np.trace(scatter) / 6)))
    assert whiten(vectors) == pytest.approx(unit(white - white.mean(axis=0)), abs=1e-5)


def test_runs_are_turned_onto_the_first_and_averaged():
    rng = np.random.default_rng(0)
    first = rng.normal(size=(100, 5))
    second = (first + 0.1 * rng.normal(size=(100, 5))) @ np.linalg.qr(rng.normal(size=(5, 5)))[0]
    turn, _ = orthogonal_procrustes(unit(second), unit(first))
    assert aligned_mean([first, second]) == pytest.approx(
        (unit(first) + unit(second) @ turn) / 2, abs=1e-5
    )
