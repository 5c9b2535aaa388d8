from collections import defaultdict
from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse, stats

from phonosem.stats.associations import Contrasts, as_independent, contrasts, effects
from phonosem.stats.relabelling import TIE, relabel
from phonosem.stats.word_shares import Shares, chance_by_length, family_shares


def isolates(observed):
    """Shares from an array by family, concept and sound, in which chance is the same throughout."""
    observed = np.array(observed, dtype=np.float32)
    families, concepts = np.indices(observed.shape[:2]).reshape(2, -1)
    flat, ones = observed.reshape(len(families), -1), np.ones(len(families))
    half = np.full_like(flat, 0.5)
    return Shares(families, concepts, flat, half, ones, flat - half, half / 2)


def nowhere(families):
    return np.zeros((families, 0), dtype=bool)


def test_a_case_worked_by_hand():
    # Three of four families have the sound in the first of two concepts, and one in the second.
    shares = isolates([[[1], [0]]] * 3 + [[[0], [1]]])
    rows = contrasts(shares)
    found = {name: values[0, 0] for name, values in effects(rows, 2).items()}
    # The differences are 1, 1, 1 and -1, with a standard error of 0.5. t(3) is 3.182.
    wanted = {"n_families": 4, "observed": 0.75, "expected": 0.25, "ratio": 3, "excess": 0.5}
    assert found == pytest.approx(wanted | {"ci_low": -1.091, "ci_high": 2.091}, abs=1e-3)
    tested = relabel(rows, 2, nowhere(4), 9999, seed=1)
    # The sum is 2 and its variance 4. Of the 16 relabellings, 10 are as far from zero.
    assert tested.z[0, :, 0] == pytest.approx([1, -1])
    assert tested.p[0, 0, 0] == pytest.approx(10 / 16, abs=0.015)
    assert as_independent(shares, 2)["z"][0, 0] == pytest.approx(1)


def test_z_and_p_agree_with_every_relabelling_listed():
    observed = np.random.default_rng(2).random((4, 3, 2))
    in_area = np.array([[1, 0], [1, 1], [0, 1], [0, 0]], dtype=bool)
    families, concepts = np.indices((4, 3)).reshape(2, -1)
    centred = (observed - observed.mean(axis=1, keepdims=True)).reshape(12, 2).astype(np.float32)
    rows = Contrasts(families, concepts, families, centred, centred)
    tested = relabel(rows, 3, in_area, 20_000, seed=1, threads=2)
    for test, used in enumerate([[0, 1, 2, 3], [2, 3], [0, 3]]):
        orders = product(permutations(range(3)), repeat=len(used))
        sums = np.array(
            [sum(observed[f][list(o)] for f, o in zip(used, each, strict=True)) for each in orders]
        )
        z = (sums - sums.mean(axis=0)) / sums.std(axis=0)
        assert tested.z[test] == pytest.approx(z[0], abs=1e-4)
        if test == 0:
            scores = score(z, stats.skew(z))
            p = (abs(z) >= abs(z[0]) - TIE).mean(axis=0)
            largest = (scores.max(axis=(1, 2))[:, None, None] >= scores[0] - TIE).mean(axis=0)
            assert tested.p[0] == pytest.approx(p, abs=0.015)
            assert tested.p_families == pytest.approx(np.maximum(largest, p), abs=0.015)
    alone = relabel(rows, 3, in_area, 20_000, seed=1)
    assert (alone.p == tested.p).all() and (alone.p_contact == tested.p_contact).all()


def score(z, skew):
    lean = skew * np.sign(z)
    drawn_in = 6 / lean * (np.cbrt(1 + lean * abs(z) / 2) - 1) + lean / 6
    return np.where(lean > 0, np.minimum(abs(z), drawn_in), abs(z))


def test_the_check_on_contact_agrees_with_every_relabelling_listed():
    values = np.random.default_rng(4).random((6, 3, 2))
    values[:, 0, 0] += 0.6
    values[:2, 1, 1] += 2
    values -= values.mean(axis=1, keepdims=True)
    in_area = np.eye(3, dtype=bool)[[0, 0, 1, 1, 2, 2]]
    in_area[3, 2] = True
    families, concepts = np.indices((6, 3)).reshape(2, -1)
    flat = values.reshape(18, 2).astype(np.float32)
    tested = relabel(Contrasts(families, concepts, families, flat, flat), 3, in_area, 40_000, 1)
    # By relabelling, family and pair. The first is the real one.
    orders = np.array(list(product(permutations(range(3)), repeat=6)))
    dealt = values[np.arange(6)[:, None], orders].reshape(len(orders), 6, 6)
    null = ~in_area.T @ dealt

    def without_each(dealt):
        z = ~in_area.T @ dealt / null.std(axis=0)
        return score(z, stats.skew(null)) * np.sign(z) * np.sign(dealt.sum(axis=1))[:, None]

    leans_on = without_each(dealt[:1])[0].argmin(axis=0)
    lowest = without_each(np.where(in_area[:, leans_on], dealt[0], dealt)).min(axis=1)
    contact, left, p = np.empty(6), list(np.argsort(-lowest[0])), 0
    while left:
        p = max(p, (lowest[:, left].max(axis=1) >= lowest[0, left[0]] - TIE).mean())
        contact[left.pop(0)] = p
    assert (tested.leans_on.ravel() == leans_on).all()
    assert (contact > tested.p_families.ravel() + 0.05).any()
    wanted = np.maximum(contact, tested.p_families.ravel())
    assert tested.p_contact.ravel() == pytest.approx(wanted, abs=0.01)
    beyond = (null - null[0]) * np.sign(dealt[0].sum(axis=0)) / null.std(axis=0) >= -TIE
    assert tested.p[1:].reshape(3, 6) == pytest.approx(beyond.mean(axis=0), abs=0.01)


@pytest.mark.parametrize(("sizes", "z"), [([20] * 6, 4), ([90, 30], 2), ([60, 30, 15, 10, 5], 4)])
def test_the_verdict_holds_its_level_when_every_pair_is_regional(sizes, z):
    rng, areas = np.random.default_rng(1), np.repeat(np.arange(len(sizes)), sizes)
    in_area, found = np.eye(len(sizes), dtype=bool)[areas], []
    families, concepts = np.indices((len(areas), 12)).reshape(2, -1)
    for seed in range(100):
        homes = rng.integers(len(sizes), size=(6, 4))
        shift = in_area[:, homes] * z / np.sqrt(sizes)[homes]
        # Concepts are compared with each other, so the shifts of an area must cancel out.
        values = np.hstack([shift, -shift]) + rng.normal(size=(len(areas), 12, 4))
        flat = (values - values.mean(axis=1, keepdims=True)).reshape(-1, 4).astype(np.float32)
        tested = relabel(Contrasts(families, concepts, families, flat, flat), 12, in_area, 39, seed)
        found.append([tested.p_families.min() <= 0.05, tested.p_contact.min() <= 0.05])
    unchecked, verdict = np.mean(found, axis=0)
    assert unchecked > 0.5 and verdict <= 0.1


@pytest.fixture(scope="module")
def words():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(
        {"list": rng.integers(12, size=900), "concept": rng.integers(40, size=900)}
    )
    table = table.assign(language=table["list"] // 2, length=rng.integers(2, 6, size=900))
    table["family"] = table["language"] // 2
    holds = rng.random((900, 2)) < (table["length"] * (3 + table["list"]) / 100).to_numpy()[:, None]
    return table, holds, sparse.csr_array(holds.astype(np.float32))


def test_chance_is_the_logistic_model_of_list_and_length(words):
    table, holds, matrix = words
    design = pd.get_dummies(table[["list", "length"]].astype(str), drop_first=True, dtype=float)
    fit = sm.Logit(holds[:, 0], sm.add_constant(design)).fit(disp=False)
    ours = chance_by_length(table, matrix)[table["list"], table["length"] - 1, 0]
    assert ours == pytest.approx(fit.predict(), abs=1e-3)


def test_shares_agree_with_a_plain_loop(words):
    table, holds, matrix = words
    chance = chance_by_length(table, matrix)
    nested = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for word, held in zip(table.itertuples(), holds, strict=True):
        both = [held, chance[word.list, word.length - 1]]
        nested[word.family, word.concept][word.language][word.list].append(both)
    shares = family_shares(table, matrix, chance)
    for row, key in enumerate(zip(shares.families, shares.concepts, strict=True)):
        lists = [[np.mean(w, axis=0) for w in own.values()] for own in nested[key].values()]
        observed, expected = np.mean([np.mean(own, axis=0) for own in lists], axis=0)
        assert shares.observed[row] == pytest.approx(observed, abs=1e-5)
        assert shares.expected[row] == pytest.approx(expected, abs=1e-5)
        surplus = sum(one[0] - one[1] for own in lists for one in own)
        assert shares.surplus[row] == pytest.approx(surplus, abs=1e-5)


def test_concepts_that_are_short_stable_or_often_missing_are_not_found_more_often():
    """These words are made anew, and not by the relabelling that the test itself uses."""
    rng, (n_families, size, n_concepts, n_sounds) = np.random.default_rng(5), (40, 6, 30, 12)
    lists, concepts = np.indices((n_families * size, n_concepts)).reshape(2, -1)
    families, odd, low, any_found = lists // size, concepts // 3, [], []
    for seed in range(30):
        lengths = rng.integers(3, 7, (n_families, n_concepts))[families, concepts] - 2 * (odd == 0)
        inventories = rng.dirichlet(np.full(n_sounds, 2), n_families).cumsum(axis=1)
        inherited = rng.random((n_families, n_concepts, 6))[families, concepts]
        kept = rng.random(len(lists)) < np.where(odd == 1, 0.95, 0.4)
        draws = np.where(kept[:, None], inherited, rng.random(inherited.shape))
        segments = (draws[..., None] > inventories[families, None]).sum(axis=2)
        segments[np.arange(6) >= lengths[:, None]] = -1
        there = rng.random(len(lists)) < np.where(odd == 2, 0.2, 1)
        holds = (segments[there, :, None] == np.arange(n_sounds)).any(axis=1)
        columns = {"list": lists, "language": lists, "family": families, "concept": concepts}
        table = pd.DataFrame(columns | {"length": lengths})[there]
        matrix = sparse.csr_array(holds.astype(np.float32))
        shares = family_shares(table, matrix, chance_by_length(table, matrix))
        tested = relabel(contrasts(shares), n_concepts, nowhere(n_families), 99, seed)
        low.append((tested.p[0, :9] <= 0.05).reshape(3, -1).mean(axis=1))
        any_found.append(tested.p_contact.min() <= 0.05)
    assert np.mean(low, axis=0).max() < 0.085 and sum(any_found) <= 5
