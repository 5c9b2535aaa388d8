"""A table as the page shows it: rounded text to read, and exact values to sort by."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import floor, log10
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd

from phonosem.declaration import ResultTable, Study
from phonosem.report.details import Describe, Details
from phonosem.report.glossary import meaning
from phonosem.report.glosses import gloss_of
from phonosem.report.wording import probability
from phonosem.tables.spreadsheet_export import plain_values

MAX_ROWS = 2000
# A longer table prints whole only if the reader has opened it, and else its first rows.
PRINTED_WHOLE, PRINTED_FIRST = 250, 30
# A table's filter goes by its verdicts, or else by the first of these that it shows.
DECISIONS = ("finding", "significant", "supported", "found", "validated", "beats_random")
# On paper a text of more characters may wrap, in a column of at least so many em.
UNBROKEN, WRAPPED_EM = 14, 9
# The columns that hold a word, or a list of words, and those that end so.
OF_WORDS = ("word", "relative", "examples")
ESTIMATES = {"ci_low": "excess", "ci_high": "excess", "d_low": "d", "d_high": "d"}
Glossed = tuple[str, str]


@dataclass(frozen=True)
class Cell:
    """A dictionary's `words` stand in place of the `text`, each with its gloss."""

    text: str
    value: float | None = None
    words: Sequence[Glossed] = ()
    is_verdict: bool = False

    @property
    def wraps(self) -> bool:
        return bool(self.words) or (self.value is None and len(self.text) > UNBROKEN)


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
    """`decision` names the rows that the filter keeps. `width` is the least in em."""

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
    glosses: Callable[[Any], Mapping[str, str]] = lambda row: {},
    most_rows: int = MAX_ROWS,
) -> Listing:
    """`cited` are the numbers of the rows that a verdict rests on. `glosses` gives a row's."""
    note, names, n_rows = entry.note, entry.shown.split(), len(table)
    table = table.set_axis(pd.RangeIndex(1, n_rows + 1))
    decision, passes = _decision(entry, table)
    # However long the table, no finding is left off the page or the paper, nor what is explained.
    needed = passes | table.index.isin(cited)
    if "verdict" in table:
        needed |= table["verdict"].isin(["explained"])
    table = table[needed | (table.index <= most_rows)]
    if len(table) < n_rows:
        note += (
            f" Of {n_rows:,} rows, the page shows and searches the first {most_rows:,}"
            f"{', and all that pass' if decision else ''}. The CSV has them all."
        )
    columns = [
        Column(entry.heading(name), meaning(study, entry, name), table[name].dtype.kind in "iuf")
        for name in names
    ]
    records = list(table.itertuples())
    known = list(map(glosses, records))
    cells = [_cells(table, name) for name in names]
    for at, name in enumerate(names):
        if name.endswith(OF_WORDS):
            cells[at] = list(map(_with_glosses, cells[at], known))
    passing, wanted = set(passes.index[passes]), set(needed.index[needed])
    rows = [
        Row(
            number,
            tuple(own),
            describe(row) if describe else None,
            number in passing,
            number in cited,
            n_rows > PRINTED_WHOLE and number > PRINTED_FIRST and number not in wanted,
        )
        for number, row, *own in zip(table.index, records, *cells, strict=True)
    ]
    width = round(sum(map(_least_width, columns, cells)), 1)
    return Listing(entry.name, entry.title, note.strip(), columns, rows, n_rows, decision, width)


def _decision(entry: ResultTable, table: pd.DataFrame) -> tuple[str, pd.Series]:
    """What the filter is called, and the rows that it keeps. An explained row is never one."""
    if "verdict" in table:
        return "Supported", table["verdict"].isin(["supported"])
    for name in DECISIONS:
        if name in entry.shown.split():
            return entry.heading(name), table[name].isin([True])
    return "", pd.Series(False, table.index)


def _with_glosses(cell: Cell, glosses: Mapping[str, str]) -> Cell:
    words = [(word, gloss_of(word, glosses)) for word in cell.text.split(", ")] if glosses else []
    return replace(cell, words=words) if any(gloss for _, gloss in words) else cell


def _least_width(column: Column, cells: list[Cell]) -> float:
    """In em, with padding, in a font as wide as any that systems use. Type is sized to fit it."""
    heading = 1.06 * max(map(_em, column.heading.split()))
    unbroken = {cell.text for cell in cells if not cell.wraps}
    wrapped = WRAPPED_EM * any(cell.wraps for cell in cells)
    return 0.7 + max(heading, wrapped, *map(_em, unbroken))


def _em(text: str) -> float:
    return sum(1.0 if each in "mwMW" or east_asian_width(each) in "WF" else 0.62 for each in text)


def _cells(table: pd.DataFrame, column: str) -> list[Cell]:
    values = table[column]
    # An interval is rounded as its estimate is.
    scale = table.get(ESTIMATES.get(column, column), values)
    decimals = _decimals(scale) if values.dtype.kind == "f" else 0

    def cell(value: Any) -> Cell:
        if value is None:
            return Cell("")
        if isinstance(value, bool):
            return Cell("yes" if value else "no")
        if column == "verdict":
            return Cell(value, is_verdict=True)
        if isinstance(value, str):
            return Cell(f"{value}-" if column == "prefix" and value != "(all)" else value)
        if column in ("p", "q", "least_p") or column.startswith("p_"):
            return Cell(probability(value), float(value))
        text = str(value) if column == "seed" else f"{value:z,.{decimals}f}"
        return Cell(text.replace("-", "−"), float(value))

    return list(map(cell, plain_values(values)))


def _decimals(values: pd.Series) -> int:
    """Three digits of the column's largest value, and two of a middling one."""
    sizes = values[np.isfinite(values) & (values != 0)].abs()
    if sizes.empty:
        return 2
    return min(max(2 - floor(log10(sizes.max())), 1 - floor(log10(sizes.median())), 1), 6)
