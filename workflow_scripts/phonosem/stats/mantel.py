"""Mantel's (1967) test of form distance against meaning distance, permuting within strata."""

import numpy as np
from numba import njit

from phonosem.stats.inference import Tested, conclude, pair_margin
from phonosem.stats.permutation import draw_null
from phonosem.stats.registers import LANES, WIDTH, turn, weigh
from phonosem.stats.strata import stratum_sums


def mantel(
    form: np.ndarray,
    normed: np.ndarray,
    strata: np.ndarray,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Tested:
    """Pearson's r between the square uint8 matrix `form` and the cosine distances of `normed`."""
    size = len(form)
    pairs = size * (size - 1)
    meaning = _standardise(-(normed @ normed.T))
    square = np.einsum("ij,ij->", form, form, dtype=np.int64) / pairs
    spread = np.sqrt(square - (form.sum() / pairs) ** 2)
    scale = 2 / (pairs * spread) if spread > 0 else np.nan
    # Made-up words fill the last run. Their meaning distances are 0, so any form will do.
    spare = -size % WIDTH
    tiles = np.pad(np.triu(meaning), (0, spare)).reshape(size + spare, -1, LANES)
    tiles, forms = np.ascontiguousarray(tiles.swapaxes(0, 1)), np.pad(form, (0, spare))

    def correlations(orders: np.ndarray) -> np.ndarray:
        return _products(forms, tiles, np.pad(orders, ((0, 0), (0, spare)))) * scale

    observed, draws = draw_null(correlations, strata, permutations, seed, threads)
    counts = np.bincount(strata)
    blocks = stratum_sums(stratum_sums(meaning, strata).T, strata)
    blocks /= np.maximum(np.outer(counts, counts) - np.diag(counts), 1)
    meaning -= blocks.astype(np.float32)[strata][:, strata]
    np.fill_diagonal(meaning, 0)
    shares = np.einsum("ij,ij->i", _standardise(form.astype(np.float32)), meaning).astype(float)
    half = pair_margin(shares, np.full(size, size - 1))
    return conclude(observed, draws, observed - shares.sum() / pairs, np.array([half]))


def _standardise(matrix: np.ndarray) -> np.ndarray:
    """In place: mean 0 and variance 1 off the diagonal, and zeros on it."""
    pairs = len(matrix) * (len(matrix) - 1)
    np.fill_diagonal(matrix, 0)
    matrix -= matrix.sum(dtype=np.float64) / pairs
    np.fill_diagonal(matrix, 0)
    matrix /= np.sqrt(np.einsum("ij,ij->i", matrix, matrix).sum(dtype=np.float64) / pairs) or 1
    return matrix


@njit(cache=True, nogil=True)
def _products(form: np.ndarray, tiles: np.ndarray, orders: np.ndarray) -> np.ndarray:
    """Sum form[order[a], order[b]] * meaning[a, b] over b < a, for LANES values of a at a time."""
    result, turned = np.zeros((len(orders), 1)), np.empty((len(form), LANES), np.uint8)
    for tile in range(len(tiles)):
        meaning, end = tiles[tile], (tile + 1) * LANES
        for row in range(len(orders)):
            order = orders[row]
            turn(form, order[end - LANES : end], len(form) // WIDTH, turned)
            result[row, 0] += weigh(turned, order, meaning, end * LANES // WIDTH)
    return result
