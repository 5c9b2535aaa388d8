"""The elements of an XML file, as lxml finishes them. No other file or address is read."""

import re
from collections.abc import Collection, Iterable, Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from phonosem.corpora.files import CorpusFile
from phonosem.corpora.text import BLOCK_CHARACTERS, encoding_error, read_stretches
from phonosem.errors import UserError

Element: TypeAlias = etree._Element

# An entity's declaration, or its use.
ENTITY = re.compile(r"<!ENTITY\s+(\w+)|&(\w{1,40});", re.ASCII)
# In a document's head, this brings in a file of declarations.
INCLUSION = re.compile(r"(?<=>)(\s*)(?:%[\w.-]+;[ \t]*)+", re.ASCII)
UNFINISHED_ENTITY = re.compile(r"&\w{0,40}\Z", re.ASCII)


def read_elements(
    file: CorpusFile, encoding: str | None, names: Collection[str]
) -> Iterator[Element]:
    """Yield the elements with these names, in any namespace, each when it has ended.

    Without `encoding`, the file's own declaration holds. Memory stays flat if the caller
    discards what it has read.
    """
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        parts = read_stretches(file, encoding) if encoding else _read_bytes(file)
        for part in _with_standard_entities(parts):
            parser.feed(part if encoding else part.encode("latin-1"))
            for _, element in parser.read_events():
                yield element
            for fault in parser.feed_error_log.filter_from_errors():
                raise etree.XMLSyntaxError(fault.message, fault.type, fault.line, fault.column)
        parser.close()
    except etree.XMLSyntaxError as fault:
        if fault.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
            raise encoding_error(file, "its declared kind of", f"line {fault.lineno}") from None
        raise UserError(f"{file.place}, line {fault.lineno}: not valid XML ({fault.msg})") from None


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def discard(element: Element) -> None:
    """Free an element that has been read. Text that stands between elements stays."""
    element.clear(keep_tail=True)
    before = element.getprevious()
    if before is not None and not len(before) and not (before.text or (before.tail or "").strip()):
        element.getparent().remove(before)


def _read_bytes(file: CorpusFile) -> Iterator[str]:
    """A character for each byte, since the parser finds the encoding."""
    with file.open() as stream:
        while part := stream.read(BLOCK_CHARACTERS):
            yield part.decode("latin-1")


def _with_standard_entities(parts: Iterable[str]) -> Iterator[str]:
    """Write &mdash; and its like as numbers. The DTD that declares them is seldom at hand."""
    declared: set[str] = set()

    def as_numbers(entity: re.Match[str]) -> str:
        if entity[1]:
            declared.add(entity[1])
        characters = "" if entity[2] in declared else html5.get(f"{entity[2]};", "")
        return "".join(f"&#{ord(each)};" for each in characters) or entity[0]

    rest = ""
    for part in parts:
        part = rest + (INCLUSION.sub(r"\1", part) if "<!ENTITY %" in part else part)
        unfinished = UNFINISHED_ENTITY.search(part, max(len(part) - 50, 0))
        rest = unfinished[0] if unfinished else ""
        part = part.removesuffix(rest)
        yield ENTITY.sub(as_numbers, part) if "&" in part or "<!" in part else part
    yield rest
