"""How many items an experiment needs."""

from bisect import bisect_left

from scipy.special import nctdtr, stdtrit

from phonosem.stats.power import POWER

MOST_PAIRS = 1_000_000


def items_needed(d: float, alpha: float) -> int | None:
    """The items, half with a sound and half without, that show an effect of `d` four times in five.

    This is for a two-sided t test of two groups (Cohen 1988). It is on the safe side for pairs,
    whose halves are rated more alike than unrelated words. None if no experiment is large enough.
    """

    def suffices(pairs: int) -> bool:
        freedom = 2 * pairs - 2
        needed = stdtrit(freedom, 1 - alpha / 2)
        return not nctdtr(freedom, abs(d) * (pairs / 2) ** 0.5, needed) > 1 - POWER

    if not abs(d) > 0:
        return None
    pairs = bisect_left(range(MOST_PAIRS), True, lo=2, key=suffices)
    return 2 * pairs if pairs < MOST_PAIRS else None
