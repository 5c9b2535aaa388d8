"""Counterbalanced lists of trials, in a form that PsychoPy and jsPsych read."""

import numpy as np
import pandas as pd

from phonosem.stats.seeds import generator

# PsychoPy makes a variable of each column, so none may be called `list`, `trial` or `units`.
COLUMNS = [
    "trial_list",
    "trial_order",
    "pair",
    "tested_sound",
    "condition",
    "word",
    "pronunciation",
]
CONDITIONS = {
    "unit": {"pseudoword": "word", "sounds": "pronunciation"},
    "control": {"control": "word", "control_sounds": "pronunciation"},
}


def trial_lists(pairs: pd.DataFrame, lists: int, seed: int) -> pd.DataFrame:
    """A row for each trial of each list, from the table `pseudowords`.

    A list has one half of each pair, so that no rater sees the contrast, and as many words with
    each unit as controls. Lists come in twos that mirror each other. Each two split the pairs
    anew, so that all raters have words in common and their leanings can be compared.
    """
    if pairs.empty:
        return pd.DataFrame(columns=COLUMNS)
    parts = []
    for number in range(lists):
        shuffled = pairs.iloc[generator(seed, "halves", number // 2).permutation(len(pairs))]
        shuffled = shuffled.sort_values("key", kind="stable")
        sides = (np.arange(len(pairs)) + number) % 2
        trials = pd.concat(
            shuffled[sides == side].rename(columns=names).assign(condition=condition)
            for side, (condition, names) in enumerate(CONDITIONS.items())
        )
        order = generator(seed, "order", number).permutation(len(pairs)) + 1
        trials = trials.assign(trial_list=number + 1, trial_order=order, tested_sound=trials["key"])
        parts.append(trials.sort_values("trial_order")[COLUMNS])
    return pd.concat(parts, ignore_index=True)
