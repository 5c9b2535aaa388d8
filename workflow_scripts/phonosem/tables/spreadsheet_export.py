"""Result tables as CSV and xlsx, in which a word stays a word."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping
from datetime import datetime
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
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(str, value))
    if pd.isna(value):
        return None
    if isinstance(value, np.generic):
        value = value.item()
    return value if isinstance(value, str | bool | int | float) else str(value)


def rows_of(table: pd.DataFrame) -> Iterator[list[Value]]:
    """Yield the header and then the data."""
    yield [str(name) for name in table.columns]
    for row in table.itertuples(index=False, name=None):
        yield [_plain(value) for value in row]


def to_csv(table: pd.DataFrame) -> bytes:
    """Write UTF-8 with the byte-order mark that Excel needs in order to recognise it.

    Our own -ump and -i- get en dashes, which start no formula and which a unit may have. Other text
    that a spreadsheet would evaluate (=1+1) gets an apostrophe, which `read_sheet` takes off again.
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row, table.columns) for row in rows_of(table))
    return text.getvalue().encode("utf-8-sig")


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
                    if isinstance(value, str) or value in (math.inf, -math.inf):
                        sheet.write_string(line, column, _fitted(str(value)), text)
                    else:
                        sheet.write(line, column, value)
    return content.getvalue()


def _fitted(text: str) -> str:
    text = _NOT_XML.sub("\ufffd", text)
    return text if len(text) <= XLSX_CELL_CHARACTERS else text[: XLSX_CELL_CHARACTERS - 1] + "…"
