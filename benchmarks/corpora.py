"""Tokenising and training, each beside the usual tool on the same input."""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from phonosem.corpora.mecab import make_tagger
from phonosem.corpora.passages import read_passages
from phonosem.corpora.reading import read_corpus
from phonosem.corpora.tokenising import tokenise
from phonosem.corpora.tokens import count_tokens
from phonosem.tables.parquet import Outputs, write_table

SHARDS = 2
DIMENSIONS, WINDOW, EPOCHS, MIN_COUNT, SEED = 50, 5, 5, 5, 1


def token_paths(folder: Path) -> list[Path]:
    """Where `tokens_ours` leaves its tables."""
    return [folder / f"{shard}.parquet" for shard in range(SHARDS)]


def tokens_ours(corpus: Path, format: str, folder: Path) -> int:
    """Read and clean a Japanese corpus, then tokenise its shards side by side."""
    text = _write_passages(corpus, format, folder)
    # As in a run, jobs are forks where that is safe.
    start = get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(SHARDS, start) as pool:
        list(pool.map(_write_shard, [text] * SHARDS, range(SHARDS), token_paths(folder)))
    return count_tokens(token_paths(folder))


def write_clean_text(corpus: Path, format: str, folder: Path) -> Path:
    """The input of `tokens_peer`: the text that `tokens_ours` gives to MeCab."""
    path = folder / "clean.txt"
    with path.open("w", encoding="utf-8") as file:
        for passages in read_passages(_write_passages(corpus, format, folder)):
            for text in passages["text"].to_pylist():
                file.writelines(f"{line}\n" for line in text.split("\n") if line)
    return path


def tokens_peer(clean_text_file: Path) -> int:
    tagger = make_tagger("-Owakati")
    with clean_text_file.open(encoding="utf-8") as lines:
        return sum(len(tagger.parse(line).split()) for line in lines)


def write_token_text(token_paths: list[Path], folder: Path) -> Path:
    """The input of `word2vec_peer`: the same sentences, one to a line."""
    from phonosem.spaces.training import write_sentences

    write_sentences(token_paths, folder / "sentences.txt")
    return folder / "sentences.txt"


def word2vec_ours(token_paths: list[Path], folder: Path) -> tuple[list[str], np.ndarray]:
    from phonosem.spaces.training import train_space

    outputs = train_space(
        tokens=token_paths,
        scratch=folder / "scratch.txt",
        dimensions=DIMENSIONS,
        window=WINDOW,
        epochs=EPOCHS,
        min_count=MIN_COUNT,
        skip_gram=False,
        seed=SEED,
        sample=1e-3,
        keep=[],
        runs=1,
        language="ja",
        threads=1,
    )
    table = _product(outputs, "vectors")
    vectors = table["vector"].combine_chunks().flatten().to_numpy()
    return table["word"].to_pylist(), vectors.reshape(-1, DIMENSIONS)


def word2vec_peer(text_file: Path) -> tuple[list[str], np.ndarray]:
    from gensim.models import Word2Vec

    model = Word2Vec(
        corpus_file=str(text_file),
        vector_size=DIMENSIONS,
        window=WINDOW,
        epochs=EPOCHS,
        min_count=MIN_COUNT,
        seed=SEED,
        workers=1,
    )
    return model.wv.index_to_key, model.wv.vectors


def _product(outputs: Outputs, name: str) -> Any:
    return outputs[name]


def _write_passages(corpus: Path, format: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    outputs = read_corpus(
        path=corpus, resource=None, format=format, language="ja", encoding=None, tokens="mecab"
    )
    write_table(folder / "text.parquet", _product(outputs, "text"))
    return folder / "text.parquet"


def _write_shard(text: Path, shard: int, path: Path) -> None:
    outputs = tokenise(text=text, language="ja", shard=shard, shards=SHARDS)
    write_table(path, _product(outputs, "tokens"))
