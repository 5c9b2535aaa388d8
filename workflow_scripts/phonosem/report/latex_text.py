"""Any text in LaTeX, under any engine and with no font to install.

TeX's own fonts have little but Latin letters. So a file brings the outline of every other
character that it uses, and the text of its table stays as it was typed.
"""

import unicodedata
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast

import numpy as np
import regex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path

from phonosem.report.typefaces import (
    RIGHT_TO_LEFT,
    SERIF,
    characters,
    code_point,
    family,
    fonts_for,
)

# A word of more em than this may break at every BREAK characters.
LONGEST_WORD, BREAK = 11, 5
# Outlines are in thousandths of an em.
SIDE_BEARING = 25

_ESCAPES = (
    {character: f"\\{character}" for character in "&%$#_{}"}
    # After \\ or \midrule, a bare [ or * would be taken for an option.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)
# What every engine sets in its default font.
_PLAIN = regex.compile("[ -~‘’“”–—À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĀāĆćČčĒēĚěĞğĪīıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŪūŮůŰűŹ-ž]")
_SEPARATE = r"\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Common}"
# What must be drawn as a whole: a phrase that runs from right to left, with a unit's dashes; a word
# whose letters may join or change places; or a letter with its marks, and any that is tied to it.
_PIECE = regex.compile(
    rf"-?(?={RIGHT_TO_LEFT})\X(?: ?(?={RIGHT_TO_LEFT})\X){{0,40}}-?"
    rf"|(?:(?=[^{_SEPARATE}])\X){{1,20}}"
    r"|\X(?:(?<=[\u035c\u0361])\X)?"
)
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}--\s]", flags=regex.V1)
# These pairs would be set as one dash or quotation mark.
_LIGATURE = regex.compile(r"([-–',‘’])(?=[-',‘’])|([!?])(?=‘)")
# Only a font with an en dash (8211) is trusted: an 8-bit font has other signs at the same codes.
MACROS = r"""% \phonosemchar{CHARACTER} gives an outline to a character that your font lacks, and
% \phonosemword{TEXT} to text that is drawn as a whole. Both can be copied from the PDF.
\ifdefined\pdfextension \def\phonosempdf{\pdfextension literal }%
\else\ifdefined\pdfliteral \let\phonosempdf\pdfliteral
\else \def\phonosempdf#1#{\phonosemspecial{#1}}%
  \def\phonosemspecial#1#2{\special{pdf\string:\ifx\relax#1\relax literal\else code\fi\space#2}}%
\fi\fi
\def\phonosemdraw#1#2#3{\leavevmode\hbox to#2em{%
  \phonosempdf{q .000996 0 0 .000996 0 0 cm
    \csname f@size\endcsname\space 0 0 \csname f@size\endcsname\space 0 0 cm #3 f Q}%
  \phonosempdf page{\detokenize{/Span<</ActualText<FEFF#1>>>BDC 3 Tr}}%
  \rlap{.}\hss.\phonosempdf page{0 Tr EMC}}}%
\def\phonosemchar#1#2{\ifdefined\Umathcode
    \ifnum0\iffontchar\font`#1 \iffontchar\font8211 1\fi\fi=0 \catcode`#1=13
    \begingroup\lccode`\~=`#1 \lowercase{\endgroup\protected\def~}{\phonosemdraw#2}\fi
  \else\expandafter\def\csname\detokenize{u8:#1}\endcsname{\phonosemdraw#2}\fi}%
\def\phonosemword#1#2{\expandafter\def\csname drawn \detokenize{#1}\endcsname{\phonosemdraw#2}}%
\protected\def\drawn#1{\csname drawn \detokenize{#1}\endcsname}%"""


@dataclass(frozen=True)
class Box:
    """LaTeX that is never broken, its width in em (rather too much), and whether a space leads."""

    latex: str
    width: float
    spaced: bool


def set_boxes(words: list[Box]) -> str:
    if len(words) == 1:
        return words[0].latex
    gaps = (" " if word.spaced else r"\allowbreak{}" for word in words[1:])
    return "".join(gap + word.latex for gap, word in zip(["", *gaps], words, strict=False))


@dataclass
class Typesetter:
    """Turns text into LaTeX, and keeps the `outlines` that it will need, by what calls for each."""

    language: str | None
    fetch_fonts: bool
    outlines: dict[str, str] = field(default_factory=dict)
    _set: dict[str, list[Box]] = field(default_factory=dict)

    def words(self, text: str) -> list[Box]:
        if text not in self._set:
            self._set[text] = self._boxes(text)
        return self._set[text]

    def _boxes(self, text: str) -> list[Box]:
        text = " ".join(_CONTROL.sub("", text).split())
        spelt: list[list[tuple[str, float]]] = [[]]
        for piece in text if text.isascii() else _PIECE.findall(text):
            if piece == " ":
                spelt.append([])
                continue
            latex, width, outline = _set_piece(piece, self.language, self.fetch_fonts)
            spelt[-1].append((latex, width))
            if outline:
                self.outlines[latex] = outline
        words = []
        for word in filter(None, spelt):
            step = BREAK if sum(width for _, width in word) > LONGEST_WORD else len(word)
            step = 1 if any(width > 2 for _, width in word) and step == BREAK else step
            for start in range(0, len(word), step):
                parts, widths = zip(*word[start : start + step], strict=True)
                words.append(
                    Box(_LIGATURE.sub(r"\g<0>{}", "".join(parts)), sum(widths), start == 0)
                )
        return words


@cache
def _set_piece(piece: str, language: str | None, fetch: bool) -> tuple[str, float, str]:
    """Its LaTeX, its width in em, and the definition of its outline if it needs one."""
    if _PLAIN.fullmatch(piece):
        return _ESCAPES.get(piece, piece), _width(piece), ""
    in_serif = set(piece) <= characters(SERIF)
    fonts, missing = ([SERIF], set()) if in_serif else fonts_for(piece, fetch)
    if missing or unicodedata.category(piece[0]) in ("Co", "Cn"):
        named = " ".join(map(code_point, piece))
        return f"{{[}}{named}{{]}}", 0.7 * (len(named) + 1), ""
    font = FontProperties(family=[*map(family, fonts)], style="normal", weight="normal")
    wide = unicodedata.east_asian_width(piece[0]) in "WF"
    path, width = _outline(piece, font, language, wide)
    drawing = f"{{{{{piece.encode('utf-16-be').hex()}}}{{{width:.3f}}}{{{path}}}}}"
    if len(piece) == 1 and not regex.match(r"\p{Cf}|\p{M}", piece):
        return piece, width * 1.1, rf"\phonosemchar{{{piece}}}{drawing}%"
    name = regex.sub(r"^ |[!-/:-@\[-`{-~]", lambda sign: code_point(sign[0]), piece)
    return rf"\drawn{{{name}}}", width, rf"\phonosemword{{{name}}}{drawing}%"


def _width(character: str) -> float:
    if character in "MWÆŒ—":
        return 1.05
    if character.isupper() or character in "mwæœ%&#@+=<>":
        return 0.84
    return 0.4 if character in "fijlrstı.,:;'’‘!()[]-" else 0.56


def _outline(
    text: str, font: FontProperties, language: str | None, wide: bool
) -> tuple[str, float]:
    """The operators of a PDF path, and its width in em."""
    points, codes = text_to_path.get_text_path(font, text, language=language)
    if not len(codes):
        return "0 0 0 0 re", 0
    outline = Outline(points, codes)
    scale = 1000 / text_to_path.FONT_SCALE
    # A font has a point at each extreme of a curve, so the points give the outline's edges.
    across = np.asarray(points)[np.asarray(codes) != Outline.CLOSEPOLY, 0] * scale
    left, right = across.min(), across.max()
    shift, width = (0, 1000) if wide else (SIDE_BEARING - left, right - left + 2 * SIDE_BEARING)
    operators = []
    # matplotlib's annotation leaves out the code that comes with each curve.
    for curve, code in cast(Any, outline.iter_bezier()):
        controls = curve.control_points * scale + (shift, 0)
        if code == Outline.CURVE3:
            # PDF has only cubic curves.
            start, middle, end = controls
            controls = [start, (start + 2 * middle) / 3, (end + 2 * middle) / 3, end]
        given = controls if code == Outline.MOVETO else controls[1:]
        numbers = " ".join(str(round(value)) for point in given for value in point)
        operators.append(f"{numbers} {'m' if code == Outline.MOVETO else 'lc'[len(given) > 1]}")
    # TeX reads a line whole, into a buffer of limited size.
    lines = (" ".join(operators[at : at + 200]) for at in range(0, len(operators), 200))
    return "\n".join(lines), width / 1000
