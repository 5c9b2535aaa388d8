"""The words of a corpus: how often each occurs, how it is used, and which lemma it counts for."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from phonosem.corpora.usage import word_counts, word_usage
from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lookups.lemmas import look_up
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

MIN_TOKENS = 1000
MIN_WORDS = 2


def list_vocabulary(*, tokens: list[Path], language: str, min_count: int) -> Outputs:
    """List every word of the token tables, with the forms of a lemma next to one another.

    `head` numbers the lemmas from 0, commonest first. `frequent` marks the words that get a
    vector. Rarer forms stay in the table, since they still count for their lemma. The order
    depends on the counts and spellings alone, and so not on how the corpus was divided.
    """
    counts = word_counts(tokens)
    frequent = counts >= min_count
    require_enough(counts[frequent], min_count, tokens)
    words = word_usage(tokens, counts.index)
    words.insert(0, "word", counts.index)
    words.insert(1, "count", counts.to_numpy())
    words["frequent"] = frequent.to_numpy()
    lemmas = pd.Series(pooled_lemmas(words, language))
    totals = words["count"].groupby(lemmas).sum().sort_values(ascending=False, kind="stable")
    words["head"] = totals.index.get_indexer(lemmas)
    return {"vocabulary": words.sort_values("head", kind="stable")}


def pooled_lemmas(words: pd.DataFrame, language: str) -> list[str]:
    """For each word, the corpus's lemma, or else the lemmatiser's, or else the word itself."""
    lemmas = []
    columns = (words[name].tolist() for name in ("word", "lemma", "capitalised"))
    for word, given, capitalised in zip(*columns, strict=True):
        lemma = given or look_up(word, capitalised > 0.5, language)
        # word2vec reads its text from a file, where a space would part the lemma.
        lemmas.append("_".join(fold(lemma, language).split()) or word)
    return lemmas


def require_enough(counts: pd.Series, min_count: int, tokens: Sequence[Path]) -> None:
    """Refuse a corpus unless the words that would get a vector, with these `counts`, are enough."""
    if counts.sum() < MIN_TOKENS or len(counts) < MIN_WORDS:
        raise UserError(
            f"Too little text for vectors in {', '.join(map(str, tokens))}: {len(counts):,} words "
            f"reach `min_count` ({min_count}), with {counts.sum():,} tokens in all, and at least "
            f"{MIN_WORDS} words and {MIN_TOKENS:,} tokens are needed. Add text or lower `min_count`"
        )


def tally_rare(stage: str, rare: Sequence[str], min_count: int) -> pd.DataFrame:
    """The record of the words that are too rare for a vector."""
    tally = Tally(stage)
    tally.add(f"fewer than {min_count} occurrences", len(rare), rare)
    return tally.table()
