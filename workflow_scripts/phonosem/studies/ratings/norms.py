"""From a sheet of ratings to one row per word.

Beside `word`, that table has scale:NAME for each scale, match:NAME for each column to match on,
and whichever of `frequency`, `pos`, `family` and `pair` the sheet has.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from phonosem.downloads.cache import require
from phonosem.errors import UserError
from phonosem.languages import fold, is_word
from phonosem.studies.ratings.answers import (
    RATER,
    departures,
    group_of_raters,
    is_bookkeeping,
    rater_column,
    with_pairs,
    without_leanings,
)
from phonosem.studies.ratings.missing import without_codes
from phonosem.studies.ratings.resources import VADER
from phonosem.tables.cells import MISSING
from phonosem.tables.declared import DeclaredTable
from phonosem.tables.parquet import Outputs
from phonosem.tables.sheets import read_sheet
from phonosem.tables.tally import Tally

SCALE, MATCH = "scale:", "match:"
TRAITS = ("frequency", "pos", "family")
DESIGN = ("rater", "pair")
MAX_SCALES, MAX_WORDS = 40, 200_000
# Norms tell the senses of a word apart so: arm (limb), arm (weapon).
SENSE = re.compile(r"(?<=\S)\s+\([^()]*\)$")


def read_norms(
    *,
    path: Path | None,
    language: str,
    scales: list[str] | None,
    match: list[str],
    missing: list[float | str] | None,
) -> Outputs:
    """The `ratings` of each word, their `scales`, and the single raters' `answers`."""
    tally = Tally("ratings")
    if path:
        sheet = _read(path, scales, match, missing)
    else:
        listed = DeclaredTable(require(VADER) / VADER.keep[0], columns={"word": 1, "valence": 2})
        sheet = read_sheet(listed, ["word", "valence"], numbers=["valence"])
    try:
        tables = by_word(sheet.drop(columns="line"), language, scales, match, missing, tally)
    except UserError as error:
        raise UserError(f"{path or VADER.name}: {error}") from None
    return {**tables, "dropped": tally.table()}


def _read(
    path: Path, scales: list[str] | None, match: list[str], missing: list[float | str] | None
) -> pd.DataFrame:
    """An experiment's file has many columns, which are read only if they are needed."""
    named = {name.casefold() for name in [*(scales or ()), *match]}
    read = partial(
        read_sheet,
        path,
        ["word"],
        optional=[*TRAITS, *DESIGN],
        numbers=["frequency"],
        may_be_blank=["word"],
        missing=[code for code in missing or () if isinstance(code, str)],
    )
    if scales:
        sheet = read(others=lambda name: name.casefold() in named or bool(RATER.fullmatch(name)))
        if named <= {name.casefold() for name in sheet.columns}:
            return sheet
    return read(others=True)


def by_word(
    sheet: pd.DataFrame,
    language: str,
    scales: Sequence[str] | None,
    match: Sequence[str],
    missing: Sequence[float | str] | None,
    tally: Tally,
) -> dict[str, pd.DataFrame]:
    """The tables of `read_norms`. Of a scale, `higher` is what a higher rating means, if known."""
    if (blank := sheet["word"].str.strip() == "").all():
        raise UserError("the column of words is empty.")
    if blank.any():
        tally.add("a row with no word", blank.sum())
    sheet = sheet[~blank]
    matched = [_column(sheet, name) for name in match]
    names = list(dict.fromkeys(_column(sheet, name) for name in scales or ()))
    rater = rater_column(sheet, taken=[*names, *matched])
    raters = _tidied(sheet[rater]).astype("string").fillna("") if rater else None
    names = names or _find_scales(sheet.drop(columns=matched, errors="ignore"), raters, tally)
    if not 0 < len(names) <= MAX_SCALES:
        raise UserError(
            f"{len(names)} columns hold numbers or two values, and the study takes 1 to "
            f"{MAX_SCALES}. Name those to test under `scales`."
        )
    numeric = (name for name in dict.fromkeys([*names, *matched]) if is_numeric_dtype(sheet[name]))
    sheet = sheet.assign(**{n: without_codes(_tidied(sheet[n]), missing, tally) for n in numeric})

    coded = {name: _coded(sheet[name]) for name in names}
    columns = {SCALE + name: values for name, (values, _) in coded.items()}
    columns |= {MATCH + name: _tidied(sheet[name]) for name in matched}
    known = (name for name in (*TRAITS, "pair") if name in sheet.columns.drop(names))
    columns |= {name: _tidied(sheet[name]) for name in known}
    if "family" in sheet:
        families = _tidied(sheet["family"])
        columns["family"] = families.map(lambda x: fold(str(x), language), na_action="ignore")
    if raters is not None:
        columns["rater"] = raters
    words = [fold(SENSE.sub("", word.strip()), language) for word in sheet["word"]]
    rated = {name: SCALE + name for name in names}
    table = _usable(pd.DataFrame(columns).assign(word=words), list(rated.values()), language, tally)

    table = with_pairs(table, tally)
    if raters is not None:
        table = table.assign(**{each: without_leanings(table, each) for each in rated.values()})
        if len(set(groups := group_of_raters(table))) > 1:
            table[MATCH + "group of raters"] = groups
    kept = table.columns.drop(["word", "rater"], errors="ignore")
    how = {name: "mean" if is_numeric_dtype(table[name]) else "first" for name in kept}
    return {
        "ratings": table.groupby("word").agg(how).reset_index(),
        "scales": pd.DataFrame({"scale": names, "higher": [high for _, high in coded.values()]}),
        "answers": departures(table, rated),
    }


def _find_scales(sheet: pd.DataFrame, raters: pd.Series | None, tally: Tally) -> list[str]:
    names = []
    for name in sheet.columns.difference(["word", *TRAITS, *DESIGN], sort=False):
        if is_bookkeeping(sheet[name], raters):
            tally.add("a column about the raters or the trials", 1, [name])
        elif not _is_scale(sheet[name]):
            tally.add("a column that has neither numbers nor two values", 1, [name])
        else:
            names.append(name)
    return names


def _usable(table: pd.DataFrame, rated: list[str], language: str, tally: Tally) -> pd.DataFrame:
    """The rows that rate one word. They are sorted, so that their order changes nothing."""
    table = tally.keep(table, table[rated].notna().any(axis=1), "a row with no rating")
    distinct = table["word"].unique()
    whole = [word for word in distinct if all(is_word(part, language) for part in word.split("-"))]
    reason = "not one word: a phrase, a number or a symbol"
    table = tally.keep(table, table["word"].isin(whole), reason)
    if "rater" not in table:
        repeated = table.loc[table["word"].duplicated(), "word"]
        tally.add_all("a further row of a word, averaged with its first", repeated)
    if not 0 < len(whole) <= MAX_WORDS:
        count = len(whole)
        raise UserError(f"{count:,} words have a rating, and the study takes 1 to {MAX_WORDS:,}.")
    return table.sort_values(list(table.columns[::-1])).reset_index(drop=True)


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
