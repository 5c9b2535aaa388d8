"""The step that turns the counts of neighbours into vectors.

A word is described by how much more often than by chance it stands near each common lemma
(positive pointwise mutual information), and that table is reduced by a singular value
decomposition (Levy, Goldberg & Dagan 2015). The axes are found from the commonest lemmas alone, and
all words are then projected on them a block at a time, so memory does not grow with the corpus.
"""

from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack
from sklearn.utils.extmath import randomized_svd

from phonosem.corpora.usage import USAGE
from phonosem.errors import UserError
from phonosem.spaces.corpus_words import tally_rare
from phonosem.spaces.counting import CONTEXTS, WHOLE, block_edges, keeping_chances, read_block
from phonosem.spaces.table import space_table
from phonosem.stats.seeds import generator
from phonosem.stats.vectors import normalise
from phonosem.tables.parquet import Outputs

# The prior count and the limits were chosen by benchmarks/vector_signal.py, on German novels.

# The axes are found from so many of the commonest lemmas.
FITTED_LEMMAS = 10_000
# Added to a count and to its expectation, so that a single meeting proves little.
PRIOR_COUNT = 1.0
# A context's share is raised to this power, which makes a rare one less surprising.
CONTEXT_POWER = 0.75
# The part of a form's vector that comes from its own neighbours. The rest is its lemma's.
FORM_SHARE = 0.25
# Lower scores are set to zero, which saves time, unless they are over half of a word's highest.
LEAST_SCORE = 0.1
SVD_ROUNDS, SVD_SPARE_AXES = 4, 50


def reduce_counts(
    *,
    neighbours: list[Path],
    vocabulary: pd.DataFrame,
    dimensions: int,
    min_count: int,
    sample: float,
    threads: int,
) -> Outputs:
    """Make the table of a space from the counts of all shards. It has the commonest word first."""
    counts = Counts(neighbours, vocabulary, sample)
    with ThreadPoolExecutor(threads) as pool:
        axes = _find_axes(counts, dimensions, pool)
        vectors = np.concatenate(list(pool.map(partial(_project, counts, axes), counts.blocks)))
    words = vocabulary[vocabulary["frequent"]].reset_index(drop=True)
    _scatter_lonely(vectors, words["word"])
    words = words.sort_values(["count", "word"], ascending=[False, True])
    columns = {name: words[name].to_numpy() for name in ("count", *USAGE)}
    rare = vocabulary.loc[~vocabulary["frequent"], "word"].tolist()
    return {
        "vectors": space_table(words["word"], vectors[words.index], **columns),
        "dropped": tally_rare("vectors", rare, min_count),
    }


class Counts:
    """The table of words by contexts, which stays on disk, and how a row of it is scored."""

    def __init__(self, shards: list[Path], vocabulary: pd.DataFrame, sample: float) -> None:
        self.shards = shards
        self.heads = vocabulary["head"].to_numpy(np.int32)
        self.frequent = vocabulary["frequent"].to_numpy()
        self.edges = block_edges(vocabulary)
        self.blocks = range(len(self.edges) - 1)
        self.chances = keeping_chances(vocabulary, sample)
        kept = np.bincount(vocabulary["head"], vocabulary["count"]) * self.chances
        weights = kept[:CONTEXTS] ** CONTEXT_POWER
        self.shares = (weights / weights.sum()).astype(np.float32)

    def rows(self, block: int) -> slice:
        return slice(self.edges[block], self.edges[block + 1])

    def of_forms(self, block: int) -> csr_array:
        """The counts of a block's words in all shards, as expected after subsampling."""
        table = read_block(self.shards[0], block, len(self.shares))
        for shard in self.shards[1:]:
            table += read_block(shard, block, len(self.shares))
        scales = (self.chances[self.heads[self.rows(block)]] / WHOLE).astype(np.float32)
        counts = table.data.astype(np.float32) * np.repeat(scales, np.diff(table.indptr))
        return csr_array((counts, table.indices, table.indptr), table.shape)

    def owners(self, block: int) -> np.ndarray:
        """For each word of a block, its lemma's place among the block's lemmas."""
        heads = self.heads[self.rows(block)]
        return heads - heads[0]

    def score(self, table: csr_array) -> csr_array:
        """The positive part of log(count / count by chance), with a prior count added to both."""
        sizes = np.diff(table.indptr)
        expected = np.repeat(table.sum(axis=1), sizes) * self.shares[table.indices]
        values = np.log((table.data + PRIOR_COUNT) / (expected + PRIOR_COUNT))
        highest = np.maximum.reduceat(values, table.indptr[:-1][sizes > 0])
        values *= values > np.repeat((highest / 2).clip(0, LEAST_SCORE), sizes[sizes > 0])
        scores = csr_array((values, table.indices, table.indptr), table.shape, copy=True)
        scores.eliminate_zeros()
        return scores


def _by_lemma(table: csr_array, owners: np.ndarray) -> csr_array:
    """The sum of each lemma's rows."""
    forms = np.arange(len(owners), dtype=np.int32)
    return csr_array((np.ones(len(owners), np.float32), (owners, forms))) @ table


def _find_axes(counts: Counts, dimensions: int, pool: Executor) -> np.ndarray:
    """The matrix that turns a row of scores into a vector."""

    def score_lemmas(block: int) -> csr_array:
        return counts.score(_by_lemma(counts.of_forms(block), counts.owners(block)))

    fitted = [each for each in counts.blocks if counts.heads[counts.edges[each]] < FITTED_LEMMAS]
    scores = vstack(list(pool.map(score_lemmas, fitted)), format="csr")
    scores.resize(min(scores.shape[0], FITTED_LEMMAS), scores.shape[1])
    # The solver's start is fixed, and is no part of the run's seed.
    _, values, axes = randomized_svd(
        scores, dimensions, n_oversamples=SVD_SPARE_AXES, n_iter=SVD_ROUNDS, random_state=0
    )
    # A small table has fewer axes.
    axes = axes[values > 1e-5 * values[0]]
    return np.ascontiguousarray(np.pad(axes.T, ((0, 0), (0, dimensions - len(axes)))))


def _project(counts: Counts, axes: np.ndarray, block: int) -> np.ndarray:
    """The vectors of a block's frequent words."""
    table, owners = counts.of_forms(block), counts.owners(block)
    frequent = np.flatnonzero(counts.frequent[counts.rows(block)])
    of_lemmas = normalise(counts.score(_by_lemma(table, owners)) @ axes)[owners[frequent]]
    of_forms = normalise(counts.score(table[frequent]) @ axes)
    return FORM_SHARE * of_forms + (1 - FORM_SHARE) * of_lemmas


def _scatter_lonely(vectors: np.ndarray, words: pd.Series) -> None:
    """Give each word without a telling neighbour a direction of its own, which means nothing.

    Left at zero, all such words would be alike once the vectors are centred.
    """
    lonely = np.flatnonzero(~vectors.any(axis=1))
    if 2 * len(lonely) > len(words):
        raise UserError(
            f"{len(lonely):,} of the corpus's {len(words):,} words, such as "
            f"{words[lonely[0]]}, have no neighbours that tell their meaning. A line end ends a "
            "sentence, so give running text and not a word to a line"
        )
    for row in lonely:
        vectors[row] = normalise(generator(0, words[row]).standard_normal(vectors[row].shape))
