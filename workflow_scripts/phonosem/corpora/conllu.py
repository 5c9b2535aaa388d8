"""CoNLL-U, the format of Universal Dependencies: ten columns for each word."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from phonosem.corpora.files import CorpusFile, walk
from phonosem.corpora.passages import PASSAGE_SIZE, Passage, Token, sentence_passages
from phonosem.corpora.text import read_lines, wrong_line
from phonosem.tables.tally import Tally

SUFFIXES = (".conllu", ".conll")
ROW = re.compile(r"^(\d{1,9})(?:([-.])(\d{1,9}))?((?:\t[^\t\n]*){9})$", re.MULTILINE)
NEW_DOCUMENT = re.compile(r"#\s*newdoc(?: id\s*=\s*(.*\S))?")
# Tags that cannot stand for a whole token: the least fit, and those of other function words.
LINKING = frozenset(["CCONJ", "CONJ", "SCONJ", "PART", "PUNCT"])
FUNCTIONAL = frozenset(["ADP", "AUX", "DET", "PRON"])


class Word(NamedTuple):
    first: int
    last: int
    head: str
    token: Token
    space: str


def read_conllu(path: Path, encoding: str, tagged: bool, tally: Tally) -> Iterator[Passage]:
    for file in walk(path, SUFFIXES, tally):
        for document, group in groupby(_sentences(file, encoding, tally), lambda each: each[0]):
            sentences = (list(_as_written(words, tagged)) for _, words in group)
            yield from sentence_passages(document, sentences, tagged)


def _sentences(file: CorpusFile, encoding: str, tally: Tally) -> Iterator[tuple[str, list[Word]]]:
    words: list[Word] = []
    document, previous = file.name, 0
    for number, line in read_lines(file, encoding):
        # A gap in the numbers is a blank line.
        if words and (number > previous + 1 or line[0] == "#" or len(words) == PASSAGE_SIZE):
            yield document, words
            words = []
        previous = number
        if line[0] == "#":
            if new := NEW_DOCUMENT.match(line):
                document = f"{file.name}/{new[1] or number}"
        elif not (row := ROW.match(line)):
            raise wrong_line(file, number, line, "CoNLL-U's ten columns")
        elif row[2] == ".":
            tally.add("empty nodes", 1, [row[4].split("\t")[1]])
        else:
            fields = ("" if field == "_" else field for field in row[4].split("\t"))
            _, form, lemma, universal, own, _, head, _, _, other = fields
            token = Token(form or "_", universal or own, lemma)
            space = "" if "SpaceAfter=No" in other else " "
            words.append(Word(int(row[1]), int(row[3] or row[1]), head, token, space))
    if words:
        yield document, words


def _as_written(words: list[Word], tagged: bool) -> Iterator[Token]:
    """A multiword token (du, dámelo) is what is said. It takes the lemma and tag of its head."""
    position = 0
    while position < len(words):
        word = words[position]
        parts = words[position + 1 : position + 2 + word.last - word.first]
        parts = parts if word.last > word.first else []
        inside = {str(part.first) for part in parts}
        heads = [part for part in parts if part.head not in inside]
        head = max(heads, key=_weight, default=word)
        yield head.token._replace(word=word.token.word + ("" if tagged else word.space))
        position += 1 + len(parts)


def _weight(part: Word) -> int:
    """Of several heads, or where none is given, the longest content word stands for the token."""
    if part.token.pos in LINKING:
        return -1
    return 0 if part.token.pos in FUNCTIONAL else len(part.token.word)
