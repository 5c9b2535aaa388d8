"""Minimal pairs of roots: does one feature, at one position, always shift meaning the same way?"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.matching import class_numbers
from phonosem.lexicon.meanings import compared, read_meanings
from phonosem.lexicon.selection import tested_words
from phonosem.lexicon.word_forms import forms_of
from phonosem.sounds.minimal_pairs import Pair, minimal_pairs
from phonosem.stats.inference import OUTCOME
from phonosem.stats.seeds import frequency_ranks
from phonosem.stats.shifts import Shift, residuals, shift_test
from phonosem.stats.vectors import normalise
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

KEYS = ["contrast", "position"]
# The test takes all cosines between pairs, so a contrast is cut to its commonest pairs.
MAX_PAIRS = 2000
# Fewer words of one class would be explained away by their own mean.
LEAST_CLASS = 10
# Pairs of other sounds than the commonest two must be this share, to be compared with those.
OTHER_SOUNDS = 0.2


@dataclass(frozen=True)
class MinimalPairs:
    """The pairs of each contrast and position, and the traits of the words that they are among."""

    pairs: dict[tuple[str, str], list[Pair]]
    traits: np.ndarray

    @classmethod
    def among(cls, words: pd.DataFrame, least: int, seed: int, tally: Tally) -> "MinimalPairs":
        ranks = frequency_ranks(words["word"], words["zipf"], seed)
        order, forms = np.argsort(ranks), forms_of(words, stems=True)
        pairs = {}
        for key, own in minimal_pairs([forms[row] for row in order]).items():
            name = f"{key[0]} ({key[1]})"
            if len(own) < least:
                tally.add(f"contrast: under {least} pairs", 1, [name])
                continue
            tally.add(f"pair: over {MAX_PAIRS:,} of its contrast", len(own[MAX_PAIRS:]))
            pairs[key] = [Pair(order[a], order[b], sounds) for a, b, sounds in own[:MAX_PAIRS]]
        classes, zipf = class_numbers(words), words["zipf"].to_numpy() - words["zipf"].mean()
        large = np.flatnonzero(np.bincount(classes) >= LEAST_CLASS)
        return cls(pairs, np.column_stack([zipf, zipf**2, zipf**3, classes[:, None] == large]))

    def shifts(self, points: np.ndarray) -> list[Shift]:
        """One side may have the rarer words, or more of the verbs, so what those explain goes."""
        points = residuals(points, self.traits)
        shifts = []
        for own in self.pairs.values():
            first, second, _ = map(list, zip(*own, strict=True))
            shifts.append(Shift(normalise(points[first] - points[second]), _sorts(own)))
        return shifts


def _sorts(pairs: list[Pair]) -> np.ndarray:
    """g/k is compared only with b/p and d/t, or one unit such as gl- could pass for voicing."""
    sorts = pd.factorize(np.array([pair.sounds for pair in pairs], object))[0]
    varied = np.bincount(sorts).max() <= (1 - OTHER_SOUNDS) * len(pairs)
    return sorts if varied else np.arange(len(pairs))


def flip_pairs(
    *,
    vectors: Path,
    selection: pd.DataFrame,
    min_words: int,
    centre: bool,
    whiten: bool,
    permutations: int,
    seed: int,
) -> Outputs:
    words, tally = tested_words(selection), Tally("discovery contrasts")
    contrasts = MinimalPairs.among(words, min_words, seed, tally)
    shifts = contrasts.shifts(compared(read_meanings(vectors, words), centre, whiten))
    rows, spelt = [], words["word"].to_numpy()
    for (key, own), shift in zip(contrasts.pairs.items(), shifts, strict=True):
        typicality = shift.typicality()
        rows += [
            (*key, spelt[own[at].first], spelt[own[at].second], own[at].sounds, typicality[at])
            for at in np.argsort(-typicality, kind="stable")
        ]
    pairs = pd.DataFrame(rows, columns=[*KEYS, "word", "opposite", "sounds", "typicality"])
    table = pd.DataFrame(list(contrasts.pairs), columns=KEYS, dtype=str).assign(
        n_pairs=np.array([len(shift.sorts) for shift in shifts], int),
        sounds=[_counted([pair.sounds for pair in own]) for own in contrasts.pairs.values()],
        across_sounds=np.array([s.sorts.max() < len(s.sorts) - 1 for s in shifts], bool),
    )
    tests = shift_test(shifts, permutations, seed).table.reindex(columns=[*OUTCOME, "least_p"])
    return {"tests": table.join(tests), "pairs": pairs, "dropped": tally.table()}


def _counted(sounds: list[str]) -> str:
    return ", ".join(f"{name} ({n})" for name, n in pd.Series(sounds).value_counts().items())
