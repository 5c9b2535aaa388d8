"""The text or the number that a cell stands for. A fault is a ValueError, which needs a place."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from phonosem.tables.typed_text import tidy

MISSING = ("", "NA", "N/A", "#N/A", "NAN")
# Among numbers, also what PsychoPy and jsPsych write for no answer.
NO_NUMBER = (*MISSING, "NONE", "NULL", "UNDEFINED")

_ERROR = r"#(?:N/A|NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|SPILL!)"
_ALTERED = re.compile(rf"{_ERROR}$|#DATE! ")
# What a spreadsheet would evaluate, or the reader takes for a comment or a quotation. Leading
# apostrophes count too, so that protecting a cell can always be undone.
_EVALUATED = re.compile(rf"'*(?:\s*[-=+@－＝＋＠]|{_ERROR}$|#+(?: |$)|```|[“„].+[”“]$)")
_LINE_BREAK = re.compile(r"\s*[\r\n]\s*")
_WRAPPED = re.compile(r'="([^"]*)"|[“„]([^“”]+)[”“]')


def protect(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would evaluate; `as_text` undoes it."""
    return f"'{text}" if _EVALUATED.match(text) else text


def one_line(cell: str) -> str:
    return _LINE_BREAK.sub(" ", cell)


def as_text(cell: str) -> str:
    """The text that a cell stands for, on one line."""
    if cell.isalnum():
        return cell
    if _ALTERED.match(cell):
        raise ValueError(
            "is a date or a spreadsheet error. Format the column as Text and retype it"
        )
    cell = one_line(cell)
    if "\t" in cell:
        raise ValueError("holds a tab. Remove it, or close the quotation mark")
    if wrapped := _WRAPPED.fullmatch(cell):
        return tidy(wrapped[1] or wrapped[2] or "")
    return cell[1:].strip() if cell.startswith("'") and _EVALUATED.match(cell) else cell


@lru_cache(maxsize=4096)
def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that it allows: 1,234 has two, and a word none."""
    values = {}
    for mark, other in (".,", ",."):
        whole = rf"[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d*"
        if re.fullmatch(
            rf"[-+−–]?(?=[{mark}]?\d)(?:{whole})(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?", cell
        ):
            values[mark] = float(cell.translate(str.maketrans(f"−–{mark}", "--.", f"{other} '’")))
    return {mark: value for mark, value in values.items() if math.isfinite(value)}


def mostly_numbers(cells: Iterable[str]) -> bool:
    sample = list(islice((cell for cell in cells if cell.upper() not in NO_NUMBER), 99))
    return 2 * sum(bool(readings(cell)) for cell in sample) > len(sample)
