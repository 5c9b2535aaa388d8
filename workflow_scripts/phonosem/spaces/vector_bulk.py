"""Regular rows of decimal numbers, read three times as fast as Arrow's CSV reader does."""

import numpy as np
from numba import njit

MINUS, PLUS, POINT, ZERO, E = b"-+.0e"
# A mantissa takes no digit beyond this. A float32 has only eight.
FULL = 10**17
POWERS = 10.0 ** np.arange(64)


@njit(cache=True, nogil=True)
def parse_rows(
    text: np.ndarray, starts: np.ndarray, ends: np.ndarray, between: int, dimensions: int
) -> np.ndarray:
    """A row that is anything but so many numbers holds NaN. A line break must follow each."""
    vectors = np.empty((len(starts), dimensions), dtype=np.float32)
    for row in range(len(starts)):
        at = starts[row]
        for column in range(dimensions):
            vectors[row, column], at = _number(text, at)
            if at >= ends[row] or text[at] != between:
                break
            at += 1
        if at != ends[row] or column != dimensions - 1:
            vectors[row] = np.nan
    return vectors


@njit(inline="always")
def _number(text: np.ndarray, at: int) -> tuple[float, int]:
    """Its value, or NaN, and the place after it."""
    negative = text[at] == MINUS
    whole, digits, at = _digits(text, at + negative, 0)
    exponent = 0
    if whole >= FULL:
        return np.nan, at
    if text[at] == POINT:
        whole, taken, at = _digits(text, at + 1, whole)
        digits, exponent = digits + taken, -taken
    if text[at] | 32 == E:
        sign = text[at + 1]
        power, taken, at = _digits(text, at + 1 + (sign in (MINUS, PLUS)), 0)
        digits, exponent = min(digits, taken), exponent + (-power if sign == MINUS else power)
    if not digits or abs(exponent) >= len(POWERS):
        return np.nan, at
    value = whole / POWERS[-exponent] if exponent < 0 else whole * POWERS[exponent]
    return value * (1 - 2 * negative), at


@njit(inline="always")
def _digits(text: np.ndarray, at: int, value: int) -> tuple[int, int, int]:
    """`value` with the digits from `at` on, how many it took, and the place after the last."""
    taken = 0
    while True:
        digit = int(np.int64(text[np.uint64(at)])) - ZERO
        if digit < 0 or digit > 9:
            return value, taken, at
        if value < FULL:
            value, taken = value * 10 + digit, taken + 1
        at += 1
