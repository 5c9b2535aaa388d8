"""The inner loops of the permutation tests, on 32 numbers at a time.

A running sum stays in the processor's registers and never goes to memory. Numba does not arrange
that by itself, so these loops are written in LLVM's instructions, which it compiles for any
processor. All arrays must be contiguous, and no index is checked. Numba's cache does not notice an
edit here: delete stats/__pycache__ after one.
"""

from collections.abc import Iterable
from functools import reduce
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

WIDTH, LANES = 32, 8
CACHE_LINE = 64
# Callers leave out an intrinsic's first argument, which Numba's annotations do not say.
intrinsic: Any = extending.intrinsic
FLOATS, BYTES = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(8), WIDTH)


def aligned(*shape: int) -> np.ndarray:
    """Float32 zeros that begin on a line of the processor's cache."""
    memory = np.zeros((size := prod(shape)) + CACHE_LINE // 4, dtype=np.float32)
    return memory[-memory.ctypes.data % CACHE_LINE // 4 :][:size].reshape(shape)


def sliced(vectors: np.ndarray) -> np.ndarray:
    """On the axes (slice, word, WIDTH), filled up with zeros."""
    slices = aligned(-(-vectors.shape[1] // WIDTH), len(vectors), WIDTH)
    for own, start in zip(slices, range(0, vectors.shape[1], WIDTH), strict=True):
        part = vectors[:, start : start + WIDTH]
        own[:, : part.shape[1]] = part
    return slices


class Code:
    """Writes the instructions of one function, whose arguments are known by their number."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.do, self.kinds, self.values = context, builder, signature.args, values

    def place(self, array: int, index: Any, kind: Any = None) -> Any:
        """Of an array's item, with the array taken as items of another `kind` if one is given."""
        data = self.context.make_array(self.kinds[array])(self.context, self.do, self.values[array])
        start = self.do.bitcast(data.data, kind.as_pointer()) if kind else data.data
        return self.do.gep(start, [index])

    def load(self, array: int, index: Any, kind: Any = None) -> Any:
        return self.do.load(self.place(array, index, kind), align=1)

    def pick(self, first: Any, second: Any, places: Iterable[int]) -> Any:
        mask = ir.VectorType(ir.IntType(32), len(places := list(places)))(places)
        return self.do.shuffle_vector(first, second, mask)

    def total(self, vector: Any) -> Any:
        """By halves, so that every processor rounds alike."""
        while half := vector.type.count // 2:
            halves = (self.pick(vector, vector, range(at, at + half)) for at in (0, half))
            vector = self.do.fadd(*halves)
        return self.do.extract_element(vector, ir.IntType(32)(0))


@intrinsic
def add_up(_: Any, table: Any, rows: Any, start: Any, end: Any, sums: Any, at: Any) -> Any:
    """Set sums[at] to the sum of table[rows[start:end]], and return its squared length."""

    def write(*given: Any) -> Any:
        code, do = Code(*given), given[1]
        running = cgutils.alloca_once_value(do, FLOATS(None))
        with cgutils.for_range(do, code.values[3], code.values[2]) as loop:
            term = code.load(0, code.load(1, loop.index), FLOATS)
            do.store(do.fadd(do.load(running), term), running)
        do.store(total := do.load(running), code.place(4, code.values[5], FLOATS), align=1)
        return code.total(do.fmul(total, total))

    return types.float32(table, rows, types.intp, types.intp, sums, types.intp), write


@intrinsic
def turn(_: Any, table: Any, rows: Any, runs: Any, out: Any) -> Any:
    """Set `out` to table[rows].T, for LANES rows that each have so many `runs` of WIDTH bytes."""

    def write(*given: Any) -> Any:
        code, do = Code(*given), given[1]
        number = (runs := code.values[2]).type
        starts = [do.mul(do.zext(code.load(1, number(n)), number), runs) for n in range(LANES)]
        zipper = [at + other for at in range(WIDTH) for other in (0, WIDTH)]
        with cgutils.for_range(do, runs) as loop:
            parts = [code.load(0, do.add(start, loop.index), BYTES) for start in starts]
            for _ in range(LANES.bit_length() - 1):
                pairs = zip(parts[: LANES // 2], parts[LANES // 2 :], strict=True)
                parts = [code.pick(*p, z) for p in pairs for z in (zipper[:WIDTH], zipper[WIDTH:])]
            for n, part in enumerate(parts):
                index = do.add(do.mul(loop.index, number(LANES)), number(n))
                do.store(part, code.place(3, index, BYTES), align=1)

    return types.void(table, rows, types.intp, out), write


@intrinsic
def weigh(_: Any, table: Any, rows: Any, weights: Any, runs: Any) -> Any:
    """The sum of table[rows] * weights, over so many `runs` of WIDTH. A row has LANES bytes."""
    row, per_run = ir.VectorType(ir.IntType(8), LANES), WIDTH // LANES
    whole, real = (ir.VectorType(kind, LANES) for kind in (ir.IntType(32), ir.FloatType()))

    def write(*given: Any) -> Any:
        code, do = Code(*given), given[1]
        number = code.values[3].type
        sums = [cgutils.alloca_once_value(do, real(None)) for _ in range(per_run)]
        with cgutils.for_range(do, code.values[3]) as loop:
            for n, running in enumerate(sums):
                index = do.add(do.mul(loop.index, number(per_run)), number(n))
                found = do.sitofp(do.zext(code.load(0, code.load(1, index), row), whole), real)
                term = do.fmul(found, code.load(2, index, real))
                do.store(do.fadd(do.load(running), term), running)
        return code.total(reduce(do.fadd, map(do.load, sums)))

    return types.float32(table, rows, weights, types.intp), write
