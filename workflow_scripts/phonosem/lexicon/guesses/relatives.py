"""The chance that two words which begin alike are relatives, by one logistic model."""

import numpy as np
import pandas as pd

from phonosem.lexicon.guesses.models import (
    SPELLING_ALONE,
    SURE,
    WITH_MEANING,
    MeaningEvidence,
    predict,
)
from phonosem.lexicon.guesses.strings import WIDTH, Strings
from phonosem.lexicon.likeness import CLOSE, RELATED, Likeness
from phonosem.lexicon.shapes import SHORT_STEM, Shapes

RELATIVES = "relatives"
# Each word is compared with so many of its neighbours in the alphabet, and in meaning.
NEIGHBOURS, NEAREST = 40, 2
# Two remainders alternate, as -e and -ing do, in the pairs that share at least so many signs.
STEM = 4
# Pairs that spelling alone makes less likely than this are not worth a cosine.
HOPELESS = 0.002
# Words that share an onset and a meaning are the very thing under test. They stay a doubt at most.
ONSET_ALONE, ALMOST_CERTAIN = 0.1, 0.999
MAX_SURPRISE, MAX_SHARED, MAX_BLOCK = 20, 7, 2000


def guess_relatives(
    shapes: Shapes, strings: Strings, likeness: Likeness
) -> tuple[pd.DataFrame, MeaningEvidence]:
    """Pairs of rows with their features and `probability`, and what meaning is worth here."""
    pairs = candidate_pairs(shapes, strings, likeness)
    pairs["probability"] = predict(RELATIVES, SPELLING_ALONE, pairs)
    pairs = pairs[(pairs["probability"] > HOPELESS) | ~pairs["spelt_alike"]]
    pairs, evidence = with_meaning(pairs, likeness)
    # A short shared start is what a sound's words have too, so it needs meaning to bear it out.
    shared = pairs["shared"] + pairs["one_is_the_start"]
    if not likeness.has_meanings:
        return pairs[shared >= STEM], evidence
    pairs = pairs[(shared > STEM) | (pairs["grade"] >= RELATED)]
    onset_alone = pairs["shares_a_vowel"] + pairs["shares_consonants"] == 0
    most = np.where(onset_alone, ONSET_ALONE, ALMOST_CERTAIN)
    probability = np.minimum(predict(RELATIVES, WITH_MEANING, pairs), most)
    return pairs.assign(probability=probability), evidence


def with_meaning(pairs: pd.DataFrame, likeness: Likeness) -> tuple[pd.DataFrame, MeaningEvidence]:
    """Add what each pair's meaning says, which may count for more where its spelling says little.

    Its `probability` so far is by spelling alone.
    """
    grades = likeness.grades(pairs["first"].to_numpy(), pairs["second"].to_numpy())
    sure = (pairs["probability"] > SURE) & pairs["spelt_alike"]
    evidence = MeaningEvidence.from_relatives(grades[sure])
    meaning = evidence.by_grade[grades]
    short = pairs["shared"] <= STEM
    return pairs.assign(grade=grades, meaning=meaning, meaning_if_short=meaning * short), evidence


def candidate_pairs(shapes: Shapes, strings: Strings, likeness: Likeness) -> pd.DataFrame:
    """The rows `first` and `second` of the words that might be relatives, with their features.

    A pair is `spelt_alike` if its spelling made it a candidate, and not its meaning. Pairs that go
    on from their `shared` start in the same two ways have one number for their `remainders`.
    """
    least = np.array([shapes.least_stem(row) for row in range(len(shapes.texts))], dtype=int)
    by_spelling = np.hstack([_neighbours(strings, least), _extensions(strings, least)])
    both = np.sort(np.hstack([by_spelling, _close_in_meaning(shapes, likeness)]), axis=0)
    places = np.unique(both[0] * len(least) + both[1], return_index=True)[1]
    first, second = both[:, places]
    pairs = pd.DataFrame({"first": first, "second": second})
    pairs["spelt_alike"] = places < by_spelling.shape[1]
    pairs["shared"] = strings.shared(first, second)
    remainders = np.sort(strings.ends[both[:, places], pairs["shared"].to_numpy()], axis=0)
    pairs["remainders"] = pd.factorize(remainders[0] * strings.ends.size + remainders[1])[0]
    return pairs.assign(**_features(pairs, shapes, strings, least))


def _neighbours(strings: Strings, least: np.ndarray) -> np.ndarray:
    """Neighbours in the alphabet that share three signs and a vowel."""
    order = np.argsort(np.array(strings.texts, dtype=object), kind="stable")
    needed = np.clip(least, SHORT_STEM, WIDTH)[order]
    start = np.where(strings.lengths[order] >= needed, strings.starts[order, needed], -1 - order)
    found = []
    for step in range(1, NEIGHBOURS + 1):
        places = np.flatnonzero(start[step:] == start[:-step])
        found.append([order[places], order[places + step]])
    return np.hstack(found)


def _extensions(strings: Strings, least: np.ndarray) -> np.ndarray:
    """Each word with every shorter word that it begins with, as miulap with mi."""
    rows, cuts = np.nonzero(strings.word_before >= 0)
    shorter = strings.word_before[rows, cuts]
    kept = (shorter != rows) & (cuts >= np.maximum(least[rows], 2))
    return np.array([rows[kept], shorter[kept]])


def _close_in_meaning(shapes: Shapes, likeness: Likeness) -> np.ndarray:
    """Close words that share two signs, or all but a vowel of three, as juez and juicio do."""
    found = [np.empty((2, 0), dtype=int)]
    if not likeness.has_meanings:
        return found[0]
    openings = [text[:2] for text in shapes.texts]
    for keys in (openings, _frames(shapes)):
        for group in pd.Series(keys, dtype=object).groupby(np.array(keys)).indices.values():
            for rows in np.array_split(group, len(group) // MAX_BLOCK + 1):
                found.extend(_nearest(rows, likeness))
    return np.hstack(found)


def _nearest(rows: np.ndarray, likeness: Likeness) -> list[np.ndarray]:
    vectors = likeness.vectors[rows]
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -1)
    found, places = [], np.arange(len(rows))
    for _ in range(NEAREST):
        best = cosines.argmax(axis=1)
        close = likeness.grade(cosines[places, best]) >= CLOSE
        found.append(np.array([rows[close], rows[best[close]]]))
        cosines[places, best] = -1
    return found


def _frames(shapes: Shapes) -> list[str]:
    """Each word's onset, and the consonant after its first vowel."""
    frames = []
    for text, nuclei in zip(shapes.texts, shapes.nuclei, strict=True):
        onset = text[: nuclei[0]] if nuclei else text[:SHORT_STEM]
        after = next((sign for sign in text[len(onset) :] if sign not in shapes.vowels), "")
        frames.append(f"{onset} {after}")
    return frames


def _features(
    pairs: pd.DataFrame, shapes: Shapes, strings: Strings, least: np.ndarray
) -> dict[str, np.ndarray]:
    """What spelling says of each pair. A word's remainder is what follows the shared start."""
    first, second, shared = (pairs[name].to_numpy() for name in ("first", "second", "shared"))
    both = np.array([first, second])
    lengths = strings.lengths[both]
    rules = pairs["remainders"].to_numpy()
    counted = shared >= STEM
    alternations = np.bincount(rules, counted)[rules] - counted
    as_endings = strings.commonness(strings.end_counts[both, shared])
    frames = pd.factorize(np.array(_frames(shapes), dtype=object))[0]
    last_vowels = np.array([nuclei[-1] if nuclei else WIDTH for nuclei in shapes.nuclei], dtype=int)
    syllabic = last_vowels[both] >= shared
    features = {
        "one_is_the_start": shared == lengths.min(axis=0),
        "no_syllable_remains": ~syllabic.any(axis=0),
        "a_consonant_remains": (~syllabic & (lengths > shared)).any(axis=0),
        "shared_signs": np.minimum(shared, MAX_SHARED),
        "surprise_of_start": np.minimum(strings.surprise[first, shared], MAX_SURPRISE),
        "words_with_start": np.log(strings.start_counts[first, shared]),
        "shares_a_vowel": shared >= least[first],
        "shares_consonants": frames[first] == frames[second],
        "share_of_shorter": shared / lengths.min(axis=0),
        "share_of_longer": shared / lengths.max(axis=0),
        "rarer_ending": as_endings.min(axis=0),
        "commoner_ending": as_endings.max(axis=0),
        "alternations": np.log1p(alternations),
        "words_in_all": np.full(len(shared), np.log(strings.size)),
    }
    return {name: values.astype(np.float32) for name, values in features.items()}
