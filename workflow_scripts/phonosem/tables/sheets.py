"""The columns of a table, as text or as numbers."""

import math
import re
from array import array
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from phonosem.errors import UserError
from phonosem.tables.cells import NO_NUMBER, as_text, mostly_numbers, readings
from phonosem.tables.headers import Placement, Table, filled
from phonosem.tables.second_header import with_second_header
from phonosem.tables.typed_text import quoted

if TYPE_CHECKING:
    import pandas as pd

_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|summe|合計|合计|总计):?", re.IGNORECASE)


class Columns:
    """The `cells` of the wanted columns, and the `lines` of their rows. Nothing else is kept."""

    def __init__(self, found: Placement) -> None:
        self.grid, self.lines, width = found.grid, array("I"), found.width
        self.cells: dict[str, list[str]] = {name: [] for name in found.positions}
        header = [cell.casefold() for cell in filled(found.header)]
        # Counts and labels repeat, so equal cells share one string.
        shared = lru_cache(maxsize=4096)(str)
        for line, cells in self.grid.rows(found.start):
            if header and line == found.start:
                continue
            if len(header) > 1 and cells[0].casefold() in header:
                again = [cell.casefold() for cell in filled(cells)]
                if again == header:  # files that were joined end to end
                    continue
                if sorted(again) == sorted(header):
                    raise UserError(f"{self.grid.place(line)}: a second header. Keep one table.")
            if width and len(cells) > width and any(cells[width:]):
                if header or self.grid.delimiter != " ":
                    raise UserError(
                        f"{self.grid.place(line)}: {len(cells)} cells, but the table has {width}. "
                        f"Put a cell that holds {self.grid.delimiter!r} between quotation marks."
                    )
                cells[width - 1] = " ".join(filled(cells[width - 1 :]))
            self.lines.append(line)
            for name, at in found.positions.items():
                cell = cells[at] if at < len(cells) else ""
                if "\n" in cell and not self.grid.cells:
                    self._refuse_swallowed_rows(cell, line, at, len(cells))
                self.cells[name].append(shared(cell))
        if not self.lines:
            raise UserError(f"{self.grid.place(found.start)}: there are no rows under the header.")

    def _refuse_swallowed_rows(self, cell: str, line: int, at: int, width: int) -> None:
        """Two stray quotation marks make one cell of the rows between them.

        The cell's first line then has the rest of one row, and its last the start of another.
        """
        mark = re.compile(re.escape(self.grid.delimiter) + "(?! )")
        first, *_, last = (len(mark.findall(part)) for part in cell.split("\n"))
        if (first, last) == (width - at - 1, at):
            raise UserError(
                f"{self.grid.place(line)}: {quoted(cell)} may be several rows, or one cell with a "
                "line break. Close the quotation mark, or save the file as xlsx."
            )

    def fault(self, name: str, cell: str, problem: object) -> UserError:
        place = self.grid.place(self.lines[self.cells[name].index(cell)])
        return UserError(f"{place}: the {name} {f'{quoted(cell)} ' if cell else ''}{problem}.")

    def texts(self, name: str, blanks: bool = False) -> list[str]:
        texts = []
        for cell in self.cells[name]:
            try:
                texts.append(as_text(cell))
            except ValueError as error:
                raise self.fault(name, cell, error) from None
            if not (blanks or texts[-1]):
                raise self.fault(name, cell, "is blank. Fill it in, or delete the row")
        return texts

    def numbers(self, name: str, blanks: bool = False, trust_point: bool = False) -> list[float]:
        """Read a column with the one decimal mark that all its cells allow; a blank gives NaN.

        1,234 and 1.234 allow both, so another cell must settle them. With `trust_point`, a 1.234
        that nothing settles is a decimal.
        """
        marks, values = {".", ","}, {}
        for cell in dict.fromkeys(self.cells[name]):
            if blanks and cell.upper() in NO_NUMBER:
                continue
            values[cell] = readings(cell)
            if not values[cell]:
                raise self.fault(name, cell, "is not a number" if cell else "is blank")
            if not (marks := marks & values[cell].keys()):
                raise self.fault(name, cell, "has another decimal mark than the rows above it")
        for cell, value in values.items():
            if len(marks) > 1 and value["."] != value[","] and not (trust_point and "." in cell):
                small, large = sorted(value.values(), key=abs)
                advice = f"Write {small:.4f} or {large:.0f}, or save the file as xlsx"
                raise self.fault(name, cell, f"may be a decimal or {large:.0f}. {advice}")
        mark = "." if "." in marks else ","
        return [values[cell][mark] if cell in values else math.nan for cell in self.cells[name]]

    def drop_total(self, name: str, trust_point: bool = False) -> None:
        """Leave out a last row called Total if it holds the column's sum; else total is a word."""
        if len(self.lines) > 2 and any(_TOTAL.fullmatch(each[-1]) for each in self.cells.values()):
            *values, total = self.numbers(name, True, trust_point)
            # A spreadsheet saves rounded figures, but sums the exact ones.
            if math.isclose(total, sum(v for v in values if not math.isnan(v)), rel_tol=0.01):
                self.lines.pop()
                for column in self.cells.values():
                    column.pop()


def read_sheet(
    path: Path,
    columns: Sequence[str],
    *,
    optional: Sequence[str] = (),
    numbers: Sequence[str] = (),
    fill_down: Sequence[str] = (),
    header_optional: bool = False,
    others: bool | Callable[[str], bool] = False,
    may_be_blank: Collection[str] = (),
    missing: Collection[str] = (),
) -> "pd.DataFrame":
    """Read the named columns as text (floats for `numbers`), and each row's `line` in the file.

    An `optional` column is returned only if the file has it, and its blank cells are "" or, like
    NA among numbers, NaN. A blank cell in a `fill_down` column repeats the one above, as merged
    cells need. Any other blank cell is a `UserError`. With `header_optional`, a file without a
    header has `columns` and then any of `optional`, in that order. With `others`, the remaining
    columns come too, as optional ones under the file's names or as "column 2" and so on; those that
    hold mostly numbers are read as numbers. A function picks among them by name. In them, a cell
    that is one of `missing` is blank. Their names may be spread over two header rows. A required
    column that `may_be_blank` is read as an optional one is.
    """
    import pandas as pd

    table = Table(path, columns, optional)
    if not (found := table.headed() or (table.in_order() if header_optional else None)):
        raise table.no_header()
    if others:
        found = with_second_header(found, columns)
    names = found.header or [f"column {at + 1}" for at in range(len(found.grid.top()[-1][1]))]
    rest = {name: at for at, name in enumerate(names) if others and name}
    rest = {name: at for name, at in rest.items() if at not in found.positions.values()}
    if callable(others):
        rest = {name: at for name, at in rest.items() if others(name)}
    for name in rest:
        if found.header.count(name) > 1 or name in [*found.positions, "line"]:
            raise UserError(
                f"{found.grid.place(found.start)}: the name {name} is taken. Rename it."
            )
    read = Columns(found._replace(positions={**found.positions, **rest}))
    codes = {code.casefold() for code in missing}
    for name in rest if codes else ():
        read.cells[name] = ["" if cell.casefold() in codes else cell for cell in read.cells[name]]
    numeric = [name for name in read.cells if name in numbers]
    numeric += [name for name in rest if mostly_numbers(read.cells[name])]
    # Where commas part the cells, the point is the decimal mark.
    trust_point = found.grid.delimiter == "," and not found.grid.cells
    for name in numeric:
        read.drop_total(name, trust_point)
    sheet = {}
    for name, cells in read.cells.items():
        if name in fill_down:
            for at in range(1, len(cells)):
                cells[at] = cells[at] or cells[at - 1]
        blanks = name not in columns or name in may_be_blank
        if name in numeric:
            sheet[name] = pd.Series(read.numbers(name, blanks, trust_point))
        else:
            sheet[name] = pd.Series(read.texts(name, blanks), dtype=str)
    return pd.DataFrame({**sheet, "line": read.lines.tolist()})
