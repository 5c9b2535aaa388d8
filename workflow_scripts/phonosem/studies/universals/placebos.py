"""Placebos that keep descent, placebos with contact as well, and planted associations."""

from dataclasses import fields, replace

import numpy as np
import pandas as pd

from phonosem.stats.associations import as_independent, contrasts, effects, relabel
from phonosem.stats.placebos import Trials
from phonosem.stats.word_shares import LONGEST, Shares, sum_by
from phonosem.studies.universals.sample import Sample, draw_up
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

# By placebo: the share of the concepts whose words spread (one at least), and the least and most
# of an area's families that borrow each.
CONTACT = {"contact": (0.0, 0.2, 1.0), "wide contact": (1.0, 0.0, 0.3)}
# The share of families that put the sound into all their words for the concept.
PLANTED = (0.05, 0.1, 0.2)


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

    def spread(self, shares: Shares, kind: str, rng: np.random.Generator) -> Shares:
        many, least, most = CONTACT[kind]
        count = len(self.sample.concepts)
        mixed = Shares(*(getattr(shares, each.name).copy() for each in fields(shares)))
        for concept in rng.permutation(count)[: max(int(many * count), 1)]:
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


def try_associations(
    *,
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    sample = draw_up(lists, words, min_share, Tally("placebos"))
    trials, borrowing = Trials(placebos, seed), Borrowing(sample)
    real, count, in_area = sample.shares(), len(sample.concepts), sample.in_area()
    for kind in ["descent", *(CONTACT if borrowing.areas else ())]:
        for rng, own_seed in trials.repeat("associations", kind):
            shares = descended(real, rng)
            if kind in CONTACT:
                shares = borrowing.spread(shares, kind, rng)
            tested = relabel(contrasts(shares), count, in_area, permutations, own_seed)
            naive = as_independent(shares, count)["p_adjusted"]
            for method, p in (
                ("calibrated", tested.p_contact),
                ("families only", tested.p_families),
                ("independent lists", naive),
            ):
                trials.placebo("any association", method, kind, p.min())
    _plant(trials, real, count, permutations)
    return {"trials": trials.table()}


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
            own = np.s_[:, [sound]]
            one = replace(whole, observed=whole.observed[own], excess=whole.excess[own])
            result = {name: values[concept, 0] for name, values in effects(one, count).items()}
            result["p"] = relabel(one, count, nowhere, permutations, seed).p[0, concept, 0]
            trials.planted("one association", size, truth, result)
