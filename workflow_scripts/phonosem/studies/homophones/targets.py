"""A projection can show a cluster where there is none, so each drawn group is also tested."""

from pathlib import Path

import pandas as pd
from sklearn.metrics import silhouette_score

from phonosem.spaces.table import read_normed
from phonosem.stats.cohesion import Cohesion
from phonosem.studies.homophones.calibrated import compared_vectors, frequency_strata
from phonosem.tables.parquet import Outputs

COLUMNS = ["target", "n_homophones", "silhouette_tsne", "silhouette_umap"]


def permute_targets(
    *,
    vectors: Path,
    characters: pd.DataFrame,
    projections: pd.DataFrame,
    block: int,
    permutations: int,
    seed: int,
) -> Outputs:
    characters = characters[characters["included"]]
    position = pd.Index(characters["character"]).get_indexer
    rows, groups = [], []
    for target, points in projections.groupby("target", sort=False):
        planes = [points[points["method"] == method] for method in ("t-SNE", "UMAP")]
        groups.append(position(planes[0].loc[planes[0]["role"] == "homophone", "character"]))
        silhouettes = (silhouette_score(plane[["x", "y"]], plane["role"]) for plane in planes)
        rows.append((target, len(groups[-1]), *silhouettes))
    points = compared_vectors(read_normed(vectors, characters))
    cohesion = Cohesion(points, frequency_strata(characters, block, seed))
    tests = cohesion.test(groups, permutations, seed).table
    return {"tests": pd.DataFrame(rows, columns=COLUMNS).join(tests)}
