"""The usual regression: whole words, relatives and all, on one sound and no covariate."""

from collections import Counter

import numpy as np
import pandas as pd

from phonosem.stats.matched_means import simple_regressions
from phonosem.studies.ratings.inventory import Inventory
from phonosem.studies.ratings.norms import SCALE

COLUMNS = {
    "excess": "usual_excess",
    "ci_low": "usual_low",
    "ci_high": "usual_high",
    "t": "usual_t",
    "p": "p_usual",
    "p_adjusted": "p_usual_adjusted",
}
AFFIXES_SHOWN = 3


def usual_regression(inventory: Inventory, scale: str, columns: np.ndarray) -> pd.DataFrame:
    """A row for each column of the inventory, with the affixes that supply its sound."""
    rows = np.flatnonzero(inventory.words[SCALE + scale].notna())
    words = inventory.words.iloc[rows]
    whole = inventory.in_word[np.ix_(rows, columns)]
    table = simple_regressions(whole, words[SCALE + scale].to_numpy()).rename(columns=COLUMNS)
    only_in_affix = (whole > 0) & (inventory.in_stem[np.ix_(rows, columns)] == 0)
    labels, affixes = _affix_labels(words), []
    for at, column in enumerate(columns):
        own = labels.get(inventory.hypotheses[column].position, labels["any"])
        found = Counter(own[only_in_affix[:, at]])
        del found["-"]
        affixes.append(", ".join(affix for affix, _ in found.most_common(AFFIXES_SHOWN)))
    counts = (whole > 0).sum(axis=0)
    share = only_in_affix.sum(axis=0) / np.maximum(counts, 1)
    return table.assign(usual_n_words=counts, in_affix=share, affixes=affixes)


def _affix_labels(words: pd.DataFrame) -> dict[str, np.ndarray]:
    """By position, the affix that a sound there must be from, or a bare dash if that is unknown."""
    prefixes, endings = words["prefix"] + "-", "-" + words["ending"]
    either = prefixes.where(words["ending"] == "", endings)
    either = either.where((words["prefix"] == "") | (words["ending"] == ""), "-")
    return {"initial": prefixes.to_numpy(), "final": endings.to_numpy(), "any": either.to_numpy()}
