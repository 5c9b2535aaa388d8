"""The rows of a user's text file or workbook, before its columns are known."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import webencodings

from phonosem.errors import UserError
from phonosem.tables.declared import declaration
from phonosem.tables.typed_text import read_bytes, tidy

MAX_UNPACKED_BYTES = 2**30
MAX_CELLS = 50_000_000
TOP_ROWS, LINES_OF_A_TOP_ROW = 50, 10
SAVE_AS = 'Save the file as "CSV UTF-8" or as xlsx.'
FAULTS = {
    "[\x00-\x08\x0e-\x1b]": f"holds a control character. {SAVE_AS}",
    "(?m)^.{100001}": "longer than the limit of 100,000 characters.",
}
# A space must follow the #, since #tag and ##ing are words. Fences come with pasted text.
COMMENT = re.compile(r'#+(?: |$)|```\w*\s*$|;;;(?![^;]*;.*\w)|"?sep=.\W*$')

Record = tuple[int, list[str]]  # the line's number and its cells


class Grid(NamedTuple):
    """A worksheet's `cells`, or a `text` that is split at `delimiter` as it is read."""

    name: str
    cells: list[Record] | None = None
    text: str = ""
    delimiter: str = ","
    quoted_tabs: bool = True

    def place(self, line: int) -> str:
        return f"{self.name}, {'row' if self.cells else 'line'} {line}"

    def lines(self, start: int = 1, comments: bool = False) -> Iterator[tuple[int, str]]:
        for number, line in islice(enumerate(re.finditer(".*\n", self.text), 1), start - 1, None):
            yield number, line[0] if comments or not COMMENT.match(line[0]) else "\n"

    def top(self, comments: bool = False) -> list[Record]:
        """The first rows, each split alone, so that a stray quote in a title does no harm."""
        lines = self.lines(comments=comments)
        rows = self.cells or (row for number, line in lines for row in self._row_at(number, line))
        return list(islice(rows, TOP_ROWS))

    def _row_at(self, number: int, line: str) -> list[Record]:
        """The row that a line begins. A quoted cell runs on only if it is soon closed."""
        if line.count('"') % 2:
            following = (text for _, text in islice(self.lines(number), LINES_OF_A_TOP_ROW))
            with suppress(UserError):
                return list(islice(self._split(following, number, strict=True), 1))
        return list(self._split(iter([line]), number))

    def rows(self, start: int) -> Iterator[Record]:
        if self.cells:
            return (row for row in self.cells if row[0] >= start)
        return self._split((line for _, line in self.lines(start)), start, strict=True)

    def _split(self, lines: Iterator[str], start: int, strict: bool = False) -> Iterator[Record]:
        quote = '"' if self.quoted_tabs or not self.delimiter.isspace() else None
        reader = csv.reader(
            lines, delimiter=self.delimiter, quotechar=quote, skipinitialspace=True, strict=strict
        )
        number = start
        try:
            for record in reader:
                if any(cells := [tidy(cell if quote else _unquoted(cell)) for cell in record]):
                    yield number, cells
                number = start + reader.line_num
        except csv.Error:
            raise UserError(
                f"{self.place(number)}: a quotation mark is not closed, or text follows it. "
                'Inside a quoted cell, write the mark twice ("").'
            ) from None


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def open_table(path: Path, quoted_tabs: bool) -> list[Grid]:
    """The text, or each worksheet that holds anything. Content decides, not the file's name."""
    content = read_bytes(path)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        grids = list(_worksheets(path, content))
    else:
        grids = [Grid(str(path), text=_decoded(path, content), quoted_tabs=quoted_tabs)]
    if not (grids := [grid for grid in grids if grid.cells or re.search(r"[^\s,;]", grid.text)]):
        raise UserError(f"{path}: the file is empty.")
    return grids


def _decoded(path: Path, content: bytes) -> str:
    try:
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise UserError(f"{path}, line {line}: the text is not UTF-8. {SAVE_AS}") from None
    text = re.sub("\r\n?", "\n", text) + "\n"
    for pattern, problem in FAULTS.items():
        if fault := re.search(pattern, text):
            line = text.count("\n", 0, fault.start()) + 1
            raise UserError(f"{path}, line {line}: {problem}")
    return text


def _worksheets(path: Path, content: bytes) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist() if content[:2] == b"PK" else []
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise UserError(f"{path}: unpacks to more than the limit of 1 GiB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        if (chosen := declaration(path).get("sheet")) and chosen not in names:
            raise UserError(f"{path}: no sheet named {chosen} among {', '.join(names)}.")
        for name in [chosen] if chosen else names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
                raise UserError(f"{path}: {name} spans more than the limit of {MAX_CELLS:,} cells.")
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = enumerate((list(map(_shown, row)) for row in values), 1)
            yield Grid(f'{path}, sheet "{name}"', [row for row in rows if any(row[1])])
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        raise UserError(f"{path}: not a workbook that opens ({error}). {SAVE_AS}") from None


def _shown(value: object) -> str:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        # With a fourth decimal, 1.234 cannot be taken for a thousand.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.15g}")
    # An error has a value such as #NAME?. Anything else is a date or a time.
    return getattr(value, "value", f"#DATE! {value}")
