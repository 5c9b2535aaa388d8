"""Choosing pairs whose two halves are alike in everything but the unit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from phonosem.experiments.pseudowords import Contrast, Pseudoword

TRAITS = ("length", "probability", "neighbours")
# In standard deviations: how far the two halves of a pair may differ, and the two sets of halves.
WITHIN_PAIR, BETWEEN_SETS = 0.75, 0.1
# What it costs to take the same replacement once more. Controls that vary test the unit itself,
# and not its contrast with one other sound.
REPETITION = 0.05
# What it costs to add to the differences so far, and what each syllable costs.
DRIFT, SYLLABLE = 4, 1
BALANCE = ["variable", "word_mean", "control_mean", "standardised_difference"]


def traits_of(words: Sequence[Pseudoword]) -> np.ndarray:
    rows = [(len(word.segments), word.probability, word.neighbours) for word in words]
    return np.array(rows, dtype=float).reshape(len(rows), len(TRAITS))


def halves_of(pairs: Sequence[Contrast]) -> tuple[np.ndarray, np.ndarray]:
    """The traits of the pseudowords, and those of their controls."""
    return traits_of([p.pseudoword for p in pairs]), traits_of([p.control for p in pairs])


def standardised_differences(words: np.ndarray, controls: np.ndarray) -> np.ndarray:
    """For each column, the difference of the means in pooled standard deviations of these items."""
    difference = (words - controls).mean(axis=0)
    spread = np.sqrt((words.var(axis=0) + controls.var(axis=0)) / 2)
    with np.errstate(divide="ignore"):
        return np.divide(difference, spread, out=np.zeros_like(spread), where=difference != 0)


def balance_table(words: np.ndarray, controls: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    means = words.mean(axis=0), controls.mean(axis=0)
    columns = names, *means, standardised_differences(words, controls)
    return pd.DataFrame(dict(zip(BALANCE, columns, strict=True)))


def choose_pairs(offered: Sequence[Contrast], wanted: int) -> list[Contrast]:
    """Up to `wanted` pairs that share no word, and are balanced on every trait.

    Each next pair is the one that differs least, and best makes up for the differences so far. Any
    that spoil the balance in the end are left out.
    """
    if not offered:
        return []
    words, controls = halves_of(offered)
    spread = np.vstack([words, controls]).std(axis=0)
    gaps = (words - controls) / np.where(spread > 0, spread, 1)
    costs = np.where(abs(gaps).max(axis=1) <= WITHIN_PAIR, (gaps**2).sum(axis=1), np.inf)
    costs += [SYLLABLE * len(pair.pseudoword.form.nuclei) for pair in offered]
    halves = (half.segments for pair in offered for half in (pair.pseudoword, pair.control))
    numbers = _numbered(list(halves)).reshape(-1, 2)
    replacements = _numbered([pair.instead for pair in offered])
    chosen, total = list[int](), np.zeros(len(TRAITS))
    while len(chosen) < wanted and np.isfinite(costs).any():
        best = int(np.argmin(costs + DRIFT * gaps @ total))
        chosen.append(best)
        total += gaps[best]
        costs[replacements == replacements[best]] += REPETITION
        for number in numbers[best]:
            costs[(numbers[:, 0] == number) | (numbers[:, 1] == number)] = np.inf
    while chosen:
        differences = standardised_differences(words[chosen], controls[chosen])
        worst = abs(differences).argmax()
        if abs(differences[worst]) < BETWEEN_SETS:
            break
        del chosen[np.argmax(gaps[chosen, worst] * np.sign(differences[worst]))]
    return [offered[at] for at in chosen]


def _numbered(values: Sequence[object]) -> np.ndarray:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])
