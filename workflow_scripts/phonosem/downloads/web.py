"""Downloads, each checked against a hash or, for a zip without one, against its own CRCs."""

import hashlib
import re
import sys
import zipfile
import zlib
from pathlib import Path
from typing import IO

import requests
import tenacity
from tqdm import tqdm

from phonosem.downloads.catalogue import Resource, WebFiles, WebZip
from phonosem.errors import UserError

TIMEOUT_SECONDS = 120
# So many tries in a row may fail to get further. The wait doubles after each.
TRIES, FIRST_WAIT_SECONDS = 6, 1.0
PASSING = (408, 429, 500, 502, 503, 504)
# The password or token in the address of a mirror or a proxy.
SECRET = re.compile(r"(?<=://)[^/\s]+@|(?<=/t/)[^/\s]+")


def unreachable(resource: Resource, cause: BaseException | str) -> UserError:
    detail = SECRET.sub("…", " ".join(str(cause).split()))[:300]
    return UserError(
        f"Cannot download {resource.name} (about {resource.size_mb} MB). Run "
        "`snakemake --cores 1 download` on a machine with network that shares this cache, or set "
        f"PHONOSEM_CACHE to a copy of a filled cache. The cause: {detail}"
    )


def damaged(resource: Resource, cause: str) -> UserError:
    return UserError(
        f"The download of {resource.name} is not the expected file: {cause}. Nothing was kept. "
        "Run again, and if it recurs check whether a proxy alters downloads."
    )


def download(resource: Resource, url: str, target: Path, sha256: str | None = None) -> None:
    """From the byte that an earlier try, or an interrupted run, had reached."""
    if target.exists() and _sha256(target) == sha256:
        return
    try:
        with (
            target.open("ab") as file,
            tqdm(desc=resource.name, unit="B", unit_scale=True, mininterval=1) as bar,
        ):
            while not _advance(url, file, bar):
                bar.write("The connection was cut. Going on from there.", sys.stderr)
    except requests.RequestException as error:
        raise unreachable(resource, error) from error
    if sha256:
        check_sha256(resource, target, sha256)


def _passing(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in PASSING
    lasting = isinstance(error, requests.exceptions.SSLError | ValueError)
    return isinstance(error, requests.RequestException) and not lasting


@tenacity.retry(
    retry=tenacity.retry_if_exception(_passing),
    stop=tenacity.stop_after_attempt(TRIES),
    wait=tenacity.wait_exponential(FIRST_WAIT_SECONDS),
    before_sleep=lambda _: tqdm.write("The server did not deliver. Trying again.", sys.stderr),
    reraise=True,
)
def _advance(url: str, file: IO[bytes], bar: tqdm) -> bool:
    """Whether the file is whole. If not, it has grown, and the next tries are counted anew."""
    had = file.tell()
    # A range counts the bytes as they are sent, so they must not be packed on the way.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        resumed = response.status_code == requests.codes.partial_content
        if not resumed:
            file.truncate(file.seek(0))
        bar.total = file.tell() + int(response.headers.get("Content-Length", 0)) or None
        try:
            for chunk in response.iter_content(1 << 16):
                file.write(chunk)
                bar.update(file.tell() - bar.n)
        except requests.RequestException:
            if resumed and file.tell() > had:
                return False
            raise
    return True


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_sha256(resource: Resource, path: Path, expected: str) -> None:
    if (found := _sha256(path)) != expected:
        raise damaged(resource, f"{path.name} has the sha256 {found}, not {expected}")


def fetch_files(resource: WebFiles, content: Path, scratch: Path) -> None:
    for name, url, sha256 in resource.files:
        download(resource, url, content / name, sha256)


def fetch_zip(resource: WebZip, content: Path, scratch: Path) -> None:
    target = content / f"{resource.name}.zip"
    download(resource, resource.url, target)
    try:
        with zipfile.ZipFile(target) as archive:
            names, broken = archive.namelist(), archive.testzip()
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise damaged(resource, f"it is not a whole zip ({error})") from error
    if broken:
        raise damaged(resource, f"{broken} fails its CRC")
    if resource.member.endswith("/"):
        if not names or not all(name.startswith(resource.member) for name in names):
            raise damaged(resource, f"its top folder is not {resource.member}")
    elif not any(f"/{name}".endswith(f"/{resource.member}") for name in names):
        raise damaged(resource, f"it holds no {resource.member}")
