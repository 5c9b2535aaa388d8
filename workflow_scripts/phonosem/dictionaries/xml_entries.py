"""The entries of a dictionary in XML, one at a time. Nothing outside the file is ever read."""

import io
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from phonosem.corpora.files import CorpusFile
from phonosem.corpora.xml_files import Element, name_of, read_elements


def read_xml_entries(path: Path, content: bytes, *names: str) -> Iterator[Element]:
    """Yield the outermost elements with these names, with no namespace on any tag within."""
    file = CorpusFile(path.name, str(path), lambda: io.BufferedReader(io.BytesIO(content.lstrip())))
    for entry in read_elements(file, None, names):
        if not any(name_of(outer) in names for outer in entry.iterancestors()):
            for element in entry.iter(etree.Element):
                element.tag = name_of(element)
            yield entry
            entry.clear()


def text_of(element: Element | None) -> str:
    """All the text within an element, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())
