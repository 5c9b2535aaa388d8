"""What a group owes to a wider class of words, such as all those with its first letter.

A class comes in parts, as g- does in gl-, gr- and so on. Its likeness is measured only on pairs
from two parts, so that no part's own effect is taken for the class's. A group is then allowed the
likeness of its class, for the share of its pairs that lie in that class.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from phonosem.stats.cohesion import Cohesion, sizes_of

# The classes count only if most of them have this z. Else allowing for them would just add noise.
USUAL_Z = 2
# A class with fewer pairs across its parts, as q- has, is taken to be like the average class.
LEAST_PAIRS = 150
# A group belongs to the class that holds this share of its pairs.
MOST_PAIRS = 0.5


@dataclass(frozen=True)
class Allowance:
    """The `excess` that one group owes to its classes, and the standard `error` of that.

    The classes' likeness also widens the group's null, by the factor `stretch`.
    """

    excess: float = 0.0
    error: float = 0.0
    stretch: float = 1.0

    def null(self, draws: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """What the group's null `draws` would be if the shuffles kept the classes' likeness."""
        wider = (self.stretch - 1) * (draws - draws.mean())
        return draws + wider + rng.normal(self.excess, self.error, len(draws))

    def accounts_for(self, excess: float) -> bool:
        """Whether the allowance is most of that excess, and clearly more than nothing."""
        return bool(self.excess > max(excess / 2, USUAL_Z * self.error))

    def spread(self, drawn: float) -> float:
        """The standard deviation of that null, from that of the draws."""
        return float(np.hypot(self.stretch * drawn, self.error))


class Backgrounds:
    """The allowances of `groups` for the `classes`, each of which is a name and its parts.

    If the classes show no clear likeness in `cohesion`, there are no allowances.
    """

    def __init__(
        self,
        classes: Mapping[str, Sequence[np.ndarray]],
        groups: Sequence[np.ndarray],
        cohesion: Cohesion,
    ) -> None:
        if not _clearly_alike(list(classes.values()), cohesion):
            classes = {}
        self.names, self.classes = list(classes), list(classes.values())
        belongs = np.zeros((len(cohesion.vectors), len(classes)), dtype=bool)
        for column, parts in enumerate(self.classes):
            belongs[np.concatenate(parts), column] = True
        # These two have a row for each group and a column for each class.
        words = np.array([belongs[group].sum(axis=0) for group in groups])
        self.sizes = sizes_of(groups)
        self.pair_shares = _pairs(words) / np.maximum(_pairs(self.sizes), 1)[:, None]
        self.rest_of_class = 1 - words / belongs.sum(axis=0)

    def class_of(self, group: int) -> str:
        """The name of the class that holds most pairs of the group with this number, or ""."""
        shares = self.pair_shares[group]
        return self.names[shares.argmax()] if shares.max(initial=0) >= MOST_PAIRS else ""

    def allowances(self, vectors: np.ndarray, null: Cohesion) -> list[Allowance]:
        """Measure each class's likeness in `vectors`, and share it out among the groups.

        Parameters
        ----------
        vectors : the words as they are, with any effect of their own.
        null : the same words without the effects that have been found. An effect that stayed in
            would move the null mean, so that its class seemed less alike than chance, and every
            other class more.
        """
        if not self.classes:
            return [Allowance()] * len(self.sizes)
        likeness, errors = _measure_classes(self.classes, vectors, null)
        # Nothing that the classes stand for makes their words less alike than chance.
        likeness = likeness.clip(0)
        excess = self.pair_shares @ likeness
        error = np.sqrt(self.pair_shares**2 @ errors**2)
        # By chance a group lies more or less along its class's direction than the rest of it. For
        # n of N words with a likeness of e, that adds 2 e (n - 1) (1 - n / N) times the variance.
        added = 2 * (self.sizes - 1) * ((self.pair_shares * self.rest_of_class) @ likeness)
        return list(map(Allowance, excess, error, np.sqrt(1 + added)))


def _clearly_alike(classes: Sequence[Sequence[np.ndarray]], cohesion: Cohesion) -> bool:
    z = [
        _likeness(parts, cohesion.vectors, cohesion) * np.sqrt(pairs) / cohesion.spread
        for parts in classes
        if (pairs := _pairs_across(parts)) >= LEAST_PAIRS
    ]
    return bool(z and np.median(z) > USUAL_Z)


def _measure_classes(
    classes: Sequence[Sequence[np.ndarray]], vectors: np.ndarray, null: Cohesion
) -> tuple[np.ndarray, np.ndarray]:
    """Each class's likeness, and its standard error."""
    likeness, errors = np.full((2, len(classes)), np.nan)
    for index, parts in enumerate(classes):
        if _pairs_across(parts) >= LEAST_PAIRS:
            likeness[index] = _likeness(parts, vectors, null)
            errors[index] = _error(parts, vectors, null.spread)
    measured = np.isfinite(likeness)
    # A class that cannot be measured may be as far from the average as the others truly are.
    noise = (errors[measured] ** 2).mean()
    differences = max(likeness[measured].var() - noise, 0)
    errors[~measured] = np.sqrt(differences + noise / measured.sum())
    likeness[~measured] = likeness[measured].mean()
    return likeness, errors


def _likeness(parts: Sequence[np.ndarray], vectors: np.ndarray, null: Cohesion) -> float:
    """The mean cosine of the pairs across the parts, above its null mean."""
    sums = np.array([vectors[part].sum(axis=0, dtype=float) for part in parts])
    observed = (sums.sum(axis=0) ** 2).sum() - (sums**2).sum()
    # The pairs across the parts are those of the whole, less those within each part.
    expected = null.expected_sums(np.concatenate(parts)).sum()
    expected -= sum(null.expected_sums(part).sum() for part in parts if len(part) > 1)
    return float((observed - expected) / (2 * _pairs_across(parts)))


def _error(parts: Sequence[np.ndarray], vectors: np.ndarray, spread: float) -> float:
    """The standard error of `_likeness`, where a random cosine has this `spread`.

    A part with a direction of its own lies along the rest of its class, or against it, by chance.
    So the error grows with how long each part's sum is, at right angles to the sum of the rest.
    Where no part has a direction, the variance is that of so many independent pairs.
    """
    own = np.array([vectors[part].sum(axis=0, dtype=float) for part in parts])
    rest = own.sum(axis=0) - own
    areas = (own**2).sum(axis=1) * (rest**2).sum(axis=1) - (own * rest).sum(axis=1) ** 2
    pairs = _pairs_across(parts)
    return float(spread * np.sqrt(max(areas.sum() - pairs, pairs)) / pairs)


def _pairs_across(parts: Sequence[np.ndarray]) -> float:
    sizes = sizes_of(parts)
    return float(_pairs(sizes.sum()) - _pairs(sizes).sum())


def _pairs(words: np.ndarray) -> np.ndarray:
    return words * (words - 1) / 2
