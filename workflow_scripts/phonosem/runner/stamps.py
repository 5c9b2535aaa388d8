"""Stamps and receipts, by which a job is known to be current. No date has a say in it.

A job's stamp holds what it is asked to do: its settings, the hash of its code and the checksums of
the user's files. A finished job leaves a receipt beside the stamp, with what it was asked, and the
checksums of the tables that it read and wrote. The job is current while all of that still holds.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from phonosem.runner import folders
from phonosem.runner.files import read_if_there, replace_bytes
from phonosem.runner.fingerprints import fingerprint


@dataclass(frozen=True)
class Task:
    """A job as it is planned now. `state` sums up its stamp."""

    stamp: Path
    state: str
    inputs: dict[str, list[str]]
    outputs: list[str]
    results: Path


@dataclass(frozen=True)
class Receipt:
    """A job as it ran. `checksums` are those of its inputs and outputs, by path."""

    state: str
    inputs: dict[str, list[str]]
    checksums: dict[str, str]


def digest_of(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def state_of(digest: str, fingerprints: dict[str, str]) -> str:
    """One checksum for a stamp's content and the user's files."""
    return digest_of({"digest": digest, "fingerprints": fingerprints})


def receipt_of(stamp: Path) -> Path:
    return stamp.with_suffix(".done")


def orders_of(stamp: Path, digest: str) -> Path:
    """The job's own copy of its stamp, which a dry run with another config leaves alone.

    Only the suffix differs, so the two have one receipt and one lock.
    """
    return stamp.with_suffix(f".{digest[:16]}")


def write_stamp(
    stamp: Path, content: dict[str, Any], fingerprints: dict[str, str], made: list[str]
) -> str:
    """Write a job's stamp and its orders, and return its state.

    `made` are the keys of the files that a rule may write before the job starts.
    """
    digest = digest_of(content)
    state = state_of(digest, fingerprints)
    head = {"state": state, "made": made, "digest": digest, "fingerprints": fingerprints}
    text = json.dumps(head | content).encode()
    for path in (orders_of(stamp, digest), stamp):
        if read_if_there(path) != text:
            replace_bytes(path, text)
    return state


def write_receipt(stamp: Path, receipt: Receipt) -> None:
    replace_bytes(receipt_of(stamp), json.dumps(asdict(receipt)).encode())


def read_receipt(stamp: Path) -> Receipt | None:
    """None if the job has not finished, or its receipt is damaged or from an older release."""
    try:
        return Receipt(**json.loads(read_if_there(receipt_of(stamp)) or b""))
    except (ValueError, TypeError):
        return None


def checksums_of(paths: Iterable[str], results: Path) -> dict[str, str]:
    """The checksums of those inputs or outputs that exist."""
    found = {}
    for path in paths:
        if folders.has_record(Path(path)):
            found[path] = folders.content_of(Path(path))
        elif Path(path).exists():
            found[path] = fingerprint(Path(path), results)
    return found


def changes(tasks: list[Task]) -> dict[Path, list[str]]:
    """By stamp, the files that are not as the job left them. A current job has none.

    A table that has been deleted counts as what its own job last wrote. So deleting a large
    intermediate table reruns nothing until another job needs it.
    """
    receipts = {task.stamp: read_receipt(task.stamp) for task in tasks}
    last_written = {
        path: receipt.checksums[path]
        for task in tasks
        if (receipt := receipts[task.stamp])
        for path in task.outputs
        if path in receipt.checksums
    }
    return {task.stamp: _changes(task, receipts[task.stamp], last_written) for task in tasks}


def _changes(task: Task, receipt: Receipt | None, last_written: Mapping[str, str]) -> list[str]:
    if receipt is None or receipt.state != task.state or receipt.inputs != task.inputs:
        return [str(task.stamp)]
    paths = [*(path for paths in task.inputs.values() for path in paths), *task.outputs]
    present = checksums_of(paths, task.results)
    now = {path: present.get(path, last_written.get(path)) for path in paths}
    return [path for path in paths if now[path] not in (None, receipt.checksums.get(path))]
