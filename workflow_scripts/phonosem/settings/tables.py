"""A table in the config: its path, or its path with its columns and sheet."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, WrapValidator

from phonosem.settings.fields import File, T
from phonosem.tables.declared import DeclaredTable, declaration

FORM = "{path: FILE, columns: {word: NAME or NUMBER}, sheet: NAME}"


def _table(value: Any, file: Callable[[Any], Path]) -> Path:
    if isinstance(value, DeclaredTable):
        value = {"path": str(value), **declaration(value)}
    if not isinstance(value, Mapping):
        return file(value)
    columns, sheet = value.get("columns") or {}, value.get("sheet")
    known = value.keys() <= {"path", "columns", "sheet"}
    if not (known and value.get("path") and isinstance(columns, Mapping)):
        raise ValueError(f"should be a path, or {FORM}")
    columns = {str(name): _column(column) for name, column in columns.items()}
    if len(set(columns.values())) < len(columns):
        raise ValueError("declares one column twice")
    sheet = None if sheet is None else str(sheet)
    return DeclaredTable(file(value["path"]), columns=columns, sheet=sheet)


def _column(value: Any) -> str | int:
    # `--config` hands numbers over as text.
    column = int(value) if isinstance(value, str) and value.isdecimal() else value
    if (type(column) is int and column > 0) or (isinstance(column, str) and column.strip()):
        return column
    raise ValueError("a column is a name, in quotes if it is no or yes, or a number from 1")


TableFile = Annotated[File, WrapValidator(_table)]
# Tried in this order, so that a keyword is never taken for a path.
OrTable = Annotated[T | TableFile | None, Field(union_mode="left_to_right")]
