"""A dictionary as a table: headwords with their glosses, in any number of rows."""

from pathlib import Path

import pandas as pd
import regex

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.tables.headers import SYNONYMS, Table
from phonosem.tables.sheets import Columns
from phonosem.tables.typed_text import quoted

FACTS = ["family", "pos", "pronunciation"]
MAX_ROWS = 1_000_000
NAMES = {
    **SYNONYMS,
    "word": (*SYNONYMS["word"], "headword", "form", "lexeme"),
    "gloss": ("gloss", "glosses", "definition", "meaning", "translation"),
}
_VARIANTS = regex.compile(r"(?<=\S)\s*[,;/、].*")
# Dictionaries number their homonyms, as bank2, bank² and bank (2).
_HOMONYM = regex.compile(r"(?<=[\p{L}\p{M}]) ?\(?\p{N}\)?$")


def read_glossary(path: Path, language: str) -> pd.DataFrame:
    """Columns `word`; `gloss`, which may be empty; FACTS, NaN where not given; `line`.

    A row without a word is another sense of the word above, as merged cells leave it.
    """
    table = Table(path, ["word", "gloss"], FACTS, NAMES)
    if not (found := table.headed()):
        found = table.in_order()
        # Without a header, nothing says what a third column is.
        if len(found.positions) > 2:
            raise table.no_header()
    read = Columns(found)
    if len(read.lines) > MAX_ROWS:
        raise UserError(f"{path} has {len(read.lines):,} rows; the limit is {MAX_ROWS:,}")
    sheet = pd.DataFrame({name: read.texts(name, blanks=True) for name in read.cells}, dtype=object)
    sheet = sheet.reindex(columns=["word", "gloss", *FACTS]).assign(line=read.lines.tolist())
    if not sheet["word"][0]:
        raise read.fault("word", "", "is blank. Fill it in, or delete the row")
    words = sheet["word"].mask(sheet["word"] == "").ffill()
    # Of variants in one cell, as "afisi, ofisi", the first stands for all.
    words = words.map(lambda word: _VARIANTS.sub("", word))
    # A digit after nearly every word is its tone.
    if words.drop_duplicates().map(_HOMONYM.search).notna().mean() < 0.5:
        words = words.map(lambda word: _HOMONYM.sub("", word))
    # A first capital marks a name, unless most words were typed so.
    capital = words.str[0].str.isupper()
    folded = words.map(lambda word: fold(word, language))
    sheet["word"] = folded.mask(capital & (capital.mean() < 0.5), folded.str.capitalize())
    sheet[FACTS] = sheet[FACTS].astype(object).mask(sheet[FACTS] == "")
    sheet["family"] = sheet["family"].map(lambda name: fold(name, language), na_action="ignore")
    named = sheet.dropna(subset="family").drop_duplicates(["word", "family"])
    for row in named[named["word"].duplicated()].itertuples():
        raise UserError(
            f"{found.grid.place(row.line)}: {quoted(row.word)} has the family "
            f"{quoted(row.family)} here, but another further up. Keep one."
        )
    return sheet.drop_duplicates(["word", "gloss", *FACTS], ignore_index=True)
