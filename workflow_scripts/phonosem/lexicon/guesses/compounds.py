"""Compounds: words that are a word or a stem, and then another word."""

import numpy as np

from phonosem.lexicon.likeness import RELATED, Likeness
from phonosem.lexicon.shapes import SHORT_STEM, Shapes


def guess_compounds(
    shapes: Shapes, endings: np.ndarray, likeness: Likeness
) -> dict[int, tuple[int, int]]:
    """The rows of each compound's first and last member. `endings` are the sizes of the words'."""
    free = {text: row for row, text in enumerate(shapes.texts) if len(text) >= SHORT_STEM}
    stems = (text[: len(text) - size] for text, size in zip(shapes.texts, endings, strict=True))
    firsts = {stem: row for row, stem in enumerate(stems) if len(stem) > SHORT_STEM} | free
    members = {}
    for row, text in enumerate(shapes.texts):
        for cut in range(shapes.least_stem(row), len(text) - SHORT_STEM + 1):
            first, last = text[:cut], text[cut:]
            if last not in free or firsts.get(first, row) == row or first == last:
                continue
            both = firsts[first], free[last]
            # Three signs are a word by chance too often, as in kitten, unless meaning agrees.
            grade = likeness.grade(max(likeness.vectors[list(both)] @ likeness.vectors[row]))
            enough = len(last) > SHORT_STEM or (first in free and grade >= RELATED)
            if enough and shapes.has_syllable_from(row, cut):
                members[row] = both
    return members
