import os
import subprocess
import sys
from collections import Counter
from itertools import product
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pytest
from gensim.models import Word2Vec

from corpus_steps import Corpus, write
from phonosem.errors import UserError
from phonosem.report.methods_text import PHRASES
from phonosem.spaces.training import train_space, usual_epochs, write_sentences
from phonosem.tables.parquet import write_table
from studies.made_up import pair_cosines

SETTINGS = {"dimensions": 8, "window": 3, "epochs": 2, "min_count": 3, "seed": 1}
SETTINGS |= {"sample": 1e-3, "keep": [], "runs": 1, "language": "und", "threads": 1}


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    words = ["null", "nan", "é", *map("".join, product("bdgkpt", "aeiou", "lmn"))]
    rows = np.random.default_rng(1).choice(words, (1200, 9))
    lines = "".join(" ".join(row) + "\n" for row in rows) + "rare scarce\n"
    return write(tmp_path_factory.mktemp("training") / "a.txt", lines)


def train(text, shards=1, **changes):
    settings = {**SETTINGS, "skip_gram": False, **changes}
    tokens = Corpus(text).shards("en", shards)
    return train_space(tokens=tokens, scratch=text.with_name("scratch"), **settings)


@pytest.mark.parametrize(("skip_gram", "shards"), [(False, 1), (True, 3)])
def test_the_vectors_are_those_of_plain_gensim(text, skip_gram, shards):
    table = train(text, shards, skip_gram=skip_gram)["vectors"].to_pydict()
    plain = Word2Vec(
        corpus_file=str(text),
        vector_size=8,
        window=3,
        epochs=2,
        min_count=3,
        seed=1,
        workers=1,
        sg=skip_gram,
    )
    assert table["word"] == plain.wv.index_to_key
    np.testing.assert_array_equal(table["vector"], plain.wv.vectors)
    counts = Counter(text.read_text("utf-8").split())
    assert table["count"] == [counts[word] for word in table["word"]]
    assert table["count"] == sorted(table["count"], reverse=True)


def test_kept_words_stay_and_other_rare_ones_are_counted(text):
    outputs = train(text, keep=["rare", "absent"])
    assert outputs["vectors"].select(["word", "count"]).to_pylist()[-1] == {
        "word": "rare",
        "count": 1,
    }
    assert outputs["dropped"][["n_dropped", "examples"]].to_numpy().tolist() == [[1, "scarce"]]


def test_the_seed_alone_decides_the_vectors(text):
    first = train(text)["vectors"]["vector"][0].as_py()
    assert train(text, seed=2)["vectors"]["vector"][0].as_py() != first
    script = (
        "import sys, pathlib; from phonosem.spaces.training import train_space;"
        "tokens, scratch = map(pathlib.Path, sys.argv[1:]);"
        f"outputs = train_space(tokens=[tokens], scratch=scratch, skip_gram=False, **{SETTINGS});"
        "print(outputs['vectors']['vector'][0].as_py())"
    )
    command = [sys.executable, "-c", script, *Corpus(text).shards("en"), text.with_name("other")]
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output(command, env=environment, text=True).strip() == str(first)


def test_the_usual_epochs_are_those_that_the_methods_state():
    assert "175 million tokens (5 to 25; two fifths of that for skip-gram)" in PHRASES.read_text()
    assert [usual_epochs(tokens, False) for tokens in (10**9, 17_500_000, 1000)] == [5, 10, 25]
    assert usual_epochs(17_500_000, True) == 4


def test_a_long_sentence_is_chunked(tmp_path):
    words = pa.array(["a"] * 25_000 + ["b"] * 2).dictionary_encode()
    starts = np.isin(np.arange(25_002), [0, 25_000])
    write_table(tmp_path / "t.parquet", pa.table({"word": words, "start": starts}))
    written = write_sentences([tmp_path / "t.parquet"], tmp_path / "lines")
    counts, sentences = written.counts, written.sentences
    lines = (tmp_path / "lines").read_text().splitlines()
    assert [len(line.split()) for line in lines] == [10_000, 10_000, 5000, 2]
    assert (counts, sentences) == ({"a": 25_000, "b": 2}, 4)


@pytest.mark.parametrize("content", ["rain falls " * 20, "1 2 3"])
def test_too_little_text(tmp_path, content):
    with pytest.raises(UserError, match=r"Too little text.*`min_count`"):
        train(write(tmp_path / "a.txt", content))


def test_pooled_runs_depend_less_on_the_seed_and_not_on_the_threads(text):
    def cosines(**changes):
        return pair_cosines(np.array(train(text, **changes)["vectors"]["vector"].to_pylist()))

    single, pooled = (
        np.abs(cosines(runs=runs, seed=1) - cosines(runs=runs, seed=2)).mean() for runs in (1, 6)
    )
    assert pooled < 0.7 * single
    np.testing.assert_array_equal(cosines(runs=2, threads=1), cosines(runs=2, threads=2))


def test_every_second_run_pools_the_forms_of_a_lemma(tmp_path):
    words = ["glow", "glows", "geese", "goose", "snow", "rain"]
    rows = np.random.default_rng(1).choice(words, (300, 9))
    text = write(tmp_path / "a.txt", "".join(" ".join(row) + "\n" for row in rows))
    with patch("phonosem.spaces.training.aligned_mean", side_effect=lambda runs: runs[1]):
        table = train(text, runs=2, language="en")["vectors"].to_pydict()
    vectors = dict(zip(table["word"], table["vector"], strict=True))
    assert vectors["glow"] == vectors["glows"] != vectors["geese"] == vectors["goose"]
