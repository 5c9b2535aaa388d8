"""Lists of words, alone or each with a value or a segmentation. Words keep their case."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias, TypeVar

from phonosem.errors import UserError
from phonosem.tables.headers import Placement, Table
from phonosem.tables.sheets import Columns
from phonosem.tables.table_files import TOP_ROWS
from phonosem.tables.typed_text import quoted, tidy

_Value = TypeVar("_Value", str, tuple[str, ...])
Entry: TypeAlias = tuple[str, str, _Value]  # place, word, value

_SEVERAL_WORDS = re.compile(r"\s|.[,;、|]|[,;、|].")
_MORPHEME = re.compile(r"[^\s+|‐‑–-]+")
_MORFESSOR_LINE = re.compile(r"\d+ +(\S+(?: +\+ +\S+)*)")
_MORFESSOR_CATEGORY = re.compile(r"/(?:PRE|STM|SUF|ZZZ)$")


def read_word_list(path: Path) -> list[str]:
    """Read one word a line, or a sheet's `word` column, in order and without repeats."""
    table = Table(path, ["word"])
    found = table.headed()
    read = Columns(found or table.in_order())
    if not found and (several := next(filter(_SEVERAL_WORDS.search, read.cells["word"]), None)):
        advice = "Write one word a line, or put the header `word` above the column to read"
        raise read.fault("word", several, f"is not one word. {advice}")
    return list(dict.fromkeys(read.texts("word")))


def read_pairs(path: Path, value: str) -> dict[str, str]:
    """Read the columns `word` and `value`, which come in that order if there is no header."""
    table = Table(path, ["word", value])
    return _one_each(value, _entries(table.headed() or table.in_order(), value, lambda text: False))


def read_entries(path: Path, value: str, is_value: Callable[[str], bool]) -> list[Entry[str]]:
    """Read the columns `word` and `value` as (place, word, text), repeats kept, in order.

    Without a header the word comes first, and a tab, comma or semicolon, or else the first space,
    parts the two. `is_value` says whether a text looks like a value: it tells a title from the
    first entry, and shows swapped columns. `place` is "FILE, line N". Lines that begin with `;;;`
    are comments.
    """
    table = Table(path, ["word", value])
    return _entries(table.headed() or table.in_order(is_value), value, is_value)


def _entries(found: Placement, value: str, is_value: Callable[[str], bool]) -> list[Entry[str]]:
    read = Columns(found)
    places = map(read.grid.place, read.lines)
    entries = list(zip(places, read.texts("word"), read.texts(value), strict=True))
    guessed = found.width and not found.header
    if guessed and sum(is_value(word) - is_value(text) for _, word, text in entries) > 0:
        raise UserError(
            f"{entries[0][0]}: the {value} seems to come before the word. Swap the columns, or "
            f"add a header that names them word and {value}."
        )
    return entries


def read_segmentation(path: Path) -> dict[str, tuple[str, ...]]:
    """Read each word's morphemes from two columns, or from Morfessor's `3 un + do` lines."""
    table = Table(path, ["word", "segmentation"])
    top = [_MORFESSOR_LINE.fullmatch(text) for _, text in islice(typed_lines(table), TOP_ROWS)]
    if 2 * sum(map(bool, top)) > len(top) and not table.declared:
        return _one_each("segmentation", _morfessor_entries(table))
    found, entries = table.headed() or table.in_order(), []
    for place, word, text in _entries(found, "segmentation", _has_pieces):
        if not (morphemes := tuple(_MORPHEME.findall(text))):
            raise UserError(f"{place}: {quoted(text)} holds no morpheme.")
        entries.append((place, word, morphemes))
    return _one_each("segmentation", entries)


def _has_pieces(text: str) -> bool:
    return len(_MORPHEME.findall(text)) > 1


def typed_lines(table: Table) -> Iterator[tuple[str, str]]:
    """The place and text of each line that is neither blank nor a comment."""
    grid = table.grids[0]
    return ((grid.place(number), text) for number, line in grid.lines() if (text := tidy(line)))


def _morfessor_entries(table: Table) -> Iterator[Entry[tuple[str, ...]]]:
    for place, text in typed_lines(table):
        if not (match := _MORFESSOR_LINE.fullmatch(text)):
            raise UserError(
                f"{place}: {quoted(text)} is not in Morfessor's form, "
                "`count morph + morph`, as the other lines are."
            )
        morphemes = tuple(_MORFESSOR_CATEGORY.sub("", morph) for morph in match[1].split()[::2])
        yield place, "".join(morphemes), morphemes


def _one_each(name: str, entries: Iterable[Entry[_Value]]) -> dict[str, _Value]:
    values: dict[str, _Value] = {}
    for place, word, value in entries:
        if values.setdefault(word, value) != value:
            here, there = (v if isinstance(v, str) else "+".join(v) for v in (value, values[word]))
            raise UserError(
                f"{place}: {quoted(word)} has the {name} {quoted(here)} here, but "
                f"{quoted(there)} further up. Keep one."
            )
    return values
