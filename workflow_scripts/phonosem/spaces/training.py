"""The step that trains word2vec on token tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from gensim.utils import RULE_DEFAULT, RULE_KEEP
from tqdm import tqdm

from phonosem.corpora.tokens import read_tokens
from phonosem.corpora.usage import word_usage
from phonosem.spaces.corpus_words import pooled_lemmas, require_enough, tally_rare
from phonosem.spaces.table import space_table
from phonosem.stats.seeds import seeded_hash
from phonosem.stats.vectors import aligned_mean
from phonosem.tables.parquet import Outputs

# gensim trains on no more of a sentence than this.
MAX_SENTENCE_TOKENS = 10_000
# After five passes over a few million words, the rare ones' vectors have hardly moved.
TOKENS_SEEN, LEAST_EPOCHS, MOST_EPOCHS = 175_000_000, 5, 25


class _EpochProgress(CallbackAny2Vec):
    def __init__(self, bar: tqdm) -> None:
        self.bar = bar

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.bar.update()


@dataclass(frozen=True)
class Text:
    """A file with a sentence a line. The counts are in order of first appearance."""

    path: Path
    counts: Counter[str]
    sentences: int


def train_space(
    *,
    tokens: list[Path],
    scratch: Path,
    dimensions: int,
    window: int,
    epochs: int | None,
    min_count: int,
    skip_gram: bool | None,
    seed: int,
    sample: float,
    keep: Sequence[str],
    runs: int,
    language: str,
    threads: int,
) -> Outputs:
    """The mean of several `runs`, so that no result hangs on one random start.

    Every second run is on the lemmas, in which a rare word's forms count together, and is
    skip-gram unless `skip_gram` says otherwise. A word in `keep` gets a vector however rare it is,
    if it occurs.
    """
    forms = write_sentences(tokens, scratch)
    counts, kept = forms.counts, set(keep)
    rare = [word for word, count in counts.items() if count < min_count and word not in kept]
    require_enough(pd.Series(counts, dtype=np.int64).drop(rare), min_count, tokens)
    # Tables in which a study has joined its words hold nothing but the words.
    described = "written" in pq.read_schema(tokens[0]).names
    usage = word_usage(tokens, list(counts)).set_axis(list(counts)) if described else None
    lemmas: dict[str, str] = {}
    if usage is not None and runs > 1:
        pooled_as = pooled_lemmas(usage.assign(word=usage.index), language)
        lemmas = {word: to for word, to in zip(counts, pooled_as, strict=True) if to != word}
    skipping = [bool(run % 2) if skip_gram is None else skip_gram for run in range(runs)]
    passes = [epochs or usual_epochs(counts.total(), each) for each in skipping]

    def train(run: int) -> KeyedVectors:
        """With one worker, which makes the vectors repeatable, and gensim's other defaults."""
        text = texts[run % 2]
        model = Word2Vec(
            vector_size=dimensions,
            window=window,
            min_count=min_count,
            sample=sample,
            sg=int(skipping[run]),
            # Not counted up, or neighbouring seeds would share most of their runs.
            seed=seeded_hash(seed, "word2vec", run) % 2**31 if run else seed,
            workers=1,
        )
        model.build_vocab_from_freq(
            text.counts, trim_rule=lambda word, *_: RULE_KEEP if word in kept else RULE_DEFAULT
        )
        model.train(
            corpus_file=str(text.path),
            total_examples=text.sentences,
            total_words=text.counts.total(),
            epochs=passes[run],
            callbacks=[_EpochProgress(bar)],
        )
        return model.wv

    # Under a fixed name, so that the next run clears what a killed one left.
    second = scratch.with_suffix(".lemmas")
    texts = [forms, write_sentences(tokens, second, lemmas) if lemmas else forms]
    bar = tqdm(desc="Training word2vec", total=sum(passes), unit="epoch", delay=5, mininterval=5)
    with bar, ThreadPoolExecutor(threads) as pool:
        trained = list(pool.map(train, range(runs)))
    second.unlink(missing_ok=True)
    vocabulary = trained[0].index_to_key
    names = [vocabulary, [lemmas.get(word, word) for word in vocabulary]]
    matrices = [each[names[run % 2]] for run, each in enumerate(trained)]
    pooled = aligned_mean(matrices) if runs > 1 else matrices[0]
    columns = {} if usage is None else {k: v.to_numpy() for k, v in usage.loc[vocabulary].items()}
    vectors = space_table(vocabulary, pooled, count=[counts[w] for w in vocabulary], **columns)
    return {"vectors": vectors, "dropped": tally_rare("word2vec", rare, min_count)}


def usual_epochs(tokens: int, skip_gram: bool) -> int:
    """More for a small corpus. An epoch of skip-gram learns and costs several of CBOW."""
    passes = min(max(TOKENS_SEEN / tokens, LEAST_EPOCHS), MOST_EPOCHS)
    return round(0.4 * passes if skip_gram else passes)


def write_sentences(
    tokens: Sequence[Path], path: Path, instead: Mapping[str, str] | None = None
) -> Text:
    """The order of the counts is that of gensim's own scan.

    It decides the random start of each vector, and does not depend on how the tables are divided.
    """
    counts: Counter[str] = Counter()
    sentences = 0
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for batch in read_tokens(tokens, ["word", "start"]):
            words, codes = batch["word"].dictionary, batch["word"].indices.to_numpy()
            if instead:
                words = pa.array([instead.get(w, w) for w in words.to_pylist()], pa.string())
            order = pc.unique(batch["word"].indices).to_numpy()
            sizes = np.bincount(codes)[order].tolist()
            for word, count in zip(words.take(order).to_pylist(), sizes, strict=True):
                counts[word] += count
            ends = _line_ends(np.asarray(batch["start"]))
            sentences += int(ends.sum())
            spellings = pa.concat_arrays([pc.binary_join_element_wise(words, e, "") for e in " \n"])
            # The data buffer of a string array is its strings, end to end.
            text = spellings.take(codes + ends * len(words))
            file.write(text.buffers()[2][: pc.sum(pc.binary_length(text)).as_py()])
    return Text(path, counts, sentences)


def _line_ends(starts: np.ndarray) -> np.ndarray:
    positions = np.arange(len(starts))
    within = positions - np.maximum.accumulate(np.where(starts, positions, 0))
    return np.append(within[1:] % MAX_SENTENCE_TOKENS == 0, True)
