"""What to do when the tested words vary more than the words that stand in for them.

Shuffling gives the null of words that vary as all do. If a group's words vary more, their mean
cosine is further from its null mean by chance, and the test would pass too often. So the null is
widened to the variance that the group's own pairs show.

Reference: Chung & Romano (2013), Exact and asymptotically robust permutation tests. Annals of
Statistics 41, 484-507, on the weakness. They divide each draw by its own error, which here would
need every pair of every shuffle.
"""

import numpy as np

# The pairs of so many words show a group's variance well enough.
MOST_WORDS = 300


def pair_deviations(vectors: np.ndarray) -> np.ndarray:
    """The cosine of each pair of `vectors`, less the mean and each word's own share of it.

    A direction that the words share drops out, so an effect does not count as variance. Under
    four words leave nothing, and a large group gives the pairs of a sample.
    """
    sample = vectors[:: max(-(-len(vectors) // MOST_WORDS), 1)]
    if (count := len(sample)) < 4:
        return np.empty(0)
    deviations = without_word_means(sample @ sample.T)[np.triu_indices(count, 1)]
    return deviations * np.sqrt((count - 1) / (count - 3))


def without_word_means(matrix: np.ndarray) -> np.ndarray:
    """A symmetric `matrix` of pairs, less a term for each word, so that every row sums to zero.

    The diagonal is ignored, and is zero in the result. Under three words leave only zeros.

    Reference: the U-centring of Székely & Rizzo (2014), Annals of Statistics 42, 2382-2412.
    """
    if (count := len(matrix)) < 3:
        return np.zeros(matrix.shape)
    pairs = matrix.astype(float)
    np.fill_diagonal(pairs, 0)
    shares = pairs.sum(axis=1) / (count - 2)
    pairs -= shares[:, None] + shares - shares.sum() / (count - 1)
    np.fill_diagonal(pairs, 0)
    return pairs


def pair_variance(deviations: np.ndarray) -> float:
    """The mean square of `deviations`, less its standard error; 0 if there are none.

    Without that deduction, chance and a few close pairs would widen half of all nulls, and the
    shuffles allow for both already.
    """
    if not len(deviations):
        return 0.0
    squares = deviations.astype(float) ** 2
    return float(squares.mean() - squares.std() / np.sqrt(len(squares)))


def widen(draws: np.ndarray, variances: np.ndarray) -> None:
    """Stretch each column of `draws` about its mean, in place, to at least that variance."""
    for column, variance in zip(draws.T, variances, strict=True):
        if 0 < (drawn := column.var()) < variance:
            column += (np.sqrt(variance / drawn) - 1) * (column - column.mean())
