"""Random streams and tie-breaks that depend on the seed and a name, and on nothing else."""

import hashlib
from collections.abc import Iterable

import numpy as np


def seeded_hash(seed: int, *names: object) -> int:
    """A 56-bit number that follows from the `seed` and the `names`, the same on every machine."""
    text = "\0".join(map(str, (seed, *names)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


def generator(seed: int, *names: object) -> np.random.Generator:
    """The random stream of that `seed` and those `names`. Adding a stream never moves another."""
    return np.random.default_rng(seeded_hash(seed, *names))


def frequency_ranks(words: Iterable[str], frequencies: Iterable[float], seed: int) -> np.ndarray:
    """The rank of each of the `words` by their `frequencies`, from 0 for the commonest.

    Ties are broken by a hash with the `seed`: the alphabet would put words that sound alike side
    by side, and code points would do so for characters with one radical.
    """
    ties = np.array([seeded_hash(seed, word) for word in words], dtype=np.int64)
    return np.argsort(np.lexsort((ties, -np.fromiter(frequencies, dtype=np.float64))))
