"""What the page's terms mean."""

import tomllib
from pathlib import Path

from phonosem.declaration import ResultTable

# The section of terms that every study uses.
SHARED = "all"
_GLOSSARY = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))


def words(study: str) -> dict[str, str]:
    return _GLOSSARY["words"].get(study, {})


def meaning(study: str, entry: ResultTable, column: str) -> str:
    """From the glossary, or else the clause of the table's declaration that names the column."""
    columns = _GLOSSARY["columns"]
    own = columns.get(study, {})
    for section in (own.get(entry.name), own, columns[SHARED]):
        # A column can have the name of a table.
        if isinstance(section, dict) and isinstance(section.get(column), str):
            return section[column]
    clauses = (clause for clause in entry.columns.split("; ") if f"`{column}`" in clause)
    return next(clauses, "").replace("`", "")
