"""Retrying and resuming, mirrors and proxies."""

import os

import numpy as np
import pytest
import rattler
import yaml

from downloads.served import TOP, contents, folders, publish, tarred, zipped
from phonosem.downloads import cache, condarc, web
from phonosem.downloads.catalogue import RESOURCES
from phonosem.errors import UserError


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


# As Miniforge's own file has it, with the usual address as the first mirror.
MINIFORGE = {"channels": ["conda-forge"], "mirrored_channels": {"conda-forge": ["$USUAL", "x://b"]}}
ALIAS, OTHER = {"channel_alias": "x://mine"}, {"channel_alias": "x://other"}
CUSTOM = {"custom_channels": {"conda-forge": "x://mine"}}


@pytest.mark.parametrize(
    "files",
    [
        {"root/.condarc": MINIFORGE, ".condarc": ALIAS},
        {"prefix/.condarc": MINIFORGE, ".condarc": ALIAS},
        {"prefix/.condarc": MINIFORGE, ".condarc": {"channels": ["x://mine/conda-forge"]}},
        {
            "prefix/.condarc": MINIFORGE,
            ".mambarc": {"mirrored_channels": {"conda-forge": ["x://mine/conda-forge"]}},
        },
        {"root/condarc": ALIAS},
        {"root/.condarc": OTHER, ".conda/condarc.d/mine.yml": ALIAS},
        {".conda/condarc.d/a.yaml": OTHER, ".conda/condarc.d/b.yaml": ALIAS},
        {".condarc": OTHER, "prefix/condarc.d/mine.yaml": ALIAS},
        # Maps are merged key by key, and a custom channel comes before the alias.
        {"root/.condarc": CUSTOM, ".condarc": OTHER | {"custom_channels": {"bio": "x://other"}}},
        {".condarc": {"channel_alias": "x://${TOKEN}"}},
    ],
)
def test_the_mirror_follows_conda_s_order_of_precedence(files, monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("CONDA", "MAMBA", "XDG"))]:
        monkeypatch.delenv(name)
    variables = {"HOME": tmp_path, "CONDA_PREFIX": tmp_path / "prefix", "TOKEN": "mine"}
    variables["CONDA_EXE"] = tmp_path / "root/bin/conda"
    variables["USUAL"] = rattler.Channel("conda-forge").base_url
    for name, value in variables.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(condarc, "FILES", [name for name in condarc.FILES if name[0] != "/"])
    for name, settings in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(yaml.safe_dump(settings))
    assert condarc.channel() == "x://mine/conda-forge"


def test_the_proxy_is_conda_s_and_no_password_is_shown(site, monkeypatch, tmp_path):
    for name in ("no_proxy", "NO_PROXY", "http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".condarc").write_text(f"proxy_servers: {{http: {site.url}}}")
    # A proxy is asked for the whole address.
    site.files[f"{site.url}/aozora"] = site.files.pop("/aozora")
    assert cache.require("aozora").is_dir() and "http_proxy" not in os.environ
    shown = str(web.unreachable(RESOURCES["glove"], "at https://ann:secret@mirror/t/secret/x"))
    assert "secret" not in shown and "mirror" in shown


@pytest.mark.parametrize("share", [0.5, 1])
def test_what_a_killed_run_had_downloaded_is_kept(site, monkeypatch, share):
    package = tarred({"fonts/a.ttf": b"glyphs"}, "w:bz2")
    publish(site, monkeypatch, "noto", package)
    folder, had = cache.folder_of(RESOURCES["noto"]), int(share * len(package))
    (stale := folder.with_name(f".{folder.name}.partial") / "content" / "stale").mkdir(parents=True)
    (stale.parents[1] / RESOURCES["noto"].package.split("/")[1]).write_bytes(package[:had])
    assert contents(cache.require("noto")) == {"fonts/a.ttf": b"glyphs"}
    assert site.starts == [had] * (share < 1) and not (folder / "stale").exists()
