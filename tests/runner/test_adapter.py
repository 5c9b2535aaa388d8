"""The adapter, the locks and the resource requests, without Snakemake."""

import errno
import fcntl
import json
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.runner import adapter, closing
from phonosem.runner.engine import clear_stale_lock
from phonosem.runner.fingerprints import checksum, forget_files
from phonosem.runner.needs import scaled

TABLE = pd.DataFrame({"word": ["null"]})


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Run a function as the step of a job that reads words.txt and writes two tables."""
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("glow")
    forget_files()
    stamp = {"digest": "d", "function": "fake:step", "names": ["mine"], "caution": None}
    stamp |= {"settings": {}, "libraries": {}, "files": {"words": "words.txt"}, "declared": {}}
    stamp |= {"made": [], "root": ".", "unstamped": {}, "named": []}
    stamp["fingerprints"] = {"words": checksum(Path("words.txt"))}
    Path("step.stamp").write_text(json.dumps(stamp))
    files = json.dumps({"inputs": {}, "outputs": {"first": "1.parquet", "second": "2.parquet"}})
    # These would outlast the test.
    monkeypatch.setattr(adapter.logging, "basicConfig", lambda **_: None)
    monkeypatch.setattr(adapter.logging, "captureWarnings", lambda _: None)

    def call(step, digest="d"):
        monkeypatch.setitem(sys.modules, "phonosem.fake", SimpleNamespace(step=step))
        return adapter.main("step.stamp", digest, files, "step.log", "2")

    return call


def written():
    return {
        path.name for path in Path().iterdir() if path.suffix in (".parquet", ".partial", ".done")
    }


def test_a_finished_job_leaves_its_tables_and_a_receipt(call):
    assert call(lambda words: {"first": TABLE, "second": lambda: TABLE}) == 0
    assert written() == {"1.parquet", "2.parquet", "step.done"}


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (UserError("line 3 is short"), "line 3 is short"),
        (OSError(errno.ENOSPC, "full"), "no room to write"),
        (MemoryError(), "out of memory"),
        (KeyError("zipf"), "a fault in phonosem, KeyError('zipf'). Please report it with step.log"),
    ],
)
def test_a_job_that_fails_at_its_second_table_leaves_neither(call, capsys, error, message):
    def fail():
        raise error

    Path("step.done").write_text("an earlier digest")
    assert call(lambda words: {"first": TABLE, "second": fail}) == 1
    assert written() == set()
    assert capsys.readouterr().err.startswith(f"phonosem error (mine): {message}")


def test_an_input_that_is_edited_while_the_job_runs(call, capsys):
    def step(words):
        words.write_text("gleam")
        return {"first": TABLE, "second": TABLE}

    assert call(step) == 1 and written() == set()
    assert "words.txt changed during the run" in capsys.readouterr().err


def test_a_stamp_that_another_run_has_rewritten(call, capsys):
    assert call(lambda words: {"first": TABLE, "second": TABLE}, digest="other") == 1
    assert "changed during the run" in capsys.readouterr().err and written() == set()


def test_a_job_that_died_without_a_word_is_named(tmp_path):
    for name, text in {"killed": "started", "fine": "done in 1 s"}.items():
        (tmp_path / name).write_text(text)
    lines = closing.errors(tmp_path.iterdir(), since=0).splitlines()
    assert len(lines) == 1 and f"{tmp_path / 'killed'} was killed" in lines[0]


@pytest.mark.parametrize("owner", ["dead", "alive", "on another host", "unknown"])
def test_only_the_lock_of_a_dead_run_is_cleared(tmp_path, owner):
    lock = tmp_path / "locks" / "0.output.lock"
    host = "elsewhere" if owner == "on another host" else socket.gethostname()
    marker = tmp_path / ("other" if owner == "unknown" else "phonosem") / f"{host}.1"
    for path in (lock, marker):
        path.parent.mkdir()
        path.touch()
    with marker.open() as file:
        if owner == "alive":
            fcntl.flock(file, fcntl.LOCK_EX)
        clear_stale_lock(tmp_path)
    assert lock.exists() == (owner != "dead")


def test_requests_follow_the_input_and_double_on_retry(tmp_path):
    (tmp_path / "part").write_bytes(bytes(2**20))
    request = scaled(105, tokens=10)
    inputs = {"tokens": [str(tmp_path / "part")] * 3}
    assert [request(None, inputs, attempt) for attempt in (1, 2, 3)] == [135, 270, 540]
