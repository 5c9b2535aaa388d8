"""ChaSen's output: surface, reading, lemma and part of speech on a line; EOS after a sentence."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from phonosem.corpora.files import CorpusFile, walk
from phonosem.corpora.passages import Passage, Token, sentence_passages, sentences_of
from phonosem.corpora.repeat_marks import expand_repeats
from phonosem.corpora.text import read_lines, wrong_line
from phonosem.tables.tally import Tally

SUFFIXES = (".chasen", ".cha", ".txt", ".tsv", "")
MAX_FIELDS = 8
CACHED_LINES = 1 << 17
EOS = Token("EOS", "", "")
FINAL_TAGS = ("記号-句点", "記号-括弧閉")


def read_chasen(
    path: Path, encoding: str, tagged: bool, tally: Tally, stray_eos: bool = False
) -> Iterator[Passage]:
    """With `stray_eos`, EOS ends a sentence only after a stop or a closing bracket.

    JEITA needs that: over half of its EOS lines stand inside sentences, most around a word that
    had ruby, and would cut the context off from the words beside them.
    """
    for file in walk(path, SUFFIXES, tally):
        sentences = sentences_of(_tokens(file, encoding, stray_eos))
        if not tagged:
            sentences = (_expanded(sentence, tally) for sentence in sentences)
        yield from sentence_passages(file.name, sentences, tagged)


def _expanded(sentence: list[Token], tally: Tally) -> list[Token]:
    """JEITA's Aozora texts still hold their repeat marks, cut into tokens."""
    return [Token(expand_repeats("".join(token.word for token in sentence), tally), "", "")]


def _tokens(file: CorpusFile, encoding: str, stray_eos: bool) -> Iterator[Token | None]:
    tag = ""
    for number, line in read_lines(file, encoding):
        token = _parse(line)
        if token is None:
            expected = "ChaSen's surface, reading, lemma and part of speech, or EOS"
            raise wrong_line(file, number, line, expected)
        if token is not EOS:
            tag = token.mark
            yield token
        elif not stray_eos or tag in FINAL_TAGS:
            yield None


@lru_cache(CACHED_LINES)
def _parse(line: str) -> Token | None:
    """A line's token, or `EOS`, or None if the line is not ChaSen's. Most lines come many times."""
    fields = line.rstrip("\t ").split("\t")
    if len(fields) == 1 and fields[0].strip() == "EOS":
        return EOS
    tag = fields[3] if 4 <= len(fields) <= MAX_FIELDS else ""
    pos = tag.partition("-")[0].strip()
    # ChaSen names its parts of speech in Japanese; other tables have four columns too.
    if pos.isascii() or not pos.isalpha():
        return None
    return Token(fields[0], pos, fields[2], tag)
