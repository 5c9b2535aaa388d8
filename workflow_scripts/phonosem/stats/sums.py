"""The compiled inner loop of the permutation tests: the sum of some rows of a table.

Numba's cache of a caller does not notice an edit here. Delete stats/__pycache__ after one.
Kernels here and elsewhere are plain loops that fill their caller's arrays: an allocation or an
array expression would add seconds of compiling to a first run.
"""

import numpy as np
from numba import njit


@njit(cache=True, nogil=True, fastmath={"reassoc"})
def add_rows(table: np.ndarray, rows: np.ndarray, start: int, end: int, total: np.ndarray) -> float:
    """Set `total` to the sum of `table[rows[start:end]]`, and return its squared length.

    Rows are added four at a time, since most of the cost is in reading and writing `total`.
    """
    for k in range(len(total)):
        total[k] = 0
    fours = end - (end - start) % 4
    for at in range(start, fours, 4):
        a, b, c, d = rows[at], rows[at + 1], rows[at + 2], rows[at + 3]
        for k in range(len(total)):
            total[k] += (table[a, k] + table[b, k]) + (table[c, k] + table[d, k])
    for at in range(fours, end):
        row = rows[at]
        for k in range(len(total)):
            total[k] += table[row, k]
    square = np.float32(0)
    for k in range(len(total)):
        square += total[k] * total[k]
    return float(square)
