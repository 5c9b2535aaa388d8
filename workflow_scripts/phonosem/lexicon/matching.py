"""Stage 7: which words are matched with each other."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial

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
    syllables = selection["nuclei"].map(len).astype(str)
    fate = selection["reason"] + selection["root"].astype(str) + syllables
    ranks = frequency_ranks(selection["word"], selection["zipf"], seed)
    classes = pd.factorize(fate + selection["word_class"], sort=True)[0]
    return stratify(ranks, block, selection["length"].to_numpy(), classes)


def word_classes(words: pd.DataFrame, tested: np.ndarray) -> list[str]:
    """Part of speech, capital, loan, and the ending, which shows class and gender without tags.

    In a combined space, words are also classed by which of its sources have them.
    """
    # What follows a root that reduplication has shown is no mark of class, and nor is its end.
    bare = words["reduplicates"]
    traits = words[["ending", "stem_length", "symbols", "spoken", "nuclei"]].to_numpy().tolist()
    ends = [() if own else _ending(*word) for word, own in zip(traits, bare.tolist(), strict=True)]
    counts = Counter(
        end[at:] for end, own in zip(ends, tested, strict=True) if own for at in range(len(end))
    )
    least, classes = CLASS_SHARE * tested.sum(), []
    others = words[["pos", "capital", "loanlike", "sources"]].assign(bare=bare).to_numpy().tolist()
    for end, (pos, capital, loan, sources, own) in zip(ends, others, strict=True):
        common = next((end[at:] for at in range(len(end)) if counts[end[at:]] >= least), None)
        ending = f"-{''.join(common)}" if common else "other ending" if end else ""
        named = [pos, "capital" * capital, "loan" * loan, ending, "reduplicating" * own, sources]
        classes.append(", ".join(filter(None, named)))
    return classes


def _ending(
    ending: Sequence[str], stem: int, symbols: Sequence[str], spoken: bool, nuclei: Sequence[int]
) -> tuple[str, ...]:
    """A longer word without a known ending is classed by its last symbols in the same way."""
    if len(ending) and (stem < len(symbols) or not spoken):
        return tuple(ending)
    return tuple(symbols[-2:]) if len(nuclei) > 1 else ()


def first_letters(
    words: pd.DataFrame, groups: Collection[np.ndarray]
) -> dict[str, list[np.ndarray]]:
    """The words of each first letter, parted by their second.

    Text from the web is full of alphabetical lists, which make all words with one letter alike. A
    letter is left out if one of the `groups` spans most of it, as a first kana does.
    """
    initials, starts = (words["word"].map(partial(prefix_of, size=n)).to_numpy() for n in (1, 2))
    found = {}
    for letter, rows in pd.Series(initials).groupby(initials).indices.items():
        parts = [rows[own] for own in pd.Series(rows).groupby(starts[rows]).indices.values()]
        large = (group for group in groups if 2 * len(group) > len(rows))
        tested = any((initials[g] == letter).all() and len(set(starts[g])) > 1 for g in large)
        if len(rows) > 1 and not tested:
            found[f"the first letter {letter}"] = parts
    return found
