"""The step that counts each word's neighbours in one shard of a corpus.

word2vec skips common words at random, which brings the rarer ones around them closer. Here nothing
is drawn: a neighbour counts by its chance of being kept, and uses up that much of the window. The
weights are whole numbers, so their sums are the same however the corpus is divided.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numba import njit
from scipy.sparse import csr_array

from phonosem.corpora.tokens import read_tokens
from phonosem.tables.parquet import Outputs

# Only so many of the commonest lemmas are counted as neighbours.
CONTEXTS = 10_000
# A lemma that occurs no more often is never thinned out, or little would be left of a small corpus.
ALWAYS_KEPT = 25
# The weight of a next-door neighbour that is always kept.
WHOLE = 1024
# No neighbour is sought further away, in tokens. This bounds the work on a text of few words.
REACH = 100
# About the most cells of the table that are held at once, for each shard.
BLOCK_CELLS = 4_000_000
# About the most lemmas that one token has as neighbours, for the size of a block.
USUAL_NEIGHBOURS = 20
# A row for each word of the vocabulary. A context is the `head` of a neighbour.
NEIGHBOUR_SCHEMA = pa.schema(
    [("contexts", pa.list_(pa.int32())), ("weights", pa.list_(pa.int64()))]
)


def count_neighbours(*, tokens: Path, vocabulary: Path, window: int, sample: float) -> Outputs:
    """Sum the weights of each word's neighbours within its sentences, with a row group a block."""
    words = pd.read_parquet(vocabulary, columns=["word", "count", "head", "frequent"])
    batches = _count_blocks(tokens, words, window, sample)
    return {"neighbours": pa.RecordBatchReader.from_batches(NEIGHBOUR_SCHEMA, batches)}


def keeping_chances(words: pd.DataFrame, sample: float) -> np.ndarray:
    """For each lemma, the chance that subsampling keeps a token of it (Mikolov et al. 2013)."""
    counts = np.bincount(words["head"], words["count"])
    if not sample:
        return np.ones(len(counts))
    return np.sqrt(max(sample * counts.sum(), ALWAYS_KEPT) / counts).clip(max=1)


def block_edges(words: pd.DataFrame) -> list[int]:
    """The rows at which blocks start, and the end. A block holds all forms of its lemmas."""
    cells = np.minimum(words["count"].to_numpy() * USUAL_NEIGHBOURS, CONTEXTS)
    lemma_starts = np.flatnonzero(np.diff(words["head"], prepend=-1))
    blocks = (np.cumsum(cells) - cells)[lemma_starts] // BLOCK_CELLS
    return [*lemma_starts[np.diff(blocks, prepend=-1) > 0], len(words)]


def read_block(shard: Path, block: int, contexts: int) -> csr_array:
    """One block of a shard's table of words by contexts."""
    with pq.ParquetFile(shard, pre_buffer=False) as file:
        table = file.read_row_group(block, use_threads=False)
    columns, weights = (table[name].combine_chunks() for name in NEIGHBOUR_SCHEMA.names)
    cells = weights.values.to_numpy(), columns.values.to_numpy(), columns.offsets.to_numpy()
    return csr_array(cells, shape=(len(table), contexts), copy=True)


def _count_blocks(
    tokens: Path, words: pd.DataFrame, window: int, sample: float
) -> Iterator[pa.RecordBatch]:
    rows, starts = _read_rows(tokens, words["word"])
    heads = words["head"].to_numpy(np.int32)
    lemmas = heads[rows]
    chances = keeping_chances(words, sample)
    # The places of the tokens, word by word. A lemma that gets no vector needs no row.
    wanted = words.groupby("head")["frequent"].transform("any").to_numpy()
    places = np.flatnonzero(wanted[rows])
    present = np.ones(len(places), bool)
    by_word = csr_array((present, (rows[places], places)), (len(words), len(rows)))
    del rows, places, present
    contexts = min(CONTEXTS, len(chances))
    for first, end in pairwise(block_edges(words)):
        edges = by_word.indptr[first : end + 1].astype(np.int64)
        room = np.minimum(np.diff(edges) * 2 * REACH, contexts).sum()
        offsets = np.zeros(len(edges), np.int32)
        columns, weights = np.empty(room, np.int32), np.empty(room, np.int64)
        sums = np.zeros(contexts, np.int64)
        table = offsets, columns, weights
        _count(lemmas, starts, by_word.indices, edges, chances, window, sums, table)
        lists = [pa.ListArray.from_arrays(offsets, each[: offsets[-1]]) for each in table[1:]]
        yield pa.record_batch(lists, schema=NEIGHBOUR_SCHEMA)


def _read_rows(tokens: Path, words: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each token's row in the vocabulary, and whether it starts a sentence, as the end does."""
    index = pd.Index(words, dtype=object)
    rows, starts = [np.empty(0, np.int32)], []
    for batch in read_tokens([tokens], ["word", "start"]):
        known = index.get_indexer(batch["word"].dictionary.to_pylist()).astype(np.int32)
        rows.append(known[batch["word"].indices.to_numpy()])
        starts.append(np.asarray(batch["start"]))
    return np.concatenate(rows), np.concatenate([*starts, [True]])


@njit(cache=True, nogil=True)
def _count(
    lemmas: np.ndarray,
    starts: np.ndarray,
    places: np.ndarray,
    edges: np.ndarray,
    chances: np.ndarray,
    window: int,
    sums: np.ndarray,
    table: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> None:
    """Fill `table` with a sparse row for each word of a block.

    The tokens of the word in row r are at places[edges[r]:edges[r + 1]]. `sums` is working space.
    """
    offsets, columns, weights = table
    filled = 0
    for row in range(len(edges) - 1):
        for index in range(edges[row], edges[row + 1]):
            _add_neighbours(lemmas, starts, places[index], chances, window, sums)
        for context in range(len(sums) if edges[row] < edges[row + 1] else 0):
            if sums[context]:
                columns[filled], weights[filled] = context, sums[context]
                sums[context] = 0
                filled += 1
        offsets[row + 1] = filled


@njit(inline="always")
def _add_neighbours(
    lemmas: np.ndarray,
    starts: np.ndarray,
    place: int,
    chances: np.ndarray,
    window: int,
    sums: np.ndarray,
) -> None:
    """Walk left and then right from one token, until the window is used up or the sentence ends."""
    for step in range(-1, 2, 2):
        at, used = place, 0.0
        for _ in range(REACH):
            if used >= window or starts[max(at, at + step)]:
                break
            at += step
            lemma = lemmas[at]
            if lemma < len(sums):
                sums[lemma] += int(WHOLE * chances[lemma] * (1 - used / window) + 0.5)
            used += chances[lemma]
