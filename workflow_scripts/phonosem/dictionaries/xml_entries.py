"""The entries of a dictionary in XML, one at a time. Nothing outside the file is ever read."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from phonosem.errors import UserError

Element: TypeAlias = etree._Element


def read_xml_entries(path: Path, content: bytes, *names: str) -> Iterator[Element]:
    """Yield the outermost elements with these names, with no namespace on any tag within."""
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.iterparse(
        io.BytesIO(content.lstrip(b" \t\r\n")),
        tag=tags,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        for _, entry in parser:
            if next(entry.iterancestors(*tags), None) is None:
                for element in entry.iter(etree.Element):
                    element.tag = element.tag.rpartition("}")[2]
                yield entry
                entry.clear()
    except etree.XMLSyntaxError as fault:
        raise UserError(f"{path}, line {fault.lineno}: not valid XML ({fault.msg})") from None


def text_of(element: Element | None) -> str:
    """All the text within an element, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())
