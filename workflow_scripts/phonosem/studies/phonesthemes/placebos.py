"""The phonestheme study's published and calibrated tests, on placebos and planted effects."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr

from phonosem.lexicon.matching import matched_strata
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import tested_words
from phonosem.lexicon.traits import traits_of
from phonosem.spaces.table import read_normed
from phonosem.stats.clustered import crossed_test
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.dealing import Fits, dealing_test, sign_flip_test
from phonosem.stats.inference import t_test
from phonosem.stats.placebos import (
    DETECTABLE,
    KINDS,
    UNEQUAL,
    WIDER,
    Traits,
    Trials,
    detectable,
    try_cohesion,
    try_unequal_variances,
)
from phonosem.stats.welch import binomial_threshold, pair_moments, sample_moments, welch
from phonosem.studies.phonesthemes.label_tests import label_fits
from phonosem.tables.parquet import Outputs

WELCH_WORDS = 200
GOLD_SETS, GOLD_WORDS, RANDOM_SETS = 6, 25, 100
PLANTED_FITS = (1.0, 3.0)
# Simulated raters: the spread of each rater's and each label's own leaning, on the probit scale.
LEANINGS = {"uniform": (0, 0), "rater": (0.5, 0), "label": (0, 0.5), "rater and label": (0.5, 0.5)}
RATERS, LABELS = 30, 10


def try_prefix_tests(
    *,
    vectors: Path,
    lexicon: pd.DataFrame,
    selection: pd.DataFrame,
    baseline: pd.DataFrame,
    tests: pd.DataFrame,
    block: int,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    trials = Trials(placebos, seed)
    normed = read_normed(vectors, lexicon)
    traits, size = traits_of(lexicon, seed), min(WELCH_WORDS, len(lexicon) // 4)
    for kind in KINDS:
        for rng, _ in trials.repeat("Welch", kind):
            groups = [traits.draw(each, size, rng) for each in (kind, "uniform")]
            moments = pair_moments(normed, groups)
            p = float(welch(moments[0], moments[1]).p)
            trials.placebo("cohesion", "published", kind, p)
            trials.placebo("cohesion, Bonferroni", "published", kind, p, 1 / len(baseline))
    words = tested_words(selection)
    meanings, strata = read_meanings(vectors, words), matched_strata(words, block, seed)
    cohesion = Cohesion(compared(meanings), strata)
    sizes = tests["n_words"].clip(lower=3).to_numpy()
    try_cohesion(trials, cohesion, traits_of(words, seed), sizes, permutations)
    try_unequal_variances(trials, meanings, strata, compared, permutations)
    return {"trials": trials.table()}


def try_label_tests(
    *,
    vectors: Path,
    lexicon: pd.DataFrame,
    labels: pd.DataFrame,
    other_labels: pd.DataFrame,
    block: int,
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    """The real candidates, with their real labels, are given gold sets of placebo words."""
    trials, traits = Trials(placebos, seed), traits_of(lexicon, seed)
    normed = read_normed(vectors, lexicon)
    fits = label_fits(lexicon, normed, pd.concat([labels, other_labels]), block, seed)
    methods = ["centroid", "wordnet" if "wordnet" in set(labels["method"]) else "centred"]
    labelled = (set(labels.loc[labels["method"] == method, "prefix"]) for method in methods)
    prefixes = sorted(set.intersection(*labelled))
    induced = labels[labels["method"] == "centroid"].groupby("prefix")["label"].agg(list)
    position = pd.Index(lexicon["word"]).get_indexer
    dealer = _Dealer(fits, prefixes, traits, permutations)
    for kind, size in [
        *((kind, 0.0) for kind in (*KINDS, UNEQUAL)),
        *(("planted", s) for s in PLANTED_FITS),
    ]:
        for rng, own_seed in trials.repeat("labels", kind, size):
            golds = dealer.draw(kind, rng)
            spread = WIDER if kind == UNEQUAL else 1.0
            tests = dealer.test(methods[0], golds, own_seed, size, spread)
            rival = dealer.test(methods[1], golds, own_seed)
            each, mean = tests[:-1], tests.iloc[-1]
            gaps = (each["excess"] - rival["excess"][:-1]).to_numpy()
            better = sign_flip_test(gaps, permutations, own_seed)
            outcomes = {"labels": each.iloc[0], "labels, mean": mean, "label methods": better}
            for name, outcome in outcomes.items():
                if size:
                    trials.planted(name, size, size * (1 - 1 / len(fits["centroid"][0])), outcome)
                else:
                    trials.placebo(name, "calibrated", kind, outcome["p"])
            if not size:
                trials.placebo("labels, family-wise", "calibrated", kind, each["p_adjusted"].min())
            if kind in KINDS:
                prefix, gold = next(iter(golds.items()))
                p = _monte_carlo(normed, position(induced[prefix]), gold, rng)
                trials.placebo("labels", "published", kind, p)
    _plant_detectable_fit(trials, dealer, methods[0])
    _try_judgments(trials)
    return {"trials": trials.table()}


@dataclass(frozen=True)
class _Dealer:
    """Gives some of the `prefixes` gold sets of placebo words, and tests their labels' fit."""

    fits: dict[str, tuple[pd.Index, Fits]]
    prefixes: list[str]
    traits: Traits
    permutations: int

    def draw(self, kind: str, rng: np.random.Generator) -> dict[str, np.ndarray]:
        chosen = rng.permutation(self.prefixes)[:GOLD_SETS]
        return {prefix: self.traits.draw(kind, GOLD_WORDS, rng) for prefix in chosen}

    def test(
        self,
        method: str,
        golds: dict[str, np.ndarray],
        seed: int,
        shift: float = 0.0,
        spread: float = 1.0,
    ) -> pd.DataFrame:
        """Each gold word's fit to its own prefix is multiplied by `spread`, and gains `shift`."""
        holders, fit = self.fits[method]
        own = holders.get_indexer(list(golds))
        shares = [fit.shares(gold) for gold in golds.values()]
        for share, column in zip(shares, own, strict=True):
            share[:, column] = spread * share[:, column] + shift
        return dealing_test(shares, own, self.permutations, seed).table


def _plant_detectable_fit(trials: Trials, dealer: _Dealer, method: str) -> None:
    """All gold sets fit as much better as the test of their mean calls detectable."""
    for rng, seed in trials.repeat("labels", DETECTABLE):
        d = detectable(dealer.test(method, dealer.draw("uniform", rng), seed))[-1]
        if np.isfinite(d):
            tests = dealer.test(method, dealer.draw("uniform", rng), seed, d * np.sqrt(GOLD_WORDS))
            trials.power("labels, mean", tests["p_adjusted"].iloc[-1])


def _monte_carlo(
    normed: np.ndarray, labels: np.ndarray, gold: np.ndarray, rng: np.random.Generator
) -> float:
    """The Bonferroni-adjusted p of the 59th best test: under alpha just if 59 tests are won."""
    drawn = rng.integers(len(normed), size=RANDOM_SETS * len(labels))
    random = sample_moments((normed[drawn] @ normed[gold].T).reshape(RANDOM_SETS, -1))
    p = welch(sample_moments((normed[labels] @ normed[gold].T).ravel()), random).p
    return float(np.sort(p)[binomial_threshold(RANDOM_SETS, 0.05) - 1] * RANDOM_SETS)


def _try_judgments(trials: Trials) -> None:
    """Simulated answers, in the paper's design: 30 items of the same 10 labels."""
    raters, labels = np.divmod(np.arange(RATERS * LABELS), LABELS)
    cases = [(kind, spreads, 0.0) for kind, spreads in LEANINGS.items()]
    for kind, (by_rater, by_label), size in [*cases, ("planted", (0.5, 0.5), 0.5)]:
        for rng, _ in trials.repeat("judgments", kind):
            leaning = rng.normal(size, by_rater, RATERS)[raters]
            leaning += rng.normal(0, by_label, LABELS)[labels]
            answers = (rng.normal(size=len(raters)) < leaning) - 0.5
            result = crossed_test(answers, raters, labels)
            if size:
                truth = ndtr(size / np.sqrt(1 + by_rater**2 + by_label**2)) - 0.5
                trials.planted("simulated judgments", size, truth, result)
                continue
            items = answers.reshape(RATERS, LABELS).mean(axis=1)
            published = t_test(items.mean(), items.std(ddof=1) / np.sqrt(RATERS), RATERS - 1)
            trials.placebo("simulated judgments", "published", kind, published["p"])
            trials.placebo("simulated judgments", "calibrated", kind, result["p"])
