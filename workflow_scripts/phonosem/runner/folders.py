"""Folders that a step writes, and in which users may keep files of their own.

Each has a record of the files that were written into it, with their checksums. Only a file that
still matches the record is ever deleted. Any other stays where it is or, if its name is needed,
moves to earlier/1/, earlier/2/ and so on. So does a handout, which may have gone out to raters.
"""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from phonosem.errors import UserError
from phonosem.runner.files import read_if_there, replace_bytes
from phonosem.runner.fingerprints import checksum, digest

RECORD, EARLIER = ".written.json", "earlier"


@dataclass(frozen=True)
class Record:
    checksums: dict[str, str] = field(default_factory=dict)
    handout: bool = False


def has_record(folder: Path) -> bool:
    return (folder / RECORD).is_file()


def record_of(folder: Path) -> Record:
    """Where there is none that can be read, no file counts as the workflow's."""
    try:
        return Record(**json.loads(read_if_there(folder / RECORD) or b"{}"))
    except (ValueError, TypeError):
        return Record()


def unedited(folder: Path) -> list[str]:
    """The names of the files that are still as the workflow wrote them."""
    written = record_of(folder).checksums
    return [name for name in written if _checksum_if_there(folder / name) == written[name]]


def content_of(folder: Path) -> str:
    """A checksum of the workflow's files alone. Users may edit a handout, which no step reads."""
    record = record_of(folder)
    look = Path.exists if record.handout else _checksum_if_there
    return digest([(name, each, look(folder / name)) for name, each in record.checksums.items()])


def write(
    folder: Path, files: Mapping[str, bytes], *, handout: bool, named: Collection[Path]
) -> None:
    """Put `files` in place of those written before.

    `named` are the resolved paths in the config. None of these may get other content.
    """
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    taken = [name for name in files if (folder / name).exists()]
    differing = [name for name in taken if _checksum_if_there(folder / name) != checksums[name]]
    refuse_named(folder, differing, named)
    own = unedited(folder)
    if handout:
        # Questions and their key are of use only together.
        disposable, to_keep = [], sorted({*own, *taken}) if differing else []
    else:
        disposable, to_keep = own, [name for name in differing if name not in own]
    _keep(folder, to_keep)
    delete(folder, disposable)
    # The record comes first, so that after a kill no file of ours passes for a user's.
    _write_record(folder, Record(checksums, handout))
    for name, content in files.items():
        if not (folder / name).exists():
            replace_bytes(folder / name, content)


def clear(folder: Path) -> None:
    """Delete what the workflow wrote and can write again, and the folder if that empties it."""
    if record_of(folder).handout or not folder.is_dir():
        return
    delete(folder, [*unedited(folder), RECORD])
    if any(folder.iterdir()):
        # Without a record, what is left might be taken for the files of an older release.
        _write_record(folder, Record())
    elif not folder.is_symlink():
        folder.rmdir()


def delete(folder: Path, names: Iterable[str]) -> None:
    """Delete these files, and the folders below `folder` that this empties."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        prune((folder / name).parent, up_to=folder)


def prune(folder: Path, *, up_to: Path) -> None:
    """Remove a folder if it is empty, and likewise those above it."""
    with suppress(OSError):
        while folder != up_to:
            folder.rmdir()
            folder = folder.parent


def refuse_named(folder: Path, names: Iterable[str], named: Collection[Path]) -> None:
    """Stop if the config names one of these files, which are about to be replaced."""
    for name in names:
        if (folder / name).resolve() in named:
            raise UserError(
                f"the config names {folder / name}, which this run would replace. Copy it under "
                "another name, and give that name in the config."
            )


def _write_record(folder: Path, record: Record) -> None:
    replace_bytes(folder / RECORD, json.dumps(asdict(record)).encode())


def _keep(folder: Path, names: list[str]) -> None:
    places = (folder / EARLIER / str(number) for number in count(1))
    place = next(each for each in places if not each.exists())
    for name in names:
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(place / name)


def _checksum_if_there(path: Path) -> str | None:
    return checksum(path) if path.is_file() else None
