"""A table as the page shows it: rounded text to read, and exact values to sort by."""

from collections.abc import Collection
from dataclasses import dataclass
from math import floor, log10
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd

from phonosem.declaration import ResultTable, Study
from phonosem.report.details import Describe, Details
from phonosem.report.glossary import meaning
from phonosem.report.wording import probability

MAX_ROWS = 2000
# A longer table prints whole only if the reader has opened it, and else its first rows.
PRINTED_WHOLE, PRINTED_FIRST = 250, 30
# The first of these that a table shows is what its filter goes by.
DECISIONS = ("finding", "significant", "supported", "found", "validated", "beats_random")
# On paper a text of more characters may wrap, in a column of at least so many em.
UNBROKEN, WRAPPED_EM = 14, 9


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None

    @property
    def wraps(self) -> bool:
        return self.value is None and len(self.text) > UNBROKEN


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: str
    numeric: bool


@dataclass(frozen=True)
class Row:
    """`number` counts from 1 in the whole table. A `spare` row is not always printed."""

    number: int
    cells: tuple[Cell, ...]
    details: Details | None
    passes: bool
    cited: bool
    spare: bool


@dataclass(frozen=True)
class Listing:
    """`decision` heads the column that the filter goes by. `width` is the least in em."""

    name: str
    title: str
    note: str
    columns: list[Column]
    rows: list[Row]
    n_rows: int
    decision: str
    width: float


def list_table(
    entry: ResultTable,
    table: pd.DataFrame,
    study: Study | None = None,
    describe: Describe | None = None,
    cited: Collection[int] = (),
) -> Listing:
    """`cited` are the numbers of the rows that a verdict rests on."""
    note, names, n_rows = entry.note, entry.shown.split(), len(table)
    decision = next((name for name in DECISIONS if name in names), None)
    table = table.set_axis(pd.RangeIndex(1, n_rows + 1))
    passes = table[decision].eq(True).fillna(False) if decision else pd.Series(False, table.index)
    # However long the table, no finding is left off the page or the paper.
    needed = passes | table.index.isin(cited)
    table = table[needed | (table.index <= MAX_ROWS)]
    if len(table) < n_rows:
        note += (
            f" Of {n_rows:,} rows, the page shows and searches the first {MAX_ROWS:,}"
            f"{', and all that pass' if decision else ''}. The CSV has them all."
        )
    columns = [
        Column(entry.heading(name), meaning(study, entry, name), table[name].dtype.kind in "iuf")
        for name in names
    ]
    cells = [_cells(table, name) for name in names]
    rows = [
        Row(
            number,
            tuple(own),
            describe(row) if describe else None,
            passes[number],
            number in cited,
            n_rows > PRINTED_WHOLE and number > PRINTED_FIRST and not needed[number],
        )
        for number, row, *own in zip(table.index, table.itertuples(), *cells, strict=True)
    ]
    width = round(sum(map(_least_width, columns, cells)), 1)
    heading = entry.heading(decision) if decision else ""
    return Listing(entry.name, entry.title, note.strip(), columns, rows, n_rows, heading, width)


def _least_width(column: Column, cells: list[Cell]) -> float:
    """In em, with padding, in a font as wide as any that systems use. Type is sized to fit it."""
    heading = 1.06 * max(map(_em, column.heading.split()))
    return 0.7 + max([heading, *(WRAPPED_EM if cell.wraps else _em(cell.text) for cell in cells)])


def _em(text: str) -> float:
    return sum(1.0 if each in "mwMW" or east_asian_width(each) in "WF" else 0.62 for each in text)


def _cells(table: pd.DataFrame, column: str) -> list[Cell]:
    values = table[column]
    # An interval is rounded as its estimate is.
    scale = table["excess"] if column in ("ci_low", "ci_high") else values
    decimals = _decimals(scale) if values.dtype.kind == "f" else 0

    def cell(value: Any) -> Cell:
        if pd.isna(value):
            return Cell("")
        if isinstance(value, bool | np.bool_):
            return Cell("yes" if value else "no")
        if isinstance(value, str):
            return Cell(f"{value}-" if column == "prefix" and value != "(all)" else value)
        if column in ("p", "q", "least_p") or column.startswith("p_"):
            return Cell(probability(value), float(value))
        text = str(value) if column == "seed" else f"{value:z,.{decimals}f}"
        return Cell(text.replace("-", "−"), float(value))

    return list(map(cell, values))


def _decimals(values: pd.Series) -> int:
    """Three digits of the column's largest value, and two of a middling one."""
    sizes = values[np.isfinite(values) & (values != 0)].abs()
    if sizes.empty:
        return 2
    return min(max(2 - floor(log10(sizes.max())), 1 - floor(log10(sizes.median())), 1), 6)
