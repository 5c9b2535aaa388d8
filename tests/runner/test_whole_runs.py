"""What a run prints and what it leaves, when it is whole, partial, failed or interrupted."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import pandas as pd
import pytest

from phonosem.runner.locks import alone
from phonosem.tables.parquet import write_table
from runs import (
    SNAKEMAKE,
    TOY_WORDS,
    copy_run,
    environment,
    last_error,
    rules_in,
    snakemake,
)

OVERVIEWS = {"report.html", "tables", "summary.parquet"}
TABLE, NOTE = "results/lengths/one/onsets.parquet", "OUT_OF_DATE.txt"


@pytest.fixture
def folder(toy_run, tmp_path):
    return copy_run(toy_run[0], tmp_path / "run")


@pytest.fixture
def run(toy_run, folder):
    return lambda *given, **options: snakemake(folder, *given, snakefile=toy_run[1], **options)


@pytest.fixture
def held_up(toy_run, folder):
    """Starts a run for TABLE, whose first job waits until the block ends."""
    runs = []

    @contextmanager
    def start():
        (folder / "one.txt").write_text(f"{TOY_WORDS} glow")
        (log := folder / "results/logs/one/compare_lengths.log").write_text("")
        with alone(next(folder.glob("results/stamps/one/*compare_lengths.lock"))):
            live = subprocess.Popen(
                [*SNAKEMAKE, "--snakefile", toy_run[1], "-c1", TABLE],
                cwd=folder,
                env=environment(folder),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                start_new_session=True,
                # A test that runs in the background would pass on its deafness to Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            runs.append(live)
            while not (log.exists() and log.read_text()):
                assert live.poll() is None, live.stdout.read()
                time.sleep(0.05)
            yield live

    yield start
    for live in runs:
        with suppress(ProcessLookupError):
            os.killpg(live.pid, signal.SIGKILL)
        live.stdout.close()
        live.wait()


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_job_takes_one_line_and_the_log_has_the_rest(toy_run):
    folder, _, printed = toy_run
    log = next(folder.glob(".snakemake/log/*")).read_text()
    jobs = log.count("Finished jobid")
    progress, ending = printed.split(f"[{jobs}/{jobs}] all\n")
    assert rules_in(printed) == rules_in(log) and "    input: " in log
    assert len(progress.splitlines()) <= jobs + 4 and "] compare_lengths one" in progress
    assert "results/lengths/one" in ending and "Left out in reading two: " in ending
    assert "Out of date" not in ending and "outdated" not in names(folder / "results")


def test_one_study_sets_the_report_aside_until_it_is_made_anew(folder, run):
    results = folder / "results"
    old = (results / "report.html").read_bytes()
    printed = run("lengths", "--config", "alpha=0.01").stdout
    assert not OVERVIEWS & names(results) and names(results / "outdated") >= OVERVIEWS
    assert (results / "outdated/report.html").read_bytes() == old
    assert "moved to results/outdated/: " in printed and not list(results.rglob(NOTE))
    assert "Out of date" not in run("--config", "alpha=0.01").stdout
    assert names(results) >= OVERVIEWS and "outdated" not in names(results)


def test_a_calibration_is_set_aside_exactly_when_it_is_stale(folder, run):
    results, calibration = folder / "results", {"calibration.parquet", "calibration.txt"}
    run("calibration")
    assert names(results) >= OVERVIEWS | calibration
    # The toy's placebos read no word list, but they do read the seed.
    (folder / "one.txt").write_text(f"{TOY_WORDS} glow")
    run(TABLE)
    assert names(results) >= calibration
    (folder / "one.txt").write_text(TOY_WORDS)
    assert "calibration.parquet" in run(TABLE, "--config", "seed=2").stdout
    assert not calibration & names(results) and names(results / "outdated") >= calibration
    run("calibration", "--config", "seed=2")
    assert names(results) >= calibration and not calibration & names(results / "outdated")


def test_a_run_of_the_first_step_alone_marks_what_follows(folder, run):
    (folder / "one.txt").write_text(f"{TOY_WORDS} glow")
    run("results/lengths/one/work/onsets.parquet")
    assert list(folder.rglob(NOTE)) == [folder / "results/lengths/one" / NOTE]
    assert not OVERVIEWS & names(folder / "results")


def test_a_source_that_leaves_keeps_its_tables_and_comes_back_without_a_new_test(folder, run):
    results = folder / "results"
    (results / "figures/robustness/lengths/mine.txt").write_text("My notes.")
    run("lengths", "--config", "lengths={vocabularies: [one]}", "alpha=0.01")
    assert {NOTE, "onsets.parquet"} <= names(results / "lengths/two")
    assert names(results / "lengths") == {"one", "two"} and not OVERVIEWS & names(results)
    assert names(results / "figures/robustness/lengths") == {"mine.txt", ".written.json"}
    assert (results / "outdated/figures/robustness/lengths/robustness.png").exists()
    assert "compare_lengths" not in rules_in(run("lengths").stdout)
    assert not list(results.rglob(NOTE)) and not (results / "outdated/figures/robustness").exists()
    assert names(results / "figures/robustness/lengths") > {"mine.txt", "robustness.png"}


def test_files_of_the_user_outlast_every_rewriting_of_their_folder(folder, run):
    results = folder / "results"
    places = ["tables", "tables/lengths/one", "figures/lengths/one/tests", "outdated/tables"]
    mine = [results / place / "mine.csv" for place in places]
    for path in mine:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Mine.")
    export = results / "tables/lengths/one/onsets.csv"
    export.write_text("Edited.")
    printed = run("--config", "alpha=0.01").stdout
    assert "results/tables/earlier/1" in printed and "onset" in export.read_text()
    run("--delete-all-output")
    assert not export.exists() and not list(results.rglob("*.png"))
    assert [path.read_text() for path in mine] == ["Mine."] * len(mine)
    assert (results / "tables/earlier/1/lengths/one/onsets.csv").read_text() == "Edited."


def test_a_folder_of_an_older_release_loses_nothing(folder, run):
    results = folder / "results"
    for record in results.rglob(".written.json"):
        record.unlink()
    shutil.copy(folder / TABLE, results / "lengths/one/my_copy.parquet")
    # No rule makes the first, and this run does not ask for the second.
    retired = ["lengths/one/retired", "lengths/one/calibration/trials"]
    (results / "lengths/one/calibration").mkdir()
    for name in retired:
        provenance = {"version": "0.1.0", "tables": {name: "a step"}}
        write_table(results / f"{name}.parquet", pd.DataFrame({"p": [1]}), provenance)
    (results / "tables/mine.csv").write_text("Mine.")
    (results / "tables/summary.csv").write_text("Edited.")
    shutil.rmtree(results / "stamps")
    assert "since they may hold your edits: figures, tables" in run().stdout
    assert (results / "lengths/one/my_copy.parquet").exists()
    for name in retired:
        assert (results / f"outdated/{name}.parquet").exists()
        assert not (results / f"{name}.parquet").exists()
    assert (results / "tables/mine.csv").read_text() == "Mine."
    assert "verdict" in (results / "tables/summary.csv").read_text()
    assert (results / "outdated/tables/summary.csv").read_text() == "Edited."
    assert (results / "outdated/figures/lengths/one/tests/onsets.png").exists()


def test_an_export_that_the_config_names_is_not_replaced(folder, run):
    export = "results/tables/lengths/one/onsets.csv"
    (folder / export).write_text(TOY_WORDS)
    done = run("--config", f"vocabularies={{two: {{path: {export}}}}}", check=False)
    assert f"the config names {export}, which this run would replace" in last_error(done)
    assert (folder / export).read_text() == TOY_WORDS and names(folder / "results") >= OVERVIEWS


def test_a_failed_run_ends_with_its_cause_and_leaves_no_report(folder, run):
    (folder / "two.txt").write_bytes(b"\xff\xfe\xfd")
    done = run(check=False)
    assert last_error(done) == done.stdout.splitlines()[-1]
    assert done.stdout.count("Failed: compare_lengths two") == 1 and "launch.py" not in done.stdout
    assert not OVERVIEWS & names(folder / "results")
    assert list(folder.rglob(NOTE)) == [folder / "results/lengths/two" / NOTE]


def test_ctrl_c_is_not_taken_for_a_want_of_memory(folder, held_up):
    with held_up() as live:
        assert not OVERVIEWS & names(folder / "results")
        assert list(folder.rglob(NOTE)) == [folder / "results/lengths/one" / NOTE]
        os.killpg(live.pid, signal.SIGINT)
        printed = live.communicate()[0]
    assert printed.splitlines()[-1].startswith("phonosem error: interrupted"), printed
    assert live.returncode and "memory" not in printed


def test_planning_another_config_does_not_disturb_a_run(run, held_up):
    with held_up() as live:
        assert "flag" in rules_in(run(TABLE, "--dry-run", "--config", "alpha=0.01").stdout)
    printed = live.communicate()[0]
    assert live.returncode == 0 and "flag" in rules_in(printed), printed
    assert "Nothing to be done" in run(TABLE, "--dry-run").stdout
