"""The fitted logistic models. `python -m benchmarks.refit` makes their weights anew."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from phonosem.lexicon.likeness import GRADES

WEIGHTS = Path(__file__).with_name("weights.json")
# Each guess has one model for words with vectors, and one for words without.
WITH_MEANING, SPELLING_ALONE = "with meaning", "spelling alone"
# A pair that spelling alone makes this likely to be relatives shows how alike relatives are.
SURE = 0.5
# The usual grades of such pairs count as this many, which decides only in a short list of words.
USUAL_PAIRS = 30


@cache
def fitted() -> dict:
    return json.loads(WEIGHTS.read_text("utf-8"))


def predict(guess: str, variant: str, features: pd.DataFrame) -> np.ndarray:
    """The probability of each row of `features`, by one variant of the model for that guess."""
    weights = dict(fitted()[guess][variant])
    score = np.full(len(features), weights.pop("intercept"))
    for name, weight in weights.items():
        score += weight * features[name].to_numpy(dtype=float)
    return expit(score)


def lower_odds(probability: np.ndarray, factor: float) -> np.ndarray:
    """The probability once its odds are divided by `factor`."""
    return probability / (probability + factor * (1 - probability))


@dataclass(frozen=True)
class MeaningEvidence:
    """For each grade of likeness, the log of how much likelier it is in relatives than by chance.

    It is measured in each space, so that poor vectors say little either way, and one fitted weight
    serves corpora and glosses alike.
    """

    by_grade: np.ndarray

    @classmethod
    def from_relatives(cls, grades: np.ndarray) -> "MeaningEvidence":
        """`grades` are those of the pairs that are surely relatives."""
        counts = np.bincount(grades, minlength=len(GRADES) + 1)
        counts = counts + USUAL_PAIRS * np.array(fitted()["usual grades"])
        by_chance = np.diff([0, *GRADES, 1])
        return cls(np.log(counts / counts.sum() / by_chance))
