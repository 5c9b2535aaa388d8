"""A CLDF Dictionary: an EntryTable of headwords, and a SenseTable that refers to it."""

import csv
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pycldf import Dataset

from phonosem.dictionaries.fields import NAMES, Fields, RawEntry, add_value, find_field, sense_table
from phonosem.errors import UserError
from phonosem.tables.cldf_files import table_files

# CLDF has one description for a sense. Dictionaria adds alt_translation1 and so on for others.
OTHER_GLOSS = re.compile(r"gloss|translation|^definition|^description", re.IGNORECASE)


def read_cldf_dictionary(path: Path, metadata: Path) -> Fields:
    """Read the data set that a metadata file describes. `path` is what the user named."""
    table_files(metadata)
    try:
        return _read(path, Dataset.from_metadata(metadata))
    except UserError:
        raise
    except (zipfile.BadZipFile, FileNotFoundError, csv.Error) as error:
        raise UserError(f"{path}: the CLDF data set is not whole ({error}).") from None
    # pycldf has no error of its own for tables that do not fit their metadata.
    except (ValueError, LookupError, TypeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise UserError(f"{path}: not a valid CLDF Dictionary ({cause}).") from None


def _read(path: Path, dataset: Any) -> Fields:
    entry_id, headword = (dataset["EntryTable", term].name for term in ("id", "headword"))
    of_entry = dataset["SenseTable", "entryReference"].name
    entries: dict[str, Any] = {}
    for row in dataset["EntryTable"]:
        if entries.setdefault(row[entry_id], row) is not row:
            raise UserError(f"{path}: two entries have the ID {row[entry_id]}.")
    _refuse_several_languages(path, dataset, entries)
    entry_names = _names(dataset, "EntryTable", "id", "languageReference")
    sense_names = _names(dataset, "SenseTable", "id", "entryReference")
    # A column of both tables, such as Comment, is told apart by its table.
    sense_fields = {n: f"{n} (of the sense)" if n in entry_names else n for n in sense_names}

    everything = [*entry_names, *sense_fields.values()]
    columns = {column: [find_field(everything, names) or ""] for column, names in NAMES.items()}
    columns["word"] = [headword]
    del columns["gloss"]
    if pos := dataset.get(("EntryTable", "partOfSpeech")):
        columns["pos"] = [pos.name]
    keys = dataset["EntryTable"].tableSchema.foreignKeys
    own_table = str(dataset["EntryTable"].url)
    references = {
        key.columnReference[0] for key in keys if str(key.reference.resource) == own_table
    }
    references.update(columns["main_entry"], columns["parts"])

    records = {}
    for line, (key, entry) in enumerate(entries.items(), 2):
        records[key] = RawEntry(line)
        for name in entry_names:
            for value in _values(entry.get(name)):
                referred = entries.get(value) if name in references else None
                add_value(records[key].fields, name, referred[headword] if referred else value)
    for row in dataset["SenseTable"]:
        sense: dict[str, str] = {}
        for name, field in sense_fields.items():
            for value in _values(row.get(name)):
                add_value(sense, field, value)
        for key in _values(row[of_entry]):
            if key not in records:
                raise UserError(f"{path}: a sense belongs to the entry {key}, which is missing.")
            records[key].senses.append(sense)

    senses = sense_table(path, records.values())
    description = dataset["SenseTable", "description"].name
    glosses = [description, *filter(OTHER_GLOSS.search, sense_names)]
    languages = {sense_fields[name]: "" for name in glosses if sense_fields[name] in senses}
    return Fields(path, senses, columns, languages)


def _names(dataset: Any, table: str, *keys: str) -> list[str]:
    """A table's columns, but for those with these properties."""
    left_out = [dataset.get((table, key)) for key in keys]
    return [column.name for column in dataset[table].tableSchema.columns if column not in left_out]


def _values(cell: Any) -> Iterator[str]:
    """A column with a separator has a list in each cell."""
    values = cell if isinstance(cell, list) else [cell]
    return (str(value) for value in values if value is not None)


def _refuse_several_languages(path: Path, dataset: Any, entries: dict[str, Any]) -> None:
    column = dataset.get(("EntryTable", "languageReference"))
    languages = sorted({str(entry[column.name]) for entry in entries.values()}) if column else []
    if len(languages) > 1:
        raise UserError(
            f"{path}: its entries are in several languages ({', '.join(languages):.200}), and a "
            "space has one. Keep the entries of one language."
        )
