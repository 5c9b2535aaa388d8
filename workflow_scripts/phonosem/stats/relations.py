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
from phonosem.stats.registers import WIDTH, add_up, aligned, sliced
from phonosem.stats.strata import stratum_sums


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
        """Observed means and null draws, whose last axes are (all, unmasked) and the relations."""
        codes = relations.partitions[:, relations.cells].astype(np.int16)
        sizes = [np.bincount(row[row >= 0]) for row in codes]
        members = np.array([size.sum() for size in sizes])
        pairs = np.array([(size * (size - 1)).sum() / 2 for size in sizes])
        slices, (words, bounds) = sliced(self.normed), _grouped(relations.cells)
        ordered = relations.partitions[:, relations.cells[words[bounds[:-1]]]]
        groups = list(zip(*map(_grouped, ordered), strict=True))

        def means(orders: np.ndarray) -> np.ndarray:
            # Each word takes the cell of its stand-in, so a cell's words are the other way round.
            inverse = np.empty_like(orders)
            np.put_along_axis(inverse, orders, np.arange(orders.shape[1])[None], axis=1)
            rows, scratch = inverse.take(words, axis=1), aligned(len(bounds), WIDTH)
            sums = (_group_squares(slices, rows, bounds, scratch, *groups) - members) / 2
            masked = (self.upper.indptr, self.upper.indices, self.cosines)
            lost, lost_pairs = np.dstack([_masked(*masked, own.take(orders.T)) for own in codes])
            totals = np.stack([sums, sums - lost], axis=1)
            counts = np.stack(np.broadcast_arrays(pairs, pairs - lost_pairs), axis=1)
            return totals / np.where(counts > 0, counts, np.nan)

        return draw_null(means, self.strata, permutations, seed, threads)

    def totals(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each group's summed vector, and its number of words in each stratum."""
        member = sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
        spread = sparse.csr_array((np.ones(len(groups)), (groups, self.strata)))
        return member @ self.normed, spread.toarray()

    @cached_property
    def masked_residuals(self) -> np.ndarray:
        return self.cosines - self.expected[1][self.strata[self.ends[0]], self.strata[self.ends[1]]]

    def describe(self, relations: Relations) -> tuple[np.ndarray, np.ndarray]:
        """Number of pairs and margin of the excess, shaped like the observed means."""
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
    slices: np.ndarray,
    words: np.ndarray,
    word_bounds: np.ndarray,
    sums: np.ndarray,
    cells: tuple[np.ndarray, ...],
    cell_bounds: tuple[np.ndarray, ...],
) -> np.ndarray:
    """Per permutation and partition: the squared lengths of the groups' sums, added up."""
    result = np.zeros((len(words), len(cells)))
    unused = np.empty((1, WIDTH), np.float32)
    for part in slices:
        for row in range(len(words)):
            own = words[row]
            for cell in range(len(word_bounds) - 1):
                add_up(part, own, word_bounds[cell], word_bounds[cell + 1], sums, cell)
            for index in range(len(cells)):
                members, bounds, square = cells[index], cell_bounds[index], 0.0
                for group in range(len(bounds) - 1):
                    square += add_up(sums, members, bounds[group], bounds[group + 1], unused, 0)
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
