"""Kill a run, or fill its disk: the same command then finishes with the right results."""

import io
import os
import resource
import shutil
import signal
import subprocess
import threading
import time
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from runs import (
    ROOT,
    SNAKEMAKE,
    assert_same_tables,
    copy_inputs,
    copy_workflow,
    environment,
    last_error,
    snakemake,
)
from small_data import edited, write_config

STUDY = "results/onomatopoeia/stories"
HANLP = "results/spaces/hanlp/vectors.parquet"
# Kills the whole run after a job has put its first table in place, and before its second.
KILL_BETWEEN_TABLES = """
import os, signal, sys

def watch(event, arguments):
    if event == "os.rename" and str(arguments[0]).endswith(".spread.parquet.partial"):
        os.killpg(0, signal.SIGKILL)

sys.addaudithook(watch)
"""


@pytest.fixture
def start():
    """Start a run in a process group of its own, which ends with the test."""
    runs = []

    def start(folder, *arguments, snakefile=ROOT / "Snakefile", **variables):
        with (folder / "terminal.txt").open("w") as terminal:
            run = subprocess.Popen(
                [*SNAKEMAKE, "--snakefile", snakefile, "-c2", *arguments],
                cwd=folder,
                env=environment(folder) | variables,
                stdin=subprocess.DEVNULL,
                stdout=terminal,
                stderr=terminal,
                start_new_session=True,
            )
        runs.append(run)
        return run

    yield start
    for run in runs:
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
        run.wait()


def wait_until(condition, run):
    while not condition():
        assert run.poll() is None, "the run ended first"
        time.sleep(0.001)


def kill(run):
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()


def japanese(small_run, folder):
    write_config(copy_inputs(small_run, folder), edited({"studies": ["onomatopoeia"]}))
    return folder


def assert_finishes_right(folder, small_run):
    snakemake(folder)
    for part in ("results/corpora/stories", STUDY):
        assert_same_tables(small_run / part, folder / part)
    assert not list(folder.rglob("*.partial"))


def test_kills_while_tokenising_training_and_writing(small_run, tmp_path, start):
    folder = japanese(small_run, tmp_path / "run")
    tokens = folder / "results/corpora/stories/tokens"
    run = start(folder)
    wait_until(lambda: any(tokens.glob(".*.partial")), run)
    kill(run)
    assert len(list(tokens.glob("[0-9].parquet"))) < 2 and any(folder.glob(".snakemake/locks/*"))

    # Only Snakemake dies this time, so its job is still at work when the next run starts.
    run = start(folder)
    wait_until(lambda: any(folder.glob(f"{STUDY}/word2vec/*/text.txt")), run)
    run.kill()
    run.wait()

    (tmp_path / "sitecustomize.py").write_text(KILL_BETWEEN_TABLES)
    assert start(folder, PYTHONPATH=str(tmp_path)).wait() == -signal.SIGKILL
    assert (folder / STUDY / "scores.parquet").exists()
    assert not (folder / STUDY / "spread.parquet").exists()
    assert_finishes_right(folder, small_run)


def test_a_second_run_in_one_folder_is_refused_and_harms_nothing(small_run, tmp_path, start):
    folder = japanese(small_run, tmp_path)
    run = start(folder, f"{STUDY}/coverage.parquet")
    wait_until(lambda: any(folder.glob("results/logs/**/*.log")), run)
    os.killpg(run.pid, signal.SIGSTOP)
    assert "cannot be locked" in snakemake(folder, check=False).stdout
    os.killpg(run.pid, signal.SIGCONT)
    assert run.wait() == 0
    assert_same_tables(folder / "results", small_run / "results")


@pytest.fixture
def disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a tmpfs needs root")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


def test_a_disk_that_fills_up(small_run, disk):
    folder, ballast = japanese(small_run, disk), disk / "ballast"
    # From no room for the stamps to room for the first few jobs.
    for room_kb in (0, 100, 300):
        ballast.write_bytes(b"")
        ballast.write_bytes(bytes(shutil.disk_usage(disk).free - room_kb * 1024))
        done = snakemake(folder, check=False)
        ending = "\n".join(done.stdout.splitlines()[-6:])
        assert done.returncode and ("no room" in ending or "No space left" in ending), done.stdout
        assert "Traceback" not in done.stdout and not (folder / "results/report.html").exists()
    ballast.unlink()
    assert_finishes_right(folder, small_run)


def test_a_limit_on_file_size(small_run, tmp_path):
    folder, target = copy_inputs(small_run, tmp_path), "results/spaces/english/vectors.parquet"
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, ((small_run / target).stat().st_size // 2, limits[1]))
    try:
        done = snakemake(folder, target, check=False)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "no room to write" in last_error(done) and not list(folder.rglob("*.parquet*"))
    snakemake(folder, target)
    assert_same_tables(folder / "results", small_run / "results")


class Stalling(BaseHTTPRequestHandler):
    """Sends half of the zip, and the rest when the test says so."""

    def do_GET(self):
        site, half = self.server, len(self.server.body) // 2
        site.downloads += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(site.body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(site.body[:half])
            site.halfway.set()
            site.proceed.wait()
            self.wfile.write(site.body[half:])

    def log_message(self, *_):
        pass


@pytest.fixture
def site(small_run, tmp_path, monkeypatch):
    """A loopback server, and a checkout that gets the space hanlp from it."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with zipfile.ZipFile(body := io.BytesIO(), "w") as archive:
        archive.write(small_run / "data/chinese.vec", "character.vec.txt")
    with ThreadingHTTPServer(("127.0.0.1", 0), Stalling) as site:
        site.body, site.downloads = body.getvalue(), 0
        site.halfway, site.proceed = threading.Event(), threading.Event()
        site.snakefile = copy_workflow(tmp_path / "checkout")
        catalogue = tmp_path / "checkout/workflow_scripts/phonosem/downloads/catalogue.py"
        with catalogue.open("a") as file:
            url = f"http://127.0.0.1:{site.server_port}/hanlp.zip"
            file.write(f'object.__setattr__(RESOURCES["hanlp"], "url", "{url}")\n')
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield site
        site.proceed.set()
        site.shutdown()


def assert_downloaded_right(folder, small_run):
    made, wanted = folder / "results/spaces/hanlp", small_run / "results/spaces/chinese"
    assert_same_tables(made, wanted, provenance=False)


def test_a_kill_while_downloading(small_run, tmp_path, site, start):
    run = start(tmp_path, HANLP, snakefile=site.snakefile)
    wait_until(site.halfway.is_set, run)
    kill(run)
    assert not list(tmp_path.glob("cache/hanlp*"))
    site.proceed.set()
    snakemake(tmp_path, HANLP, snakefile=site.snakefile)
    assert_downloaded_right(tmp_path, small_run)
    assert not list(tmp_path.glob("cache/.*.partial"))


def test_download_fills_a_cache_that_has_been_emptied(tmp_path, site):
    site.proceed.set()
    write_config(tmp_path, {"studies": ["homophones"], "homophones": {"spaces": ["hanlp"]}})
    snakemake(tmp_path, HANLP, "download", snakefile=site.snakefile)
    shutil.rmtree(tmp_path / "cache")
    snakemake(tmp_path, "download", snakefile=site.snakefile)
    assert site.downloads == 2 and list(tmp_path.glob("cache/hanlp*/hanlp.zip"))
    assert "Nothing to be done" in snakemake(tmp_path, HANLP, snakefile=site.snakefile).stdout


def test_two_runs_on_one_cache_download_once(small_run, tmp_path, site, start):
    first, second = tmp_path / "first", tmp_path / "second"
    options = {"snakefile": site.snakefile, "PHONOSEM_CACHE": str(tmp_path / "cache")}
    first.mkdir()
    second.mkdir()
    runs = [start(first, HANLP, **options)]
    wait_until(site.halfway.is_set, runs[0])
    runs.append(start(second, HANLP, **options))
    wait_until(lambda: "Waiting for another run" in (second / "terminal.txt").read_text(), runs[1])
    site.proceed.set()
    assert [run.wait() for run in runs] == [0, 0] and site.downloads == 1
    assert_downloaded_right(first, small_run)
    assert_downloaded_right(second, small_run)
