"""What stands around each study word: counts of context features, and example sentences."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from phonosem.stats.seeds import seeded_hash
from phonosem.studies.onomatopoeia.joining import joined_batches
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

CONTENT = {"名詞", "動詞", "形容詞", "形状詞", "副詞"}
PREDICATES = {"動詞", "形容詞", "形状詞"}
PREDICATE_REACH = 10
EXAMPLE_REACH = 20
SENTENCE = ["word", "before", "spelling", "after", "document"]
LABELS = ("word", "lemma", "pos", "document")


def collect_contexts(
    *, tokens: list[Path], words: list[str], context_window: int, examples: int, seed: int
) -> Outputs:
    """Examples are a seeded random sample of each word's occurrences."""
    counts: Counter[tuple[str, str, str]] = Counter()
    samples: dict[str, list[tuple[int, str, str, str, str]]] = defaultdict(list)
    seen: Counter[str] = Counter()
    for joined in joined_batches(tokens, words, Tally("joining")):
        text, lemma, pos, document = (_texts(joined.batch[name]) for name in LABELS)
        starts = np.asarray(joined.batch["start"])
        bounds = np.union1d(np.flatnonzero(starts), [0, len(starts)])
        sentences = np.searchsorted(bounds, joined.positions, side="right")
        places = joined.positions, bounds[sentences - 1], bounds[sentences]
        for (word, spelling), at, first, end in zip(joined.words, *places, strict=True):
            span = slice(max(first, at - EXAMPLE_REACH), min(end, at + 1 + EXAMPLE_REACH))
            near, centre = text[span], at - span.start
            for kind, feature in _features(near, lemma[span], pos[span], centre, context_window):
                counts[word, kind, feature] += 1
            seen[word] += 1
            before, after = "".join(near[:centre]), "".join(near[centre + 1 :])
            example = seeded_hash(seed, word, seen[word]), before, spelling, after, document[at]
            keep = heapq.heappush if len(samples[word]) < examples else heapq.heappushpop
            keep(samples[word], example)  # type: ignore[misc]
    features = [(*key, count) for key, count in sorted(counts.items())]
    shown = [(word, *each[1:]) for word in sorted(samples) for each in sorted(samples[word])]
    return {
        "features": pd.DataFrame(features, columns=["word", "kind", "feature", "count"]),
        "examples": pd.DataFrame(shown, columns=SENTENCE),
    }


def _texts(column: pa.DictionaryArray) -> np.ndarray:
    return np.array(column.dictionary.to_pylist(), dtype=object)[column.indices.to_numpy()]


def _features(
    words: np.ndarray, lemmas: np.ndarray, tags: np.ndarray, centre: int, window: int
) -> Iterator[tuple[str, str]]:
    """`lemma` becomes a semantic class later; `own pos` is no feature but a covariate."""
    yield "own pos", tags[centre]
    for index in range(max(centre - window, 0), min(centre + window + 1, len(words))):
        if index != centre:
            yield "word", words[index]
            yield "pos", tags[index]
            if tags[index] in CONTENT:
                yield "lemma", lemmas[index]
    # Japanese puts the predicate last, so an adverb modifies one that follows it.
    following = range(centre + 1, min(centre + 1 + PREDICATE_REACH, len(words)))
    yield "predicate", next((lemmas[i] for i in following if tags[i] in PREDICATES), "")
