"""The paper's mean similarities and probit model (Tables 2 and 3), and what confounds them."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.spaces.table import read_normed
from phonosem.stats.probit import Slope, probit
from phonosem.studies.homophones.baselines import RELATIONS, related_pairs
from phonosem.tables.parquet import Outputs

KINDS = ("script variants", "shared component", "neither")
MEANS = ["n_pairs", "target_similarity", "baseline_similarity", "difference"]


def fit_probits(*, vectors: Path, characters: pd.DataFrame, seed: int) -> Outputs:
    included = characters[characters["included"]].reset_index(drop=True)
    normed, rows = read_normed(vectors, included), []
    for relation in RELATIONS:
        pairs = related_pairs(included, normed, relation, seed)
        cosines = pairs.targets, pairs.baselines.ravel()
        target, baseline = (each.mean(dtype=float) if each.size else np.nan for each in cosines)
        means = target, baseline, target - baseline
        rows.append((relation, len(included), len(pairs.targets), *means, *probit(*cosines)))
    table = pd.DataFrame(rows, columns=["relation", "n_characters", *MEANS, *Slope._fields])
    return {"probit": table, "confounds": _confounds(vectors, characters, seed)}


def _confounds(vectors: Path, characters: pd.DataFrame, seed: int) -> pd.DataFrame:
    """`share` is a kind of pair's part of the summed difference between target and baseline."""
    rows = []
    simplified = characters[characters["character"] == characters["simplified"]]
    for script, table in (("all", characters), ("simplified", simplified)):
        if table.empty:
            continue
        normed = read_normed(vectors, table)
        pairs = related_pairs(table, normed, "homophone", seed)
        forms, parts = list(table["simplified"]), list(map(set, table["components"]))
        ends = zip(pairs.first, pairs.second, strict=True)
        kinds = [0 if forms[a] == forms[b] else 1 if parts[a] & parts[b] else 2 for a, b in ends]
        targets, baselines = pairs.targets.astype(float), pairs.baselines.mean(axis=0, dtype=float)
        total = (differences := targets - baselines).sum()
        for index, kind in enumerate(KINDS):
            if (own := np.equal(kinds, index)).any():
                share = differences[own].sum() / total if total > 0 else np.nan
                means = (values[own].mean() for values in (targets, baselines, differences))
                rows.append((script, kind, int(own.sum()), *means, share))
    return pd.DataFrame(rows, columns=["script", "kind", *MEANS, "share"])
