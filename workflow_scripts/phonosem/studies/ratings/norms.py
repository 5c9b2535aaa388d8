"""From a sheet of ratings to one row per word.

Beside `word`, that table has scale:NAME for each scale, match:NAME for each column to match on,
and whichever of `frequency`, `pos` and `family` the sheet has.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from phonosem.downloads.cache import require
from phonosem.errors import UserError
from phonosem.languages import fold, is_word
from phonosem.studies.ratings.resources import VADER
from phonosem.tables.cells import MISSING
from phonosem.tables.declared import DeclaredTable
from phonosem.tables.parquet import Outputs
from phonosem.tables.sheets import read_sheet
from phonosem.tables.tally import Tally

SCALE, MATCH = "scale:", "match:"
TRAITS = ("frequency", "pos", "family")
MAX_SCALES, MAX_WORDS = 40, 200_000
# Norms tell the senses of a word apart so: arm (limb), arm (weapon).
SENSE = re.compile(r"(?<=\S)\s+\([^()]*\)$")


def read_norms(
    *, path: Path | None, language: str, scales: list[str] | None, match: list[str]
) -> Outputs:
    if path:
        sheet = read_sheet(path, ["word"], optional=TRAITS, numbers=["frequency"], others=True)
    else:
        listed = DeclaredTable(require(VADER) / VADER.keep[0], columns={"word": 1, "valence": 2})
        sheet = read_sheet(listed, ["word", "valence"], numbers=["valence"])
    tally = Tally("ratings")
    try:
        ratings, described = by_word(sheet.drop(columns="line"), language, scales, match, tally)
    except UserError as error:
        raise UserError(f"{path or VADER.name}: {error}") from None
    return {"ratings": ratings, "scales": described, "dropped": tally.table()}


def by_word(
    sheet: pd.DataFrame,
    language: str,
    scales: Sequence[str] | None,
    match: Sequence[str],
    tally: Tally,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table of words, and each `scale` with what a `higher` rating means if that is known."""
    matched = [_column(sheet, name) for name in match]
    if scales:
        names = list(dict.fromkeys(_column(sheet, name) for name in scales))
    else:
        others = sheet.columns.difference(["word", *TRAITS, *matched], sort=False)
        names = [name for name in others if _is_scale(sheet[name])]
        for name in others.difference(names):
            tally.add("a column that has neither numbers nor two values", 1, [name])
    if not 0 < len(names) <= MAX_SCALES:
        raise UserError(
            f"{len(names)} columns hold numbers or two values, and the study takes 1 to "
            f"{MAX_SCALES}. Name those to test under `scales`."
        )
    coded = {name: _coded(sheet[name]) for name in names}
    columns = {SCALE + name: values for name, (values, _) in coded.items()}
    columns |= {MATCH + name: _tidied(sheet[name]) for name in matched}
    columns |= {name: _tidied(sheet[name]) for name in TRAITS if name in sheet.columns.drop(names)}
    if "family" in sheet:
        families = _tidied(sheet["family"])
        columns["family"] = families.map(lambda x: fold(str(x), language), na_action="ignore")
    words = [fold(SENSE.sub("", word.strip()), language) for word in sheet["word"]]
    table = pd.DataFrame(columns).assign(word=words)
    rated = [SCALE + name for name in names]
    table = tally.keep(table, table[rated].notna().any(axis=1), "a row with no rating")
    whole = (all(is_word(part, language) for part in word.split("-")) for word in table["word"])
    table = tally.keep(table, whole, "not one word: a phrase, a number or a symbol")
    repeated = table.loc[table["word"].duplicated(), "word"]
    tally.add_all("a further row of a word, averaged with its first", repeated)
    if not 0 < (count := len(table) - len(repeated)) <= MAX_WORDS:
        raise UserError(f"{count:,} words have a rating, and the study takes 1 to {MAX_WORDS:,}.")
    # Sorted, so that the order of the rows changes nothing.
    table = table.sort_values(list(table.columns[::-1]))
    how = {name: "mean" if is_numeric_dtype(table[name]) else "first" for name in columns}
    described = pd.DataFrame({"scale": names, "higher": [higher for _, higher in coded.values()]})
    return table.groupby("word").agg(how).reset_index(), described


def _column(sheet: pd.DataFrame, name: str) -> str:
    """The sheet's name for a column, in whatever case it was typed."""
    known = {each.casefold(): each for each in sheet.columns if each != "word"}
    if name in known.values() or name.casefold() in known:
        return name if name in known.values() else known[name.casefold()]
    close = get_close_matches(name.casefold(), known, 1)
    advice = f"Did you mean {known[close[0]]}?" if close else f"It has {', '.join(known.values())}."
    raise UserError(f"there is no column {name}. {advice:.400}")


def _tidied(column: pd.Series) -> pd.Series:
    """Numbers, or text in lower case. A blank is missing in both."""
    if is_numeric_dtype(column):
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    text = column.astype("string").str.strip().str.lower()
    return text.mask(text.str.upper().isin(MISSING))


def _is_scale(column: pd.Series) -> bool:
    count = _tidied(column).nunique()
    return count == 2 or (count > 2 and is_numeric_dtype(column))


def _coded(column: pd.Series) -> tuple[pd.Series, str]:
    """Of two values, the later in the alphabet counts 1 and the other 0."""
    values = _tidied(column)
    levels = sorted(values.dropna().unique())
    if not _is_scale(column):
        raise UserError(
            f"a scale holds numbers that vary, or two values, but {column.name} has "
            f"{len(levels)}: {', '.join(map(str, levels[:6]))}"
        )
    if is_numeric_dtype(values):
        return values, ""
    return values.map({levels[0]: 0.0, levels[1]: 1.0}).astype(float), levels[1]
