"""The paper's two automatic evaluations of induced labels against gold labels (Figure 1)."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.spaces.table import read_normed
from phonosem.stats.seeds import generator
from phonosem.stats.welch import binomial_threshold, sample_moments, welch
from phonosem.tables.parquet import Outputs

KEYS = ["prefix", "method"]


def compare_with_random(
    *,
    vectors: Path,
    lexicon: pd.DataFrame,
    labels: pd.DataFrame,
    gold: pd.DataFrame,
    set_size: int,
    random_sets: int,
    repeats: int,
    seed: int,
) -> Outputs:
    """Every method of a prefix meets the same random sets."""
    normed = read_normed(vectors, lexicon)
    position = pd.Index(lexicon["word"]).get_indexer
    trials, fits = [], []
    for prefix, words in gold.groupby("prefix")["label"]:
        to_gold = normed @ normed[position(words)].T
        rng = generator(seed, "random labels", prefix)
        size = min(set_size, len(normed))
        drawn = [rng.choice(len(normed), size, replace=False) for _ in range(repeats * random_sets)]
        random = sample_moments(to_gold[np.array(drawn)].reshape(len(drawn), -1))
        for method, induced in labels[labels["prefix"] == prefix].groupby("method", sort=False):
            cosines = to_gold[position(induced["label"])]
            tests = welch(sample_moments(cosines.ravel()), random)
            for index, outcome in enumerate(zip(tests.p, tests.effect_size, strict=True)):
                trials.append((prefix, method, index // random_sets + 1, *outcome))
            means = cosines.mean(axis=1, dtype=float)
            r = np.corrcoef(induced["rank"], means)[0, 1] if len(means) > 2 else np.nan
            fits.append((prefix, method, len(means), len(words), means.mean(), r))
    columns = ["n_labels", "n_gold", "similarity", "rank_correlation"]
    return {
        "trials": pd.DataFrame(trials, columns=[*KEYS, "repeat", "p", "effect_size"]),
        "fits": pd.DataFrame(fits, columns=[*KEYS, *columns]),
    }


def count_wins(
    *, trials: pd.DataFrame, fits: pd.DataFrame, random_sets: int, repeats: int, alpha: float
) -> Outputs:
    """Wins and their mean effect size, averaged over the repeats."""
    won = trials[trials["p"] < alpha / random_sets].astype({"effect_size": float})
    by_repeat = won.groupby([*KEYS, "repeat"])["effect_size"].agg(["size", "mean"]).groupby(KEYS)
    wins = {"wins": by_repeat["size"].sum() / repeats, "effect_size": by_repeat["mean"].mean()}
    table = fits.join(pd.DataFrame(wins), on=KEYS).fillna({"wins": 0.0})
    table["wins_threshold"] = binomial_threshold(random_sets, alpha)
    table["beats_random"] = table["wins"] >= table["wins_threshold"]
    return {"table": table}
