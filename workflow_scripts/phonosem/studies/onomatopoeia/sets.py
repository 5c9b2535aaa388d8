"""The sets of words and their gold groups. The shipped ones are the paper's, after Ono (2007)."""

import unicodedata
from pathlib import Path

import pandas as pd

from phonosem.errors import UserError
from phonosem.tables.sheets import read_sheet

SHIPPED = Path(__file__).with_name("sets.csv")
TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
MAX_WORDS = 2000


def in_hiragana(text: str) -> str:
    return text.translate(TO_HIRAGANA)


def read_sets(path: Path | None) -> pd.DataFrame:
    """Columns set, group and word, with words in hiragana and names as first spelt."""
    path = path or SHIPPED
    sheet = read_sheet(path, ["set", "group", "word"], fill_down=["set", "group"])
    if len(sheet) > MAX_WORDS:
        raise UserError(f"{path} has {len(sheet):,} words; the limit is {MAX_WORDS:,}")
    sheet["word"] = [in_hiragana(unicodedata.normalize("NFKC", word)) for word in sheet["word"]]
    for column in ("set", "group"):
        sheet[column] = sheet.groupby(sheet[column].str.casefold())[column].transform("first")
    sheet = sheet.drop_duplicates(["set", "group", "word"])
    twice = sheet[sheet.duplicated(["set", "word"], keep=False)]
    if len(twice):
        listed = "; ".join(
            f"{word} in {name} (lines {', '.join(map(str, rows['line']))})"
            for (name, word), rows in twice.groupby(["set", "word"], sort=False)
        )
        raise UserError(f"{path}: these words are in two groups of a set: {listed}")
    for row in sheet.itertuples():
        if any(sign.isspace() or sign in ",、;/" for sign in row.word):
            problem = f"{row.word!r} is not one word; use a row each"
            raise UserError(f"{path}, line {row.line}: {problem}")
    return sheet[["set", "group", "word"]].reset_index(drop=True)


def study_words(path: Path | None) -> list[str]:
    """Only these decide what is joined, so regrouping the words trains nothing again."""
    return sorted(set(read_sets(path)["word"]))
