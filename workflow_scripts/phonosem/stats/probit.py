"""The probit model of Wu, Zheng & Chuang: does similarity tell a target pair from a baseline?"""

from typing import NamedTuple

import numpy as np
from statsmodels.discrete.discrete_model import Probit


class Slope(NamedTuple):
    """The coefficient of similarity, its z, and its two-sided p."""

    coefficient: float = np.nan
    z: float = np.nan
    p: float = np.nan


def probit(targets: np.ndarray, baselines: np.ndarray) -> Slope:
    """Fit P(target) = Phi(a + b * similarity), and test b on both sides.

    Parameters
    ----------
    targets, baselines : the similarities of the two sorts of pair.

    Returns
    -------
    b and its test. If the samples do not overlap, no finite b fits best, and all is NaN.

    Reference: Wu, Zheng & Chuang (2024), Homophone2Vec. ACL Student Research Workshop, 287-292.
    """
    if not (len(targets) and len(baselines)):
        return Slope()
    if targets.min() >= baselines.max() or targets.max() <= baselines.min():
        return Slope()
    similarity = np.concatenate([targets, baselines], dtype=np.float64)
    design = np.column_stack([np.ones(len(similarity)), similarity])
    outcome = (np.arange(len(similarity)) < len(targets)).astype(float)
    # A fit on a thinned sample starts the full one near its answer.
    step = len(outcome) // 50_000 + 1
    start = Probit(outcome[::step], design[::step]).fit(disp=False, maxiter=100).params
    fit = Probit(outcome, design, check_rank=False).fit(start, disp=False, maxiter=100, tol=1e-6)
    if not fit.mle_retvals["converged"]:
        return Slope()
    return Slope(float(fit.params[1]), float(fit.tvalues[1]), float(fit.pvalues[1]))
