"""What the page's terms mean."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from phonosem.declaration import ResultTable, Study

_SHARED = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))
_parse = cache(tomllib.loads)


def _own(study: Study) -> dict[str, Any]:
    return _parse(study.read(study.glossary)) if study.glossary else {}


def words(study: Study | None) -> dict[str, str]:
    """Without a study, those that all use."""
    return (_own(study) if study else _SHARED).get("words", {})


def meaning(study: Study | None, entry: ResultTable, column: str) -> str:
    """From a glossary, or else the clause of the table's declaration that names the column."""
    own = _own(study).get("columns", {}) if study else _SHARED["run"]
    shared = _SHARED["columns"]
    for section in (own.get(entry.name), shared.get(entry.name), own, shared):
        # A column can have the name of a table.
        if isinstance(section, dict) and isinstance(section.get(column), str):
            return section[column]
    clauses = (clause for clause in entry.columns.split("; ") if f"`{column}`" in clause)
    return next(clauses, "").replace("`", "")
