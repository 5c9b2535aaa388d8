"""A dictionary's fields under its own names, and which of them fill which of our columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from phonosem.errors import UserError
from phonosem.tables.declared import declaration
from phonosem.tables.headers import SYNONYMS

MAX_SENSES = 1_000_000
# Our columns, and what a table or a CLDF data set may call each. The first name found is used.
NAMES: Mapping[str, Sequence[str]] = {
    "word": (*SYNONYMS["word"], "headword", "form", "lexeme"),
    "gloss": ("gloss", "glosses", "definition", "meaning", "translation"),
    "family": ("family",),
    "pos": SYNONYMS["pos"],
    "pronunciation": SYNONYMS["pronunciation"],
    "root": ("root", "stem"),
    "entry_kind": ("entry kind", "entry type", "morph type"),
    "main_entry": ("main entry",),
    "parts": ("parts", "contains", "components", "morphemes"),
    "origin": ("origin", "source language", "loanword source", "borrowed from", "loan", "borrowed"),
}
# Between several values of one field.
AND = " ; "


@dataclass(frozen=True)
class Fields:
    """What a reader found. `senses` has a row for each sense, and a column of text for each field.

    Its index is each sense's `entry`, which the senses of one entry share, and its `line`.
    `columns` gives the fields that fill each of our columns: the first that is not blank decides.
    `glosses` has every field that may hold glosses, with its language, or "" if the file names
    none. `lexeme` is a field that stands in for a blank word, even if the user declares another.
    """

    path: Path
    senses: pd.DataFrame
    columns: Mapping[str, Sequence[str]]
    glosses: Mapping[str, str]
    lexeme: Sequence[str] = ()
    # Those that the file has, but that were not read into `senses`.
    unread: Sequence[str] = ()

    def filling(self, column: str) -> list[str]:
        """The fields that fill one of our columns, of those that the file has."""
        names = [*self.columns.get(column, ()), *(self.lexeme if column == "word" else ())]
        return [name for name in dict.fromkeys(names) if name in self.senses]

    def values(self, column: str) -> pd.Series:
        """One of our columns, with "" where none of its fields says anything."""
        values = pd.Series("", self.senses.index, dtype=object)
        for name in self.filling(column):
            values = values.where(values != "", self.senses[name].to_numpy())
        return values


@dataclass
class RawEntry:
    """An entry while it is read: its own fields, and those of each of its senses."""

    line: int
    fields: dict[str, str] = field(default_factory=dict)
    senses: list[dict[str, str]] = field(default_factory=list)


def add_value(fields: dict[str, str], name: str, text: str | None) -> None:
    """Add a value on one line, after any others of that field."""
    if value := " ".join((text or "").split()):
        fields[name] = fields[name] + AND + value if name in fields else value


def sense_table(path: Path, records: Iterable[RawEntry]) -> pd.DataFrame:
    """The `senses` of `Fields`. An entry without a sense gets one row, too."""
    rows, places = [], []
    for entry, record in enumerate(records):
        for sense in record.senses or [{}]:
            rows.append(record.fields | sense)
            places.append((entry, record.line))
        check_size(path, len(rows))
    if not rows:
        raise UserError(f"{path}: there are no entries.")
    index = pd.MultiIndex.from_tuples(places, names=["entry", "line"])
    return pd.DataFrame(rows, index, dtype=object).fillna("")


def check_size(path: Path, senses: int) -> None:
    if senses > MAX_SENSES:
        raise UserError(f"{path} has more than the limit of {MAX_SENSES:,} senses.")


def find_field(names: Iterable[str], wanted: Iterable[str]) -> str | None:
    """The first wanted field among the names, whatever its case and punctuation."""
    keys = {_key(name): name for name in reversed(list(names))}
    return next((keys[key] for key in map(_key, wanted) if key in keys), None)


def declared_columns(path: Path) -> dict[str, str]:
    """The user's `columns`, for a format whose fields have names and no order."""
    declared = declaration(path).get("columns", {})
    for column in declared:
        if column not in NAMES:
            raise UserError(
                f"{path}: `columns` declares {column}, but the columns to declare are "
                f"{', '.join(NAMES)}. Write our name first, and then the file's."
            )
    return {column: str(name) for column, name in declared.items()}


def as_declared(fields: Fields, declared: Mapping[str, str]) -> Fields:
    """Let the user's `columns` take the place of the format's usual fields."""
    found = {}
    for column, wanted in declared.items():
        if not (name := find_field(fields.senses, [wanted])):
            raise UserError(
                f"{fields.path}: `columns` declares {wanted} as the {column}, but no entry has "
                f"that field. Its fields are {', '.join(fields.senses):.600}."
            )
        found[column] = name
    columns = {
        column: [name for name in names if name not in found.values()]
        for column, names in fields.columns.items()
    }
    glosses = {found.pop("gloss"): ""} if "gloss" in found else fields.glosses
    columns |= {column: [name] for column, name in found.items()}
    return replace(fields, columns=columns, glosses=glosses)


def _key(name: str) -> str:
    return re.sub(r"[\s_.\\-]+", " ", name.casefold()).strip()
