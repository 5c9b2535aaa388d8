"""The step that turns one shard of a corpus's passages into a token table."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tqdm import tqdm

from phonosem.corpora.passages import NAME, RUNNING, read_passages, shard_rows
from phonosem.corpora.segmenters import (
    ANALYSED,
    CACHED_TYPES,
    GLOSSED,
    OPENERS,
    make_reviser,
    make_segmenter,
)
from phonosem.corpora.tokens import TOKEN_SCHEMA, is_proper
from phonosem.corpora.unspaced import require_spaces
from phonosem.languages import fold, language_code, word_pattern
from phonosem.tables.parquet import Outputs

# What a line of a segmenter's output does to the sentence.
WORD, STOP, CLOSER, BREAK, SPACE = range(5)
STOPS = re.compile("[。!?]+")
CLOSERS = re.compile("[」』)〕】〉》”’\\]]+")
BLANKS = re.compile("[\\s\0-\x1f\u200b]+")
SAMPLE_PASSAGES = 20
LABELS = ("word", "lemma", "pos", "written")
# What one line of a segmenter's output says.
LINE = pa.struct(
    [("role", pa.int8())]
    + [(name, pa.string()) for name in LABELS]
    + [(name, pa.bool_()) for name in ("lemmatised", "proper", "opener", "dot")]
)


def tokenise(*, text: Path, language: str, shard: int, shards: int) -> Outputs:
    """Tokenise the `shard`-th of `shards` contiguous parts, counted from 0."""
    batches = _batches(text, language_code(language), shard, shards)
    return {"tokens": pa.RecordBatchReader.from_batches(TOKEN_SCHEMA, batches)}


def _batches(text: Path, language: str, shard: int, shards: int) -> Iterator[pa.RecordBatch]:
    rows, size = shard_rows(text, shard, shards)
    sample = "" if language in ANALYSED else _sample(text)
    require_spaces(word_pattern(language).findall(sample), language)
    segment = None
    title = f"Tokenising part {shard + 1} of {shards}"
    with tqdm(desc=title, total=size, unit_scale=True, unit="", delay=5, mininterval=5) as bar:
        for passages in read_passages(text, rows):
            tagged = passages["tagged"][0].as_py()
            segment = segment or (make_reviser if tagged else make_segmenter)(language, sample)
            texts = passages["text"].to_pylist()
            printed = pa.array(map(segment, texts), pa.string(), size=len(texts))
            batch = _token_batch(passages["document"].combine_chunks(), printed, language)
            bar.update(pc.sum(passages["size"]).as_py())
            if len(batch):
                yield batch


def _sample(text: Path) -> str:
    """The corpus's first running text, which is the same for every shard."""
    passages = next(read_passages(text, range(SAMPLE_PASSAGES))).to_pylist()
    lines = (line for each in passages for line in each["text"].split("\n"))
    if passages[0]["tagged"]:
        lines = (line.partition("\t")[0] for line in lines if line.endswith(RUNNING))
    return "\n".join(lines)


def _token_batch(documents: pa.Array, printed: pa.Array, language: str) -> pa.RecordBatch:
    """Only the distinct lines pass through Python; the tokens stay in arrays."""
    lines = pc.split_pattern(printed, "\n")
    encoded = lines.flatten().dictionary_encode()
    described = [_describe(line, language) for line in encoded.dictionary.to_pylist()]
    types = pa.array(described, LINE)

    def values(name: str) -> np.ndarray:
        return np.asarray(types.field(name))[codes]

    codes = encoded.indices.to_numpy()
    offsets = lines.offsets.to_numpy()
    kept, starts = _sentence_starts(values("role"), offsets[:-1])
    passages = np.repeat(np.arange(len(lines)), np.diff(np.searchsorted(kept, offsets)))
    opened = np.zeros(len(kept) + 1, bool)
    opened[np.searchsorted(kept, np.flatnonzero(values("opener")), "right")] = True
    columns = {
        "document": _labels(documents, passages, np.bincount(passages, minlength=len(lines)) > 0),
        "start": starts,
        "opening": starts | opened[:-1],
        "dotted": np.append(values("dot"), False)[kept + 1],
    }
    codes = codes[kept]
    used = np.bincount(codes, minlength=len(described)) > 0
    for name in LABELS:
        columns[name] = _labels(types.field(name), codes, used)
    for name in ("lemmatised", "proper"):
        columns[name] = values(name)
    return pa.record_batch(columns, schema=TOKEN_SCHEMA)


def _labels(values: pa.Array, codes: np.ndarray, used: np.ndarray) -> pa.DictionaryArray:
    """values[codes], with a dictionary that holds each used value once."""
    distinct = values.filter(used).dictionary_encode()
    recoded = np.zeros(len(values), np.int32)
    recoded[used] = distinct.indices.to_numpy()
    return pa.DictionaryArray.from_arrays(recoded[codes], distinct.dictionary, safe=False)


def _sentence_starts(roles: np.ndarray, firsts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the lines that are tokens, and which of those start a sentence.

    Further stops and closing brackets stay with the sentence that they end.
    """
    kept = np.flatnonzero(roles < BREAK)
    starts = np.zeros(len(kept) + 1, bool)
    starts[np.searchsorted(kept, np.concatenate([firsts, np.flatnonzero(roles == BREAK)]))] = True
    token_roles = roles[kept]
    is_word = np.append(token_roles == WORD, True)
    after_stop = np.flatnonzero(token_roles == STOP) + 1
    words = np.flatnonzero(is_word)
    following = words[np.searchsorted(words, after_stop)]
    # A break between the stop and the next word has started the sentence already.
    broken = np.cumsum(starts)
    starts[following[broken[following] == broken[after_stop - 1]]] = True
    return kept, starts[:-1]


@lru_cache(CACHED_TYPES)
def _describe(line: str, language: str) -> tuple[int, str, str, str, str, bool, bool, bool, bool]:
    """A `LINE`, as a plain tuple, which the garbage collector soon leaves alone."""
    written, pos, lemma, mark, kind = [*line.split("\t"), "", "", "", ""][:5]
    if kind == GLOSSED:
        lemma = lemma[:1] + lemma[1:].partition("-")[0]
    dot = written == "."
    opener = dot or (written != "" and written in OPENERS)
    if language in ANALYSED:
        written = word = BLANKS.sub("", unicodedata.normalize("NFKC", written))
        lemma = BLANKS.sub("", unicodedata.normalize("NFKC", lemma))
        role = STOP if STOPS.fullmatch(word) else CLOSER if CLOSERS.fullmatch(word) else WORD
    else:
        written = "" if opener else written.strip()
        word, lemma, role = fold(written, language), lemma and fold(lemma, language), WORD
    if not word:
        return SPACE if line else BREAK, "", "", "", "", False, False, opener, dot
    given = lemma not in ("", "*")
    proper = bool(pos or mark) and (mark == NAME or is_proper(pos) or is_proper(mark))
    return role, word, lemma if given else word, pos, written, given, proper, opener, dot
