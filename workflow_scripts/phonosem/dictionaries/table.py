"""A dictionary as a plain table: headwords with their glosses, in any number of rows."""

from pathlib import Path

import pandas as pd

from phonosem.dictionaries.fields import NAMES, Fields, check_size
from phonosem.dictionaries.gloss_language import name_of
from phonosem.tables.headers import Table
from phonosem.tables.sheets import Columns

REQUIRED = ["word", "gloss"]


def read_table_fields(path: Path, gloss_language: str) -> Fields:
    """Read a table. A row without a word is another sense of the word above it."""
    synonyms = {**NAMES, "gloss": _gloss_headings(gloss_language)}
    table = Table(path, REQUIRED, [name for name in NAMES if name not in REQUIRED], synonyms)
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


def _gloss_headings(language: str) -> list[str]:
    """What a column of glosses in a language may be called, as in gloss_id. The first is best."""
    name = name_of(language)
    own = [
        form.format(heading=heading, language=each)
        for heading in NAMES["gloss"]
        for each in (language, name)
        for form in ("{heading} {language}", "{heading} ({language})", "{language} {heading}")
    ]
    # Where glosses name no language, they are taken to be English.
    return [*NAMES["gloss"], *own, name] if language == "en" else [*own, *NAMES["gloss"], name]
