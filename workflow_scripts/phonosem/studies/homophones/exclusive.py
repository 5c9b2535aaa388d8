"""Each relation without the stricter ones, tested by shuffling whole readings or syllables.

Shuffling characters would break up the homophones. If they are alike, the pairs between two
readings rise and fall together, and a null of independent characters is far too narrow.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from phonosem.stats.inference import pair_margin
from phonosem.stats.permutation import draw_null
from phonosem.stats.relations import Similarities
from phonosem.stats.seeds import frequency_ranks
from phonosem.stats.spreads import cautious_mean_square, widen
from phonosem.stats.strata import stratify
from phonosem.studies.homophones.baselines import group_codes

# A relation, and the stricter one whose groups move as wholes.
STRICTER = {"pseudo": "homophone", "initial": "pseudo", "vowel": "pseudo"}


def sum_cells(similarities: Similarities, cells: np.ndarray) -> np.ndarray:
    """The summed cosines, residuals and counts of the pairs in two cells: (control, cell, cell).

    A residual is a cosine less its null mean, so frequency stays controlled as cells move.
    """
    totals, spread = similarities.totals(cells)
    cosines, counts = totals @ totals.T, np.outer(*[spread.sum(axis=1)] * 2)
    residuals = [cosines - spread @ null @ spread.T for null in similarities.expected]
    sums = np.array([[cosines] * 2, residuals, [counts] * 2])
    ends = tuple(cells[each] for each in similarities.ends)
    masked = (similarities.cosines, similarities.masked_residuals, np.ones(len(ends[0])))
    for index, values in enumerate(masked):
        lost = sparse.coo_array((values.astype(float), ends), shape=counts.shape).toarray()
        sums[index, 1] -= lost + lost.T
    return sums


def shuffle_cells(
    characters: pd.DataFrame,
    similarities: Similarities,
    block: int,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> tuple[np.ndarray, ...]:
    """Observed means, null draws, pair counts and margins, on the axes (control, relation).

    Cells change places with cells of like size.
    """
    codes = {name: group_codes(characters, name) for name in set(STRICTER.values())}
    sums = {name: sum_cells(similarities, cells) for name, cells in codes.items()}
    results = []
    for relation, stricter in STRICTER.items():
        _, examples, sizes = np.unique(codes[stricter], return_index=True, return_counts=True)
        strata = stratify(frequency_ranks(characters["reading"].iloc[examples], sizes, seed), block)
        groups = group_codes(characters, relation)[examples]
        results.append(_test(sums[stricter], groups, strata, permutations, seed, threads))
    return tuple(np.stack(each, axis=-1) for each in zip(*results, strict=True))


def _test(
    cells: np.ndarray,
    groups: np.ndarray,
    strata: np.ndarray,
    permutations: int,
    seed: int,
    threads: int,
) -> tuple[np.ndarray, ...]:
    related = (groups[:, None] == groups) & (groups >= 0) & ~np.eye(len(groups), dtype=bool)
    first, second = np.nonzero(np.triu(related))

    # One look-up per pair of cells fetches the residuals and counts of both controls.
    table = cells[1:].reshape(4, -1).T.copy()
    ones = np.ones(len(first))

    def excesses(orders: np.ndarray) -> np.ndarray:
        pairs = (order[first] * len(groups) + order[second] for order in orders.astype(np.intp))
        sums = np.array([ones @ table.take(each, axis=0) for each in pairs])
        return _mean(sums[:, :2], sums[:, 2:])

    excess, draws = draw_null(excesses, strata, permutations, seed, threads)
    widen(draws, _own_variances(*cells[1:, :, first, second]))
    observed = _mean(*(each[:, related].sum(axis=1) for each in cells[::2]))
    shares, counts = ((each * related).sum(axis=2) for each in cells[1:])
    margins = np.array(list(map(pair_margin, shares, counts)))
    return observed, draws + observed - excess, (counts.sum(axis=1) // 2).astype(np.int64), margins


def _own_variances(residuals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each control, the null variance of the excess as the related pairs of cells show it."""
    totals = counts.sum(axis=1)
    deviations = residuals - counts * _mean(residuals.sum(axis=1), totals)[:, None]
    return _mean(
        np.array([cautious_mean_square(each) * len(each) for each in deviations]), totals**2
    )


def _mean(sums: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return sums / np.where(counts > 0, counts, np.nan)
