"""Meaning induction (section 5.1), for the candidates and for the baseline's prefixes."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.wordnet import open_wordnet
from phonosem.spaces.table import read_rows
from phonosem.stats.vectors import centre, highest, normalise
from phonosem.studies.phonesthemes.hypernyms import hypernym_labels
from phonosem.studies.phonesthemes.prefixes import clusters_of
from phonosem.tables.parquet import Outputs


def induce_labels(
    *,
    vectors: Path,
    lexicon: pd.DataFrame,
    lemmas: pd.DataFrame,
    clusters: pd.DataFrame,
    baseline: pd.DataFrame,
    language: str,
    wordnet: Path | None,
    labels: int,
    wordnet_penalty: float,
) -> Outputs:
    """The baseline's labels are what the calibrated test deals the gold sets out to."""
    words, members = lexicon["word"].to_numpy(), clusters_of(lexicon["word"])
    prefixes = [each for each in (*clusters["prefix"], *baseline["prefix"]) if each in members]
    raw = read_rows(vectors, lexicon["row"].to_numpy())
    found = {}
    for method, scale in (("centroid", normalise), ("centred", centre)):
        normed = scale(raw)
        centroids = np.array([normalise(normed[members[each]].mean(axis=0)) for each in prefixes])
        # All at once, so that the vectors pass through memory only once.
        cosines = centroids.reshape(-1, normed.shape[1]) @ normed.T
        for prefix, centroid, own in zip(prefixes, centroids, cosines, strict=True):
            rows = highest(own, members[prefix], labels)
            scores = (normed[rows] @ centroid).tolist()
            found[prefix, method] = list(zip(words[rows], scores, strict=True))
    if language == "en":
        # A user's lemma list may leave out words that are their own lemma.
        listed = lemmas["lemma"].mask(lemmas["lemma"] == "", lemmas["word"]).to_numpy()
        vocabulary = set(words)
        for prefix in prefixes:
            own = listed[members[prefix]]
            found[prefix, "wordnet"] = hypernym_labels(
                open_wordnet(wordnet), prefix, own, vocabulary, wordnet_penalty, labels
            )
    ranked = [(*key, n, *each) for key, own in found.items() for n, each in enumerate(own, 1)]
    table = pd.DataFrame(ranked, columns=["prefix", "method", "rank", "label", "score"])
    table = table.sort_values("prefix", kind="stable")
    candidate = table["prefix"].isin(clusters["prefix"])
    return {"labels": table[candidate], "other_labels": table[~candidate]}
