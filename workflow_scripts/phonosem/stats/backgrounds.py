"""What a group owes to a wider class of words, such as all those with its first letter.

A class comes in parts, as g- in gl-, gr- and so on. Only pairs from two parts measure it, so that
no part's own effect is taken for the class's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from phonosem.stats.cohesion import Cohesion

# The classes count only if most of them have this z. Else allowing for them would just add noise.
USUAL_Z = 2
# A class with fewer pairs across its parts, as q- has, is taken to be like the average class.
LEAST_PAIRS = 150
# So many draws show the error of an estimate well enough, and are used again and again.
MOST_DRAWS = 1000


@dataclass(frozen=True)
class Lent:
    """For each group: the `excess` that it is lent, and by which class."""

    excess: np.ndarray
    names: list[str]
    # Null draws of the error in `excess`, and how much wider the class makes the group's null.
    errors: np.ndarray
    stretch: np.ndarray

    def null(self, draws: np.ndarray, groups: list[int] | slice = slice(None)) -> np.ndarray:
        """What those groups' permutations would give if they kept the classes' likeness."""
        wider = (self.stretch[groups] - 1) * (draws - draws.mean(axis=0))
        return draws + wider + self.excess[groups] - self.errors[:, groups]


def lent_by(
    classes: Mapping[str, Sequence[np.ndarray]],
    groups: Sequence[np.ndarray],
    cohesion: Cohesion,
    permutations: int,
    seed: int,
    threads: int,
) -> Lent:
    zeros = np.zeros(len(groups))
    nothing = Lent(zeros, [""] * len(groups), zeros[None], zeros + 1)
    if not classes:
        return nothing
    wholes = [np.concatenate(parts) for parts in classes.values()]
    parts = [(at, part) for at, own in enumerate(classes.values()) for part in own if len(part) > 1]
    # The pairs across the parts are those of the whole, less those within each part.
    weights = np.zeros((len(wholes) + len(parts), len(wholes)))
    for row, (at, part) in enumerate([*enumerate(wholes), *parts]):
        weights[row, at] = _pairs(len(part)) * (1 if row < len(wholes) else -1)
    if not (measured := weights.sum(axis=0) >= LEAST_PAIRS).any():
        return nothing
    weights[:, measured] /= weights[:, measured].sum(axis=0)
    weights[:, ~measured] = weights[:, measured].mean(axis=1, keepdims=True)
    members = [*wholes, *(part for _, part in parts)]
    excess = cohesion.exact_excess(members) @ weights
    draws = cohesion.draw(members, min(permutations, MOST_DRAWS), seed, threads)[1] @ weights
    if not np.median((excess - USUAL_Z * draws.std(axis=0))[measured]) > 0:
        return nothing
    belongs = np.zeros((len(cohesion.vectors), len(wholes)), dtype=bool)
    for at, whole in enumerate(wholes):
        belongs[whole, at] = True
    within = np.array([belongs[group].sum(axis=0) for group in groups])
    sizes = np.array(list(map(len, groups)))
    shares = _pairs(within) / np.maximum(_pairs(sizes), 1)[:, None]
    names = [list(classes)[row.argmax()] if row.max() >= 0.5 else "" for row in shares]
    errors = np.resize(draws - draws.mean(axis=0), (permutations, len(wholes)))
    # By chance a group lies more or less along its class's direction than the rest of the class.
    # For n of N words with a cosine of e, that adds 2 e (n - 1) (1 - n / N) times the variance.
    added = 2 * (sizes - 1) * ((shares * (1 - within / belongs.sum(axis=0))) @ excess.clip(0))
    return Lent(shares @ excess, names, errors @ shares.T, np.sqrt(1 + added))


def _pairs(words: np.ndarray | int) -> np.ndarray:
    return np.multiply(words, words - 1) / 2
