"""A table as LaTeX that fits the page: long text wraps, and long tables go on in further floats."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from anyascii import anyascii

from phonosem.report.latex_text import MACROS, Box, Typesetter, set_boxes
from phonosem.report.shortening import shorten
from phonosem.tables.spreadsheet_export import Value, rows_of

NEEDS = (
    r"% Needs \usepackage{array,booktabs,graphicx}, and pdfLaTeX, LuaLaTeX or XeLaTeX."
    "\n% No font is needed. Bring it into your paper with \\input."
)
# In em of the table's 8 pt type: a plain article's line, and a column of a two-column page.
LINE, NARROW = 42, 26
SPACE, GAP, LEAST_TEXT = 0.34, 0.8, 8
# The lines of 9.5 pt on a plain article's page, below a caption.
PAGE_LINES, LEAST_LINES = 56, 20
# In columns. A row cannot break across pages, so a longer text would run off the paper.
LONGEST_CELL, LONGEST_NOTE = 400, 2000
_WIDE_SIGN, _UNSEEN = re.compile(r"\\times|\\infty|[-<]"), re.compile(r"[ ^{}]")


@dataclass(frozen=True)
class TexColumn:
    heading: list[Box]
    cells: list[list[Box]]
    numeric: bool

    @cached_property
    def natural(self) -> float:
        return max(map(_width, self.cells), default=0)

    @cached_property
    def longest_word(self) -> float:
        return max((word.width for cell in [self.heading, *self.cells] for word in cell), default=0)

    def width(self, limit: float) -> float:
        """With text wrapped at `limit`, as far as its words allow."""
        return max(min(self.natural, limit), self.longest_word)


@dataclass(frozen=True)
class Typeset:
    """A table in parts, from which any choice of its rows can be put together.

    Each row comes with the lines that it takes, of which a float has `room` for so many. A float
    is its `opening`, or after the first its `continuing`, then rows, then the `closing`.
    `outlines` define the characters that TeX lacks, by the text that calls for each.
    report/page/saving.js joins the parts as `latex` does.
    """

    opening: str
    continuing: str
    closing: str
    rows: list[tuple[str, int]]
    room: float
    outlines: dict[str, str]

    def latex(self) -> str:
        parts, used = [self.opening], 0
        for row, lines in self.rows:
            if used and used + lines > self.room:
                parts += [self.closing, self.continuing]
                used = 0
            parts.append(row)
            used += lines
        floats = "\n".join([*parts, self.closing])
        if needed := [outline for text, outline in self.outlines.items() if text in floats]:
            floats = "\n".join(
                [r"\begingroup", MACROS, *needed, "% The table:", floats, r"\endgroup"]
            )
        return f"{NEEDS}\n{floats}\n"


def to_latex(
    table: pd.DataFrame,
    caption: str,
    note: str = "",
    label: str = "",
    language: str | None = None,
) -> str:
    """Fractions are rounded to three significant digits. `language` decides the shapes of hanzi."""
    return typeset(table, caption, note, label, language, fetch_fonts=True).latex()


def typeset(
    table: pd.DataFrame,
    caption: str,
    note: str,
    label: str,
    language: str | None,
    fetch_fonts: bool,
) -> Typeset:
    """Set every cell and choose the columns' widths. `to_latex` explains the rest."""
    setter = Typesetter(language, fetch_fonts)
    names, *rows = rows_of(table)
    columns = [
        TexColumn(
            setter.words(shorten(str(name), LONGEST_CELL)),
            [_cell(row[at], str(name), setter) for row in rows],
            table.dtypes.iloc[at].kind in "iuf",
        )
        for at, name in enumerate(names)
    ]
    widths = _widths(columns)
    headings = [_wrap(each.heading, width) for each, width in zip(columns, widths, strict=True)]
    header = " & ".join(map(_heading, headings, columns))
    alignment = "".join(map(_alignment, columns, widths))
    span = sum(widths) + GAP * (len(widths) - 1)
    kind = "table*" if span > NARROW else "table"
    remark = setter.words(shorten(note, LONGEST_NOTE))
    below = len(_wrap(remark, LINE))
    # A table that is scaled down has room for more lines.
    room = max((PAGE_LINES - below) * max(span / LINE, 1) - max(map(len, headings)), LEAST_LINES)
    # A list of tables is set outside this file, and so cannot have its outlines.
    short = set_boxes(setter.words(anyascii(caption)))
    title = rf"\caption[{short}]{{{set_boxes(setter.words(caption))}}}"
    title += rf"\label{{tab:{re.sub(r'[^A-Za-z0-9]+', '-', anyascii(label))}}}" * bool(label)
    height = rf"\dimexpr\textheight-{50 + 10 * below}pt\relax"
    flush = r"\raggedright" * (below > 1)
    head = [
        r"\smallskip\centering\fontsize{8}{9.5}\selectfont\setlength{\tabcolsep}{0.4em}",
        rf"\sbox0{{\begin{{tabular}}{{@{{}}{alignment}@{{}}}}",
        r"\toprule",
        rf"{header} \\",
        r"\midrule",
    ]
    foot = [
        r"\bottomrule",
        r"\end{tabular}}",
        r"\ifdim\wd0>\linewidth \sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi",
        rf"\ifdim\dimexpr\ht0+\dp0>{height}",
        rf"  \sbox0{{\resizebox*{{!}}{{{height}}}{{\usebox0}}}}\fi",
        r"\usebox0\par",
        *([rf"\smallskip{flush} {set_boxes(remark)}\par"] if remark else []),
        rf"\end{{{kind}}}",
    ]
    begin, continued = rf"\begin{{{kind}}}", r"\centerline{\tablename~\thetable, continued}"
    return Typeset(
        opening="\n".join([begin, title, *head]),
        continuing="\n".join([begin, continued, *head]),
        closing="\n".join(foot),
        rows=list(_rows(columns, widths)),
        room=room,
        outlines=setter.outlines,
    )


def _widths(columns: list[TexColumn]) -> list[float]:
    """The widest text gives way first. What is still too wide then, LaTeX scales down."""
    for limit in range(LINE, LEAST_TEXT - 1, -1):
        widths = [column.width(limit) for column in columns]
        if sum(widths) + GAP * (len(columns) - 1) <= LINE:
            break
    return widths


def _width(words: list[Box]) -> float:
    if len(words) == 1:
        return words[0].width
    return sum(word.width for word in words) + SPACE * sum(word.spaced for word in words[1:])


def _wrap(words: list[Box], width: float) -> list[list[Box]]:
    lines: list[list[Box]] = []
    for word in words:
        if lines and _width([*lines[-1], word]) <= width:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _alignment(column: TexColumn, width: float) -> str:
    if column.natural > width:
        return rf">{{\raggedright\arraybackslash}}p{{{width + 0.05:.1f}em}}"
    return "r" if column.numeric else "l"


def _heading(lines: list[list[Box]], column: TexColumn) -> str:
    text = r"\\".join(map(set_boxes, lines))
    return rf"\shortstack[{'r' if column.numeric else 'l'}]{{{text}}}" if len(lines) > 1 else text


def _rows(columns: list[TexColumn], widths: list[float]) -> Iterator[tuple[str, int]]:
    """Each row, and the lines that its longest cell wraps to."""
    wrapping = [at for at, column in enumerate(columns) if column.natural > widths[at]]
    for cells in zip(*(column.cells for column in columns), strict=True):
        lines = max([1, *(len(_wrap(cells[at], widths[at])) for at in wrapping)])
        yield " & ".join(map(set_boxes, cells)) + r" \\", lines


def _cell(value: Value, column: str, setter: Typesetter) -> list[Box]:
    if value is None:
        return [Box("--", 0.5, True)]
    if isinstance(value, bool):
        return setter.words("yes" if value else "no")
    if isinstance(value, str):
        return setter.words(shorten(value, LONGEST_CELL))
    number = _number(value, column)
    signs = _UNSEEN.sub("", _WIDE_SIGN.sub("xx", number))
    return [Box(f"${number}$", 0.47 * len(signs), True)]


def _number(value: float, column: str) -> str:
    if isinstance(value, int):
        return str(value)
    is_p = "p" in column.lower().replace("_", " ").split()
    if value == 0:
        # A p-value is never zero: it has fallen below the smallest float.
        return "<10^{-300}" if is_p else "0"
    if math.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    if is_p and 0.00009999 <= value < 0.1:
        return f"{value:.4f}"
    mantissa, exponent = f"{value:.2e}".split("e")
    if -5 <= int(exponent) < 6 and not (is_p and value < 0.1):
        return f"{value:.{max(0, 2 - int(exponent))}f}"
    return rf"{mantissa} \times 10^{{{int(exponent)}}}"
