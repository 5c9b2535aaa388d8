"""Word lists in one table, with a row for each word."""

from pathlib import Path

from phonosem.errors import UserError
from phonosem.studies.universals.forms import one_word_a_row
from phonosem.studies.universals.wordlist import COORDINATES, TEXTS, TRUE, Wordlist, one_spelling
from phonosem.tables.sheets import read_sheet

OPTIONAL = ["form", *TEXTS[1:], "macroarea", *COORDINATES, "loan"]
FALSE = ("", "0", "false", "no", "n", "na", "none")


def read_tabular(path: Path, transcription: str) -> Wordlist:
    """What is said of a language in one of its rows holds for all."""
    keys = ["language", "concept"]
    sheet = read_sheet(path, keys, optional=OPTIONAL, numbers=COORDINATES, fill_down=keys)
    # It is optional only so that its cells may be blank.
    if "form" not in sheet:
        raise UserError(f"{path}: no column is named form. Name it so, or declare it in `columns`.")
    if "area" not in sheet:
        sheet = sheet.rename(columns={"macroarea": "area"})
    sheet = sheet.rename(columns={"language": "list"})
    for column in sheet.columns.intersection([*TEXTS, "concept"]):
        sheet[column] = one_spelling(sheet[column])
    known = sheet[sheet.columns.intersection(TEXTS[1:] + COORDINATES)]
    known = known.mask(known.isin(["", "NA", "N/A", "?", "-"]))
    by_list = known.groupby(sheet["list"], sort=False)
    for column in known.columns.intersection(TEXTS):
        if len(torn := (counts := by_list[column].nunique()).index[counts > 1]):
            raise UserError(
                f"{path}: {torn[0]} has more than one {column}. Give each list a name of its own."
            )
    loans = sheet.assign(loan=sheet.get("loan", ""))["loan"].str.lower()
    if len(unclear := sheet[~loans.isin(TRUE + FALSE)]):
        line, value = unclear[["line", "loan"]].iloc[0]
        raise UserError(f"{path}, line {line}: loan should be yes, no or blank, not {value}.")
    forms = sheet[["list", "concept", "form"]].assign(loan=loans.isin(TRUE))
    lists = by_list.first().reset_index()
    return Wordlist(lists, one_word_a_row(forms, transcription), transcription)
