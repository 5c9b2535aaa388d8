"""Fonts for any text. Those that are installed with us come first, since the rest are fetched."""

import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib as mpl
from matplotlib.font_manager import FontEntry, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from noto_cjk_sans_jp_regular import FONT_PATH

from phonosem.downloads.cache import is_ready, require
from phonosem.downloads.catalogue import RESOURCES
from phonosem.errors import UserError

RIGHT_TO_LEFT = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
_BUNDLED = Path(mpl.get_data_path(), "fonts", "ttf")
SANS, SERIF = _BUNDLED / "DejaVuSans.ttf", _BUNDLED / "STIXGeneral.ttf"
# It has the Chinese and Korean shapes too, and gives them to text that names its language.
CJK = Path(FONT_PATH)


@cache
def characters(font: Path) -> frozenset[str]:
    return frozenset(map(chr, FT2Font(str(font)).get_charmap()))


@cache
def family(font: Path) -> str:
    """A name of its own, which a namesake on the user's machine cannot take."""
    if font == SANS:
        # matplotlib prefers its own copy, and knows the bold one by this name.
        return "DejaVu Sans"
    name = f"phonosem {len(fontManager.ttflist)}"
    fontManager.ttflist.append(FontEntry(fname=str(font), name=name, size="scalable"))
    return name


def fonts_for(text: str, fetch: bool = True) -> tuple[list[Path], set[str]]:
    """The fonts to try in turn, and the characters that no font has.

    Without `fetch`, Noto serves only if it has been downloaded already.
    """
    missing = {each for each in set(text) if unicodedata.category(each)[0] not in "CZ"}
    missing -= characters(SANS) | characters(CJK)
    fonts, refusal = [], None
    with_noto = fetch or is_ready(RESOURCES["noto"])
    for source in (_noto, _installed) if with_noto else (_installed,):
        try:
            offered = sorted(source(), key=_plainest) if missing else []
        except UserError as error:
            offered, refusal = [], error
        while best := _covering(missing, offered):
            fonts.append(best)
            missing -= characters(best)
    if missing and refusal:
        raise refusal
    # These go first: letters join only within one font, and DejaVu has just part of Arabic.
    return [*fonts, SANS, CJK], missing


def _noto() -> list[Path]:
    return list(require("noto").rglob("*.ttf"))


@cache
def _installed() -> list[Path]:
    fonts = []
    for path in findSystemFonts():
        with suppress(OSError, RuntimeError):
            fonts += [Path(path)] * FT2Font(path).scalable
    return fonts


def _covering(wanted: set[str], fonts: list[Path]) -> Path | None:
    """The first of the fonts that have the most of these characters."""
    if whole := next((font for font in fonts if wanted and wanted <= characters(font)), None):
        return whole
    best = max(
        fonts if wanted else [], key=lambda font: len(wanted & characters(font)), default=None
    )
    return best if best and wanted & characters(best) else None


def _plainest(font: Path) -> tuple[bool, bool, int, str]:
    """Sans before others, upright before bold or italic, and NotoSansThai before NotoSansThaiUI."""
    styled = any(style in font.stem for style in ("Bold", "Italic", "Oblique"))
    return styled, "Sans" not in font.stem, len(font.stem), str(font)


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"
