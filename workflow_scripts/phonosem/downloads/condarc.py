"""The mirror, proxies and certificates that the user has told conda or mamba of."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from string import Template
from typing import Any

import rattler
import yaml

from phonosem.errors import UserError

CHANNEL = "conda-forge"
FOLDERS = (
    "/etc/conda",
    "/var/lib/conda",
    "$CONDA_ROOT",
    "$MAMBA_ROOT_PREFIX",
    "$XDG_CONFIG_HOME/conda",
    "~/.config/conda",
    "~/.conda",
)
NAMES = (".condarc", "condarc", "condarc.d", ".mambarc")
# conda's search path, with mamba's files. A later one takes precedence.
FILES = (
    *(f"{folder}/{name}" for folder in FOLDERS for name in NAMES),
    "~/.condarc",
    "~/.mambarc",
    *(f"$CONDA_PREFIX/{name}" for name in NAMES),
    "$CONDARC",
    "$MAMBARC",
)


def channel() -> str:
    """The address of the user's mirror of conda-forge, or else its name.

    conda's own keys decide first, in conda's order. `mirrored_channels` is mamba's alone.
    """
    sources = _sources()
    listed = [str(each) for source in sources for each in source.get("channels") or ()]
    bases = [_first(sources, "custom_channels", CHANNEL), _first(sources, "channel_alias")]
    mambas = [_first([source], "mirrored_channels", CHANNEL) for source in sources]
    candidates = [
        *(url for url in listed if "://" in url and url.rstrip("/").endswith(f"/{CHANNEL}")),
        *(_first(sources, "custom_multichannels", CHANNEL) or ()),
        *(f"{base.rstrip('/')}/{CHANNEL}" for base in bases if base),
        *(mirrors[0] for mirrors in mambas if mirrors),
    ]
    # Miniforge's own file lists the usual address as a mirror, which must hide no real one.
    usual = rattler.Channel(CHANNEL).base_url.rstrip("/")
    addresses = (os.path.expandvars(url).rstrip("/") for url in candidates)
    return next((url for url in addresses if url != usual), CHANNEL)


@contextmanager
def network() -> Iterator[None]:
    """Give every client conda's proxies and certificates, where the environment names none."""
    sources = _sources()
    wanted = {f"{each}_proxy": _first(sources, "proxy_servers", each) for each in ("http", "https")}
    bundle = Path(os.path.expandvars(str(_first(sources, "ssl_verify")))).expanduser()
    if bundle.is_file():
        wanted |= dict.fromkeys(["REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"], bundle)
    present = set(map(str.lower, os.environ))
    added = {
        name: os.path.expandvars(str(text))
        for name, text in wanted.items()
        if text and name.lower() not in present
    }
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _sources() -> list[dict[str, Any]]:
    """The settings of the environment and of each file, from the highest precedence down."""
    variables = {
        "channels": os.environ.get("CONDA_CHANNELS", "").split(","),
        "channel_alias": os.environ.get("CONDA_CHANNEL_ALIAS") or None,
        "ssl_verify": os.environ.get("CONDA_SSL_VERIFY") or None,
    }
    return [variables, *map(_read, reversed(list(_files())))]


def _files() -> Iterator[Path]:
    variables = dict(os.environ)
    # conda sets CONDA_ROOT only within itself. Its program is ROOT/bin/conda.
    if program := variables.get("CONDA_EXE"):
        variables.setdefault("CONDA_ROOT", str(Path(program).parent.parent))
    for name in FILES:
        path = Path(Template(name).safe_substitute(variables)).expanduser()
        if not os.access(path, os.R_OK):
            continue
        yield from sorted([*path.glob("*.yml"), *path.glob("*.yaml")]) if path.is_dir() else [path]


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(path.read_bytes()) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        raise UserError(f"{path} is not a valid file of conda's settings.") from None


def _first(sources: list[dict[str, Any]], key: str, entry: str | None = None) -> Any:
    """A key's value, or that of one entry of it, in the first source that sets it."""
    values = [source.get(key) for source in sources]
    if entry:
        values = [value.get(entry) for value in values if isinstance(value, dict)]
    return next((value for value in values if value is not None), None)
