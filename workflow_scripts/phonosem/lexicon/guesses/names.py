"""Names, by their capitals and by being used as other names are."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from anyascii import anyascii

from phonosem.lexicon.entries import CAPITALISING
from phonosem.lexicon.lemmas import COMMONEST
from phonosem.lexicon.likeness import CLOSE, used_like
from phonosem.lexicon.vocabulary import Vocabulary
from phonosem.lookups.lemmas import is_capitalised
from phonosem.stats.seeds import generator
from phonosem.stats.vectors import normalise

# Capitals mark nouns, as in German, if this share of the commonest words has one.
NOUN_CAPITALS, SELDOM = 0.25, 0.1
MAX_EXAMPLES, ENOUGH_NAMES, NAME_LETTERS, NAME_STEM = 5000, 100, 4, 5
SEARCHED, SAMPLED = 500_000, 40_000


def guess_names(words: pd.DataFrame, vocabulary: Vocabulary, other_names: np.ndarray) -> np.ndarray:
    """Words that tags or capitals mark as names, and words that are used as those are."""
    commonest = words.nlargest(COMMONEST, "zipf")
    nouns_too = vocabulary.language in CAPITALISING or commonest["capital"].mean() > NOUN_CAPITALS
    sure = ((words["proper"] > 0.5) | (words["capital"] & (not nouns_too))).to_numpy()
    if not vocabulary.likeness.has_meanings:
        return sure
    # A file may have only the lower-case spelling of a name, but a corpus shows how it is written.
    seldom = (words["capitalised"] < SELDOM) & (words["upper"].notna() | nouns_too)
    # A tagger that knows no names still says what a word is, if the corpus never capitalises it.
    tagged = (words["tag"] != "") & ~words["vouched"] & words["proper"].isna() & ~words["capital"]
    possible = ~(seldom | tagged).to_numpy()
    other_names = other_names[:0] if nouns_too else other_names
    chosen = sure.copy()
    if sure.sum() + len(other_names) < ENOUGH_NAMES:
        # A dictionary has few names, and what it shares with English are mostly loans.
        asked = possible & ~words["vouched"].to_numpy()
        chosen[asked] |= _international(words.loc[asked, "word"])
    rng, vectors = generator(0, "names"), vocabulary.vectors
    examples = np.vstack([vectors[chosen], normalise(other_names)])
    others = np.flatnonzero(~chosen & words["known"].to_numpy())
    is_named = used_like(
        rng.permutation(examples)[:MAX_EXAMPLES],
        vectors[rng.permutation(others)[: 2 * MAX_EXAMPLES]],
    )
    return sure | (possible & is_named(vectors) & is_named(vocabulary.pooled))


def made_from_names(words: pd.DataFrame, vocabulary: Vocabulary, named: np.ndarray) -> np.ndarray:
    """Words that begin as a commoner name does and are close to it, as Mainzer."""
    table = words[["zipf"]].assign(start=words["word"].str[:NAME_STEM], row=words.index)
    long = (words["word"].str.len() >= NAME_STEM).to_numpy()
    pairs = table[long & ~named].merge(table[long & named], on="start", suffixes=("", "_name"))
    pairs = pairs[pairs["zipf_name"] > pairs["zipf"]]
    grades = vocabulary.likeness.grades(pairs["row"].to_numpy(), pairs["row_name"].to_numpy())
    return words.index.isin(pairs["row"][grades >= CLOSE])


def names_left_out(space: Path, kept: np.ndarray, language: str) -> np.ndarray:
    """Rows of the space that are not among the entries, and that the lemmatiser knows as names."""
    if language in CAPITALISING:
        return np.empty(0, dtype=int)
    spelt = pq.read_table(space, columns=["word"])["word"]
    left = np.setdiff1d(np.arange(len(spelt)), kept)[:SEARCHED]
    # The commonest alone would be names such as Bank and Park, which are used as the words are.
    left = generator(0, "names left out").permutation(left)[:SAMPLED]
    named = [is_capitalised(word.lower(), language) for word in spelt.take(left).to_pylist()]
    return left[np.array(named, dtype=bool)][:MAX_EXAMPLES]


def _international(words: pd.Series) -> np.ndarray:
    """Maria and London are much the same everywhere, so English's names serve as examples."""
    latin = (anyascii(word).lower() for word in words)
    return np.array([len(w) >= NAME_LETTERS and is_capitalised(w, "en") for w in latin], dtype=bool)
