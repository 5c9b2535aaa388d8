"""The Balanced Corpus of Contemporary Written Japanese, in the formats that licensees receive.

The discs hold each sample many times over. It is read once, from the first of `KINDS` that has it,
and among editions of one kind (NT, OT, core) from the file whose name comes first.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path

from phonosem.corpora.files import CorpusFile, walk
from phonosem.corpora.passages import Passage, Token, sentence_passages, sentences_of
from phonosem.corpora.text import read_head, read_lines, wrong_line
from phonosem.corpora.xml_files import Element, name_of, read_elements
from phonosem.errors import UserError
from phonosem.tables.tally import Tally

# A sample's name, its first and last serial numbers, and its tokens with None between sentences.
_Sample = tuple[str, int, int, Iterable[Token | None]]

KINDS = ("SUW TSV", "M-XML", "LUW TSV", "variable-length C-XML", "fixed-length C-XML")
SUW, MERGED, LUW, VARIABLE, FIXED = KINDS
# The number of columns, and those of the serial number, sentence start, lemma, tag and surface.
COLUMNS = {SUW: (25, 4, 9, 12, 16, 22), LUW: (23, 19, 22, 8, 11, 16)}
SUFFIXES = (".txt", ".tsv", ".xml")
ROOT = re.compile(r"<(mergedSample|sample)\s[^>]*>")
LAYOUT = re.compile(r"[ \t]*\n[ \t\n]*|\t")


def read_bccwj(path: Path, encoding: str, tagged: bool, tally: Tally) -> Iterator[Passage]:
    kinds = {}
    for file in walk(path, SUFFIXES, tally):
        if kind := kind_of(read_head(file, encoding)):
            kinds[file.name] = kind
            continue
        if file.plain_name.suffix == ".xml":
            # A sample in the wrong encoding must stop the run, not pass for another kind of file.
            next(read_lines(file, encoding), None)
        tally.add("files that are not BCCWJ text", 1, [file.name])
    if not kinds:
        raise UserError(
            f"{path} holds no BCCWJ text (TSV of 25 or 23 columns, M-XML or C-XML). "
            f"Check the corpus's `format` (bccwj) and `encoding` ({encoding})"
        )
    present = [kind for kind in KINDS if kind in kinds.values()]
    read: dict[str, tuple[str, int]] = {}
    for kind in present:
        for file in walk(path, SUFFIXES, Tally("")):
            if kinds.get(file.name) != kind:
                continue
            samples = _table_samples if kind in COLUMNS else _xml_sample
            for sample, first, last, tokens in samples(file, encoding, kind):
                earlier_kind, earlier_last = read.get(sample, (kind, -1))
                # The largest subcorpora are split over files, so a sample may go on in the next.
                if earlier_kind != kind or first <= earlier_last:
                    tally.add(f"samples already read, met again as {kind}", 1, [sample])
                    continue
                read[sample] = kind, last
                if tagged:
                    _require_tokens(file, sample, kind, present[0])
                yield from sentence_passages(sample, sentences_of(tokens), tagged)


def kind_of(head: str) -> str | None:
    if head.lstrip().startswith("<") and (root := ROOT.search(head)):
        if root[1] == "mergedSample":
            return MERGED
        return FIXED if "fixedLength" in root[0] else VARIABLE
    # Any of the first lines will do, so that a damaged first row is an error and not a skip.
    for line in head.split("\n"):
        fields = line.split("\t")
        for kind, (width, _, start, *_) in COLUMNS.items():
            if len(fields) == width and fields[start] in ("B", "I"):
                return kind
    return None


def _require_tokens(file: CorpusFile, sample: str, kind: str, best: str) -> None:
    if kind in (VARIABLE, FIXED):
        cause = "C-XML has no tokens"
    elif kind == LUW and best != LUW:
        cause = f"sample {sample} has only long units, and the others have short ones"
    else:
        return
    raise UserError(f"{file.place}: {cause}. Set the corpus's `tokens` to mecab")


def _table_samples(file: CorpusFile, encoding: str, kind: str) -> Iterator[_Sample]:
    for sample, rows in groupby(_rows(file, encoding, kind), lambda row: row[0]):
        _, serials, tokens = zip(*rows, strict=True)
        yield sample, serials[0], serials[-1], tokens


def _rows(file: CorpusFile, encoding: str, kind: str) -> Iterator[tuple[str, int, Token | None]]:
    width, serial, start, lemma, pos, surface = COLUMNS[kind]
    serials: dict[str, int] = {}
    for number, line in read_lines(file, encoding):
        row = line.split("\t")
        if len(row) != width or row[start] not in ("B", "I") or not row[serial].isdecimal():
            marks = f"a serial number in column {serial + 1} and B or I in column {start + 1}"
            raise wrong_line(file, number, line, f"the {width} columns of {kind}, with {marks}")
        sample, place, tag = row[1], int(row[serial]), row[pos]
        if place < serials.get(sample, 0):
            raise UserError(
                f"{file.place}, line {number}: sample {sample} is repeated or out of order. "
                f"Sort the rows by columns 2 and {serial + 1}, with one edition to a file"
            )
        serials[sample] = place
        if row[start] == "B":
            yield sample, place, None
        yield sample, place, Token(row[surface], tag.partition("-")[0], row[lemma], tag)


def _xml_sample(file: CorpusFile, encoding: str, kind: str) -> Iterator[_Sample]:
    *_, root = read_elements(file, encoding, ["mergedSample", "sample"])
    if not (sample := root.get("sampleID")):
        raise UserError(f"{file.place}: the root element has no sampleID, as BCCWJ's {kind} has")
    yield sample, 0, 0, _xml_tokens(root, kind == MERGED, False)


def _xml_tokens(element: Element, merged: bool, inside: bool) -> Iterator[Token | None]:
    """Short units, or else stretches of text, with None after each sentence.

    A quoted sentence stays inside the one that quotes it. Ruby is an attribute, not text.
    """
    name = name_of(element)
    if merged and name == "SUW":
        surface, tag = LAYOUT.sub("", "".join(element.itertext())), element.get("pos", "")
        yield Token(surface, tag.partition("-")[0], LAYOUT.sub("", element.get("lemma", "")), tag)
        return
    for part in (element.text, *chain.from_iterable((child, child.tail) for child in element)):
        if not isinstance(part, str | None):
            yield from _xml_tokens(part, merged, inside or name == "sentence")
        elif part and not merged and (text := LAYOUT.sub("", part)):
            yield Token(text, "", "")
    if not inside and name in ("sentence", "br"):
        yield None
