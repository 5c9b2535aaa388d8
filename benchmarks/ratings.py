"""The ratings study's sides for peers.py, and its size: python -m benchmarks.ratings FOLDER

The command writes 40,000 English words by 10 scales. Run snakemake there, and read the logs.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import wordfreq
from scipy.stats import permutation_test, ttest_ind

from phonosem.sounds.pronunciations import cmu_forms
from phonosem.stats.matched_means import MatchedMeans, Matching

PERMUTATIONS = 9999


def ours(sounds: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """With one stratum, since SciPy has no others."""
    matching = Matching(np.zeros(len(ratings), dtype=int))
    tests = MatchedMeans(sounds, matching).test(ratings, PERMUTATIONS, 1).table
    return tests[["excess", "p"]].to_numpy()


def peer(sounds: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    rows = []
    for sound in sounds.T:
        groups = ratings[sound], ratings[~sound]
        test = permutation_test(
            groups,
            lambda a, b, axis: abs(ttest_ind(a, b, axis=axis, equal_var=False).statistic),
            n_resamples=PERMUTATIONS,
            alternative="greater",
            batch=500,
            rng=1,
        )
        rows.append((groups[0].mean() - groups[1].mean(), test.pvalue))
    return np.array(rows)


def write_large(folder: Path) -> None:
    said = set(cmu_forms())
    words = [w for w in wordfreq.iter_wordlist("en") if w.isalpha() and w in said][:40_000]
    ratings = pd.DataFrame(np.random.default_rng(1).normal(size=(len(words), 10)).round(2))
    folder.mkdir(parents=True, exist_ok=True)
    ratings.add_prefix("scale").assign(word=words).to_csv(folder / "large.csv", index=False)
    config = "studies: [ratings]\nnorms: {large: {path: large.csv, language: en}}\n"
    (folder / "config.yaml").write_text(f"{config}ratings: {{norms: [large]}}\n", encoding="utf-8")


if __name__ == "__main__":
    write_large(Path(sys.argv[1]))
