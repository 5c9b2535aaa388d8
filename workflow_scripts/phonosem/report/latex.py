"""A table as LaTeX that fits the page: long text wraps, and long tables go on in further floats."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd
from anyascii import anyascii

from phonosem.report.latex_text import Box, Typesetter, set_boxes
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


@dataclass(frozen=True)
class TexColumn:
    heading: list[Box]
    cells: list[list[Box]]
    numeric: bool

    def natural(self) -> float:
        return max(map(_width, self.cells), default=0)

    def width(self, limit: float) -> float:
        """With text wrapped at `limit`, as far as its words allow."""
        longest = (word.width for cell in [self.heading, *self.cells] for word in cell)
        return max(min(self.natural(), limit), *longest, 0)


def to_latex(
    table: pd.DataFrame,
    caption: str,
    note: str = "",
    label: str = "",
    language: str | None = None,
) -> str:
    """Fractions are rounded to three significant digits. `language` decides the shapes of hanzi."""
    setter = Typesetter(language)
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
    floats = []
    for body in _pages(columns, widths, room):
        floats += [
            rf"\begin{{{kind}}}",
            title,
            r"\smallskip\centering\fontsize{8}{9.5}\selectfont\setlength{\tabcolsep}{0.4em}",
            rf"\sbox0{{\begin{{tabular}}{{@{{}}{alignment}@{{}}}}",
            r"\toprule",
            rf"{header} \\",
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}}",
            r"\ifdim\wd0>\linewidth \sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi",
            rf"\ifdim\dimexpr\ht0+\dp0>{height}",
            rf"  \sbox0{{\resizebox*{{!}}{{{height}}}{{\usebox0}}}}\fi",
            r"\usebox0\par",
            *([rf"\smallskip{flush} {set_boxes(remark)}\par"] if remark else []),
            rf"\end{{{kind}}}",
        ]
        title = r"\centerline{\tablename~\thetable, continued}"
    if outlines := setter.definitions():
        floats = [r"\begingroup", *outlines, "% The table:", *floats, r"\endgroup"]
    return "\n".join([NEEDS, *floats]) + "\n"


def _widths(columns: list[TexColumn]) -> list[float]:
    """The widest text gives way first. What is still too wide then, LaTeX scales down."""
    for limit in range(LINE, LEAST_TEXT - 1, -1):
        widths = [column.width(limit) for column in columns]
        if sum(widths) + GAP * (len(columns) - 1) <= LINE:
            break
    return widths


def _width(words: list[Box]) -> float:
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
    if column.natural() > width:
        return rf">{{\raggedright\arraybackslash}}p{{{width + 0.05:.1f}em}}"
    return "r" if column.numeric else "l"


def _heading(lines: list[list[Box]], column: TexColumn) -> str:
    text = r"\\".join(map(set_boxes, lines))
    return rf"\shortstack[{'r' if column.numeric else 'l'}]{{{text}}}" if len(lines) > 1 else text


def _pages(columns: list[TexColumn], widths: list[float], room: float) -> Iterator[list[str]]:
    body: list[str] = []
    used = 0
    for cells in zip(*(column.cells for column in columns), strict=True):
        lines = max(1, *map(len, map(_wrap, cells, widths)))
        if body and used + lines > room:
            yield body
            body, used = [], 0
        body.append(" & ".join(map(set_boxes, cells)) + r" \\")
        used += lines
    yield body


def _cell(value: Value, column: str, setter: Typesetter) -> list[Box]:
    if value is None:
        return [Box("--", 0.5, True)]
    if isinstance(value, bool):
        return setter.words("yes" if value else "no")
    if isinstance(value, str):
        return setter.words(shorten(value, LONGEST_CELL))
    number = _number(value, column)
    signs = re.sub(r"\\times|\\infty|[-<]", "xx", number)
    return [Box(f"${number}$", 0.47 * len(re.sub(r"[ ^{}]", "", signs)), True)]


def _number(value: float, column: str) -> str:
    if isinstance(value, int):
        return str(value)
    is_p = "p" in re.split("[ _]", column.lower())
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
