"""From glosses to vectors.

A gloss is the mean of its words' centred vectors, weighted by their smooth inverse frequency
(Arora, Liang & Ma 2017). A headword is the mean of its glosses.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from anyascii import anyascii
from scipy.sparse import csr_array

from phonosem.errors import UserError
from phonosem.spaces.vocabulary import GlossVocabulary
from phonosem.stats.vectors import normalise
from phonosem.tables.tally import Tally

# A word with this share of running text has half the weight of a rare one.
HALF_WEIGHT = 1e-4
# A gloss that lost a word, and keeps less weight than this, is down to words such as "to" and "a".
LEAST_WEIGHT = 0.05
# Words that begin with one another are relatives if the shorter has so many letters.
SHARED_LETTERS = 4
# Those of English definitions, which are many and need no cleaning.
_PLAIN_WORD = re.compile("[a-z]+")
_REPEATED = re.compile(r"^(.{2,}?)(?:[- ]?\1)+$")


@dataclass(frozen=True)
class Embedding:
    """The headwords that have a vector, with their `counts` of glosses.

    `terms` has the `word` and `zipf` of each word of the glosses. `uses` has a row for each
    headword, and a column for each term.
    """

    words: np.ndarray
    vectors: np.ndarray
    counts: np.ndarray
    terms: pd.DataFrame
    term_vectors: np.ndarray
    uses: csr_array


def plain_words(definition: str) -> list[str]:
    """Return the words of one of WordNet's definitions."""
    return _PLAIN_WORD.findall(definition.lower())


def embed(
    senses: pd.DataFrame,
    split: Callable[[str], list[str]],
    vocabulary: GlossVocabulary,
    families: Sequence[pd.Series],
    tally: Tally,
) -> Embedding:
    """Return the vectors of `senses`, which have a `word` and a `gloss`.

    A gloss never counts its headword or a relative. Each of `families` gives some words' family.
    """
    owners, words = pd.factorize(senses["word"].astype(object))
    tokens, terms = _tokens(senses["gloss"], split)
    tokens["word"] = owners[tokens["sense"]]
    zipf = vocabulary.zipf(list(terms))
    tokens["weight"] = _weights(zipf, tokens["term"].to_numpy())

    known = vocabulary.knows(list(terms))
    tally.add_all("word of a gloss: has no vector", terms[~known].to_series())
    usable = known[tokens["term"]]
    own = usable & _is_relative(tokens, terms, words, families)
    pairs = tokens.loc[own, ["term", "word"]].drop_duplicates()
    shown = [f"{terms[term]} ({words[word]})" for term, word in pairs.to_numpy()]
    tally.add_all("word of a gloss: the headword or a relative", pd.Series(shown, dtype=object))
    tokens = _with_content(tokens, usable & ~own)
    tally.add_all("no usable gloss", words.delete(tokens["word"].unique()).to_series())
    if tokens.empty:
        raise UserError("every gloss only repeats its headword. Check the column of glosses.")

    columns, kept_terms = pd.factorize(tokens["term"])
    rows, kept_senses = pd.factorize(tokens["sense"])
    owners, kept_words = pd.factorize(owners[kept_senses])
    weights = tokens["weight"].to_numpy(np.float32)
    points = normalise(vocabulary.vectors(list(terms[kept_terms])))
    # The mean as the glosses use the words, so that what all glosses say counts for nothing.
    totals = np.bincount(columns, weights)
    points -= (totals @ points / totals.sum()).astype(np.float32)
    meanings = normalise(csr_array((weights, (rows, columns))) @ points)
    ones = np.ones(len(owners), np.float32)
    return Embedding(
        words=np.asarray(words[kept_words], object),
        vectors=normalise(csr_array((ones, (owners, np.arange(len(owners))))) @ meanings),
        counts=np.bincount(owners),
        terms=pd.DataFrame({"word": terms[kept_terms], "zipf": zipf[kept_terms]}),
        term_vectors=points,
        uses=csr_array((np.ones(len(columns), bool), (owners[rows], columns))),
    )


def _tokens(glosses: pd.Series, split: Callable[[str], list[str]]) -> tuple[pd.DataFrame, pd.Index]:
    """A row for each word of each gloss, with the numbers of its `sense` and its `term`."""
    codes, distinct = pd.factorize(glosses)
    words = pd.Series([split(gloss) for gloss in distinct], dtype=object).explode().dropna()
    numbers, terms = pd.factorize(words)
    of_gloss = pd.DataFrame({"gloss": words.index, "term": numbers})
    senses = pd.DataFrame({"gloss": codes, "sense": np.arange(len(codes))})
    return senses.merge(of_gloss)[["sense", "term"]], terms.astype(object)


def _weights(zipf: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Each token's weight. A word of unknown frequency is as common as it is in the glosses."""
    in_glosses = np.bincount(terms, minlength=len(zipf)) / max(len(terms), 1)
    shares = np.where(zipf > 0, 10.0 ** (zipf - 9), in_glosses)
    return (HALF_WEIGHT / (HALF_WEIGHT + shares))[terms]


def _with_content(tokens: pd.DataFrame, usable: np.ndarray) -> pd.DataFrame:
    """The usable tokens. Else "to glow" and "to thud" would mean alike once both verbs are lost."""
    senses = tokens["sense"].to_numpy()
    weight = np.bincount(senses, tokens["weight"] * usable)
    emptied = (np.bincount(senses, ~usable) > 0) & (weight < LEAST_WEIGHT)
    return tokens[usable & ~emptied[senses]]


def _is_relative(
    tokens: pd.DataFrame, terms: pd.Index, words: pd.Index, families: Sequence[pd.Series]
) -> np.ndarray:
    """Which tokens are their own headword or a relative: as it is, halved, or in Latin letters."""
    term, word = tokens["term"].to_numpy(), tokens["word"].to_numpy()
    own = np.zeros(len(tokens), bool)

    def same(of_terms: pd.Index, of_words: pd.Index) -> np.ndarray:
        codes = pd.factorize(of_terms.append(of_words))[0]
        return (codes[term] == codes[len(of_terms) + word]) & (codes[term] >= 0)

    for whole in (words.str.lower(), words.map(lambda each: anyascii(each).lower())):
        for spelt in (whole, whole.map(lambda each: _REPEATED.sub(r"\1", each))):
            near = np.flatnonzero(same(terms.str[:SHARED_LETTERS], spelt.str[:SHARED_LETTERS]))
            pairs = zip(terms[term[near]], spelt[word[near]], strict=True)
            own[near] |= np.array([a.startswith(b) or b.startswith(a) for a, b in pairs], bool)
    for family in families:
        own |= same(terms.map(family), words.map(family))
    return own
