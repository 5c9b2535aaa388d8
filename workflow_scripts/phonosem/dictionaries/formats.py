"""Open a dictionary, whatever its format. Its content decides, and not its name."""

import codecs
import io
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import webencodings

from phonosem.compression import READ_FAULTS
from phonosem.dictionaries.fields import Fields, as_declared, declared_columns
from phonosem.dictionaries.lift import read_lift
from phonosem.dictionaries.table import read_table_fields
from phonosem.dictionaries.tei import read_tei
from phonosem.dictionaries.toolbox import is_toolbox, read_toolbox
from phonosem.errors import UserError
from phonosem.tables.cldf_files import read_metadata
from phonosem.tables.table_files import MAX_UNPACKED_BYTES
from phonosem.tables.typed_text import read_bytes

FORMATS = "a CLDF Dictionary, a LIFT export, a Toolbox file, a TEI dictionary or a table"
# What is looked for in a folder or a zip without CLDF metadata, in this order.
SUFFIXES = (".lift", ".tei", ".sfm", ".mdf", ".db", ".dic", ".xml", ".txt")
# Excel's and LibreOffice's workbooks are zips too.
WORKBOOK_MEMBERS = {"[Content_Types].xml", "content.xml"}
START_BYTES = 2**16
_XML_ROOT = re.compile(r"\s*(?:<[?!].*?>\s*(?:\]>\s*)?)*<(?:\w+:)?([\w.-]+)[\s>/]", re.DOTALL)


def read_fields(path: Path, encoding: str, gloss_language: str) -> Fields:
    """Read the dictionary at `path`, with the columns that the user has declared for it.

    `encoding` is that of a Toolbox file, the only format that cannot state its own. Of a table's
    columns of glosses, only the one for `gloss_language` is read.
    """
    if fields := _read(path, path, encoding):
        return as_declared(fields, declared_columns(path))
    return read_table_fields(path, gloss_language)


def _read(path: Path, file: Path, encoding: str) -> Fields | None:
    """Read `file`, which is the user's `path` or lies within it. None if it may be a table."""
    if file.is_dir():
        return _read_folder(path, file, encoding)
    content = read_bytes(file)
    if content.startswith(b"PK\x03\x04"):
        return _read_zip(path, content, encoding) if file == path else None
    start, _ = webencodings.decode(content[:START_BYTES], "utf-8", errors="replace")
    if re.match(r'\s*\{\s*"', start):
        # pycldf takes a second to import.
        from phonosem.dictionaries.cldf import read_cldf_dictionary

        return read_cldf_dictionary(path, file)
    if root := _XML_ROOT.match(start):
        if root[1] == "lift":
            return read_lift(path, content)
        if root[1] in ("TEI", "TEI.2", "teiCorpus"):
            return read_tei(path, content)
        if start.lstrip().startswith("<?xml"):
            raise UserError(f"{path}: its XML is <{root[1]}>, but `glosses` takes {FORMATS}.")
    if is_toolbox(start):
        return read_toolbox(path, _decoded(path, content, encoding), declared_columns(path))
    return None


def _read_zip(path: Path, content: bytes, encoding: str) -> Fields | None:
    with TemporaryDirectory() as folder:
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
            if WORKBOOK_MEMBERS.intersection(archive.namelist()):
                return None
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(f"{path}: unpacks to more than the limit of 1 GiB.")
            archive.extractall(folder)
        except READ_FAULTS as error:
            raise UserError(f"{path}: cannot be read, or is cut off ({error}).") from None
        return _read_folder(path, Path(folder), encoding)


def _read_folder(path: Path, folder: Path, encoding: str) -> Fields:
    """Read the one dictionary that lies highest in a folder."""
    files = [file for file in sorted(folder.rglob("[!.]*")) if file.is_file()]
    candidates = [
        [file for file in files if _is_cldf_dictionary(file)],
        *([file for file in files if suffix in _suffixes(file)] for suffix in SUFFIXES),
    ]
    found = next(filter(None, candidates), [])
    found = [file for file in found if len(file.parts) == min(len(each.parts) for each in found)]
    if len(found) > 1:
        names = ", ".join(str(file.relative_to(folder)) for file in found)
        raise UserError(f"{path}: the dictionary may be any of {names:.400}. Name one as the path.")
    if not (fields := _read(path, found[0], encoding) if found else None):
        raise UserError(
            f"{path}: holds no metadata of a CLDF Dictionary, and no LIFT, Toolbox or TEI file. "
            "For a table, name its own file as the path."
        )
    return fields


def _suffixes(file: Path) -> list[str]:
    """The last suffix, and the one before that of compression."""
    suffixes = [suffix.lower() for suffix in file.suffixes]
    return suffixes[-2:] if file.suffix in (".gz", ".bz2", ".xz", ".zst") else suffixes[-1:]


def _is_cldf_dictionary(file: Path) -> bool:
    if not file.name.endswith("metadata.json"):
        return False
    return str(read_metadata(file).get("dc:conformsTo")).endswith("#Dictionary")


def _decoded(path: Path, content: bytes, encoding: str) -> str:
    codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
    try:
        return webencodings.decode(content, codec, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise UserError(
            f"{path}, line {line}: the text is not {encoding}. Save the file as UTF-8, or give "
            "the space its `encoding`, such as cp1252."
        ) from None
