"""The crude lemmas of Abramova & Fernández (2016): a look-up, then Lancaster and Porter."""

from pathlib import Path

import pandas as pd
from nltk.stem import LancasterStemmer, PorterStemmer

from phonosem.languages import fold
from phonosem.lexicon.knowledge.lemma_lists import read_lemmas
from phonosem.lexicon.wordnet import open_wordnet
from phonosem.tables.parquet import Outputs


def lemmatise(
    *, lexicon: pd.DataFrame, language: str, lemmas: Path | None, wordnet: Path | None
) -> Outputs:
    """`lemma` is the dictionary's, or empty; `stem` is that lemma or else the word, stemmed.

    The stemmers are English, so in other languages the stem is the lemma or the word itself.
    """
    words = list(lexicon["word"])
    if language == "en" and not lemmas:
        found = [_shortest(word, wordnet) for word in words]
    else:
        listed = read_lemmas(lemmas, lambda word: fold(word, language)) if lemmas else {}
        found = [listed.get(fold(word, language), "") for word in words]
    stems = [lemma or word for word, lemma in zip(words, found, strict=True)]
    if language == "en":
        lancaster, porter = LancasterStemmer(), PorterStemmer()
        stemmed = {form: porter.stem(lancaster.stem(form)) for form in set(stems)}
        stems = [stemmed[form] for form in stems]
    return {"table": pd.DataFrame({"word": words, "lemma": found, "stem": stems})}


def _shortest(word: str, wordnet: Path | None) -> str:
    forms = [form for each in open_wordnet(wordnet).base_forms(word).values() for form in each]
    return min(forms, key=len, default="")
