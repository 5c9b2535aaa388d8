"""What the page carries for a reader who was sent nothing else: files, and its scripts' data."""

import base64
import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Of one file, compressed. A larger one is only linked, so that the page can still be mailed.
MAX_BYTES = 3_000_000


@dataclass(frozen=True)
class Offer:
    """A link to a file. `path` is below results/."""

    label: str
    path: str

    @property
    def name(self) -> str:
        """Tables of one name from two sources must not overwrite each other when saved."""
        return "-".join(self.path.split("/")[1:])


class Files:
    """Offers the exported files themselves, so what is saved is as safe to open as they are."""

    def __init__(self, exports: Path) -> None:
        self.root, self._exports = exports.parent, exports
        self.packed: dict[str, str] = {}
        self._too_large: set[str] = set()

    def table(self, place: str) -> list[Offer]:
        return [
            self.offer("CSV", self._exports / f"{place}.csv"),
            self.offer("Excel, all tables", self._exports / "tables.xlsx"),
        ]

    def summary(self) -> list[Offer]:
        return [*self.table("summary"), self.offer("LaTeX", self._exports / "summary.tex")]

    def methods(self, study: str) -> tuple[str, Offer]:
        file = self._exports / "methods" / f"{study}.txt"
        return file.read_text(encoding="utf-8"), self.offer("Text", file)

    def offer(self, label: str, file: Path) -> Offer:
        path = file.relative_to(self.root).as_posix()
        if path not in self.packed and path not in self._too_large:
            packed = _pack(file.read_bytes())
            if len(packed) * 3 // 4 <= MAX_BYTES:
                self.packed[path] = packed
            else:
                self._too_large.add(path)
        return Offer(label if path in self.packed else f"{label} (needs the results folder)", path)

    def carry(self, data: Any) -> str:
        """Pack data as JSON, and return its name. The same data are carried only once."""
        content = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
        name = hashlib.sha256(content).hexdigest()[:16]
        if name not in self.packed:
            self.packed[name] = _pack(content)
        return name


def _pack(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 5, mtime=0)).decode()
