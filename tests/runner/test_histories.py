"""Whatever has happened to a folder, a run ends with the tables of a fresh run.

A history starts from a finished run. It has rounds of an edit, a partial run and an accident, such
as a copy or a wrong clock. Its edits end at the same data and config as every other history's, so
one fresh run serves them all.
"""

import os
import random
import shutil
import time

import pytest
import yaml

from runs import TOY_WORDS, assert_same_tables, copy_run, snakemake

WHOLE = "results/summary.parquet"
PARTS = [
    f"results/lengths/{source}/{table}.parquet"
    for source in ("one", "two")
    for table in ("work/onsets", "onsets", "claims")
]
# Each file and key, with its last value and another that it may have on the way. No edit changes
# the size of a file.
EDITS = {
    "one.txt": [TOY_WORDS.replace("snow", "glow"), TOY_WORDS.replace("snap", "glad")],
    "two.txt": [TOY_WORDS.replace("snub", "glib"), TOY_WORDS.replace("cat", "sny")],
    "alpha": [0.001, 0.4],
    "longest": [9, 8],
}
ROUNDS = 3


def edit(folder, what, value):
    """The file keeps its date."""
    path = folder / (what if what.endswith(".txt") else "config.yaml")
    before = path.stat()
    if path.name == "config.yaml":
        config = yaml.safe_load(path.read_bytes())
        (config if what == "alpha" else config["lengths"])[what] = value
        value = yaml.safe_dump(config)
    path.write_text(value)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def files_of(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def copy_in_any_order(folder, rng, first):
    target = folder.with_name(f"{folder.name}+")
    files = files_of(folder)
    for path in rng.sample(files, len(files)):
        (target / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target / path.relative_to(folder))
    return target


def set_the_clock_back(folder, rng, first):
    for path in files_of(folder):
        os.utime(path, (path.stat().st_mtime + 3600,) * 2)
    return folder


def scatter_the_dates(folder, rng, first):
    for path in files_of(folder):
        os.utime(path, (time.time() + rng.uniform(-3600, 3600),) * 2)
    return folder


def lose_the_records_of_snakemake(folder, rng, first):
    shutil.rmtree(folder / ".snakemake")
    return folder


def restore_a_table_from_a_backup(folder, rng, first):
    table = rng.choice(PARTS)
    shutil.copy(first / table, folder / table)
    return folder


def delete_a_table(folder, rng, first):
    (folder / rng.choice(PARTS)).unlink(missing_ok=True)
    return folder


ACCIDENTS = [
    copy_in_any_order,
    set_the_clock_back,
    scatter_the_dates,
    lose_the_records_of_snakemake,
    restore_a_table_from_a_backup,
    delete_a_table,
]


@pytest.fixture(scope="module")
def fresh(toy_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    for name in ("one.txt", "two.txt", "config.yaml"):
        shutil.copy(toy_run[0] / name, folder)
    for what, values in EDITS.items():
        edit(folder, what, values[0])
    snakemake(folder, WHOLE, snakefile=toy_run[1])
    return folder


# PHONOSEM_HISTORIES=50 tries more of them.
@pytest.mark.parametrize("seed", range(int(os.environ.get("PHONOSEM_HISTORIES", "3"))))
def test_any_history_ends_with_the_tables_of_a_fresh_run(seed, toy_run, fresh, tmp_path):
    first, snakefile, _ = toy_run
    rng, folder = random.Random(seed), copy_run(first, tmp_path / "run")
    for rounds_left in reversed(range(ROUNDS)):
        # The last edits come before a partial run, or they would rerun everything and prove little.
        for what in rng.sample(sorted(EDITS), 2) if rounds_left else EDITS:
            edit(folder, what, rng.choice(EDITS[what]) if rounds_left else EDITS[what][0])
        snakemake(folder, *rng.sample(PARTS, 2), snakefile=snakefile)
        for accident in rng.sample(ACCIDENTS, 2):
            folder = accident(folder, rng, first)
    # A deleted table comes back only if it is asked for.
    snakemake(folder, WHOLE, *PARTS, snakefile=snakefile)
    assert_same_tables(fresh / "results", folder / "results")


def test_accidents_that_change_no_content_rerun_nothing(toy_run, tmp_path):
    first, snakefile, _ = toy_run
    rng, folder = random.Random(0), copy_run(first, tmp_path / "run")
    for accident in (copy_in_any_order, scatter_the_dates):
        folder = accident(folder, rng, first)
    assert "Nothing to be done" in snakemake(folder, snakefile=snakefile).stdout


@pytest.mark.parametrize(("what", "value"), [("one.txt", EDITS["one.txt"][0]), ("alpha", 0.001)])
def test_an_edit_is_seen_after_the_clock_was_set_back(what, value, toy_run, tmp_path):
    first, snakefile, _ = toy_run
    folder, table = copy_run(first, tmp_path / "run"), "results/lengths/one/onsets.parquet"
    edit(set_the_clock_back(folder, None, first), what, value)
    snakemake(folder, table, snakefile=snakefile)
    assert (folder / table).read_bytes() != (first / table).read_bytes()
