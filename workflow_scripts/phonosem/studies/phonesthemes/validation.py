"""The paper's four constraints, each with its value, its threshold and its margin."""

import pandas as pd

from phonosem.stats.welch import binomial_threshold
from phonosem.tables.parquet import Outputs


def validate(
    *,
    clusters: pd.DataFrame,
    baseline: pd.DataFrame,
    comparisons: pd.DataFrame,
    alpha: float,
    min_effect: float,
    similarity_errors: float,
    ratio_errors: float,
) -> Outputs:
    """A margin is positive on the passing side. Only the effect size may equal its threshold."""
    won = comparisons[comparisons["p"] < alpha / len(baseline)].groupby("prefix")["effect_size"]
    table = clusters.assign(
        wins=won.size().reindex(clusters["prefix"], fill_value=0).to_numpy(),
        n_baseline=len(baseline),
        effect_size=won.mean().reindex(clusters["prefix"]).to_numpy(),
    )
    similarity, ratio = baseline["mean_similarity"], baseline["lemma_ratio"]
    least_similarity = similarity.mean() + similarity_errors * similarity.sem()
    constraints = {
        "wins": ("wins", binomial_threshold(len(baseline), alpha), 1),
        "effect": ("effect_size", min_effect, 1),
        "similarity": ("mean_similarity", least_similarity, 1),
        "ratio": ("lemma_ratio", ratio.mean() + ratio_errors * ratio.sem(), -1),
    }
    passes = {}
    for name, (column, threshold, side) in constraints.items():
        table[f"{name}_threshold"] = threshold
        table[f"{name}_margin"] = margin = side * (table[column] - threshold)
        passes[name] = margin >= 0 if name == "effect" else margin > 0
    # With no lemmas to go by, every ratio is 1 and the constraint says nothing.
    if ratio.sem() == 0:
        passes["ratio"] = table["ratio_margin"] >= 0
    passed = pd.DataFrame(passes)
    table["failed"] = [", ".join(row.index[~row]) for _, row in passed.iterrows()]
    table["validated"] = passed.all(axis=1)
    return {"validation": table}
