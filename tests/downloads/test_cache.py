import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import numpy as np
import pytest
import zstandard

from downloads.served import TOP, contents, folders, publish, sha256, tarred, zipped
from phonosem.downloads import cache
from phonosem.downloads.catalogue import AOZORA_COMMIT, RESOURCES, PyPiData, WebFiles
from phonosem.downloads.receipt import fetch
from phonosem.errors import UserError


def test_a_whole_folder_needs_no_network_and_no_writing(site):
    folder = cache.require("aozora")
    assert contents(folder) == {"aozora.zip": site.files["/aozora"]}
    for lock in cache.cache_root().glob(".*.lock"):
        lock.unlink()
    receipt = fetch(download=json.loads(json.dumps(asdict(RESOURCES["aozora"]))))["receipt"]
    assert receipt[["name", "checksum"]].to_numpy().tolist() == [["aozora", AOZORA_COMMIT]]
    assert site.requests == ["/aozora"]
    assert list(cache.cache_root().iterdir()) == [folder]


def test_a_folder_that_lacks_what_this_release_keeps_is_filled_again(site, monkeypatch):
    publish(site, monkeypatch, "noto", tarred({"a/1": b"1", "b/2": b"2"}, "w:bz2"))
    for keep, downloads in [(("a",), 1), (("a", "b"), 2), (("a",), 2)]:
        folder = cache.require(replace(RESOURCES["noto"], keep=keep))
        assert all((folder / path).exists() for path in keep) and len(site.requests) == downloads


def test_a_new_pin_gets_a_new_folder():
    glove = RESOURCES["glove"]
    assert cache.folder_of(glove) != cache.folder_of(replace(glove, checksum="0" * 64))


@pytest.mark.parametrize("name", ["aozora.zip", cache.MANIFEST])
@pytest.mark.parametrize("harm", [os.unlink, lambda path: os.truncate(path, 5)])
def test_a_damaged_folder_is_fetched_again(site, name, harm):
    harm(cache.require("aozora") / name)
    assert contents(cache.require("aozora")) == {"aozora.zip": site.files["/aozora"]}
    assert len(site.requests) == 2


def test_a_killed_run_leaves_neither_a_folder_nor_a_lock(site):
    script = (
        "import sys, dataclasses; from phonosem.downloads.cache import RESOURCES as R, require;"
        "R['aozora'] = dataclasses.replace(R['aozora'], url=sys.argv[1]); require('aozora')"
    )
    site.cut = True
    site.before_closing = lambda: run.kill()
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.Popen([sys.executable, "-c", script, f"{site.url}/aozora"], env=environment)
    assert run.wait() < 0
    assert [path.suffix for path in folders()] == [".partial"]
    site.cut = False
    folder = cache.require("aozora")
    assert contents(folder) == {"aozora.zip": site.files["/aozora"]}
    assert folders() == [folder]


def test_a_full_disk_keeps_nothing(site, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match=r"Cannot store aozora in .*No space left"):
        cache.require("aozora")
    assert folders() == []


def test_runs_that_share_a_cache_download_once(site):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(cache.require, ["aozora"] * 3))) == 1
    assert site.requests == ["/aozora"]


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("aozora", b"<html>Sign in</html>", "not a whole zip"),
        ("aozora", zipped({"aozorabunko_text-master/a.txt": b"a"}), "top folder"),
        ("aozora", zipped({f"{TOP}/a.txt": b"first"}).replace(b"first", b"frist"), "CRC"),
        ("hanlp", zipped({"other.character.vec.txt": b"a"}), "holds no character.vec.txt"),
    ],
    ids=["page", "commit", "crc", "member"],
)
def test_a_wrong_zip_is_refused(site, name, body, cause):
    site.files[f"/{name}"] = body
    with pytest.raises(UserError, match=cause):
        cache.require(name)
    assert folders() == []


def test_only_the_needed_data_is_kept_and_the_group_cannot_write_it(site, monkeypatch):
    kept = {f"{folder}/data": folder.encode() for folder in RESOURCES["nltk_data"].keep}
    left = {"corpora/wordnet31/data": b"no", "corpora/wordnet/../../../beside": b"no"}
    files = {f"lib/nltk_data/{name}": data for name, data in (kept | left).items()}
    publish(site, monkeypatch, "nltk_data", tarred(files, "w:bz2"))
    umask = os.umask(0o002)
    try:
        folder = cache.require("nltk_data")
    finally:
        os.umask(umask)
    assert contents(folder) == kept
    assert not any(path.stat().st_mode & 0o022 for path in [folder, *folder.rglob("*")])


def test_a_conda_package_is_verified_and_unpacked(site, monkeypatch):
    glove = RESOURCES["glove"]
    kept = {name: name.encode() for name in glove.keep}
    tar = tarred({f"{glove.root}/{name}": data for name, data in kept.items()}, "w")
    stem = glove.package.removeprefix("noarch/").removesuffix(".conda")
    package = zipped({f"pkg-{stem}.tar.zst": zstandard.compress(tar)})
    site.files[f"/conda-forge/{glove.package}"] = package
    with pytest.raises(UserError, match=f"sha256 {sha256(package)}, not {glove.checksum}"):
        cache.require("glove")
    publish(site, monkeypatch, "glove", package)
    assert contents(cache.require("glove")) == kept


def test_a_program_is_installed_pruned_and_can_be_moved(site, monkeypatch, tmp_path):
    record = {"name": "speller", "version": "1", "build": "0", "build_number": 0, "depends": []}
    record |= {"noarch": "generic", "subdir": "noarch"}
    files = {"lib/libspeller.so": b"library", "include/speller.h": b"header"}
    info = {"info/index.json": json.dumps(record).encode(), "info/files": "\n".join(files).encode()}
    package = tarred(files | info, "w:bz2")
    site.files["/conda-forge/noarch/speller-1-0.tar.bz2"] = package
    index = {"packages": {"speller-1-0.tar.bz2": record | {"sha256": sha256(package)}}}
    program = replace(RESOURCES["enchant"], specs=("speller",), keep=("lib/*.so*",))
    monkeypatch.setitem(RESOURCES, "enchant", program)
    with pytest.raises(UserError, match="Cannot download enchant"):
        cache.require("enchant")
    site.files["/conda-forge/noarch/repodata.json"] = json.dumps(index).encode()
    # The channel has no Enchant, as on Arm Linux.
    cache.require("enchant")
    site.files.clear()
    monkeypatch.setenv("PHONOSEM_CACHE", str(shutil.move(cache.cache_root(), tmp_path / "moved")))
    assert contents(cache.require("enchant")) == {"lib/libspeller.so": b"library"}


def test_one_tensor_of_a_model_is_kept(site, monkeypatch):
    from safetensors.numpy import save

    bert = RESOURCES["bert_zh"]
    vectors = np.arange(6, dtype=np.float32).reshape(2, 3)
    files = {
        "vocab.txt": b"a\nb\n",
        "model.safetensors": save({bert.tensor: vectors, "x": -vectors}),
    }

    site.files |= {f"/{bert.checksum}/{name}": body for name, body in files.items()}
    site.faults = [503]
    address = lambda _, name, revision: f"{site.url}/{revision}/{name}"  # noqa: E731
    monkeypatch.setattr("huggingface_hub.hf_hub_url", address)
    with pytest.raises(UserError, match=r"vocab\.txt has the sha256"):
        cache.require("bert_zh")
    words, weights = map(sha256, files.values())
    pinned = replace(bert, vocabulary_sha256=words, weights_sha256=weights)
    monkeypatch.setitem(RESOURCES, "bert_zh", pinned)
    folder = cache.require("bert_zh")
    assert sorted(contents(folder)) == ["vectors.npy", "vocab.txt"]
    assert np.load(folder / "vectors.npy").tolist() == vectors.tolist()


def pinned(body):
    about = {"name": "own", "title": "Own", "version": "1.0", "licence": "MIT", "citation": ""}
    return about | {"size_mb": 1, "checksum": hashlib.sha256(body).hexdigest()}


def test_files_by_url_are_each_verified(site):
    site.files |= {"/a": b"first", "/b": b"altered"}
    bodies = {"a": b"first", "b": b"second"}
    files = [(n, f"{site.url}/{n}", hashlib.sha256(body).hexdigest()) for n, body in bodies.items()]
    resource = WebFiles(**pinned(b"first"), files=tuple(files))
    with pytest.raises(UserError, match="b has the sha256"):
        cache.require(resource)
    site.files["/b"] = b"second"
    assert contents(cache.require(resource)) == bodies


def test_a_wheel_by_name_is_verified_and_only_its_data_kept(site, tmp_path, monkeypatch):
    wheel = zipped(
        {
            "own/words.txt": b"glow",
            "own/__init__.py": b"",
            "own-1.0.dist-info/METADATA": b"Metadata-Version: 2.1\nName: own\nVersion: 1.0\n",
            "own-1.0.dist-info/WHEEL": b"Wheel-Version: 1.0\n",
        }
    )
    (tmp_path / "own-1.0-py3-none-any.whl").write_bytes(wheel)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    resource = PyPiData(**pinned(wheel), package="own", keep=("own/words.txt",))
    with pytest.raises(UserError, match=r"Cannot download own.*No matching distribution"):
        cache.require(replace(resource, version="2.0"))
    with pytest.raises(UserError, match="has the sha256"):
        cache.require(replace(resource, checksum="0" * 64))
    assert contents(cache.require(resource)) == {"own/words.txt": b"glow"}
