"""The test of universals on made-up lists, beside a plain NumPy loop.

python -m benchmarks.universals [--lists 2500 5000 10000] [--threads 2]
"""

import argparse
import time

import numpy as np
import pandas as pd

from phonosem.runner.adapter import peak_megabytes
from phonosem.stats.associations import contrasts
from phonosem.studies.universals.calibrated import relabel_concepts
from phonosem.studies.universals.sample import Sample, draw_up
from phonosem.tables.tally import Tally

CONCEPTS, LISTS_PER_FAMILY, AREAS, PERMUTATIONS = 100, 25, 6, 9999
# The loop takes the same time for each permutation, so it is timed on fewer.
LOOPED = 100
CONSONANTS = "ptkbdgmnŋsʃhlrwjʔf"
SYLLABLES = [f"{c} {v}" for c in CONSONANTS for v in "aiueo"]


def made_up(n_lists: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """IPA lists, of which half the words are the family's."""
    rng = np.random.default_rng(1)
    pool = pd.Series([" ".join(rng.choice(SYLLABLES, n)) for n in rng.integers(1, 4, 20_000)])
    n_families = n_lists // LISTS_PER_FAMILY
    families = np.arange(n_lists) % n_families
    names = pd.Series(np.arange(n_lists)).astype(str)
    columns = {"list": names, "language": names, "family": families, "area": families % AREAS}
    lists = pd.DataFrame(columns).astype(str).assign(transcription="ipa")
    inherited = rng.integers(len(pool), size=(n_families, CONCEPTS))[families].ravel()
    own = rng.integers(len(pool), size=len(inherited))
    words = pd.DataFrame(
        {
            "list": names.repeat(CONCEPTS).array,
            "concept": pd.Series(np.tile(np.arange(CONCEPTS), n_lists)).astype(str).array,
            "sounds": pool.array.take(np.where(rng.random(len(own)) < 0.5, inherited, own)),
        }
    )
    return lists, words


def run(lists: pd.DataFrame, words: pd.DataFrame, permutations: int, threads: int) -> pd.DataFrame:
    tests = relabel_concepts(
        lists=lists,
        words=words,
        min_share=0.02,
        pairs=[],
        permutations=permutations,
        seed=1,
        threads=threads,
    )["tests"]
    assert isinstance(tests, pd.DataFrame)
    return tests


def plain_loop(sample: Sample) -> tuple[np.ndarray, float]:
    """z from the same family means and strata, in the world and without each area."""
    rows, in_area = contrasts(sample.shares()), sample.in_area()
    used = np.vstack([np.ones(len(in_area)), ~in_area.T]).astype(np.float32)
    rng, order = np.random.default_rng(1), np.argsort(rows.strata, kind="stable")
    dealt, sums = np.empty(len(order), dtype=int), []
    table = np.zeros((len(in_area), CONCEPTS, rows.excess.shape[1]), dtype=np.float32)
    started = time.process_time()
    for _ in range(LOOPED):
        dealt[order] = np.lexsort((rng.random(len(order)), rows.strata))
        table[rows.families, rows.concepts] = rows.excess[dealt]
        sums.append(used @ table.reshape(len(in_area), -1))
    seconds = (time.process_time() - started) * PERMUTATIONS / LOOPED
    table[rows.families, rows.concepts] = rows.excess
    return table.sum(axis=0).ravel() / np.std(sums, axis=0)[0], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=int, nargs="+", default=[2500, 5000, 10_000])
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    # The first call compiles the inner loops.
    run(*made_up(10 * LISTS_PER_FAMILY), 1, 1)
    print("lists, pairs, seconds, CPU seconds, per 1,000 lists, peak MB, the loop's CPU seconds")
    for n_lists in sorted(options.lists):
        lists, words = made_up(n_lists)
        wall, cpu = time.perf_counter(), time.process_time()
        tests = run(lists, words, PERMUTATIONS, options.threads)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        peak = peak_megabytes()
        sample = draw_up(lists, words, 0.02, Tally("benchmark"))
        theirs, seconds = plain_loop(sample)
        ours = tests.pivot(index="concept", columns="sound", values="z")[sample.sounds]
        if abs(np.median(theirs / ours.to_numpy().ravel()) - 1) > 0.05:
            raise SystemExit("The loop's z is not ours.")
        times = f"{wall:.0f}, {cpu:.1f}, {1000 * cpu / n_lists:.1f}"
        print(f"{n_lists}, {len(tests)}, {times}, {peak}, {seconds:.0f}", flush=True)


if __name__ == "__main__":
    main()
