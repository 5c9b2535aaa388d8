"""Text vectors: word2vec's with a header, GloVe's without, or tab-separated like Baroni's."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from statistics import mode

import numpy as np

from phonosem.compression import READ_FAULTS
from phonosem.spaces.vector_bulk import parse_rows
from phonosem.spaces.vector_line import count_values, parse_line
from phonosem.spaces.vector_rows import (
    BLOCK_BYTES,
    MAX_LINE_BYTES,
    Fault,
    Records,
    Rows,
    as_rows,
    check_size,
    parse_header,
)
from phonosem.tables.typed_text import quoted

LAYOUT_LINES = 20
# The C word2vec tools cut a token at about 50 or 100 bytes.
CUT_TOKEN_BYTES = 45
# What is wrong with a file whose lines all begin so.
WRONG_STARTS = {
    rb"\s*-?\d*\.\d+(?:[eE][-+]?\d+)?\s": "the lines start with a value, not with their word.",
    rb'"[^"]+"\s': "every word is in quotes. Save the file without quoting.",
}

Line = tuple[int, bytes]


def read_text(readline: Callable[[int], bytes], encoding: str) -> Iterator[Rows]:
    lines = _lines(readline)
    if not (top := list(islice(lines, 1))):
        raise Fault(1, "the file is empty.")
    header = parse_header(*top[0])
    if not (sample := list(islice(chain([] if header else top, lines), LAYOUT_LINES))):
        raise Fault(top[0][0], "the file ends after its header.")
    dimensions = _dimensions(sample[0][0], [text for _, text in sample], header and header[1])
    runs = _records(chain(sample, lines), sample[0][1], dimensions)
    return as_rows(runs, header and header[0], encoding, CUT_TOKEN_BYTES)


def _lines(readline: Callable[[int], bytes]) -> Iterator[Line]:
    """The lines that are not blank, without their trailing space."""
    number, previous = 0, b""
    try:
        for number, line in enumerate(iter(lambda: readline(MAX_LINE_BYTES + 2), b""), 1):
            if len(line) - line.endswith(b"\n") > MAX_LINE_BYTES:
                raise Fault(number, f"longer than the limit, {MAX_LINE_BYTES:,} bytes.")
            if text := (line if number > 1 else line.removeprefix(codecs.BOM_UTF8)).rstrip():
                if not line[-1:].isspace():
                    _check_last_value(number, previous, text)
                yield number, (previous := text)
    except UnicodeError as error:
        raise Fault(
            number + 1, f"the text cannot be decoded ({error}). Check `encoding`."
        ) from error
    except READ_FAULTS as error:
        raise Fault(number + 1, error) from error


def _check_last_value(line: int, previous: bytes, last: bytes) -> None:
    """Catch a file cut inside its very last number, where fixed decimals give that away."""
    decimals = [len(v.partition(b".")[2]) for v in previous.split()[1:] + last.split()[1:]]
    if len(decimals) > 10 and len(set(decimals[:-1])) == 1 and decimals[-1] < decimals[0]:
        cut = f"the file seems cut off inside its last value, {quoted(last.split()[-1])}"
        raise Fault(line, f"{cut}. If it is whole, end it with a line break.")


def _dimensions(line: int, sample: list[bytes], promised: int | None) -> int:
    """The number of values in a row, unless the first rows show a file of the wrong shape."""
    counts = [count_values(text) for text in sample]
    # A vote, since any one line may be faulty or have a token that ends in a number.
    if not any(counts) or not (dimensions := promised or mode(counts)):
        raise Fault(
            line,
            "expected a word and its values, separated by spaces or tabs (not commas or "
            f"semicolons) and without quotes, but found {quoted(sample[0])}.",
        )
    check_size(line, 0, dimensions)
    if len(counts) > 1 and set(counts) == {counts[0]} != {dimensions}:
        raise Fault(line, f"{counts[0]} values, but the header promises {dimensions} on each line.")
    row_number = rb"\s*\d+(?:\s+\S+){%d}" % (dimensions + 1)
    numbered = {row_number: "a column of row numbers comes before the words. Remove it."}
    for start, problem in (WRONG_STARTS | numbered).items():
        if len(sample) > 1 and all(re.match(start, text) for text in sample):
            raise Fault(line, problem)
    columns = [[b"%d" % n for n in range(first, first + dimensions)] for first in (0, 1)]
    if not promised and sample[0].split()[-dimensions:] in columns and b"." in sample[-1]:
        raise Fault(line, "this line numbers the columns. Remove it.")
    return dimensions


def _records(lines: Iterator[Line], first: bytes, dimensions: int) -> Iterator[Records]:
    """Parse the regular rows in bulk, and one by one those that are odd or faulty."""
    after_word = b"\t" if b"\t" in first else b" "
    between = ord("\t" if first.count(b"\t") >= dimensions else " ")
    # A value takes about ten bytes.
    while block := list(islice(lines, BLOCK_BYTES // (10 * dimensions + 100) + 1)):
        tokens = [text[: text.find(after_word)] for _, text in block]
        data = np.frombuffer(b"\n".join([*(text for _, text in block), b""]), np.uint8)
        ends = np.cumsum([len(text) + 1 for _, text in block]) - 1
        starts = np.append(0, ends[:-1] + 1) + [len(token) + 1 for token in tokens]
        vectors = parse_rows(data, starts, ends, between, dimensions)
        tokens = [token.strip() for token in tokens]
        for row in np.flatnonzero(~np.isfinite(vectors).all(axis=1)):
            tokens[row], vectors[row] = parse_line(*block[row], dimensions)
        yield [number for number, _ in block], tokens, vectors
