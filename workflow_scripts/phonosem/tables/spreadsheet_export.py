"""Result tables as CSV and xlsx, in which a word stays a word."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from types import SimpleNamespace
from typing import TypeAlias

import numpy as np
import pandas as pd
from xlsxwriter import Workbook

from phonosem.errors import UserError
from phonosem.tables.cells import protect

Value: TypeAlias = str | bool | int | float | None

XLSX_CELL_CHARACTERS = 32_767
# The columns in which we write units and affixes, alone or in lists.
NOTATION = ("unit", "spelling", "notation", "repeats", "item", "contrast", "affixes", "examples")

_AFTER_HYPHEN = re.compile(r"(?<![^ ])-([^-,]+)(-(?![^ ,]))?")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _plain(value: object) -> Value:
    # The usual cases come first, since a run exports some hundred thousand cells.
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(str, value))
    if pd.isna(value):
        return None
    if isinstance(value, np.generic):
        value = value.item()
    return value if isinstance(value, str | bool | int | float) else str(value)


def plain_values(column: pd.Series) -> list[Value]:
    """As Python's own types. A list becomes a text, and what is missing None."""
    return list(map(_plain, column.tolist()))


def rows_of(table: pd.DataFrame) -> Iterator[list[Value]]:
    """Yield the header and then the data."""
    yield [str(name) for name in table.columns]
    columns = (plain_values(column) for _, column in table.items())
    yield from map(list, zip(*columns, strict=True))


def to_csv(table: pd.DataFrame) -> bytes:
    """Write UTF-8 with the byte-order mark that Excel needs in order to recognise it.

    Our own -ump and -i- get en dashes, which start no formula and which a unit may have. Other text
    that a spreadsheet would evaluate (=1+1) gets an apostrophe, which `read_sheet` takes off again.
    """
    return "".join(csv_records(table)).encode("utf-8-sig")


def csv_records(table: pd.DataFrame) -> list[str]:
    """The header and each row as `to_csv` writes them, each with its line ending."""
    records: list[str] = []
    names = list(table.columns)
    writer = csv.writer(SimpleNamespace(write=records.append))
    writer.writerows(map(_csv_cell, row, names) for row in rows_of(table))
    return records


def _csv_cell(value: Value, column: str) -> Value:
    if not isinstance(value, str):
        return value
    if column in NOTATION:
        value = _AFTER_HYPHEN.sub(lambda found: found[0].replace("-", "–"), value)
    return protect(value)


def to_xlsx(tables: Mapping[str, pd.DataFrame]) -> bytes:
    """Write one worksheet per table, with text as text. The names must be valid in Excel."""
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        # With a fixed date, the same tables give the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        # The format keeps a cell text when someone edits it.
        text = workbook.add_format({"num_format": "@"})
        for name, table in tables.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            if len(table) >= sheet.xls_rowmax:
                raise UserError(f"{name} has {len(table):,} rows, more than a worksheet holds.")
            for line, row in enumerate(rows_of(table)):
                for column, value in enumerate(row):
                    if isinstance(held := xlsx_value(value), str):
                        sheet.write_string(line, column, held, text)
                    elif held is not None:
                        sheet.write(line, column, held)
    return content.getvalue()


def xlsx_value(value: Value) -> Value:
    """The value as a worksheet can hold it: no infinity, control character or endless text."""
    if not isinstance(value, str):
        return str(value) if value in (math.inf, -math.inf) else value
    text = _NOT_XML.sub("\ufffd", value)
    return text if len(text) <= XLSX_CELL_CHARACTERS else text[: XLSX_CELL_CHARACTERS - 1] + "…"
