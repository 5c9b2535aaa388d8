"""Files for the loopback server to offer, and what the cache then holds."""

import hashlib
import io
import tarfile
import zipfile
from dataclasses import replace

from phonosem.downloads import cache
from phonosem.downloads.catalogue import AOZORA_COMMIT, RESOURCES

TOP = f"aozorabunko_text-{AOZORA_COMMIT}"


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
