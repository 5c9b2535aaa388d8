import errno
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import zstandard

from phonosem.downloads import cache, condarc, web
from phonosem.downloads.catalogue import AOZORA_COMMIT, RESOURCES, PyPiData, WebFiles
from phonosem.downloads.receipt import fetch
from phonosem.errors import UserError

TOP = f"aozorabunko_text-{AOZORA_COMMIT}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        if self.path not in site.files:
            return self.send_error(404)
        fault = site.faults.pop(0) if site.faults else "cut" if site.cut else None
        if isinstance(fault, int):
            return self.send_error(fault)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if site.ranges else 0
        body = site.files[self.path][start:]
        site.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if fault else body)
        return site.before_closing()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A loopback server that stands in for every host, and an empty cache."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut = {}, [], False
        server.faults, server.starts, server.ranges = [], [], True
        server.before_closing = lambda: None
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PHONOSEM_CACHE", str(tmp_path / "my 漢 cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CONDA_CHANNEL_ALIAS", server.url)
        monkeypatch.setattr(condarc, "FILES", [str(tmp_path / ".condarc")])
        monkeypatch.setattr(web._advance.retry, "sleep", lambda seconds: None)
        for name in ("aozora", "hanlp"):
            monkeypatch.setitem(
                RESOURCES, name, replace(RESOURCES[name], url=f"{server.url}/{name}")
            )
        server.files["/aozora"] = zipped({f"{TOP}/a.txt": b"first text"})
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(files, mode):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(data), 0o664
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def publish(site, monkeypatch, name, package):
    site.files[f"/conda-forge/{RESOURCES[name].package}"] = package
    monkeypatch.setitem(RESOURCES, name, replace(RESOURCES[name], checksum=sha256(package)))


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != cache.MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def folders():
    return [path for path in cache.cache_root().iterdir() if path.is_dir()]


def test_a_whole_folder_needs_no_network_and_no_writing(site):
    folder = cache.require("aozora")
    assert contents(folder) == {"aozora.zip": site.files["/aozora"]}
    for lock in cache.cache_root().glob(".*.lock"):
        lock.unlink()
    receipt = fetch(download=json.loads(json.dumps(asdict(RESOURCES["aozora"]))))["receipt"]
    assert receipt[["name", "checksum"]].to_numpy().tolist() == [["aozora", AOZORA_COMMIT]]
    assert site.requests == ["/aozora"]
    assert list(cache.cache_root().iterdir()) == [folder]


def test_a_new_pin_gets_a_new_folder():
    glove = RESOURCES["glove"]
    assert cache.folder_of(glove) != cache.folder_of(replace(glove, checksum="0" * 64))


@pytest.mark.parametrize("name", ["aozora.zip", cache.MANIFEST])
@pytest.mark.parametrize("harm", [os.unlink, lambda path: os.truncate(path, 5)])
def test_a_damaged_folder_is_fetched_again(site, name, harm):
    harm(cache.require("aozora") / name)
    assert contents(cache.require("aozora")) == {"aozora.zip": site.files["/aozora"]}
    assert len(site.requests) == 2


def test_a_broken_connection_keeps_nothing_and_says_what_to_do(site):
    site.cut = True
    with pytest.raises(UserError, match=r"snakemake --cores 1 download.*PHONOSEM_CACHE"):
        cache.require("aozora")
    assert folders() == []


LARGE = zipped({f"{TOP}/a.txt": np.random.default_rng(0).bytes(2**25)})


def test_a_download_goes_on_from_where_it_was_cut(site):
    # More faults than tries: those are counted anew after each step forward.
    site.files["/aozora"], site.faults = LARGE, [503, *["cut"] * 4, 502, 429, *["cut"] * 4]
    assert contents(cache.require("aozora")) == {"aozora.zip": LARGE}
    assert len(site.starts) == 9 and site.starts == sorted(set(site.starts))


def test_a_server_that_cannot_resume_sends_it_all_again(site):
    site.files["/aozora"], site.faults, site.ranges = LARGE, ["cut", "cut"], False
    assert contents(cache.require("aozora")) == {"aozora.zip": LARGE}


@pytest.mark.parametrize(("fault", "tries"), [(403, 1), (503, web.TRIES), ("cut", web.TRIES)])
def test_a_lasting_fault_ends_the_download(site, fault, tries):
    site.files["/aozora"], site.faults, site.ranges = LARGE, [fault] * 99, False
    with pytest.raises(UserError, match="Cannot download aozora"):
        cache.require("aozora")
    assert len(site.requests) == tries


@pytest.mark.parametrize(
    "line",
    [
        "channel_alias: {url}/",
        "custom_channels: {{conda-forge: {url}}}",
        "channels: [defaults, {url}/conda-forge/]",
        "mirrored_channels: {{conda-forge: [{url}/conda-forge]}}",
    ],
)
def test_the_mirror_is_conda_s(site, monkeypatch, tmp_path, line):
    monkeypatch.delenv("CONDA_CHANNEL_ALIAS")
    assert condarc.channel() == "conda-forge"
    (tmp_path / ".condarc").write_text(line.format(url=site.url))
    assert condarc.channel() == f"{site.url}/conda-forge"


def test_the_proxy_is_conda_s_and_no_password_is_shown(site, monkeypatch, tmp_path):
    for name in ("no_proxy", "NO_PROXY", "http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".condarc").write_text(f"proxy_servers: {{http: {site.url}}}")
    # A proxy is asked for the whole address.
    site.files[f"{site.url}/aozora"] = site.files.pop("/aozora")
    assert cache.require("aozora").is_dir() and "http_proxy" not in os.environ
    shown = str(web.unreachable(RESOURCES["glove"], "at https://ann:secret@mirror/t/secret/x"))
    assert "secret" not in shown and "mirror" in shown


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


@pytest.mark.parametrize("share", [0.5, 1])
def test_what_a_killed_run_had_downloaded_is_kept(site, monkeypatch, share):
    package = tarred({"fonts/a.ttf": b"glyphs"}, "w:bz2")
    publish(site, monkeypatch, "noto", package)
    folder, had = cache.folder_of(RESOURCES["noto"]), int(share * len(package))
    (stale := folder.with_name(f".{folder.name}.partial") / "content" / "stale").mkdir(parents=True)
    (stale.parents[1] / RESOURCES["noto"].package.split("/")[1]).write_bytes(package[:had])
    assert contents(cache.require("noto")) == {"fonts/a.ttf": b"glyphs"}
    assert site.starts == [had] * (share < 1) and not (folder / "stale").exists()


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
