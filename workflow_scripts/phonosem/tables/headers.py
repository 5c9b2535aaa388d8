"""Where the wanted columns of a table are: as declared, under a header, or in their order."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from phonosem.errors import UserError
from phonosem.tables.cells import one_line
from phonosem.tables.declared import declaration
from phonosem.tables.table_files import COMMENT, TOP_ROWS, Grid, Record, open_table

# The first name that a header has is the one used.
SYNONYMS: Mapping[str, Sequence[str]] = {
    "word": ("word", "words"),
    "pos": ("pos", "part of speech"),
    "pronunciation": ("pronunciation", "ipa"),
}
# What parts a line's cells: a tab, else a comma or semicolon, else a space. A comma within a
# number parts no cells, nor does one in `glow /a/, /b/`.
_MARK = re.compile(r".*?(\t)|[^ ]*?(;|(?<!\d),|,(?!\d))|.*?(;|(?<!\d),|,(?!\d))(?! )|.*?( )")


class Placement(NamedTuple):
    """The position of each column in the rows from line `start` on."""

    grid: Grid
    start: int
    positions: Mapping[str, int]
    header: Sequence[str] = ()
    width: int | None = None  # cells past this are a fault


class Table:
    """A user's table, of which `required` and any `optional` columns are wanted."""

    def __init__(
        self,
        path: Path,
        required: Sequence[str],
        optional: Sequence[str] = (),
        synonyms: Mapping[str, Sequence[str]] = SYNONYMS,
        quoted_tabs: bool = True,
    ) -> None:
        self.path, self.grids = path, open_table(path, quoted_tabs)
        # Each worksheet, or the text as each mark would split it.
        splits = [self.grids[0]._replace(delimiter=mark) for mark in ",\t;，| "]
        self.splits = self.grids if self.grids[0].cells else splits
        self.declared: dict[str, str | int] = declaration(path).get("columns", {})
        self.required = list(dict.fromkeys([*required, *self.declared]))
        self.names = {name: synonyms.get(name, [name]) for name in [*required, *optional]}
        if unknown := [name for name in self.declared if name not in self.names]:
            raise UserError(
                f"{path}: `columns` declares {unknown[0]}, but the columns to declare are "
                f"{', '.join(self.names)}. Write our name first, and then the file's."
            )

    def headed(self) -> Placement | None:
        """The columns as declared or as a header names them; None if neither says."""
        numbered = {name: at - 1 for name, at in self.declared.items() if isinstance(at, int)}
        if not (named := [name for name in self.required if name not in numbered]):
            grid, top = self.bare(titles=max(numbered.values()) > 0)
            if max(numbered.values()) >= max(len(cells) for _, cells in top):
                raise self.no_header()
            return Placement(grid, top[0][0], numbered)
        found = [(grid, row) for grid in self.splits if (row := self._header(grid, named))]
        if not found:
            return None
        self._refuse_several([grid for grid, _ in found])
        grid, (line, header) = found[0]
        header = list(map(one_line, header))
        located = self._locate(header)
        if twice := [name for name, places in located.items() if len(places) > 1]:
            raise UserError(f"{grid.place(line)}: two columns are named {twice[0]}. Keep one.")
        positions = {name: places[0] for name, places in located.items()} | numbered
        return Placement(grid, line, positions, header, None if grid.cells else len(header))

    def bare(self, titles: bool = True, spaces: bool = True) -> tuple[Grid, list[Record]]:
        """A table without a header, split at its commonest mark, and its first rows."""
        if self.declared and not all(isinstance(self.declared.get(n), int) for n in self.required):
            raise self.no_header()
        self._refuse_several(self.grids)
        lines = islice(filter(None, (text.strip() for _, text in self.grids[0].lines())), TOP_ROWS)
        marks = Counter(mark[mark.lastindex or 0] for mark in map(_MARK.match, lines) if mark)
        grid = self.grids[0]._replace(delimiter=max(",\t;" + " " * spaces, key=marks.__getitem__))
        if not (top := grid.top()):
            raise UserError(f"{grid.name}: there are no entries.")
        while titles and len(top) > 1 and _is_title(*top[0], next_line=top[1][0]):
            del top[0]
        return grid, top

    def in_order(self, is_value: Callable[[str], bool] | None = None) -> Placement:
        """The columns in the order of their names. `is_value` tells a title from an entry."""
        pair = len(self.required) > 1
        grid, top = self.bare(titles=pair, spaces=pair)
        if is_value:
            top = list(dropwhile(lambda row: len(filled(row[1])) == 1, top)) or top
            valued = [any(map(is_value, [*cells, " ".join(cells[1:])])) for _, cells in top]
            first = valued.index(True) if True in valued[:5] else 0
            apart = grid.delimiter == " " or top[first][0] > top[first - 1][0] + 1
            top = top[first:] if apart and all(valued[first:]) else top
        used = sorted({at for _, cells in top for at, cell in enumerate(cells) if cell})
        used = used[: len(self.names)] if grid.delimiter == " " else used
        # A first row with one of the names and no value is a header with a mistake in it.
        misnamed = self._locate(top[0][1]) and not (is_value and any(map(is_value, top[0][1])))
        if misnamed or not len(self.required) <= len(used) <= len(self.names):
            raise self.no_header(f"Without a header, a row holds just: {', '.join(self.names)}. ")
        positions = dict(zip(self.names, used, strict=False))
        return Placement(grid, top[0][0], positions, width=used[-1] + 1)

    def no_header(self, advice: str = "") -> UserError:
        """Show the row that comes nearest to a header, and how to declare its columns."""
        grids = [grid for grid in self.splits if grid.delimiter != " "]
        grid, line, cells = max(
            ((grid, line, cells) for grid in grids for line, cells in grid.top(comments=True)),
            key=lambda row: (len(filled(row[2])) > 1, len(self._locate(row[2])), -row[1]),
        )
        absent = [name for name in self.required if name not in self._locate(cells)]
        absent = absent or self.required
        return UserError(
            f"{grid.place(line)}: no column named "
            f"{' or '.join(str(self.declared.get(name, name)) for name in absent)} among "
            f'"{", ".join(filled(cells)):.400}". {advice}Name the columns in a header, or declare '
            f"them by name or number: {{path: {self.path}, columns: "
            f"{{{', '.join(f'{name}: COLUMN' for name in absent)}}}}}"
        )

    def _locate(self, cells: Sequence[str]) -> dict[str, list[int]]:
        found, keys = {}, list(map(_key, cells))
        for name, synonyms in self.names.items():
            for each in [str(self.declared[name])] if name in self.declared else synonyms:
                places = [at for at, key in enumerate(keys) if key == _key(each)]
                if places and not isinstance(self.declared.get(name), int):
                    found[name] = places
                    break
        return found

    def _header(self, grid: Grid, names: Sequence[str]) -> Record | None:
        top = grid.top(comments=True)
        for at, (line, cells) in enumerate(top):
            if not self._locate(cells).keys() >= set(names):
                continue
            if grid.delimiter == " ":
                # Between spaces, a title such as "Rating of each prefix" has the names too.
                below = {len(filled(row)) for _, row in top[at + 1 : at + 2]}
                if len(self.required) > 1 and below == {len(filled(cells))} and cells[0] != ";":
                    return line, cells
                continue
            # The header `word` has only titles above it; the entry "word" has other entries.
            above = [filled(row) for _, row in top[:at] if not COMMENT.match(row[0])]
            titles = (len(row) < len(filled(cells)) or " " in "".join(row) for row in above)
            if len(names) > 1 or all(titles):
                return line, cells
            if at <= 3 and line > top[at - 1][0] + 1 and line + 1 in dict(top):
                raise UserError(
                    f"{grid.place(line)}: this may be a header or an entry. "
                    "Put the header in the first row."
                )
        return None

    def _refuse_several(self, grids: Sequence[Grid]) -> None:
        if len(grids) > 1 and grids[0].cells:
            names = ", ".join(grid.name.removeprefix(f"{self.path}, sheet ") for grid in grids)
            raise UserError(
                f"{self.path}: the table may be on any of the sheets {names}. Keep one, or "
                f"declare it: {{path: {self.path}, sheet: NAME}}"
            )


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _is_title(line: int, cells: Sequence[str], next_line: int) -> bool:
    """One cell is a title, unless it may be a word whose value was left blank."""
    first, *others = filled(cells)
    stands_out = len(cells) == 1 or " " in first or next_line > line + 1
    return stands_out and not others and first.count('"') % 2 == 0


def _key(cell: str) -> str:
    return re.sub(r"[\s_.-]+", " ", cell.casefold()).strip("#:“” ")
