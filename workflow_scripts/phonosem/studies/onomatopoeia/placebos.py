"""The onomatopoeia study's tests, on placebo sets of the corpus's other words.

The paper reports purity and makes no test, so there is no published test to try.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import regex

from phonosem.errors import UserError
from phonosem.stats.placebos import KINDS, Traits, Trials
from phonosem.stats.seeds import generator
from phonosem.stats.separation import Grouping, compare_separations, separation_test
from phonosem.studies.onomatopoeia.calibrated import matched_distances, word_traits
from phonosem.studies.onomatopoeia.classes import classify
from phonosem.studies.onomatopoeia.contexts import collect_contexts
from phonosem.studies.onomatopoeia.distances import context_distances, cosine_distances
from phonosem.tables.parquet import Outputs

POOL = 400
# The range of the paper's counts.
LEAST, MOST = 10, 6000
PLAIN = regex.compile(r"[\p{Han}\p{Hiragana}]{2,}")
PLANTED = (0.5, 1.0)
SHAPES = 4


def pool_contexts(
    *,
    tokens: list[Path],
    vectors: list[Path],
    context_window: int,
    word_classes: Path | None,
    seed: int,
) -> Outputs:
    """Context features of a random sample of the corpus's words, spread evenly over log counts."""
    table = pq.read_table(vectors[0], columns=["word", "count"]).to_pandas()
    table = table[table["count"].between(LEAST, MOST) & table["word"].map(PLAIN.fullmatch).notna()]
    keys = np.log(table["count"]) + generator(seed, "pool").gumbel(size=len(table))
    words = sorted(table.loc[keys.nlargest(POOL).index, "word"])
    found = collect_contexts(
        tokens=tokens, words=words, context_window=context_window, examples=1, seed=seed
    )
    return {"features": classify(features=found["features"], word_classes=word_classes)["table"]}


def try_separation_tests(
    *,
    coverage: pd.DataFrame,
    features: pd.DataFrame,
    vectors: list[Path],
    placebos: int,
    permutations: int,
    seed: int,
) -> Outputs:
    """Each placebo set has the group sizes of a listed set; each group has a bias of its own."""
    shapes = [own.groupby("group").size().to_numpy() for _, own in coverage.groupby("set")]
    shapes = [each for each in shapes if len(each) > 1 < each.max()]
    shapes = sorted(shapes, key=sum, reverse=True)[:SHAPES]
    words = sorted(set(features["word"]))
    if not shapes or len(words) < sum(shapes[0]):
        raise UserError(f"the corpus has {len(words)} words for placebos, too few for these sets")
    known = word_traits(features, words)
    ranks = known["frequency"].rank(method="first").to_numpy()
    traits = Traits(ranks, known["length"].to_numpy(), known["pos"].to_numpy())
    spaces = {
        "word2vec": [cosine_distances(path, words) for path in vectors],
        "context": [context_distances(features, words)],
    }
    trials = Trials(placebos, seed)
    for kind, size in [*((kind, 0.0) for kind in KINDS), *(("planted", s) for s in PLANTED)]:
        for rng, own_seed in trials.repeat("separation", kind, size):
            sets = [_draw_set(traits, kind, shape, rng) for shape in shapes]
            groupings: dict[str, list[Grouping]] = {}
            truths: dict[str, Any] = {}
            for name, matrices in spaces.items():
                shift = size if name == "word2vec" else 0.0
                made = [_grouping(matrices, known, *each, shift) for each in sets]
                groupings[name], truths[name] = [g for g, _ in made], [t for _, t in made]
                tests = separation_test(groupings[name], permutations, own_seed).table
                if shift:
                    trials.planted(f"separation, {name}", size, truths[name][0], tests.iloc[0])
                elif not size:
                    trials.placebo(f"separation, {name}", "calibrated", kind, tests["p"][0])
                    least = tests["p_adjusted"].min()
                    trials.placebo(f"family-wise, {name}", "calibrated", kind, least)
                    unmatched, _ = _grouping(matrices, None, *sets[0], 0)
                    raw = separation_test([unmatched], permutations, own_seed)
                    trials.placebo(f"separation, {name}", "unmatched", kind, raw.table["p"][0])
            compared = compare_separations(*groupings.values()).iloc[-1]
            if size:
                truth = np.mean(truths["word2vec"])
                trials.planted("word2vec against context", size, truth, compared)
            else:
                trials.placebo("word2vec against context", "calibrated", kind, compared["p"])
    return {"trials": trials.table()}


def _draw_set(
    traits: Traits, kind: str, shape: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    members = np.empty(0, dtype=int)
    for size in shape:
        members = np.append(members, traits.draw(kind, size, rng, members))
    return members, np.repeat(np.arange(len(shape)), shape)


def _grouping(
    matrices: list[np.ndarray],
    known: pd.DataFrame | None,
    members: np.ndarray,
    groups: np.ndarray,
    shift: float,
) -> tuple[Grouping, float]:
    """With distances within groups shortened by `shift` standard deviations; and the true size."""
    upper, same = np.triu_indices(len(members), 1), groups[:, None] == groups
    own = [matrix[np.ix_(members, members)] for matrix in matrices]
    own = [matrix / matrix[upper].std() - shift * same for matrix in own]
    distances = matched_distances(own, None if known is None else known.iloc[members])
    return Grouping(distances, groups), shift / np.sqrt(1 + shift**2 * same[upper].var())
