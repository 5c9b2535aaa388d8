r"""A Toolbox or Shoebox database, in the markers of MDF or of FLEx's export to it.

MDF (Coward and Grimes 2000) nests subentries (\se) in a record (\lx), parts of speech (\ps) in
either, and senses (\sn) in those. FLEx adds a writing system to a marker, as in \g_Eng.
"""

import html
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from clldutils.sfm import marker_split

from phonosem.dictionaries.fields import Fields, RawEntry, add_value, find_field, sense_table
from phonosem.errors import UserError

# The markers that fill each column, in order of preference. All but the first are FLEx's.
MARKERS = {
    "word": r"lc|lc_\w+",
    "pos": r"ps|ps_\w+",
    "pronunciation": r"ph|ph_\w+",
    "main_entry": "mn",
    "parts": "mr",
    "origin": "bw|esl",
    "entry_kind": "mt|vt|ct",
}
# Glosses and definitions: in English, the national language, the regional one, or as FLEx says.
GLOSS = re.compile(r"[gd][enr]|[gd][e]?_\w+")
ENGLISH = ("ge", "de")
# MDF's codes for a change of font, as in |fv{babuy} and fv:babuy.
FONT = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[vnrlsibe]|uc|ub|ui|sc):(?=\S)")
_MARKED_LINE = re.compile(r"^[ \t]*\\\w+(?:\s|$)", re.MULTILINE)


def is_toolbox(start: str) -> bool:
    """Whether a text that starts so has markers at the start of many of its lines."""
    lines = [line for line in start.splitlines() if line.strip()]
    return 3 * len(_MARKED_LINE.findall("\n".join(lines))) >= max(len(lines), 4)


def read_toolbox(path: Path, text: str, declared: Mapping[str, str]) -> Fields:
    """Read each record, and each subentry that has a gloss, as an entry."""
    values = list(_values(text))
    counts = Counter(marker for _, marker, _ in values)
    # A database's first marker begins its records, unless that is a title.
    lexeme = "lx" if "lx" in counts else next((m for m in counts if counts[m] > 1), values[0][1])
    columns = {
        column: [marker for marker in counts if re.fullmatch(pattern, marker)]
        for column, pattern in MARKERS.items()
    }
    # FLEx's \ct, the type of a complex form, goes with \mn. Elsewhere it means other things.
    if "mn" not in counts:
        columns["entry_kind"] = [marker for marker in columns["entry_kind"] if marker == "mt"]
    own = {column: find_field(counts, [name]) for column, name in declared.items()}
    glosses = [own["gloss"]] if own.get("gloss") else list(filter(GLOSS.fullmatch, counts))
    if not glosses:
        raise UserError(
            f"{path}: no marker for glosses, such as ge or de, is among {', '.join(counts):.400}. "
            f"Declare it: {{path: {path}, columns: {{gloss: MARKER}}}}"
        )
    classes = [own["pos"]] if own.get("pos") else columns["pos"]
    senses = sense_table(path, _records(values, lexeme, glosses, classes))
    senses = senses.drop(columns="sn", errors="ignore")
    columns["main_entry"].append("se")
    languages = {str(marker): "en" if marker in ENGLISH else "" for marker in glosses}
    return Fields(path, senses, columns, languages, lexeme=[lexeme])


def _values(text: str) -> Iterator[tuple[int, str, str]]:
    """Each field's line, marker and value. A value runs on until the next marker."""
    text = re.sub("\r\n?", "\n", text)
    starts = [found.start() for found in _MARKED_LINE.finditer(text)]
    line, before = 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        line += text.count("\n", before, start)
        before = start
        for marker, value in marker_split(text[start:end]):
            yield line, marker.lower() if marker.isupper() else marker, _plain(value)


def _plain(value: str) -> str:
    # FLEx writes < as &lt; here too.
    return FONT.sub(lambda code: code[1] or "", html.unescape(value) if ";" in value else value)


def _records(
    values: list[tuple[int, str, str]], lexeme: str, glosses: Container, classes: Container
) -> Iterator[RawEntry]:
    """The entries. A subentry has its form as its lexeme, and its record's headword as `se`."""
    entries: list[RawEntry] = []
    for line, marker, value in values:
        if marker == lexeme:
            yield from _complete(entries, lexeme, glosses)
            entries = [entry := RawEntry(line)]
        elif not entries:
            continue
        elif marker == "se":
            entries.append(entry := RawEntry(line))
            marker = lexeme
        elif marker == "sn" and _continues(entries[0], value) and not _continues(entry, value):
            # In MDF's alternate hierarchy, subentries stand between the record's senses.
            entry = entries[0]
        if marker == "sn" or marker in classes or marker in glosses:
            _add_to_sense(entry, marker, value, glosses, classes)
        else:
            add_value(entry.fields, marker, value)
    yield from _complete(entries, lexeme, glosses)


def _continues(entry: RawEntry, number: str) -> bool:
    """Whether a sense's number is the next after the entry's last."""
    last = entry.senses[-1].get("sn", "") if entry.senses else ""
    return number.strip().isdecimal() and last == str(int(number) - 1)


def _add_to_sense(
    entry: RawEntry, marker: str, value: str, glosses: Container, classes: Container
) -> None:
    """A number or a part of speech begins a new sense, once the last has a gloss."""
    last = entry.senses[-1] if entry.senses else {}
    glossed = any(name in glosses for name in last)
    if not entry.senses or (glossed and (marker == "sn" or (marker in classes and marker in last))):
        entry.senses.append({name: text for name, text in last.items() if name in classes})
    if marker not in glosses:
        entry.senses[-1].pop(marker, None)
    add_value(entry.senses[-1], marker, value)


def _complete(entries: list[RawEntry], lexeme: str, glosses: Container) -> Iterator[RawEntry]:
    """A record and its subentries. One without a gloss only points to a record of its own."""
    yield from entries[:1]
    for subentry in entries[1:]:
        if any(name in glosses for sense in subentry.senses for name in sense):
            main = entries[0].fields
            add_value(subentry.fields, "se", main.get("lc") or main.get(lexeme))
            yield subentry
