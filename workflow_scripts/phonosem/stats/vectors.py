"""Unit vectors and their nearest neighbours."""

import numpy as np


def normalise(vectors: np.ndarray) -> np.ndarray:
    """Scale rows to length 1, as float32. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors, dtype=np.float64))[..., None]
    scaled = np.empty(vectors.shape, dtype=np.float32)
    return np.divide(vectors, np.where(lengths > 0, lengths, 1), out=scaled, casting="unsafe")


def centre(vectors: np.ndarray) -> np.ndarray:
    """Take the mean unit vector out of every unit vector, and scale to length 1 again."""
    normed = normalise(vectors)
    normed -= normed.mean(axis=0, dtype=np.float64).astype(np.float32)
    return normalise(normed)


def aligned_mean(runs: list[np.ndarray]) -> np.ndarray:
    """The mean of several trainings at length 1, each turned onto the first (Procrustes)."""
    target = normalise(runs[0])
    total = target.copy()
    for run in map(normalise, runs[1:]):
        left, _, right = np.linalg.svd(run.T @ target)
        total += run @ (left @ right)
    return total / len(runs)


def whiten(vectors: np.ndarray) -> np.ndarray:
    """Centre, and shrink the few directions along which the words vary most.

    Those show frequency, grammar and register, and their noise drowns the rest of a cosine. An
    axis of variance v is scaled by 1 / sqrt(v + mean v), so that the weak ones are not blown up.
    """
    centred = centre(vectors)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    scales = 1 / np.sqrt(1 + variances.clip(0) / (variances.mean() or 1))
    return centre(centred @ ((axes * scales) @ axes.T).astype(np.float32))


def nearest(normed: np.ndarray, target: np.ndarray, barred: np.ndarray, count: int) -> np.ndarray:
    """Rows of `normed` closest to `target`, best first, leaving out the `barred` rows."""
    return highest(normed @ normalise(target), barred, count)


def highest(scores: np.ndarray, barred: np.ndarray, count: int) -> np.ndarray:
    scores[barred] = -np.inf
    count = min(count, int(np.isfinite(scores).sum()))
    if not count:
        return np.empty(0, dtype=np.int64)
    best = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return best[np.argsort(-scores[best], kind="stable")][:count]
