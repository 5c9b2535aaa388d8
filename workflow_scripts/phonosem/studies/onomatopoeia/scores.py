"""The paper's clustering, scored against the gold groups (Table 4), with what chance scores."""

import pandas as pd

from phonosem.stats.clustering import Scores, build_tree, cut_tree, score
from phonosem.stats.seeds import seeded_hash
from phonosem.studies.onomatopoeia.distances import as_matrix
from phonosem.tables.parquet import Outputs

KEYS, SPREAD = ["set", "representation", "seed"], ("mean", "min", "max")


def score_clusters(
    *,
    distances: pd.DataFrame,
    coverage: pd.DataFrame,
    linkage: list[str],
    permutations: int,
    seed: int,
) -> Outputs:
    """Each tree is cut at the number of gold groups that the included words have."""
    scores, trees, closest = [], [], []
    for keys, pairs in distances.groupby(KEYS, sort=False, dropna=False):
        words, matrix = as_matrix(pairs)
        listed = coverage[coverage["set"] == keys[0]].set_index("word")["group"]
        gold, names = pd.factorize(listed[words])
        nearest = pairs.loc[pairs["distance"].idxmin()]
        same = listed[nearest["first"]] == listed[nearest["second"]]
        closest.append((*keys, *nearest[["first", "second", "distance"]], same))
        for method in linkage:
            tree = build_tree(matrix, method)
            clusters = cut_tree(tree, len(names))
            result = score(clusters, gold, permutations, seeded_hash(seed, keys[0]))
            scores.append((*keys, method, len(words), len(listed), *result))
            trees.append((*keys, method, words, list(listed[words]), clusters, tree.ravel()))
    table = _table(scores, ["linkage", "n_words", "n_listed", *Scores._fields])
    spreads = {f"{name}_{how}": (name, how) for name in ("purity", "entropy") for how in SPREAD}
    runs = table.groupby(["set", "representation", "linkage"], sort=False)
    spread = runs.agg(n_runs=("purity", "size"), **spreads)
    return {
        "scores": table,
        "spread": spread.reset_index(),
        "trees": _table(trees, ["linkage", "words", "groups", "clusters", "merges"]),
        "closest": _table(closest, ["first", "second", "distance", "same_group"]),
    }


def _table(rows: list[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=[*KEYS, *columns]).astype({"seed": "Int64"})
