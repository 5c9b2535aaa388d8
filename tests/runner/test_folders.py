"""A step's folder loses no file that the workflow did not write; large files' checksums."""

import os

import pytest

from phonosem.errors import UserError
from phonosem.runner import fingerprints, folders

KIT = {"stimuli.csv": b"questions", "key.csv": b"A"}


def write(folder, files, handout=False, named=()):
    folders.write(folder, files, handout=handout, named=named)


def held(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_only_unedited_files_of_the_workflow_are_deleted(tmp_path):
    write(tmp_path, dict.fromkeys(["a/gone", "edited", "edited and gone", "same"], b"1"))
    for name in ("mine", "edited", "edited and gone", "wanted"):
        (tmp_path / name).write_bytes(b"mine")
    write(tmp_path, {"edited": b"2", "wanted": b"2", "same": b"1"})
    mine = dict.fromkeys(
        ["mine", "edited and gone", "earlier/1/edited", "earlier/1/wanted"], b"mine"
    )
    assert held(tmp_path) == mine | {"edited": b"2", "wanted": b"2", "same": b"1"}
    assert not (tmp_path / "a").exists()
    folders.clear(tmp_path)
    assert held(tmp_path) == mine


@pytest.mark.parametrize("record", ["whole", "missing", "damaged"])
def test_a_handout_is_kept_whole_each_time_that_it_changes(tmp_path, record):
    write(tmp_path, KIT, handout=True)
    if record == "missing":
        (tmp_path / folders.RECORD).unlink()
    elif record == "damaged":
        (tmp_path / folders.RECORD).write_text('{"checks')
    for key in (b"A", b"B", b"B", b"C"):
        folders.clear(tmp_path)
        write(tmp_path, KIT | {"key.csv": key}, handout=True)
    assert held(tmp_path / "earlier/1") == KIT
    assert held(tmp_path / "earlier/2") == KIT | {"key.csv": b"B"}
    assert (tmp_path / "key.csv").read_bytes() == b"C" and len(held(tmp_path)) == 6


def test_a_key_that_the_config_names_never_changes(tmp_path):
    named = {(tmp_path / "key.csv").resolve()}
    for _ in range(2):
        write(tmp_path, KIT, handout=True, named=named)
    with pytest.raises(UserError, match=r"the config names .*key\.csv, which this run would"):
        write(tmp_path, KIT | {"key.csv": b"B"}, handout=True, named=named)
    assert held(tmp_path) == KIT


@pytest.mark.parametrize("handout", [False, True])
def test_what_makes_a_folder_due(tmp_path, handout):
    write(tmp_path, KIT, handout)
    content = folders.content_of(tmp_path)
    (tmp_path / "answers.csv").write_text("B")
    assert folders.content_of(tmp_path) == content
    (tmp_path / "stimuli.csv").write_text("Dear rater")
    assert (folders.content_of(tmp_path) == content) == handout
    (tmp_path / "stimuli.csv").unlink()
    assert folders.content_of(tmp_path) != content


def test_a_large_file_is_known_by_its_content_and_read_only_once(tmp_path, monkeypatch):
    path, read, checksum = tmp_path / "large.vec", [], fingerprints.checksum
    monkeypatch.setattr(fingerprints, "checksum", lambda file: read.append(file) or checksum(file))

    def fingerprint():
        fingerprints.forget_files()
        return fingerprints.fingerprint(path, tmp_path / "results")

    path.write_bytes(b"a" * (fingerprints.SMALL + 1))
    # So soon after an edit, another could follow without a change of the file's times.
    monkeypatch.setattr(fingerprints, "TICK", 3600)
    first = fingerprint()
    monkeypatch.setattr(fingerprints, "TICK", -1)
    assert fingerprint() == fingerprint() == first == checksum(path) and len(read) == 2
    os.utime(path, (1, 1))
    assert fingerprint() == first
    with path.open("r+b") as file:
        file.write(b"b")
    os.utime(path, (1, 1))
    assert fingerprint() == checksum(path) != first
