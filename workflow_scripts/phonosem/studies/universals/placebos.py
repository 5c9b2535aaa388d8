"""Placebos that keep descent, placebos with contact as well, and planted associations."""

from dataclasses import fields, replace
from functools import partial

import numpy as np
import pandas as pd

from phonosem.stats.associations import as_independent, contrasts, differences, effects
from phonosem.stats.placebos import UNEQUAL, Trials, detectable
from phonosem.stats.relabelling import relabel
from phonosem.stats.seeds import generator
from phonosem.stats.word_shares import LONGEST, Shares, sum_by
from phonosem.studies.universals.calibrated import tests_table
from phonosem.studies.universals.sample import Sample, draw_up
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

# By placebo: the share of the concepts whose words spread (one at least), and the least and most
# of an area's families that borrow each.
CONTACT = {"contact": (0.0, 0.2, 1.0), "wide contact": (1.0, 0.0, 0.3)}
# The share of families that put the sound into all their words for the concept.
PLANTED = (0.05, 0.1, 0.2)
NAMED_SOUNDS = 3


def descended(shares: Shares, rng: np.random.Generator) -> Shares:
    """Relatives keep their common words, but each family has them for other concepts."""
    order = np.lexsort((rng.random(len(shares.families)), shares.families))
    return replace(shares, concepts=shares.concepts[order])


class Borrowing:
    """Lets a real word of an area replace the words for a concept in families of that area."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        lists = sample.words.drop_duplicates("list")
        size = lists["family"].max() + 1
        self.areas = []
        for area, own in lists[lists["area"] >= 0].groupby("area"):
            there = np.bincount(own["family"], minlength=size)
            chance = sample.chance[own["list"]].reshape(len(own), -1)
            chance = sum_by(own["family"].to_numpy(), chance, size) / np.maximum(there, 1)[:, None]
            words = np.flatnonzero(sample.words["area"] == area)
            part = there / np.maximum(np.bincount(lists["family"]), 1)
            self.areas.append((words, part, chance.reshape(size, LONGEST, -1)))

    def spread(
        self, shares: Shares, kind: str, concepts: np.ndarray, rng: np.random.Generator
    ) -> Shares:
        """Return the shares once words have spread for the first of the `concepts`, or for all."""
        many, least, most = CONTACT[kind]
        mixed = Shares(*(getattr(shares, each.name).copy() for each in fields(shares)))
        for concept in concepts[: max(int(many * len(concepts)), 1)]:
            words, part, chance = self.areas[rng.integers(len(self.areas))]
            word = rng.choice(words)
            holds = self.sample.holds[[word]].toarray()
            length = self.sample.words["length"].iloc[word]
            rows = np.flatnonzero(shares.concepts == concept)
            rows = rows[rng.random(len(rows)) < rng.uniform(least, most)]
            # Of a family in several areas, only the languages in this one borrow.
            taken, lists = part[shares.families[rows], None], shares.n_lists[rows, None]
            expected = chance[shares.families[rows], min(length, LONGEST) - 1]
            for values, borrowed in (
                (mixed.observed, holds),
                (mixed.expected, expected),
                (mixed.surplus, lists * (holds - expected)),
                (mixed.variance, lists * expected * (1 - expected)),
            ):
                values[rows] += taken * (borrowed - values[rows])
        return mixed


def with_single_words(shares: Shares, sample: Sample, rng: np.random.Generator) -> Shares:
    """Give a fifth of the concepts one random word of each family, in place of its mean.

    That leaves their mean as it was, and raises their variance.
    """
    count, words = len(sample.concepts), sample.words
    rows = np.flatnonzero(shares.concepts < max(count // 5, 1))
    by_family = words.groupby("family").indices
    drawn = np.array([rng.choice(by_family[family]) for family in shares.families[rows]])
    lengths = np.minimum(words["length"].to_numpy()[drawn], LONGEST)
    observed, expected = shares.observed.copy(), shares.expected.copy()
    observed[rows] = sample.holds[drawn].toarray()
    expected[rows] = sample.chance[words["list"].to_numpy()[drawn], lengths - 1]
    return replace(shares, observed=observed, expected=expected)


def try_associations(
    *,
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    """Try the search, named pairs and opposites on each kind of placebo, then on planted effects.

    The concept that is named, or compared with an opposite, is the one that the placebo affects.
    """
    sample = draw_up(lists, words, min_share, Tally("placebos"))
    trials, borrowing = Trials(placebos, seed), Borrowing(sample)
    real, count, in_area = sample.shares(), len(sample.concepts), sample.in_area()
    for kind in ["descent", UNEQUAL, *(CONTACT if borrowing.areas else ())]:
        for rng, own_seed in trials.repeat("associations", kind):
            shares, concepts = descended(real, rng), rng.permutation(count)
            if kind == UNEQUAL:
                shares, concepts = with_single_words(shares, sample, rng), np.array([0, count - 1])
            if kind in CONTACT:
                shares = borrowing.spread(shares, kind, concepts, rng)
            test = partial(relabel, in_area=in_area, permutations=permutations, seed=own_seed)
            rows = contrasts(shares)
            searched = test(rows, count)
            trials.placebo("any association", "calibrated", kind, searched.p_contact.min())
            trials.placebo("any association", "families only", kind, searched.p_families.min())
            if kind != UNEQUAL:
                naive = as_independent(shares, count)["p_adjusted"]
                trials.placebo("any association", "independent lists", kind, naive.min())

            sounds = rng.permutation(len(sample.sounds))[:NAMED_SOUNDS]
            asked = np.zeros((count, len(sounds)), dtype=bool)
            asked[concepts[0]] = True
            named = test(rows.of_sounds(sounds), count, tested=asked)
            trials.placebo("named pairs", "calibrated", kind, named.p_contact.min())

            opposed = differences([shares], [list(concepts[:2])])
            if len(opposed.families):
                one_way = np.outer([True, False], np.ones(len(sample.sounds), dtype=bool))
                p = test(opposed, 2, tested=one_way).p_contact.min()
                trials.placebo("opposites", "calibrated", kind, p)
    _plant(trials, real, count, permutations)
    _plant_the_detectable(trials, sample, permutations)
    return {"trials": trials.table()}


def _plant_the_detectable(trials: Trials, sample: Sample, permutations: int) -> None:
    """Plant in one pair the effect that the search says it would find four times in five."""
    real, count, in_area = sample.shares(), len(sample.concepts), sample.in_area()
    rows = contrasts(descended(real, generator(trials.seed, "detectable")))
    tested = relabel(rows, count, in_area, permutations, trials.seed)
    keys = pd.DataFrame(index=range(count * len(sample.sounds)))
    promised = tests_table(keys, rows, tested, sample.areas)
    share = promised["expected"].clip(0, 1)
    # The share of families that must put the sound into their words for that excess.
    sizes = (detectable(promised) * np.sqrt(share / (1 - share))).to_numpy()
    if not len(possible := np.flatnonzero(sizes <= 1)):
        return
    for rng, seed in trials.repeat("associations", "detectable"):
        cell, shares = rng.choice(possible), descended(real, rng)
        concept, sound = divmod(cell, len(sample.sounds))
        own, observed = np.flatnonzero(shares.concepts == concept), shares.observed.copy()
        observed[own[rng.random(len(own)) < sizes[cell]], sound] = 1
        planted = contrasts(replace(shares, observed=observed))
        p = relabel(planted, count, in_area, permutations, seed).p_contact[concept, sound]
        trials.power("any association", p)


def _plant(trials: Trials, real: Shares, count: int, permutations: int) -> None:
    nowhere = np.zeros((real.families.max() + 1, 0), dtype=bool)
    for size in PLANTED:
        for rng, seed in trials.repeat("associations", "planted", size):
            shares = descended(real, rng)
            concept, sound = rng.choice(shares.concepts), rng.integers(real.observed.shape[1])
            rows = np.flatnonzero(shares.concepts == concept)
            means = pd.Series(real.observed[:, sound]).groupby(real.families).mean()
            truth = size * (1 - means[shares.families[rows]].mean())
            observed = shares.observed.copy()
            observed[rows[rng.random(len(rows)) < size], sound] = 1
            whole = contrasts(replace(shares, observed=observed))
            one = whole.of_sounds(np.array([sound]))
            result = {name: values[concept, 0] for name, values in effects(one, count).items()}
            result["p"] = relabel(one, count, nowhere, permutations, seed).p[0, concept, 0]
            trials.planted("one association", size, truth, result)
