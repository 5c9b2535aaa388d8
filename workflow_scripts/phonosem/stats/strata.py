"""Narrow strata: blocks of neighbours in frequency, within cells of length and part of speech."""

import numpy as np
from scipy.sparse import csr_array

# In a thin cell, ten neighbours can span the whole range of frequency. Merging such cells, as
# would fill their blocks, lets groups chosen by frequency or length alone pass for cohesive. So a
# block ends early instead, once it spans this share of the words. That costs almost no power.
WIDEST = 0.1


def stratify(
    ranks: np.ndarray,
    block: int,
    lengths: np.ndarray | None = None,
    classes: np.ndarray | None = None,
) -> np.ndarray:
    """Part the words into strata, within which they may change places.

    Parameters
    ----------
    ranks : each word's rank in frequency.
    block : the most words in a stratum. A word that is alone in one never moves.
    lengths, classes : numbers in which the words of a stratum must agree, if given.

    Returns
    -------
    Each word's stratum, numbered from 0.
    """
    size = len(ranks)
    places = np.argsort(np.argsort(ranks))
    cells = [np.zeros(size, dtype=int) if each is None else each for each in (lengths, classes)]
    order = np.lexsort((places, *cells))
    reach = max(WIDEST * size, block)
    strata = np.empty(size, dtype=np.int64)
    stratum, current, opening, filled = -1, None, 0, 0
    for word, place, *cell in zip(
        *(each[order].tolist() for each in (np.arange(size), places, *cells)), strict=True
    ):
        if cell != current or filled == block or place - opening > reach:
            stratum, current, opening, filled = stratum + 1, cell, place, 0
        strata[word] = stratum
        filled += 1
    return strata


def around(strata: np.ndarray, group: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The words of the strata that `group` touches, their strata, and its places among them.

    No other word can change the group's test.
    """
    near = np.flatnonzero(np.isin(strata, strata[group]))
    return near, np.unique(strata[near], return_inverse=True)[1], np.searchsorted(near, group)


def stratum_sums(values: np.ndarray, strata: np.ndarray) -> np.ndarray:
    """The sum of the rows of `values` within each of the `strata`, as float64."""
    words = np.arange(len(strata))
    return csr_array((np.ones(len(strata)), (strata, words))) @ values
