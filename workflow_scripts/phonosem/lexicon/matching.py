"""Which words are matched with each other."""

from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from phonosem.sounds.letters import prefix_of
from phonosem.stats.seeds import frequency_ranks
from phonosem.stats.strata import stratify

MOSTLY = 0.9
# An ending makes a class of its own if this share of the tested words has it.
CLASS_SHARE = 0.03


def matched_strata(
    words: pd.DataFrame, block: int, seed: int, by: tuple[str, ...] = ("length", "class")
) -> np.ndarray:
    """Blocks of neighbours in frequency, within cells of whichever of the others `by` names."""
    return stratify(
        frequency_ranks(words["word"], words["zipf"], seed),
        block,
        sizes(words) if "length" in by else None,
        class_numbers(words) if "class" in by else None,
    )


def class_numbers(words: pd.DataFrame) -> np.ndarray:
    return pd.factorize(words["word_class" if "word_class" in words else "pos"], sort=True)[0]


def sizes(words: pd.DataFrame) -> np.ndarray:
    """Syllables, where the words differ in those; else symbols.

    A long onset makes its words longer, so by symbols they would mostly be matched with each other.
    """
    if "nuclei" in words:
        syllables = words["nuclei"].map(len).to_numpy()
        if np.bincount(syllables).max() < MOSTLY * len(words):
            return syllables
    return words["length"].to_numpy()


def like_with_like(selection: pd.DataFrame, block: int, seed: int) -> np.ndarray:
    """Strata of a whole lexicon: a root is matched with roots, a name with names, and so on."""
    fate = (
        selection["reason"]
        + selection["root"].astype(str)
        + selection["nuclei"].map(len).astype(str)
    )
    ranks = frequency_ranks(selection["word"], selection["zipf"], seed)
    classes = pd.factorize(fate + selection["word_class"], sort=True)[0]
    return stratify(ranks, block, selection["length"].to_numpy(), classes)


def word_classes(words: pd.DataFrame, tested: pd.Series) -> list[str]:
    """Part of speech, capital, loan, and the ending, which shows class and gender without tags."""
    # What follows a root that reduplication has shown is no mark of class, and nor is its end.
    bare = words.get("reduplicates", pd.Series(False, words.index))
    ends = [
        () if own else _ending(word) for word, own in zip(words.itertuples(), bare, strict=True)
    ]
    counts = Counter(
        end[at:] for end, own in zip(ends, tested, strict=True) if own for at in range(len(end))
    )
    least, classes = CLASS_SHARE * tested.sum(), []
    for end, word, own in zip(ends, words.itertuples(), bare, strict=True):
        common = next((end[at:] for at in range(len(end)) if counts[end[at:]] >= least), None)
        ending = f"-{''.join(common)}" if common else "other ending" if end else ""
        traits = [word.pos, "capital" * word.capital, "loan" * word.loanlike, ending]
        traits += ["reduplicating"] * own
        classes.append(", ".join(filter(None, traits)))
    return classes


def _ending(word: Any) -> tuple[str, ...]:
    """A longer word without a known ending is classed by its last symbols in the same way."""
    if len(word.ending) and (word.stem_length < len(word.symbols) or not word.spoken):
        return tuple(word.ending)
    return tuple(word.symbols[-2:]) if len(word.nuclei) > 1 else ()


def first_letters(
    words: pd.DataFrame, groups: Collection[np.ndarray]
) -> dict[str, list[np.ndarray]]:
    """The words of each first letter, parted by their second.

    Text from the web is full of alphabetical lists, which make all words with one letter alike. A
    letter is left out if it is itself among the `groups`.
    """
    initials, starts = (words["word"].map(partial(prefix_of, size=n)).to_numpy() for n in (1, 2))
    found = {}
    for letter, rows in pd.Series(initials).groupby(initials).indices.items():
        parts = [rows[own] for own in pd.Series(rows).groupby(starts[rows]).indices.values()]
        tested = any(
            np.isin(rows, group).mean() > MOSTLY and len(set(starts[group])) > 1 for group in groups
        )
        if len(rows) > 1 and not tested:
            found[f"the first letter {letter}"] = parts
    return found
