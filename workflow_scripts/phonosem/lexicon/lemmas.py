"""Stage 2: each word's lemma, from the user's list, the source, or simplemma's dictionaries."""

from functools import partial
from itertools import repeat
from pathlib import Path

import numpy as np
import pandas as pd
from rapidfuzz.distance import Prefix

from phonosem.languages import fold
from phonosem.lexicon.knowledge.lemma_lists import read_lemmas
from phonosem.lookups.lemmas import look_up

# Lemmas are relied on if this share of the commonest words has one.
COMMONEST, COVERED = 2000, 0.6
DICTIONARY = "the dictionary"


def add_lemmas(
    words: pd.DataFrame, language: str, listed: Path | None, wordnet: Path | None
) -> pd.DataFrame:
    """Add each word's `lemma`, and `lemmas_from`, which is empty if they cannot be relied on.

    A word's `head` is the row that stands for its lemma. A head's `citation` is that lemma, even
    where the space has only other forms of it. Further columns say whether a word is `known` to be
    one, and whether it has a `capital` in the corpus, or else in the file or the lemmatiser.
    """
    # A word that a corpus has too may be a form of another, though it has an entry.
    is_headword = (words["gloss"] != "") & ((words["sources"] == "") | words["text_zipf"].isna())
    counted = words["upper"].notna() & words["capitalised"].notna()
    capital = (words["capitalised"] > 0.5).where(counted, words["written"].str[:1].str.isupper())
    commonest = words["zipf"].nlargest(COMMONEST).index
    looked_up = pd.Series("", index=words.index, dtype=object)
    asked = words.loc[~is_headword, "word"]
    looked_up[asked.index] = list(map(look_up, asked, capital[asked.index], repeat(language)))
    if ((looked_up != "") | is_headword)[commonest].mean() < COVERED:
        looked_up[:] = ""
    capital |= ~counted & looked_up.str[:1].str.isupper()

    given = read_lemmas(listed, partial(fold, language=language)) if listed else {}
    inflected = (words["entry_kind"] == "inflected") & words["main_entry"].isin(set(words["word"]))
    lemmas, sources = _first_that_speaks(
        {
            "the user's list": words["word"].map(lambda word: given.get(word, "")),
            "the corpus": pd.Series(map(_own_part, words["lemma"], words["word"]), dtype=object),
            DICTIONARY: words["main_entry"].where(inflected, words["word"]).where(is_headword, ""),
            "simplemma": looked_up,
        }
    )
    enough = (lemmas[commonest] != "").mean() >= COVERED
    known = (lemmas != "") | words["vouched"] | (not enough)
    if language == "en" and not words["vouched"].all():
        from phonosem.lexicon.wordnet import open_wordnet

        known = words["vouched"] | words["word"].map(open_wordnet(wordnet).is_common)
    lemmas = lemmas.mask(lemmas == "", words["word"])
    lemmas = lemmas.map({lemma: fold(lemma, language) for lemma in set(lemmas)}).astype(object)
    words = words.assign(lemma=lemmas, known=known, lemmas_from=sources if enough else "")
    return _with_heads(words, capital.to_numpy(dtype=bool))


def heads_of(groups: np.ndarray, zipf: pd.Series, *preferred: np.ndarray) -> np.ndarray:
    """The row that stands for each word's group: the commonest, after the last of `preferred`."""
    order = np.lexsort((-zipf.to_numpy(), *(~each for each in preferred), groups))
    return order[np.searchsorted(groups[order], groups)]


def _first_that_speaks(sources: dict[str, pd.Series]) -> tuple[pd.Series, str]:
    """Each word's lemma by the first source that has one, and the names of those that were used."""
    lemmas = pd.Series("", index=next(iter(sources.values())).index, dtype=object)
    used = []
    for name, found in sources.items():
        new = (lemmas == "") & (found != "")
        if new.any():
            lemmas[new] = found[new]
            used.append(name)
    return lemmas, " and ".join(used)


def _with_heads(words: pd.DataFrame, capital: np.ndarray) -> pd.DataFrame:
    """A lemma's head is the lemma itself, or else its commonest form that begins as it does."""
    lemmas = words["lemma"]
    is_lemma = (lemmas == words["word"]).to_numpy()
    begins_alike = (lemmas.str[:2] == words["word"].str[:2]).to_numpy()
    heads = heads_of(pd.factorize(lemmas)[0], words["zipf"], begins_alike, is_lemma)
    standing = (heads == np.arange(len(words))) & begins_alike
    counts = 10 ** words["zipf"]
    with_capital = np.bincount(heads, counts * capital, len(words))
    mostly_capital = with_capital > np.bincount(heads, counts, len(words)) / 2
    return words.assign(
        head=heads,
        citation=lemmas.where(standing, words["word"]),
        capital=np.where(standing, mostly_capital, capital),
    )


def _own_part(lemma: str, word: str) -> str:
    """Of a lemma in several words, as Polish robić się, the one that begins most like the word."""
    if " " not in lemma or " " in word:
        return lemma
    return max(lemma.split(), key=lambda part: Prefix.similarity(part, word), default="")
