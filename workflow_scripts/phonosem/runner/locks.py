"""Locks that the system releases when their process dies, however it dies."""

import atexit
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def hold(marker: Path) -> None:
    """Make a file that is locked for as long as this process lives."""
    with suppress(OSError):
        fcntl.flock(os.open(marker, os.O_RDWR | os.O_CREAT, 0o666), fcntl.LOCK_EX | fcntl.LOCK_NB)
    atexit.register(marker.absolute().unlink, missing_ok=True)


def is_free(marker: Path) -> bool:
    """Whether the process that held a marker is known to be dead."""
    try:
        with marker.open("r+") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


@contextmanager
def alone(path: Path) -> Iterator[None]:
    """Wait for a job that has outlived its killed run, and would write the same files."""
    with path.open("a") as file:
        # Some cluster file systems have no locks.
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
