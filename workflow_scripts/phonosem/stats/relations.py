"""The mean cosine of all pairs that stand in a relation, such as sharing a reading.

Words fall into cells, and a relation holds between cells. A mask of pairs to leave out belongs to
the words, so it moves with their vectors in every permutation.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit
from scipy import sparse

from phonosem.stats.inference import pair_margin
from phonosem.stats.permutation import draw_null
from phonosem.stats.spreads import pair_deviations, pair_variance, widen
from phonosem.stats.strata import stratum_sums
from phonosem.stats.sums import add_rows

# The vectors are summed in slices of about so many dimensions, which stay in the processor's cache.
SLICE = 256


@dataclass(frozen=True)
class Relations:
    """Relation r holds within the groups of `partitions[r]`, which gives -1 to a cell in none."""

    cells: np.ndarray
    partitions: np.ndarray


class Similarities:
    """The vectors, their strata, and the symmetric boolean `mask` with an empty diagonal."""

    def __init__(self, normed: np.ndarray, strata: np.ndarray, mask: sparse.csr_array) -> None:
        self.normed, self.strata, self.mask = normed, strata, mask
        self.upper = sparse.triu(mask, format="csr")
        self.cosines = _pair_cosines(normed, self.upper.indptr, self.upper.indices)
        sizes, sums = np.bincount(strata), stratum_sums(normed, strata)
        totals, counts = sums @ sums.T - np.diag(sizes), np.outer(sizes, sizes) - np.diag(sizes)
        self.ends = self.upper.tocoo().row, self.upper.indices
        ends = (strata[self.ends[0]], strata[self.ends[1]])
        lost, lost_counts = np.zeros((2, *totals.shape))
        np.add.at(lost, ends, self.cosines)
        np.add.at(lost_counts, ends, 1)
        # The null mean of a pair's cosine, by the strata of its two words.
        self.expected = [
            totals / np.maximum(counts, 1),
            (totals - lost - lost.T) / np.maximum(counts - lost_counts - lost_counts.T, 1),
        ]

    def draw(
        self, relations: Relations, permutations: int, seed: int, threads: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        """Shuffle the cells among the words of each stratum.

        Returns
        -------
        The mean cosine of each relation's pairs, and its null draws, with a row for each of the
        `permutations`. The last two axes of both are (all pairs, unmasked pairs) and the
        relations. Draws are widened where the related words vary more than their stand-ins.
        """
        codes = relations.partitions[:, relations.cells].astype(np.int16)
        sizes = [np.bincount(row[row >= 0]) for row in codes]
        members = np.array([size.sum() for size in sizes])
        pairs = np.array([(size * (size - 1)).sum() / 2 for size in sizes])
        words, bounds = _grouped(relations.cells)
        # From here on the cells are numbered in the order of `bounds`.
        partitions = relations.partitions[:, relations.cells[words[bounds[:-1]]]]
        cells, cell_bounds = zip(*map(_grouped, partitions), strict=True)
        parts = np.array_split(self.normed, -(-self.normed.shape[1] // SLICE), axis=1)
        slices = [np.ascontiguousarray(part, dtype=np.float32) for part in parts]

        def means(orders: np.ndarray) -> np.ndarray:
            # Each word takes the cell of its stand-in, so a cell's words are the other way round.
            inverse = np.empty_like(orders)
            np.put_along_axis(inverse, orders, np.arange(orders.shape[1])[None], axis=1)
            rows = inverse.take(words, axis=1)
            squares = sum(_group_squares(part, rows, bounds, cells, cell_bounds) for part in slices)
            sums = (squares - members) / 2
            masked = (self.upper.indptr, self.upper.indices, self.cosines)
            by_word = np.ascontiguousarray(orders.T)
            lost, lost_pairs = np.dstack([_masked(*masked, own.take(by_word)) for own in codes])
            totals = np.stack([sums, sums - lost], axis=1)
            counts = np.stack(np.broadcast_arrays(pairs, pairs - lost_pairs), axis=1)
            return totals / np.where(counts > 0, counts, np.nan)

        observed, draws = draw_null(means, self.strata, permutations, seed, threads)
        variances = np.array([self._own_variance(own) for own in codes])
        for control in range(draws.shape[1]):
            widen(draws[:, control], variances)
        return observed, draws

    def _own_variance(self, codes: np.ndarray) -> float:
        """The null variance of a relation's mean cosine, as its own pairs show it."""
        members, bounds = _grouped(codes)
        groups = [group for group in np.split(members, bounds[1:-1]) if len(group) > 1]
        deviations = [pair_deviations(self.normed[group]) for group in groups]
        pairs = sum(len(group) * (len(group) - 1) / 2 for group in groups)
        return pair_variance(np.concatenate([np.empty(0), *deviations])) / max(pairs, 1)

    def totals(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each group's summed vector, and its number of words in each stratum."""
        member = sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
        spread = sparse.csr_array((np.ones(len(groups)), (groups, self.strata)))
        return member @ self.normed, spread.toarray()

    @cached_property
    def masked_residuals(self) -> np.ndarray:
        return self.cosines - self.expected[1][self.strata[self.ends[0]], self.strata[self.ends[1]]]

    def describe(self, relations: Relations) -> tuple[np.ndarray, np.ndarray]:
        """Each relation's number of pairs, and the jackknife's margin of its excess.

        Both have the axes of the observed means from `draw`.
        """
        size, (first, second), strata = len(self.normed), self.ends, self.strata
        sums, counts = np.zeros((2, 2, len(relations.partitions), size))
        for index, codes in enumerate(relations.partitions[:, relations.cells]):
            # The words of no group make group 0, and are given no pairs.
            totals, spread = self.totals(groups := codes + 1)
            inside = codes >= 0
            cosines = np.einsum("ij,ij->i", self.normed, totals[groups] - self.normed)
            counts[:, index] = inside * (np.bincount(groups)[groups] - 1)
            for control, null in enumerate(self.expected):
                expected = (spread @ null)[groups, strata] - null[strata, strata]
                sums[control, index] = inside * (cosines - expected)
            lost = (codes[first] == codes[second]) & inside[first]
            for ends in (first[lost], second[lost]):
                sums[1, index] -= np.bincount(ends, self.masked_residuals[lost], size)
                counts[1, index] -= np.bincount(ends, minlength=size)
        margins = [list(map(pair_margin, *control)) for control in zip(sums, counts, strict=True)]
        return (counts.sum(axis=2) // 2).astype(np.int64), np.array(margins)


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _pair_cosines(normed: np.ndarray, bounds: np.ndarray, columns: np.ndarray) -> np.ndarray:
    cosines = np.empty(len(columns), dtype=np.float32)
    for row in range(len(normed)):
        for index in range(bounds[row], bounds[row + 1]):
            a, b, total = normed[row], normed[columns[index]], np.float32(0)
            for k in range(len(a)):
                total += a[k] * b[k]
            cosines[index] = total
    return cosines


def _grouped(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The members of one group after another, and where each group starts among them.

    In order of size, so that the processor foresees where each sum ends.
    """
    inside = np.flatnonzero(codes >= 0)
    order = inside[np.lexsort((codes[inside], np.bincount(codes[inside])[codes[inside]]))]
    return order.astype(np.uint32), np.flatnonzero(np.diff(codes[order], prepend=-1, append=-1))


@njit(cache=True, nogil=True)
def _group_squares(
    vectors: np.ndarray,
    words: np.ndarray,
    word_bounds: np.ndarray,
    cells: tuple[np.ndarray, ...],
    cell_bounds: tuple[np.ndarray, ...],
) -> np.ndarray:
    """Per permutation and partition: the squared lengths of the groups' sums, added up."""
    result = np.zeros((len(words), len(cells)))
    sums = np.empty((len(word_bounds) - 1, vectors.shape[1]), np.float32)
    squares, total = np.empty(len(sums)), np.empty(vectors.shape[1], np.float32)
    for row in range(len(words)):
        for cell in range(len(sums)):
            own = words[row, word_bounds[cell] : word_bounds[cell + 1]]
            squares[cell] = add_rows(vectors, own, sums[cell])
        for index in range(len(cells)):
            members, bounds = cells[index], cell_bounds[index]
            for group in range(len(bounds) - 1):
                own = members[bounds[group] : bounds[group + 1]]
                square = squares[own[0]] if len(own) == 1 else add_rows(sums, own, total)
                result[row, index] += square
    return result


@njit(cache=True, nogil=True)
def _masked(
    bounds: np.ndarray, columns: np.ndarray, cosines: np.ndarray, groups: np.ndarray
) -> np.ndarray:
    """The summed cosine and the number of the masked pairs in one group, per permutation.

    `groups` has a row for each word, so that one instruction serves several permutations.
    """
    lanes = groups.shape[1]
    result, zero = np.zeros((2, lanes)), np.float32(0)
    sums, counts = np.empty(lanes, np.float32), np.empty(lanes, np.int16)
    for word in range(len(groups)):
        own, sums[:], counts[:] = groups[word], 0, 0
        for index in range(bounds[word], bounds[word + 1]):
            other, cosine = np.uint32(columns[index]), cosines[index]
            for lane in range(lanes):
                same = own[lane] == groups[other, lane]
                sums[lane] += cosine if same else zero
                counts[lane] += np.int32(same)
        for lane in range(lanes):
            if own[lane] >= 0:
                result[0, lane] += sums[lane]
                result[1, lane] += counts[lane]
    return result
