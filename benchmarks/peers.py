"""Time each step beside its peer: python -m benchmarks.peers [--corpus TEXTS] [STEP ...]

Run the default workflow first, since the steps take their input from its results. Every side runs
in a fresh process, with libraries held to one thread, and the results must agree.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks import corpora, pair_tests, ratings, vector_files
from phonosem.downloads.cache import require
from phonosem.runner.adapter import peak_megabytes
from phonosem.spaces.table import read_rows
from phonosem.stats.vectors import normalise
from phonosem.studies.discovery.systematicity import edit_distances
from phonosem.studies.phonesthemes.prefixes import clusters_of

WORDS = 3000


@dataclass(frozen=True)
class Side:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    # Imports and compiled code are loaded by a small call first, on both sides.
    warm_up: tuple[Any, ...] | None = None


@dataclass(frozen=True)
class Case:
    ours: Side
    peer: Side
    agree: Callable[[Any, Any], bool]
    target: float


def same_space(ours: Any, peer: Any) -> bool:
    return bool(ours[0] == list(peer[0]) and np.allclose(ours[1], peer[1], atol=1e-6))


def vectors_case(options: argparse.Namespace, folder: Path) -> Case:
    for name, count in (("small", 100), ("large", 100_000)):
        vector_files.write_vectors(folder / name, count, 300, seed=1)
    sides = (
        Side(f, (folder / "large",), (folder / "small",))
        for f in (vector_files.ours, vector_files.peer)
    )
    return Case(next(sides), next(sides), same_space, 20)


def welch_case(options: argparse.Namespace, folder: Path) -> Case:
    words, normed = _glove(options.results, "spaces/glove/lexicon.parquet")
    candidates, baseline = (
        pd.read_parquet(options.results / f"phonesthemes/glove/{name}.parquet")["prefix"]
        for name in ("validation", "baseline")
    )
    clusters = clusters_of(words["word"])
    groups = [clusters[prefix] for prefix in (*candidates, *baseline)]
    given = (normed, groups, len(candidates)), (normed, groups[:2], 1)
    return Case(
        Side(pair_tests.welch_ours, *given),
        Side(pair_tests.welch_peer, *given),
        lambda ours, peer: np.allclose(ours, peer, atol=1e-3),
        100,
    )


def permutation_case(options: argparse.Namespace, folder: Path) -> Case:
    normed, rng = (
        _glove(options.results, "discovery/glove/selection.parquet")[1],
        np.random.default_rng(1),
    )
    groups = [rng.choice(len(normed), size, replace=False) for size in rng.integers(10, 51, 200)]
    given = (normed, groups), (normed, groups[:1])
    # Two estimates of one p from 9,999 draws each differ by 0.007 at most, in standard deviation.
    return Case(
        Side(pair_tests.permutation_ours, *given),
        Side(pair_tests.permutation_peer, *given),
        lambda ours, peer: np.allclose(ours, peer, atol=0.03),
        100,
    )


def mantel_case(options: argparse.Namespace, folder: Path) -> Case:
    words, normed = _glove(options.results, "discovery/glove/selection.parquet")
    form = edit_distances(list(words["word"]))
    given = (form, normed), (form[:20, :20].copy(), normed[:20])
    return Case(
        Side(pair_tests.mantel_ours, *given),
        Side(pair_tests.mantel_peer, *given),
        lambda ours, peer: np.allclose(ours, peer, atol=[1e-4, 0.07]),
        10,
    )


def ratings_case(options: argparse.Namespace, folder: Path) -> Case:
    """As many words and sounds as the study tests on VADER."""
    rng = np.random.default_rng(1)
    sounds, values = rng.random((1300, 150)) < rng.uniform(0.02, 0.4, 150), rng.normal(size=1300)
    given = (sounds, values), (sounds[:, :1], values)
    return Case(
        Side(ratings.ours, *given),
        Side(ratings.peer, *given),
        lambda ours, peer: np.allclose(ours, peer, atol=[1e-5, 0.03]),
        20,
    )


def tokens_case(options: argparse.Namespace, folder: Path) -> Case:
    corpus = _corpus(options)
    return Case(
        Side(corpora.tokens_ours, (*corpus, folder)),
        Side(corpora.tokens_peer, (corpora.write_clean_text(*corpus, folder),)),
        lambda ours, peer: abs(ours / peer - 1) < 0.001,
        1.5,
    )


def word2vec_case(options: argparse.Namespace, folder: Path) -> Case:
    corpora.tokens_ours(*_corpus(options), folder)
    paths = corpora.token_paths(folder)
    return Case(
        Side(corpora.word2vec_ours, (paths, folder)),
        Side(corpora.word2vec_peer, (corpora.write_token_text(paths, folder),)),
        same_space,
        1 / 1.1,
    )


CASES = {
    "vectors": vectors_case,
    "welch": welch_case,
    "permutation": permutation_case,
    "mantel": mantel_case,
    "ratings": ratings_case,
    "tokens": tokens_case,
    "word2vec": word2vec_case,
}


def _glove(results: Path, table: str) -> tuple[pd.DataFrame, np.ndarray]:
    words = pd.read_parquet(results / table)
    if "reason" in words:
        words = words[words["reason"] == ""].nlargest(WORDS, "zipf")
    vectors = read_rows(results / "spaces/glove/vectors.parquet", words["row"].to_numpy())
    return words, normalise(vectors)


def _corpus(options: argparse.Namespace) -> tuple[Path, str]:
    if options.corpus:
        return options.corpus, options.format
    return require("nltk_data") / "corpora" / "jeita", "chasen"


def _timed(side: Side) -> tuple[Any, float, float]:
    pa.set_cpu_count(1)
    if side.warm_up:
        side.function(*side.warm_up)
    started = time.perf_counter()
    result = side.function(*side.arguments)
    seconds = time.perf_counter() - started
    own = peak_megabytes()
    # On Linux a spawned process inherits its parent's peak, but not its high-water mark.
    if (status := Path("/proc/self/status")).exists():
        own = int(status.read_text().split("VmHWM:")[1].split()[0]) >> 10
    return result, seconds, max(own, peak_megabytes(resource.RUSAGE_CHILDREN))


def measure(side: Side) -> tuple[Any, float, float]:
    """The result, the seconds and the peak megabytes of its largest process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_timed, side).result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"any of: {', '.join(CASES)}")
    parser.add_argument("--results", type=Path, default=Path("results"))
    parser.add_argument("--corpus", type=Path, help="Japanese texts; by default JEITA")
    parser.add_argument("--format", default="aozora", help="the format of --corpus")
    options = parser.parse_args()
    if unknown := set(options.steps) - set(CASES):
        parser.error(f"no such step: {', '.join(unknown)}")
    os.environ.update(
        dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
    )
    print(
        "| Step | Ours | Peer | Ratio | Target | Our peak | Peer's peak | Agree |\n"
        + "|---" * 8
        + "|"
    )
    all_agree = True
    for name in options.steps or CASES:
        with TemporaryDirectory() as folder:
            case = CASES[name](options, Path(folder))
            (ours, seconds, peak), (peer, peer_seconds, peer_peak) = map(
                measure, (case.ours, case.peer)
            )
        agree = case.agree(ours, peer)
        all_agree &= agree
        print(
            f"| {name} | {seconds:.2f} s | {peer_seconds:.2f} s | {peer_seconds / seconds:.2f}x | "
            f"{case.target:.3g}x | {peak:.0f} MB | {peer_peak:.0f} MB | {agree} |",
            flush=True,
        )
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
