"""The mirror, proxies and certificates that the user has told conda or mamba of."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from phonosem.errors import UserError

CHANNEL = "conda-forge"
# As in conda, a later file overrides an earlier one.
FILES = (
    "/etc/conda/.condarc",
    "$CONDA_ROOT/.condarc",
    "$MAMBA_ROOT_PREFIX/.condarc",
    "~/.config/conda/.condarc",
    "~/.conda/.condarc",
    "~/.condarc",
    "~/.mambarc",
    "$CONDA_PREFIX/.condarc",
    "$CONDARC",
    "$MAMBARC",
)


def _settings() -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name in FILES:
        if (path := Path(os.path.expandvars(name)).expanduser()).is_file():
            try:
                settings |= yaml.safe_load(path.read_bytes()) or {}
            except (yaml.YAMLError, TypeError, ValueError):
                raise UserError(f"{path} is not a valid file of conda's settings.") from None
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        settings["channel_alias"] = alias
    return settings


def channel() -> str:
    """The address of the user's mirror of conda-forge, or else its name."""
    settings = _settings()
    bases = [(settings.get("custom_channels") or {}).get(CHANNEL), settings.get("channel_alias")]
    listed = (str(each).rstrip("/") for each in settings.get("channels") or ())
    mirrors = [
        *(settings.get("mirrored_channels") or {}).get(CHANNEL, ()),
        *(url for url in listed if "://" in url and url.endswith(f"/{CHANNEL}")),
        *(f"{base.rstrip('/')}/{CHANNEL}" for base in bases if base),
    ]
    return next(iter(mirrors), CHANNEL)


@contextmanager
def network() -> Iterator[None]:
    """Give every client conda's proxies and certificates, where the environment names none."""
    settings = _settings()
    proxies = settings.get("proxy_servers") or {}
    wanted = {f"{scheme}_proxy": proxies.get(scheme) for scheme in ("http", "https")}
    if Path(bundle := str(settings.get("ssl_verify"))).is_file():
        wanted |= dict.fromkeys(["REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"], bundle)
    present = set(map(str.lower, os.environ))
    added = {
        name: str(text) for name, text in wanted.items() if text and name.lower() not in present
    }
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]
