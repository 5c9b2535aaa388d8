"""Sheets with a row for each rater and word, as an experiment gives them."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from phonosem.stats.raters import leanings, rater_groups
from phonosem.tables.tally import Tally

RATER = re.compile(
    r"(?:rater|participant|subject|subj|respondent|worker|annotator|judge|ppt)[ _.-]?"
    r"(?:id|no|nr|number|code)?|prolific_pid|pid",
    re.IGNORECASE,
)
# Columns that number the rows, or record how an answer was given.
BOOKKEEPING = re.compile(
    r"(?:item|trial|row|word|list|block|session)?[ _.-]?(?:id|index|order|no|nr|number|list)"
    r"|item|trial|row|block|session|condition|rt|time_elapsed|unnamed: \d+",
    re.IGNORECASE,
)
ANSWERS = {"scale": str, "word": str, "rater": "int64", "departure": float}


def rater_column(sheet: pd.DataFrame, taken: Collection[str]) -> str | None:
    """The column that says who answered. It is none of those `taken` for something else."""
    names = [name for name in sheet.columns if RATER.fullmatch(name) and name not in taken]
    return "rater" if "rater" in names else next(iter(names), None)


def is_bookkeeping(column: pd.Series, raters: pd.Series | None) -> bool:
    """Whether a column is about the trial or the rater, as age is, and so rates no word."""
    name = str(column.name)
    if BOOKKEEPING.fullmatch(name) or RATER.fullmatch(name):
        return True
    if raters is None or not raters.duplicated().any():
        return False
    return bool(column.groupby(raters).nunique().max() <= 1)


def with_pairs(table: pd.DataFrame, tally: Tally) -> pd.DataFrame:
    """Keep the column `pair` if it joins most words two by two, as that of a trial list does.

    Words that are in no pair, such as those for practice, are then left out.
    """
    if "pair" not in table:
        return table
    # A program may write the pair 7 as 7.0.
    given = table["pair"].astype("string").str.removesuffix(".0")
    by_word = given.groupby(table["word"])
    pairs = by_word.first().dropna()
    sound = by_word.nunique().max() == 1 and pairs.value_counts().max() == 2
    if not sound or 2 * len(pairs) <= by_word.ngroups:
        tally.add("a column that does not join the words two by two", 1, ["pair"])
        return table.drop(columns="pair")
    table = table.assign(pair=table["word"].map(pairs))
    return tally.keep(table, table["pair"].notna(), "an answer to a word that is in no pair")


def without_leanings(table: pd.DataFrame, column: str) -> pd.Series:
    """The answers in a column, each less the leaning of its `rater`."""
    given = table.dropna(subset=column)
    if given.empty:
        return table[column]
    raters, items = pd.factorize(given["rater"])[0], pd.factorize(given["word"])[0]
    leaning = leanings(raters, items, given[column].to_numpy())
    return (given[column] - leaning[raters]).reindex(table.index)


def group_of_raters(table: pd.DataFrame) -> np.ndarray:
    """Words that were rated by separate groups differ by those groups' leanings too."""
    raters, items = pd.factorize(table["rater"])[0], pd.factorize(table["word"])[0]
    return rater_groups(raters, items)[raters].astype(str)


def departures(table: pd.DataFrame, columns: dict[str, str]) -> pd.DataFrame:
    """How far each answer lies from its word's mean. `columns` has the column of each scale."""
    parts = [pd.DataFrame(columns=list(ANSWERS)).astype(ANSWERS)]
    for scale, column in columns.items() if "rater" in table else ():
        given = table.dropna(subset=column)
        departure = given[column] - given.groupby("word")[column].transform("mean")
        raters = pd.factorize(given["rater"])[0]
        parts.append(given[["word"]].assign(scale=scale, rater=raters, departure=departure))
    return pd.concat(parts, ignore_index=True).astype(ANSWERS)
