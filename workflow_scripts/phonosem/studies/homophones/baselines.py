"""The paper's relations, and its baseline: the nearest character in frequency that is unrelated."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from phonosem.stats.seeds import frequency_ranks

RELATIONS = {"homophone": "reading", "pseudo": "syllable", "initial": "initial", "vowel": "final"}


@dataclass(frozen=True)
class Pairs:
    """Related pairs, their cosines, and the cosines with either member replaced (two rows)."""

    first: np.ndarray
    second: np.ndarray
    targets: np.ndarray
    baselines: np.ndarray


def group_codes(characters: pd.DataFrame, relation: str) -> np.ndarray:
    """Each character's group, or -1: an empty initial or final is nothing to share."""
    values = characters[RELATIONS[relation]]
    return pd.factorize(values.mask(values == ""), sort=True)[0]


def stand_ins(characters: pd.DataFrame, groups: np.ndarray, seed: int) -> np.ndarray:
    """For each character, the next in frequency rank (+1, -1, +2, ...) outside its group, or -1."""
    ranks = frequency_ranks(characters["character"], characters["zipf"], seed)
    by_rank = np.argsort(ranks)
    found = np.full(len(ranks), -1)
    for step in (sign * distance for distance in range(1, len(ranks)) for sign in (1, -1)):
        waiting = np.flatnonzero((found < 0) & (groups >= 0))
        if not len(waiting):
            break
        waiting = waiting[(ranks[waiting] + step >= 0) & (ranks[waiting] + step < len(ranks))]
        offered = by_rank[ranks[waiting] + step]
        outside = groups[offered] != groups[waiting]
        found[waiting[outside]] = offered[outside]
    return found


def related_pairs(characters: pd.DataFrame, normed: np.ndarray, relation: str, seed: int) -> Pairs:
    groups = group_codes(characters, relation)
    others = stand_ins(characters, groups, seed)
    ends, cosines = [np.empty((2, 0), dtype=np.int32)], [np.empty((3, 0), dtype=np.float32)]
    for group in range(groups.max() + 1):
        members = np.flatnonzero((groups == group) & (others >= 0)).astype(np.int32)
        i, j = np.triu_indices(len(members), 1)
        own, crossed = (normed[members] @ normed[rows].T for rows in (members, others[members]))
        ends.append(np.array([members[i], members[j]]))
        cosines.append(np.array([own[i, j], crossed[i, j], crossed[j, i]]))
    (first, second), values = np.hstack(ends), np.hstack(cosines)
    return Pairs(first, second, values[0], values[1:])
