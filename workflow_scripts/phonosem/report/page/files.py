"""The files that the page offers. It carries them, for a reader who was sent nothing else."""

import base64
import gzip
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from phonosem.report.latex import to_latex
from phonosem.tables.spreadsheet_export import to_csv, to_xlsx

# Of one file, compressed. A larger one is only linked, so that the page can still be mailed.
MAX_BYTES = 3_000_000


@dataclass(frozen=True)
class Offer:
    """`path` is below results/. Only a file that is `beside` the page exists there."""

    label: str
    path: str
    beside: bool = True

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

    def table(self, place: str, shown: pd.DataFrame | None = None) -> list[Offer]:
        """`shown` are the rows on the page, which stand in for a table too large to carry."""
        stem = self._exports / place
        links = [
            self.offer("CSV", Path(f"{stem}.csv")),
            self.offer("Excel, all tables", self._exports / "tables.xlsx"),
            self.offer("LaTeX", Path(f"{stem}.tex")),
        ]
        if links[0].path in self._too_large and shown is not None:
            links.insert(0, self._made("CSV, the rows here", f"{place}-shown.csv", to_csv(shown)))
        return links

    def unexported(self, name: str, title: str, table: pd.DataFrame) -> list[Offer]:
        return [
            self._made("CSV", f"{name}.csv", to_csv(table)),
            self._made("Excel", f"{name}.xlsx", to_xlsx({name: table})),
            self._made("LaTeX", f"{name}.tex", to_latex(table, f"{title}.", label=name).encode()),
        ]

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

    def _made(self, label: str, name: str, content: bytes) -> Offer:
        link = Offer(label, f"{self._exports.name}/{name}", beside=False)
        self.packed[link.path] = _pack(content)
        return link


def _pack(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()
