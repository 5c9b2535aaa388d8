"""The steps that make a space from glosses: a user's dictionary, or WordNet's definitions.

A gloss is the mean of its words' centred vectors in another space, weighted by their smooth
inverse frequency (Arora, Liang & Ma 2017). A headword is the mean of its glosses.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from anyascii import anyascii
from scipy.sparse import csr_array

from phonosem.corpora.lemmatiser import look_up
from phonosem.corpora.segmenters import make_segmenter
from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lexicon.offensive import offensive
from phonosem.lexicon.wordnet import definitions
from phonosem.spaces.table import GLOSSES, read_rows, read_words, space_table
from phonosem.stats.vectors import normalise
from phonosem.tables.glossaries import FACTS, read_glossary
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

# A word with this share of running text has half the weight of a rare one.
HALF_WEIGHT = 1e-4
# Words that begin with one another are relatives if the shorter has so many letters.
SHARED_LETTERS = 4
# If fewer of the glosses' words are known, they are in another language.
LEAST_KNOWN = 0.5
# Commoner words, such as "very" and "with", label nothing.
GRAMMAR_ZIPF = 5.7
_REPEATED = re.compile(r"^(.{2,}?)(?:[- ]?\1)+$")


@dataclass(frozen=True)
class Embedding:
    """`uses` has a row per headword, and a column for each of the `terms` of the glosses."""

    words: np.ndarray
    vectors: np.ndarray
    counts: np.ndarray
    terms: pd.DataFrame
    term_vectors: np.ndarray
    uses: csr_array


def embed_dictionary(
    *,
    glosses: Path,
    language: str,
    gloss_language: str,
    wordnet: Path | None,
    vectors: Path,
    lexicon: pd.DataFrame,
    roots: pd.DataFrame | None,
) -> Outputs:
    """`roots` are those of the glosses' space, if the headwords are in its language too."""
    entries, tally = read_glossary(glosses, language), Tally("glosses")
    facts = entries.groupby("word")[FACTS].first().astype(object).fillna("")
    # The user's families come first, and those of the language after them.
    families = [facts.loc[facts["family"] != "", "family"]]
    families += [] if roots is None else [roots.set_index("word")["family"]]
    made = embed(entries, _splitter(gloss_language), vectors, lexicon, families, tally)
    texts = entries[entries["gloss"] != ""].groupby("word")["gloss"].agg(list)
    columns = {GLOSSES: list(texts[made.words])} | facts.loc[made.words].to_dict("list")
    table = space_table(made.words, made.vectors, count=made.counts, **columns)
    terms = _labels(made, gloss_language, wordnet)
    unglossed = entries.loc[~entries["word"].isin(made.words), ["word", "gloss", "line"]]
    return {"vectors": table, "terms": terms, "unglossed": unglossed, "dropped": tally.table()}


def embed_wordnet(
    *, wordnet: Path | None, vectors: Path, lexicon: pd.DataFrame, roots: pd.DataFrame
) -> Outputs:
    """WordNet's entries that the glosses' space has too, so that all are ordinary English."""
    entries = pd.DataFrame(definitions(wordnet), columns=["word", "gloss"], dtype=object)
    listed, tally = entries["word"].isin(list(lexicon["word"])), Tally("glosses")
    tally.add_all("not in the glosses' space", entries.loc[~listed, "word"].drop_duplicates())
    families, split = [roots.set_index("word")["family"]], re.compile("[a-z]+").findall
    entries = entries[listed].assign(gloss=entries["gloss"].str.lower())
    made = embed(entries, split, vectors, lexicon, families, tally)
    return {"vectors": space_table(made.words, made.vectors), "dropped": tally.table()}


def embed(
    entries: pd.DataFrame,
    split: Callable[[str], list[str]],
    space: Path,
    lexicon: pd.DataFrame,
    families: list[pd.Series],
    tally: Tally,
) -> Embedding:
    """`entries` have a `word` and a `gloss`. Each of `families` gives some words' family."""
    entries = entries.astype(object).reset_index(drop=True)
    tokens = entries[["word"]].assign(term=entries["gloss"].map(split))
    tokens = tokens.explode("term").dropna().astype(object)
    rows = {word: row for row, word in enumerate(read_words(space))}
    rows |= dict(zip(lexicon["word"], lexicon["row"], strict=True))
    known = tokens["term"].isin(list(rows))
    if not len(known) or known.mean() < LEAST_KNOWN:
        raise UserError(
            f"only {known.sum():,} of the glosses' {len(known):,} words have a vector (not "
            f"{', '.join(tokens.loc[~known, 'term'].unique()[:3]) or 'any'}). Check the column of "
            "glosses, and set `gloss_space` to a space of their language."
        )
    tally.add_all("word of a gloss: has no vector", tokens.loc[~known, "term"].drop_duplicates())
    own = _relatives(tokens := tokens[known], families)
    shown = tokens["term"][own] + " (" + tokens["word"][own] + ")"
    tally.add_all("word of a gloss: the headword or a relative", shown.drop_duplicates())
    tokens = tokens[~own]
    usable = entries["word"].isin(tokens["word"].unique())
    tally.add_all("no usable gloss", entries.loc[~usable, "word"].drop_duplicates())
    if tokens.empty:
        raise UserError("every gloss only repeats its headword. Check the column of glosses.")

    columns, spelt = pd.factorize(tokens["term"])
    terms = lexicon.set_index("word")["zipf"].reindex(spelt).rename_axis("word").reset_index()
    # Words that the spelling filter refused, as colour and sth, are as common as in the glosses.
    shares = np.nan_to_num(10.0 ** (terms["zipf"].to_numpy() - 9))
    shares = np.where(shares > 0, shares, np.bincount(columns) / len(columns))
    weights = (HALF_WEIGHT / (HALF_WEIGHT + shares))[columns]
    points = normalise(read_rows(space, [rows[term] for term in spelt]))
    # The mean as the glosses use the words, so that what all glosses say counts for nothing.
    points -= (np.bincount(columns, weights) @ points / weights.sum()).astype(np.float32)
    senses, places = pd.factorize(tokens.index)
    owners, words = pd.factorize(entries["word"][places])
    meanings = normalise(csr_array((weights.astype(np.float32), (senses, columns))) @ points)
    ones = np.ones(len(owners), np.float32)
    vectors = normalise(csr_array((ones, (owners, np.arange(len(owners))))) @ meanings)
    uses = csr_array((np.ones(len(columns), bool), (owners[senses], columns)))
    return Embedding(np.asarray(words, object), vectors, np.bincount(owners), terms, points, uses)


def _labels(made: Embedding, language: str, wordnet: Path | None) -> pa.Table:
    """The words of the glosses that are fit to be labels, each with the `rows` that it glosses."""
    lemmas = [look_up(word, False, language) or word for word in made.terms["word"]]
    unfit = offensive(made.terms.assign(lemma=lemmas), made.term_vectors, language, wordnet)
    users = made.uses.T.tocsr()
    rows = np.split(users.indices, users.indptr[1:-1])
    table = space_table(made.terms["word"], made.term_vectors, lemma=lemmas, rows=rows)
    return table.filter(~unfit & (made.terms["zipf"].to_numpy() < GRAMMAR_ZIPF))


def _splitter(language: str) -> Callable[[str], list[str]]:
    segment = make_segmenter(language)

    def split(gloss: str) -> list[str]:
        written = (line.partition("\t")[0] for line in segment(gloss).split("\n"))
        return [fold(word, language) for word in written if word[:1].isalpha()]

    return split


def _relatives(tokens: pd.DataFrame, families: list[pd.Series]) -> np.ndarray:
    """Which terms are their own headword or a relative: as it is, halved, or in Latin letters."""
    terms, term_names = pd.factorize(tokens["term"])
    words, names = pd.factorize(tokens["word"])
    own = np.zeros(len(tokens), bool)

    def same(of_terms: pd.Index, of_words: pd.Index) -> np.ndarray:
        codes = pd.factorize(of_terms.append(of_words))[0]
        return (codes[terms] == codes[len(of_terms) + words]) & (codes[terms] >= 0)

    for whole in (names.str.lower(), names.map(lambda word: anyascii(word).lower())):
        for spelt in (whole, whole.map(lambda word: _REPEATED.sub(r"\1", word))):
            near = np.flatnonzero(same(term_names.str[:SHARED_LETTERS], spelt.str[:SHARED_LETTERS]))
            pairs = zip(term_names[terms[near]], spelt[words[near]], strict=True)
            own[near] |= np.array([a.startswith(b) or b.startswith(a) for a, b in pairs], bool)
    for family in families:
        own |= same(term_names.map(family), names.map(family))
    return own
