"""Figures 1 and 2 of the paper: a character's homophones and their baselines in the plane."""

from pathlib import Path
from unittest.mock import patch

import numba
import numpy as np
import pandas as pd
from sklearn.manifold import TSNE

from phonosem.spaces.table import read_normed
from phonosem.studies.homophones.baselines import group_codes, stand_ins
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

MIN_POINTS = 6
COLUMNS = ["target", "reading", "method", "character", "role", "x", "y"]


def project(*, vectors: Path, characters: pd.DataFrame, targets: list[str], seed: int) -> Outputs:
    """Homophones and baselines are fitted together: apart, their places could not be compared."""
    tally = Tally("projections")
    characters = characters[characters["included"]].reset_index(drop=True)
    groups = group_codes(characters, "homophone")
    others = stand_ins(characters, groups, seed)
    rows = []
    for target in targets:
        own = groups[characters["character"] == target]
        members = np.flatnonzero(np.isin(groups, own) & (others >= 0))
        shown = characters.iloc[[*members, *np.unique(others[members])]]
        if len(shown) < MIN_POINTS:
            reason = "has too few homophones" if len(own) else "not among the study's characters"
            tally.add(reason, 1, [target])
            continue
        normed = read_normed(vectors, shown)
        roles = np.where(np.arange(len(shown)) < len(members), "homophone", "baseline")
        for method, fit in (("t-SNE", _tsne), ("UMAP", _umap)):
            points = zip(shown["character"], roles, *fit(normed, seed).T.astype(float), strict=True)
            rows += [(target, shown["reading"].iloc[0], method, *point) for point in points]
    return {"table": pd.DataFrame(rows, columns=COLUMNS), "dropped": tally.table()}


def _tsne(normed: np.ndarray, seed: int) -> np.ndarray:
    perplexity = min(30, (len(normed) - 1) / 3)
    model = TSNE(perplexity=perplexity, metric="cosine", method="exact", random_state=seed)
    return model.fit_transform(normed)


def _umap(normed: np.ndarray, seed: int) -> np.ndarray:
    """Compiling UMAP takes far longer than running it uncompiled on a few dozen points."""
    options = {"init": "pca", "random_state": seed, "n_jobs": 1, "compatibility_layout": True}
    with patch.object(numba.config, "DISABLE_JIT", True):
        from umap import UMAP

        return UMAP(min(15, len(normed) - 1), metric="cosine", **options).fit_transform(normed)
