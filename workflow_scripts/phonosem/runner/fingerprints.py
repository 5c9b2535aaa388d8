"""The checksums by which a file or folder is known to be the same as before."""

import hashlib
import os
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from phonosem.runner.files import read_if_there, replace_bytes

# Up to this size a file is read each time, which takes a hundredth of a second.
SMALL = 16 * 2**20
# The coarsest clock of a file system, in seconds. Two edits within one tick look like one.
TICK = 2


def files_of(path: Path) -> Iterator[Path]:
    """A file itself, or the files below a folder that are not hidden."""
    if not path.is_dir():
        yield path
        # A Hunspell dictionary is two files.
        if path.suffix == ".dic" and path.with_suffix(".aff").is_file():
            yield path.with_suffix(".aff")
        return
    for folder, subfolders, names in os.walk(path, followlinks=True):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)


@cache
def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in files_of(path))


@cache
def is_packed(path: Path) -> bool:
    return any(file.suffix in (".zip", ".gz") for file in files_of(path))


def checksum(path: Path) -> str:
    """A file's SHA-256; for a folder, that of its files' names and checksums."""
    sums = []
    for file in files_of(path):
        with file.open("rb") as stream:
            sums.append((file, hashlib.file_digest(stream, "sha256").hexdigest()))
    if len(sums) == 1 and not path.is_dir():
        return sums[0][1]
    return digest([(os.path.relpath(file, path), each) for file, each in sums])


@cache
def fingerprint(path: Path, results: Path) -> str:
    """The checksum, without reading again a large file that nothing has touched.

    The checksum of such a file is noted under `results`, with the file's size, inode and times.
    These decide only whether to read it. No program can set the change time, so an edit that keeps
    size and date is seen too.
    """
    states = {str(file): file.stat() for file in files_of(path)}
    if sum(state.st_size for state in states.values()) <= SMALL:
        return checksum(path)
    outside = digest(
        [(name, s.st_size, s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for name, s in states.items()]
    )
    note = results / "stamps" / "checksums" / digest(str(path))
    noted_outside, _, noted = (read_if_there(note) or b"").decode(errors="replace").partition(" ")
    if noted_outside == outside and len(noted) == len(outside):
        return noted
    now = time.time()
    inside = checksum(path)
    if all(abs(now - state.st_ctime) > TICK for state in states.values()):
        replace_bytes(note, f"{outside} {inside}".encode())
    return inside


def forget_files() -> None:
    """Have the next call of each function above look at the disk again."""
    for remembered in (size_of, is_packed, fingerprint):
        remembered.cache_clear()


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
