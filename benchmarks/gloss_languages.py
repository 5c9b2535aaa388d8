"""How well a dictionary's space from glosses in another language agrees with its English one.

python -m benchmarks.gloss_languages results/spaces/english/vectors.parquet \
    results/spaces/other/vectors.parquet
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.spaces.table import read_rows, read_words
from phonosem.stats.vectors import centre

NEAREST = 10


def agreement(english: Path, other: Path) -> dict[str, float]:
    """Compare two spaces whose glosses were embedded by one space, on the words of both."""
    words = [pd.Index(read_words(path)) for path in (english, other)]
    shared = words[0].intersection(words[1])
    one, two = (
        centre(read_rows(path, own.get_indexer(shared)))
        for path, own in zip((english, other), words, strict=True)
    )
    pairs = np.triu_indices(len(shared), 1)
    across = two @ one.T
    closer = (across > across.diagonal()[:, None] + 1e-6).sum(axis=1)
    return {
        "words from English glosses": len(words[0]),
        "words in both": len(shared),
        "correlation of the pairs' cosines": np.corrcoef(
            (one @ one.T)[pairs], (two @ two.T)[pairs]
        )[0, 1],
        "median cosine of a word with itself": np.median(across.diagonal()),
        f"share among their own {NEAREST} nearest": (closer < NEAREST).mean(),
    }


if __name__ == "__main__":
    for name, value in agreement(*map(Path, sys.argv[1:])).items():
        print(f"{name}: {round(float(value), 2):g}")
