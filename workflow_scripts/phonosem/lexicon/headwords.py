"""Each word's lemma: from the user's list, the corpus's tags or simplemma's dictionaries."""

from functools import partial
from itertools import repeat
from pathlib import Path

import numpy as np
import pandas as pd
from rapidfuzz.distance import Prefix

from phonosem.corpora.lemmatiser import look_up
from phonosem.languages import fold
from phonosem.tables.lemma_lists import read_lemmas

# Lemmas are relied on if this share of the commonest words has one.
COMMONEST, COVERED = 2000, 0.6


def with_lemmas(
    words: pd.DataFrame, language: str, listed: Path | None, wordnet: Path | None
) -> tuple[pd.DataFrame, str]:
    """The lexicon with every `lemma`, and where they are from if they can be relied on.

    A word's `head` is the row that stands for its lemma. A head's `citation` is that lemma, even
    where the space has only other forms of it. Further columns say whether a word is `known` to be
    one, and whether it has a `capital` in the corpus, or else in the file or the dictionary.
    """
    counted = words["upper"].notna() & words["capitalised"].notna()
    capital = (words["capitalised"] > 0.5).where(counted, words["written"].str[:1].str.isupper())
    entries = pd.Series(map(look_up, words["word"], capital, repeat(language)), dtype=object)
    commonest = words["zipf"].nlargest(COMMONEST).index
    if (entries[commonest] != "").mean() < COVERED:
        entries[:] = ""
    capital |= ~counted & entries.map(lambda entry: entry[:1].isupper())
    given = read_lemmas(listed, partial(fold, language=language)) if listed else {}
    sources = {
        "the user's list": words["word"].map(lambda word: given.get(word, "")),
        "the corpus": pd.Series(map(_own_part, words["lemma"], words["word"]), dtype=object),
        "simplemma": entries,
    }
    lemmas, used = pd.Series("", index=words.index, dtype=object), []
    for name, found in sources.items():
        if (new := (lemmas == "") & (found != "")).any():
            lemmas[new] = found[new]
            used.append(name)
    enough = (lemmas[commonest] != "").mean() >= COVERED
    known = (lemmas != "") | (not enough)
    if language == "en":
        from phonosem.lexicon.wordnet import open_wordnet

        known = words["word"].map(open_wordnet(wordnet).is_common)
    lemmas = pd.Series([fold(each, language) for each in lemmas.mask(lemmas == "", words["word"])])
    cited = (lemmas == words["word"]).to_numpy()
    alike = (lemmas.str[:2] == words["word"].str[:2]).to_numpy()
    heads = heads_of(pd.factorize(lemmas)[0], words["zipf"], alike, cited)
    standing = (heads == np.arange(len(words))) & alike
    counts = 10 ** words["zipf"]
    capitalised, total = (np.bincount(heads, n, len(words)) for n in (counts * capital, counts))
    table = words.assign(
        lemma=lemmas,
        head=heads,
        citation=lemmas.where(standing, words["word"]),
        known=known,
        capital=np.where(standing, capitalised > total / 2, capital).astype(bool),
    )
    return table, " and ".join(used) if enough else ""


def _own_part(lemma: str, word: str) -> str:
    """Of a lemma in several words, as Polish robić się, the one that begins most like the word."""
    if " " not in lemma or " " in word:
        return lemma
    return max(lemma.split(), key=lambda part: Prefix.similarity(part, word), default="")


def heads_of(groups: np.ndarray, zipf: pd.Series, *preferred: np.ndarray) -> np.ndarray:
    """The row that stands for each word's group: the commonest, after the last of `preferred`."""
    order = np.lexsort((-zipf.to_numpy(), *(~each for each in preferred), groups))
    return order[np.searchsorted(groups[order], groups)]
