"""The account of a dictionary's fields: which were found, and what each was used as."""

from collections.abc import Mapping, Sequence

import pandas as pd

from phonosem.dictionaries.fields import Fields

USES = {
    "word": "headwords",
    "gloss": "glosses",
    "pos": "parts of speech",
    "pronunciation": "pronunciations",
    "family": "families",
    "root": "roots",
    "parts": "parts",
    "entry_kind": "kinds of entry",
    "main_entry": "main entries",
    "origin": "origins",
}
MOST_NAMED = 30


def fields_table(
    fields: Fields, glosses: Sequence[str], refused: Mapping[str, str]
) -> pd.DataFrame:
    """Return each `field`, the column that it was `used_as`, and the `n_entries` that have it.

    `refused` has the columns that were not used after all, each with the reason as its `note`.
    """
    filling = {column: fields.filling(column) for column in USES} | {"gloss": list(glosses)}
    column_of = {name: column for column in reversed(USES) for name in filling[column]}
    entries = fields.senses.index.get_level_values("entry")
    rows = []
    for name in [*fields.senses, *fields.unread]:
        count = entries[fields.senses[name] != ""].nunique() if name in fields.senses else None
        column = column_of.get(name, "")
        rows.append((name, "" if column in refused else column, count, refused.get(column, "")))
    table = pd.DataFrame(rows, columns=["field", "used_as", "n_entries", "note"])
    return table.astype({"n_entries": "Int64"})


def describe_fields(table: pd.DataFrame) -> list[str]:
    """Return the sentences for a run's summary, from a `fields_table`."""
    used = []
    for column, use in USES.items():
        own = table[(table["used_as"] == column) & (table["n_entries"] > 0)]
        if len(own):
            named = (f"{row.field} ({row.n_entries:,.0f})" for row in own.itertuples())
            used.append(f"{use} from {' and '.join(named)}")
    sentences = [f"Read {'; '.join(used)}."] if used else []
    unused = table[table["used_as"] == ""]
    unused = unused.sort_values(["note", "n_entries"], ascending=False, kind="stable")
    names = [f"{row.field} ({row.note})" if row.note else row.field for row in unused.itertuples()]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"and {len(names) - MOST_NAMED} more in the space's table fields"]
    return sentences + [f"Fields not used: {', '.join(names)}."] * bool(names)
