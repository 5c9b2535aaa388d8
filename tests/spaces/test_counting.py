"""Vectors from counts, against the same method in plain loops and dense arrays."""

from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from corpus_steps import Corpus, write
from phonosem.errors import UserError
from phonosem.report.methods_text import PHRASES
from phonosem.settings.training import Training
from phonosem.spaces import counting, reducing
from phonosem.spaces.corpus_words import list_vocabulary
from phonosem.stats.vectors import normalise
from phonosem.tables.parquet import write_table

WINDOW, SAMPLE, MIN_COUNT = 3, 0.01, 3
TOPICS = [
    ["glow", "glows", "lamp", "sun", "fire"],
    ["goose", "geese", "pond", "duck", "swan"],
    ["snow", "rain", "cloud", "wind", "frost"],
]
LEMMAS = {"glows": "glow", "glowed": "glow", "geese": "goose"}


def make_space(folder, lines, shards=1, dimensions=20, sample=SAMPLE, threads=1):
    text = write(folder / "a.txt", "".join(" ".join(line) + "\n" for line in lines))
    tokens = Corpus(text).shards("en", shards)
    listed = folder / "vocabulary.parquet"
    outputs = list_vocabulary(tokens=tokens, language="en", min_count=MIN_COUNT)
    write_table(listed, outputs["vocabulary"])
    counted = [path.with_suffix(".counts") for path in tokens]
    for shard, path in zip(tokens, counted, strict=True):
        outputs = counting.count_neighbours(
            tokens=shard, vocabulary=listed, window=WINDOW, sample=sample
        )
        write_table(path, outputs["neighbours"])
    return reducing.reduce_counts(
        neighbours=counted,
        vocabulary=pd.read_parquet(listed),
        dimensions=dimensions,
        min_count=MIN_COUNT,
        sample=sample,
        threads=threads,
    )


def vectors_of(outputs):
    table = outputs["vectors"].to_pydict()
    return table["word"], np.array(table["vector"])


@pytest.fixture(scope="module")
def lines():
    rng = np.random.default_rng(1)
    topics = rng.integers(len(TOPICS), size=900)
    made = [rng.choice([*TOPICS[n], "the", "the"], rng.integers(1, 9)).tolist() for n in topics]
    return [*made, ["lamp", "glowed", "sun"], ["scarce", "duck"]]


def by_hand(lines, contexts):
    """The cosines of the frequent words, by word. Nothing is rounded, and no axis is left out."""
    counts = Counter(word for line in lines for word in line)
    totals = Counter(LEMMAS.get(word, word) for line in lines for word in line)
    kept = {k: min(1, (SAMPLE * totals.total() / n) ** 0.5) for k, n in totals.items()}
    columns = sorted(totals, key=lambda lemma: (-totals[lemma], lemma))[:contexts]
    of_forms = {word: np.zeros(len(columns)) for word in counts}
    of_lemmas = {lemma: np.zeros(len(columns)) for lemma in totals}
    for line in lines:
        lemmas = [LEMMAS.get(word, word) for word in line]
        for at, word in enumerate(line):
            for side in (lemmas[:at][::-1], lemmas[at + 1 :]):
                used = 0
                for other in side:
                    weight = kept[lemmas[at]] * kept[other] * max(1 - used / WINDOW, 0)
                    used += kept[other]
                    if other in columns:
                        of_forms[word][columns.index(other)] += weight
                        of_lemmas[lemmas[at]][columns.index(other)] += weight
    shares = np.array([totals[lemma] * kept[lemma] for lemma in columns]) ** 0.75

    def score(row):
        scores = np.log((row + 1) / (row.sum() * shares / shares.sum() + 1))
        return np.where(scores > np.clip(scores.max() / 2, 0, 0.1), scores, 0)

    frequent = [word for word, count in counts.items() if count >= MIN_COUNT]
    fitted = [score(of_lemmas[each]) for each in {LEMMAS.get(word, word) for word in frequent}]
    _, values, axes = np.linalg.svd(fitted, full_matrices=False)
    axes = axes[values > 1e-5].T
    return {
        word: 0.25 * normalise(score(of_forms[word]) @ axes)
        + 0.75 * normalise(score(of_lemmas[LEMMAS.get(word, word)]) @ axes)
        for word in frequent
    }


@pytest.mark.parametrize(("contexts", "cells"), [(100, 10**6), (9, 20)])
def test_the_vectors_are_those_of_plain_loops(tmp_path, monkeypatch, lines, contexts, cells):
    monkeypatch.setattr(counting, "CONTEXTS", contexts)
    monkeypatch.setattr(reducing, "CONTEXTS", contexts)
    monkeypatch.setattr(counting, "BLOCK_CELLS", cells)
    words, vectors = vectors_of(make_space(tmp_path, lines))
    expected = by_hand(lines, contexts)
    assert sorted(words) == sorted(expected)
    plain = np.array([expected[word] for word in words])
    assert vectors @ vectors.T == pytest.approx(plain @ plain.T, abs=0.01)


def test_shards_and_threads_change_no_bit(tmp_path, monkeypatch, lines):
    monkeypatch.setattr(counting, "BLOCK_CELLS", 20_000)
    whole = make_space(tmp_path, lines)["vectors"]
    # The text has four passages, so some of nine shards are empty.
    for shards in (2, 9):
        parted = make_space(tmp_path, lines, shards, threads=3)["vectors"]
        assert parted.select(["word", "vector"]).equals(whole.select(["word", "vector"]))


@pytest.mark.parametrize("sample", [SAMPLE, Training().sample])
def test_words_of_a_topic_are_alike_and_forms_keep_their_own_vectors(tmp_path, lines, sample):
    outputs = make_space(tmp_path, lines, dimensions=4, sample=sample)
    words, vectors = vectors_of(outputs)
    cosines = pd.DataFrame(normalise(vectors) @ normalise(vectors).T, words, words)
    for topic, other in product(TOPICS, TOPICS):
        between = cosines.loc[topic, other].to_numpy()
        assert between.min() > 0.8 if topic is other else between.max() < 0.2
    assert (vectors[words.index("geese")] != vectors[words.index("goose")]).any()
    counts = outputs["vectors"]["count"].to_pylist()
    assert counts == sorted(counts, reverse=True)
    assert outputs["dropped"]["n_dropped"].tolist() == [2]


def test_words_without_neighbours_are_not_alike(tmp_path, lines):
    words, vectors = vectors_of(make_space(tmp_path, lines + [["oh"], ["ah"]] * 5, dimensions=200))
    one, other = (vectors[words.index(word)] for word in ("oh", "ah"))
    assert one @ one == pytest.approx(1)
    assert abs(one @ other) < 0.3


def test_a_text_without_meaning_still_gives_vectors(tmp_path):
    noise = np.random.default_rng(1).choice(TOPICS[2], (5000, 10)).tolist()
    assert vectors_of(make_space(tmp_path, noise, sample=1e-5))[1].any(axis=1).all()


def test_a_word_to_a_line_is_refused(tmp_path):
    with pytest.raises(UserError, match="not a word to a line"):
        make_space(tmp_path, [["rain"], ["snow"]] * 600)


@pytest.mark.parametrize("line", [["rain", "falls"] * 20, ["1", "2"]])
def test_too_little_text(tmp_path, line):
    with pytest.raises(UserError, match=r"Too little text.*`min_count`"):
        make_space(tmp_path, [line])


def test_the_methods_state_the_constants():
    text = " ".join(PHRASES.read_text(encoding="utf-8").split())
    assert f"The {counting.CONTEXTS:,} commonest lemmas" in text
    assert {0.25: "one quarter its own"}[reducing.FORM_SHARE] in text


@pytest.mark.parametrize(
    ("given", "method", "window", "runs"),
    [
        ({}, "counts", 3, None),
        ({"dimensions": 50, "window": 2, "epochs": None, "runs": "null"}, "counts", 2, None),
        ({"count_neighbours": True}, "counts", 3, None),
        ({"method": "Word2Vec"}, "word2vec", 5, 4),
        ({"epochs": 2, "window": 2}, "word2vec", 2, 4),
        ({"skip_gram": False}, "word2vec", 5, 4),
        ({"runs": 1}, "word2vec", 5, 1),
        ({"count_neighbours": False}, "word2vec", 5, 4),
    ],
)
def test_a_key_of_word2vec_chooses_it(given, method, window, runs):
    chosen = Training(**given)
    assert (chosen.method, chosen.window, chosen.runs) == (method, window, runs)
    assert Training(**chosen.model_dump()) == chosen


def test_counts_refuse_a_key_of_word2vec():
    with pytest.raises(ValidationError, match="`epochs` is a key of word2vec"):
        Training(method="counts", epochs=3)
