"""Stamps: small files that change exactly when a job's result would.

A stamp holds a job's settings, the hash of its code and the fingerprints of the user's files, and
is an input of the job. A finished job leaves a receipt beside it, with the state that it ran on.
Snakemake's own records miss changes to imported code, and vanish with .snakemake/.
"""

import hashlib
import json
import os
import shutil
import time
from pathlib import Path
from typing import Any

# Older than any result. Zero is avoided, since some tools read it as "no date".
LONG_AGO = 10**9


def digest_of(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def receipt_of(stamp: Path) -> Path:
    return stamp.with_suffix(".done")


def orders_of(stamp: Path, digest: str) -> Path:
    """The job's own copy of its stamp, which a dry run with another config leaves alone.

    Only the suffix differs, so the two have one receipt and one lock.
    """
    return stamp.with_suffix(f".{digest[:16]}")


def state_of(digest: str, fingerprints: dict[str, str]) -> str:
    """What a receipt holds."""
    return digest_of({"digest": digest, "fingerprints": fingerprints})


def refresh(
    stamp: Path, content: dict[str, Any], fingerprints: dict[str, str], made: list[str]
) -> None:
    """Make the stamp newer than the job's outputs, unless they came from this content and files.

    `made` are the keys of the files that a rule may write before the job starts.
    """
    digest, receipt = digest_of(content), receipt_of(stamp)
    state = state_of(digest, fingerprints)
    done = receipt.read_text(errors="replace") if receipt.exists() else None
    head = {"state": state, "made": made, "digest": digest, "fingerprints": fingerprints}
    orders, text = orders_of(stamp, digest), json.dumps(head | content)
    if not orders.exists() or orders.read_text(errors="replace") != text:
        replace_text(orders, text)
    unchanged = stamp.exists() and stamp.read_text("utf-8").startswith(json.dumps(head)[:-1])
    if unchanged and done == state and stamp.stat().st_mtime <= receipt.stat().st_mtime:
        return
    # The time makes each version differ, or Snakemake would compare checksums and skip the job.
    replace_text(stamp, json.dumps(head | {"written": time.time()} | content))
    if done == state:
        # An edit was put back with only a dry run between, or a rule made a file in the last run.
        os.utime(stamp, (LONG_AGO, LONG_AGO))


def replace_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(text, encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def remove(path: Path) -> None:
    """A file or a folder, if it is there."""
    shutil.rmtree(path, ignore_errors=True)
    path.unlink(missing_ok=True)
