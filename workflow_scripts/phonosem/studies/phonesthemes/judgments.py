"""Table 3 from a user's judgments, with the paper's t test and a calibrated one beside it."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.stats.clustered import crossed_test
from phonosem.stats.inference import adjust, t_test
from phonosem.stats.power import with_t_effect_sizes
from phonosem.tables.parquet import Outputs
from phonosem.tables.sheets import read_sheet

KEY = ["question", "item", "prefix", "label", "random_word", "label_option"]
# The standard deviation of a choice made at random, which is the scale of d.
FAIR_CHOICE = 0.5


def score_judgments(*, key: pd.DataFrame, judgments: Path, answer_key: Path | None) -> Outputs:
    key = read_key(answer_key) if answer_key else key
    answers, rows = read_judgments(judgments, key, bool(answer_key)), []
    for prefix, own in answers.groupby("prefix"):
        # An item that a rater left unfinished counts in proportion.
        shares = own.groupby(["rater", "item"])["chose_label"].mean()
        pairs = own.groupby("item")["question"].nunique().max()
        published = t_test(shares.mean() - 0.5, shares.sem(), len(shares) - 1)
        chose, raters, labels = (own[name].to_numpy() for name in ("chose_label", "rater", "label"))
        row = {"prefix": prefix, "n_items": len(shares), "n_raters": own["rater"].nunique()}
        row |= {"mean_count": shares.mean() * pairs, "t": published["z"], "p_t": published["p"]}
        rows.append(row | crossed_test(chose - 0.5, raters, labels))
    return {"tests": with_t_effect_sizes(adjust(pd.DataFrame(rows)), FAIR_CHOICE)}


def read_key(path: Path) -> pd.DataFrame:
    """A spreadsheet that saved the key again has turned the word true into TRUE."""
    key = read_sheet(path, KEY)
    for column in ("prefix", "label", "random_word", "label_option"):
        key[column] = key[column].str.lower()
    for row, again in zip(key.itertuples(), key["question"].str.upper().duplicated(), strict=True):
        if again:
            raise UserError(f"{path}, line {row.line}: question {row.question} is listed twice")
        if row.label_option not in ("a", "b"):
            raise UserError(f"{path}, line {row.line}: label_option must be A or B")
    return key


def read_judgments(path: Path, key: pd.DataFrame, letters: bool) -> pd.DataFrame:
    """Join the answers to their key, and add `chose_label`.

    A and B are taken only with the key that went out: with a key made anew after a change of
    config, they would be scored wrongly and nothing would show it.
    """
    sheet = read_sheet(path, ["rater", "question", "choice"], fill_down=["rater"])
    sheet["question"] = sheet["question"].str.upper()
    # r1 and R1 counted as two raters would narrow the interval.
    sheet["rater"] = sheet.groupby(sheet["rater"].str.casefold())["rater"].transform("first")
    known = key[KEY].assign(question=key["question"].astype(str).str.upper())
    table = sheet.merge(known, on="question", how="left")
    repeated = table.duplicated(["rater", "question"])
    chose = []
    for row, again in zip(table.itertuples(), repeated, strict=True):
        where, choice = f"{path}, line {row.line}", row.choice.lower()
        if pd.isna(row.label):
            raise UserError(f"{where}: question {row.question} is not in the answer key")
        if again:
            raise UserError(f"{where}: {row.rater} answers {row.question} a second time")
        if letters and choice in ("a", "b"):
            chose.append(choice == row.label_option)
        elif choice in (row.label, row.random_word):
            chose.append(choice == row.label)
        else:
            raise UserError(
                f"{where}: {row.choice!r} is neither {row.label} nor {row.random_word}. If the "
                "answers are A and B, or the stimuli have changed since they went out, set "
                "phonesthemes.experiment.answer_key to a copy of the key made with them."
            )
    return table.assign(chose_label=np.array(chose, dtype=float))
