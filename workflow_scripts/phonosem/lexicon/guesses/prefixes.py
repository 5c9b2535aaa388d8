"""The chance that a word begins with a prefix, by a logistic model.

A start is proven in a word if the rest is a word too. Starts that are proven often, in long words
and with like meanings, are prefixes, and are then likely in their other words as well.
"""

import numpy as np
import pandas as pd

from phonosem.lexicon.guesses.models import SPELLING_ALONE, WITH_MEANING, MeaningEvidence, predict
from phonosem.lexicon.guesses.strings import WIDTH, Strings
from phonosem.lexicon.likeness import Likeness
from phonosem.lexicon.shapes import SHORT_STEM, Shapes

PREFIXES = "prefixes"
MAX_PREFIX, LEAST_PROOFS, MAX_SURPRISE = 6, 3, 20
# Shares are taken as if there were so many more words that show nothing, lest a few decide.
DOUBT = 10
# The likeness of two words shows something if it is e times as likely in relatives as by chance.
SHOWN = 1.0


def guess_prefixes(
    shapes: Shapes, strings: Strings, likeness: Likeness, evidence: MeaningEvidence
) -> pd.DataFrame:
    """For each `row` that may have one, its likeliest prefix: `size`, `base` and `probability`."""
    cuts = candidate_cuts(shapes, strings, likeness, evidence)
    variant = WITH_MEANING if likeness.has_meanings else SPELLING_ALONE
    cuts["probability"] = predict(PREFIXES, variant, cuts)
    # A start without a vowel may be part of an onset, so only meaning can show it: not g-love.
    shown = (cuts["meaning"] > SHOWN) & (cuts["meaning_of_proofs"] > SHOWN / 2)
    cuts = cuts[cuts["has_vowel"] | shown]
    best = cuts.sort_values("probability", kind="stable").drop_duplicates("row", keep="last")
    return best[["row", "size", "base", "probability"]]


def candidate_cuts(
    shapes: Shapes, strings: Strings, likeness: Likeness, evidence: MeaningEvidence
) -> pd.DataFrame:
    """Each `row` and `size` of a start that is proven in some words, with its features.

    `base` is the row of the rest of the word, or -1 if that is no word.
    """
    nuclei = [
        own or tuple(range(1, len(text), 2))
        for text, own in zip(shapes.texts, shapes.nuclei, strict=True)
    ]
    first_vowel, last_vowel = (
        np.array([own[at] if own else 0 for own in nuclei]) for at in (0, -1)
    )
    room = np.minimum(np.minimum(strings.lengths - SHORT_STEM, last_vowel), MAX_PREFIX)
    rows, sizes = np.nonzero(np.arange(1, MAX_PREFIX + 1) <= room[:, None])
    sizes = sizes + 1
    cuts = pd.DataFrame({"row": rows, "size": sizes, "base": strings.word_after[rows, sizes]})
    cuts["start"] = strings.starts[rows, sizes]
    cuts["proven"] = cuts["base"] >= 0
    cuts = cuts[cuts.groupby("start")["proven"].transform("sum") >= LEAST_PROOFS]
    rows, sizes, bases, proven = (cuts[c].to_numpy() for c in ("row", "size", "base", "proven"))

    surprise = strings.surprise[bases, np.minimum(strings.lengths[bases], WIDTH)]
    cuts["surprise_of_base"] = np.minimum(surprise, MAX_SURPRISE) * proven
    cuts["meaning"] = 0.0
    grades = likeness.grades(rows[proven], bases[proven])
    cuts.loc[proven, "meaning"] = evidence.by_grade[grades] * likeness.has_meanings
    by_start = cuts.groupby("start")
    proofs = by_start["proven"].transform("sum")
    cuts["proofs"] = strings.commonness(proofs)
    cuts["share_proven"] = np.log(proofs / (by_start["proven"].transform("size") + DOUBT))
    cuts["surprise_of_proofs"] = by_start["surprise_of_base"].transform("sum") / (proofs + 1)
    cuts["meaning_of_proofs"] = by_start["meaning"].transform("sum") / (proofs + DOUBT)
    cuts["has_vowel"] = sizes > first_vowel[rows]
    cuts["one_sign"] = sizes == 1
    rests = [shapes.texts[row][size:] for row, size in zip(rows, sizes, strict=True)]
    cuts["words_that_open_as_rest"] = strings.commonness(_openings(rests, shapes, 2))
    cuts["words_that_begin_as_rest"] = strings.commonness(_openings(rests, shapes, 4))
    same_rest = strings.ends[rows, sizes]
    cuts["starts_before_rest"] = np.log(np.bincount(same_rest)[same_rest])
    cuts["length_of_rest"] = np.log(strings.lengths[rows] - sizes)
    return cuts.reset_index(drop=True)


def _openings(rests: list[str], shapes: Shapes, size: int) -> np.ndarray:
    """How many words begin with the first `size` signs of each of the `rests`."""
    counts = pd.Series([text[:size] for text in shapes.texts], dtype=object).value_counts()
    found = counts.reindex([rest[:size] for rest in rests], fill_value=0)
    return found.to_numpy()
