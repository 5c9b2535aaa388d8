"""Endings and prefixes, learnt from the words that differ in nothing else.

Two affixes alternate, as -e and -ing do, if many stems take both and most of those pairs are
relatives. Chance pairs such as lump and slump alternate too, but few of them are alike in meaning.
"""

from collections import Counter

import numpy as np
import pandas as pd

from phonosem.lexicon.likeness import Likeness
from phonosem.lexicon.shapes import MAX_AFFIX, SHORT_STEM, Shapes

# What stands beside more affixes than this is itself an affix, and no stem.
MAX_AFFIXES = 60
# The longer the stem that two words share, the less their meanings must show: they must be close,
# then only related, and then the stem is proof enough. That last also serves poor vectors.
STEM, LONG_STEM = 4, 5
LEAST_PAIRS, WORDS_PER_PAIR = 8, 2000
RELATIVES_SHARE = 0.5
# An ending that is shown in this share of the words that seem to have it is assumed in the rest.
USUAL_SHARE = 0.4
# A prefix is assumed wherever it could be if it is shown in this share of all words, or in this
# share of those that seem to have it: few prove theirs, and chance proves it of up to a tenth.
COMMON_SHARE, USUAL_PREFIX = 0.003, 0.2


def alternations(
    shapes: Shapes, likeness: Likeness, lemmas: np.ndarray, prefixes: bool
) -> pd.DataFrame:
    """Each `word` with a `relative` that has another affix, its own affix's `size`, their `cosine`.

    Words with one number in `lemmas` are relatives whatever their vectors say.
    """
    shapes = shapes.mirrored() if prefixes else shapes
    least = max(LEAST_PAIRS, len(shapes.texts) // WORDS_PER_PAIR)
    cuts = _cuts(shapes, least)
    pairs = cuts.merge(cuts.drop(columns="stem_size"), on="stem", suffixes=("", "_other"))
    pairs = pairs[pairs["opening"] < pairs["opening_other"]]
    pairs["rule"] = pairs["affix"].astype(np.int64) * len(cuts) + pairs["affix_other"]
    if not prefixes:
        pairs = pairs[pairs.groupby("rule")["rule"].transform("size") >= least]
    first, second = pairs["word"].to_numpy(), pairs["word_other"].to_numpy()
    cosines, stems = likeness.cosines(first, second), pairs["stem_size"].to_numpy()
    proof = stems >= LONG_STEM
    if prefixes:
        # Another onset makes a rhyme, and rhymes share their endings too. Only a whole syllable
        # before a whole word needs no proof from meaning.
        proof &= (pairs["size"] == 0).to_numpy() & pairs["syllabic_other"].to_numpy()
    alike = cosines > np.where(stems >= STEM, likeness.related, likeness.close)
    pairs = pairs.assign(cosine=cosines, kin=proof | alike | (lemmas[first] == lemmas[second]))
    swap = {name: f"{name}_other" for name in ("word", "affix", "size")}
    turned = pairs.rename(columns=swap | {new: old for old, new in swap.items()})
    pairs = pd.concat([pairs, turned], ignore_index=True)
    proven = _productive(pairs, ["affix", "affix_other"], least)
    if prefixes:
        # A rarer prefix shows itself against all the common ones together.
        against = pairs[pairs["affix_other"].isin(pairs.loc[proven, "affix"])]
        proven |= _productive(against, ["affix"], least).reindex(pairs.index, fill_value=False)
    pairs = pairs.loc[proven & pairs["kin"], ["word", "word_other", "size", "cosine"]]
    return pairs.rename(columns={"word_other": "relative"})


def _productive(pairs: pd.DataFrame, rule: list[str], least: int) -> pd.Series:
    kin = pairs.groupby(rule)["kin"]
    return (kin.transform("sum") >= least) & (kin.transform("mean") >= RELATIVES_SHARE)


def _cuts(shapes: Shapes, least: int) -> pd.DataFrame:
    """Every way to cut a word into a stem that another word has and an affix that many have."""
    rows = [
        (row, text[:cut], text[cut:], cut, shapes.syllabic_from(row, cut))
        for row, text in enumerate(shapes.texts)
        for cut in range(
            max(SHORT_STEM, shapes.least_stem(row), len(text) - MAX_AFFIX), len(text) + 1
        )
    ]
    cuts = pd.DataFrame(rows, columns=["word", "stem", "affix", "stem_size", "syllabic"])
    cuts = cuts.astype(
        {"word": np.int32, "stem": str, "affix": str, "stem_size": np.int8, "syllabic": bool}
    )
    cuts["size"] = cuts["affix"].str.len().astype(np.int8)
    # In order, so that of two affixes the empty one comes first.
    cuts["opening"] = pd.factorize(cuts["affix"].str[:1], sort=True)[0].astype(np.int32)
    for column in ("stem", "affix"):
        cuts[column] = pd.factorize(cuts[column])[0].astype(np.int32)
    cuts = cuts[cuts.groupby("stem")["opening"].transform("nunique") > 1]
    cuts = cuts[cuts.groupby("affix")["affix"].transform("size") >= least]
    return cuts[cuts.groupby("stem")["stem"].transform("size") <= MAX_AFFIXES]


def ending_sizes(shapes: Shapes, shown: np.ndarray) -> np.ndarray:
    """The longest ending that each word has `shown`, or that is usual in words that end as it does.

    So the -ic of music is cut off because electric has electrical beside it. Words of one
    syllable are judged apart: the -t of distant says nothing of blast.
    """
    short = [len(nuclei) == 1 for nuclei in shapes.nuclei]
    proven = Counter(
        (shapes.texts[row][-shown[row] :], short[row]) for row in np.flatnonzero(shown).tolist()
    )
    edges = [
        [(e, short[row]) for e in shapes.edges(row) if (e, short[row]) in proven]
        for row in range(len(short))
    ]
    # A word that shows a longer ending is evidence neither way.
    seeming = Counter(
        edge for own, size in zip(edges, shown, strict=True) for edge in own if len(edge[0]) >= size
    )
    usual = {e for e, n in proven.items() if n >= max(LEAST_PAIRS, USUAL_SHARE * seeming[e])}
    assumed = [next((len(edge[0]) for edge in own if edge in usual), 0) for own in edges]
    return np.maximum(shown, np.array(assumed, dtype=int))


def prefix_sizes(stems: Shapes, shown: np.ndarray, by_meaning: bool = False) -> np.ndarray:
    """The prefix that each word has `shown`, or a common one that leaves a syllable of its stem.

    A prefix without a vowel is never assumed, since it may as well be the start of an onset. A
    rare one is assumed only if it was shown `by_meaning`, which chance seldom does.
    """
    stems = stems.mirrored()
    proven = Counter(stems.texts[row][-shown[row] :] for row in np.flatnonzero(shown).tolist())
    edges = [
        [
            edge
            for edge in stems.edges(row)
            if edge in proven and len(edge) > 1 and stems.syllabic_from(row, len(text) - len(edge))
        ]
        for row, text in enumerate(stems.texts)
    ]
    seeming = Counter(edge for own in edges for edge in own)
    usual = {edge for edge, n in proven.items() if n >= COMMON_SHARE * len(shown)}
    if by_meaning:
        usual |= {edge for edge, n in proven.items() if n >= USUAL_PREFIX * seeming[edge]}
    usual = {edge for edge in usual if proven[edge] >= LEAST_PAIRS}
    assumed = [next((len(edge) for edge in own if edge in usual), 0) for own in edges]
    return np.maximum(shown, np.array(assumed, dtype=int))


def with_theme_vowels(shapes: Shapes, endings: np.ndarray) -> np.ndarray:
    """Let an ending take the vowel before it, unless that is the stem's first: not glänze-n."""
    sizes = endings.copy()
    for row in np.flatnonzero(endings).tolist():
        text, cut = shapes.texts[row], len(shapes.texts[row]) - endings[row]
        inside = [at for at in shapes.nuclei[row] if at < cut]
        if len(inside) > 1 and shapes.vowels.issuperset(text[inside[-1] : cut]):
            sizes[row] = len(text) - inside[-1]
    return sizes
