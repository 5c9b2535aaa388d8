"""A dictionary as a plain table: headwords with their glosses, in any number of rows."""

from pathlib import Path

import pandas as pd

from phonosem.dictionaries.fields import NAMES, Fields, check_size
from phonosem.tables.headers import Table
from phonosem.tables.sheets import Columns

REQUIRED = ["word", "gloss"]


def read_table_fields(path: Path) -> Fields:
    """Read a table. A row without a word is another sense of the word above it."""
    table = Table(path, REQUIRED, [name for name in NAMES if name not in REQUIRED], NAMES)
    if not (found := table.headed()):
        found = table.in_order()
        # Without a header, nothing says what a third column is.
        if len(found.positions) > 2:
            raise table.no_header()
    read = Columns(found)
    check_size(path, len(read.lines))
    texts = {column: read.texts(column, blanks=True) for column in found.positions}
    if not texts["word"][0]:
        raise read.fault("word", "", "is blank. Fill it in, or delete the row")
    words = pd.Series(texts["word"], dtype=object)
    texts["word"] = list(words.mask(words == "").ffill())

    header = dict(enumerate(found.header))
    names = {column: header.get(at) or f"column {at + 1}" for column, at in found.positions.items()}
    entries = pd.factorize(pd.Series(texts["word"]))[0]
    index = pd.MultiIndex.from_arrays([entries, list(read.lines)], names=["entry", "line"])
    return Fields(
        path,
        senses=pd.DataFrame(
            {names[column]: texts[column] for column in names}, index, dtype=object
        ),
        columns={column: [name] for column, name in names.items() if column != "gloss"},
        glosses={names["gloss"]: ""},
        unread=[name for name in found.header if name and name not in names.values()],
    )
