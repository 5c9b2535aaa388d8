"""Whole runs, with each rule's time and peak memory: python -m benchmarks.scale CASE FOLDER

  default     the default run from nothing, then with nothing to do, then after a change of alpha
  vectors     the phonestheme study on a text file of --size vectors, GloVe's words among them
  corpus      the Japanese study on --size copies of the Aozora texts in --corpus, for one epoch
  discovery   discovery over letters on GloVe's --size commonest words
  german      the guide's run on --size copies of the German novels in --corpus

With --against COMMIT, the case is run by that commit and then by HEAD, each from a fresh copy of
its files, so that both compile their loops as a first run does.

FOLDER is a new working folder. Resources must be in the cache, and `vectors` and `discovery` need
the results of the default run.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.vector_files import write_vectors
from phonosem.spaces.table import read_rows

SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"
DONE = re.compile(r"done in ([\d.]+) s, peak memory (\d+) MB")


def run(folder: Path, config: dict[str, Any], title: str, snakefile: Path = SNAKEFILE) -> float:
    (folder / "case.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), "--cores", "2"]
    started, before = time.perf_counter(), os.times()
    with (folder / "snakemake.log").open("a") as log:
        subprocess.run([*command, "--configfile", "case.json"], cwd=folder, stderr=log, check=True)
    after = os.times()
    busy = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    seconds = time.perf_counter() - started
    print(f"{title}: {seconds:.1f} s, {busy:.0f} s of CPU", flush=True)
    return seconds


def compare(options: argparse.Namespace) -> None:
    """Run the case by two commits, one after the other."""
    times = []
    for name in (options.against, "HEAD"):
        (folder := options.folder.resolve() / name).mkdir()
        files = subprocess.check_output(["git", "archive", name], cwd=SNAKEFILE.parent)
        subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
        times.append(run(folder, configure(options, folder), name, folder / "Snakefile"))
        print(by_rule(folder).to_string())
    print(f"Ratio: {times[1] / times[0]:.3f}")


def by_rule(folder: Path) -> pd.DataFrame:
    logs = folder.glob("results/logs/**/*.log")
    found = ((log.stem, DONE.search(log.read_text(encoding="utf-8"))) for log in logs)
    rows = [(rule, float(done[1]), int(done[2])) for rule, done in found if done]
    table = pd.DataFrame(rows, columns=["rule", "seconds", "peak_mb"])
    summary = table.groupby("rule").agg(
        jobs=("seconds", "size"),
        seconds=("seconds", "sum"),
        longest=("seconds", "max"),
        peak_mb=("peak_mb", "max"),
    )
    return summary.sort_values("seconds", ascending=False)


def configure(options: argparse.Namespace, folder: Path) -> dict[str, Any]:
    """Make the case's input in `folder`, and return its config."""
    size = options.size
    if options.case == "default":
        return {}
    if options.case in ("corpus", "german"):
        (folder / "texts").mkdir()
        for copy in range(size):
            (folder / "texts" / f"{copy}{options.corpus.suffix}").symlink_to(
                options.corpus.resolve()
            )
    if options.case == "german":
        return {
            "studies": ["discovery"],
            "corpora": {"books": {"path": "texts", "format": "tei", "language": "de"}},
            "spaces": {"mine": {"corpus": "books"}},
            "discovery": {"spaces": ["mine"]},
        }
    if options.case == "corpus":
        return {
            "studies": ["onomatopoeia"],
            "corpora": {"large": {"path": "texts", "format": "aozora", "language": "ja"}},
            "onomatopoeia": {"corpora": ["large"], "seeds": 2, "epochs": 1},
        }
    glove = (options.results / "spaces" / "glove").resolve()
    lexicon = pd.read_parquet(glove / "lexicon.parquet")
    if options.case == "discovery":
        (folder / "words.txt").write_text(
            "\n".join(["word", *lexicon.nlargest(size, "zipf")["word"]])
        )
        chosen = {"words": "words.txt", "roots_only": False, "max_syllables": None, "min_zipf": 0}
        return {"studies": ["discovery"], "discovery": chosen | {"symbols": "letters"}}
    vectors = read_rows(glove / "vectors.parquet", lexicon["row"].to_numpy())
    write_vectors(folder / "large.txt", size, 300, 1, list(lexicon["word"]), vectors)
    return {
        "studies": ["phonesthemes"],
        "spaces": {"large": {"path": "large.txt", "language": "en", "subwords": False}},
        "phonesthemes": {"spaces": ["large"]},
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("case", choices=["default", "vectors", "corpus", "discovery", "german"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=1)
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--results", type=Path, default=Path("results"))
    parser.add_argument("--against", metavar="COMMIT")
    options = parser.parse_args()
    if options.case in ("vectors", "discovery") and options.size == 1:
        parser.error("this case needs --size")
    if options.case in ("corpus", "german") and not options.corpus:
        parser.error("this case needs --corpus")
    options.folder.mkdir(parents=True)
    if options.against:
        return compare(options)
    run(options.folder, configure(options, options.folder), "whole run")
    print(by_rule(options.folder).to_string())
    if options.case == "default":
        run(options.folder, {}, "nothing to do")
        run(options.folder, {"alpha": 0.01}, "a change of alpha")
    return None


if __name__ == "__main__":
    main()
