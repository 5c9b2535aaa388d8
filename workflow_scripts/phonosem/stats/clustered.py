"""A mean whose errors are clustered in two crossed ways, as by rater and by item."""

import numpy as np

from phonosem.stats.inference import t_test_in_full


def crossed_test(values: np.ndarray, first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """One-sided test that the mean of `values` is above 0.

    The two-way variance can fall below a one-way variance by chance, so the largest is used,
    with the degrees of freedom of the factor that has fewer levels.

    Parameters
    ----------
    values : one for each answer.
    first, second : each answer's level of the two factors.

    Returns
    -------
    The keys of `t_test_in_full`.

    Reference: Cameron, Gelbach & Miller (2011), Robust inference with multiway clustering. Journal
    of Business & Economic Statistics 29, 238-249.
    """
    a, b = (np.unique(factor, return_inverse=True)[1] for factor in (first, second))
    freedom = min(a.max(), b.max())
    if freedom < 1:
        return t_test_in_full(values.mean(), np.nan, np.nan)
    cells = np.unique(a * (b.max() + 1) + b, return_inverse=True)[1]
    by_a, by_b, by_cell = (_variance(values, clusters) for clusters in (a, b, cells))
    # Unanimous answers have no spread; their error is then that of so many tosses of a coin.
    variance = max(by_a + by_b - by_cell, by_a, by_b) or 0.25 / (cells.max() + 1)
    return t_test_in_full(values.mean(), np.sqrt(variance), freedom)


def _variance(values: np.ndarray, clusters: np.ndarray) -> float:
    sums = np.bincount(clusters, values - values.mean())
    return float(sums @ sums / len(values) ** 2 * len(sums) / (len(sums) - 1))
