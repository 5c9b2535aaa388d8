"""TEI: the author's words, with the lemmas, tags and names that the markup gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path

import regex

from phonosem.corpora.files import CorpusFile, walk
from phonosem.corpora.passages import NAME, RUNNING, Passage, Token, cut, sentence_passages
from phonosem.corpora.repeat_marks import expand_japanese
from phonosem.corpora.text import HYPHENS, join_hyphenated
from phonosem.corpora.xml_files import Element, discard, name_of, read_elements
from phonosem.languages import language_code
from phonosem.tables.tally import Tally


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUFFIXES = (".xml", ".tei")
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
ROOTS = _names("TEI TEI.2 teiCorpus")
DIVISIONS = ROOTS | _names("text group front body back div div0 div1 div2 div3 div4 div5 div6 div7")
# No sentence runs on past the edge of one of these.
BLOCKS = DIVISIONS | _names(
    "p ab s u l lg head sp speaker stage list item label table cell trailer opener closer salute "
    "signed dateline byline epigraph argument castItem"
)
NAMES = _names("name rs persName placeName orgName geogName forename surname settlement country")
APPARATUS = _names(
    "teiHeader facsimile sourceDoc standOff titlePage note noteGrp fw figDesc desc gap del surplus "
    "metamark witDetail wit listWit listBibl bibl formula index interp interpGrp spanGrp linkGrp "
    "fs rt rp am binaryObject"
)
APPARATUS_DIVISIONS = _names("contents toc index notes titlepage imprint apparatus commentary")
# Of the readings that an element offers, the first that it has of these, or else its first.
OFFERS = _names("choice app rdgGrp subst")
READINGS = ("corr", "reg", "expan", "ex", "lem", "rdgGrp", "choice")
MILESTONES = _names("lb pb cb gb")
# When they are empty, these stand for lost letters, as <gap> does.
LOSSES = _names("unclear damage")
NO_BREAK, PAGE, GAP = "\0", "\1", "\2"  # which no XML text can hold
# A page may turn inside a word. A line ends the word too, unless the markup says otherwise.
BREAKS = {"no": NO_BREAK, "pb": PAGE, "cb": PAGE, "gb": PAGE}
UNBROKEN = re.compile(rf"[{HYPHENS}]?\s*(?:{NO_BREAK}\s*)+")
TURNED = regex.compile(rf"(?<=[{HYPHENS}\p{{P}}]){PAGE}|(?<=\p{{Ll}}){PAGE}(?=\p{{Lu}})")
INDENT = re.compile(r"\n\s+")
LAYOUT = regex.compile(r"\n(?<=[\p{Han}\p{Hira}\p{Kana}ー、。] *\n)\s*")
# A word with any gaps in it. A script without spaces does not show where that word ends.
SPACED_LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hira}\p{Kana}\p{Line_Break=SA}]]"
WORD = regex.compile(rf"(?V1)(?:{SPACED_LETTER}|{GAP}|['’](?=\w)|[{HYPHENS}][ \t]*\n\s*)+")
# Texts and configs name these languages by one another's codes.
SAME_LANGUAGE = {"nb": "no", "nn": "no"}
# A code that names a language, unlike a private one or "und".
PUBLIC_CODE = re.compile("(?!q[a-t][a-z]|und|mis|mul)[a-z]{2,3}")
EDITORIAL = "headers, notes and editorial matter"
OTHER_LANGUAGE = "passages in another language"
DAMAGED = "damaged or incomplete words"
UNIVERSAL_TAG = re.compile(r"UPosTag=(\w+)")


def read_tei(
    path: Path, language: str, encoding: str | None, tagged: bool, tally: Tally
) -> Iterator[Passage]:
    """Read the text in `language`. Without `tagged`, `<w>` is running text like the rest."""
    for file in walk(path, SUFFIXES, tally):
        reader = FileReader(file, _code(language), encoding, tagged, tally)
        yield from sentence_passages(file.name, reader.sentences(), tagged=True)


@dataclass
class FileReader:
    """Reads one file. `fragments` are the parts so far of a word that several `<w>` hold."""

    file: CorpusFile
    language: str
    encoding: str | None
    tagged: bool
    tally: Tally
    fragments: list[Token] = field(default_factory=list)

    def sentences(self) -> Iterator[list[Token]]:
        is_tei = False
        parent, in_text, wanted = None, False, False
        for element in read_elements(self.file, self.encoding, BLOCKS):
            if parent is None or element.getparent() is not parent:
                parent, ancestors = element.getparent(), list(element.iterancestors())
                is_tei = name_of([element, *ancestors][-1]) in ROOTS
                # Any other block is read with the element that holds it.
                in_text = is_tei and all(map(_is_open_division, ancestors))
                wanted = True
                for each in reversed(ancestors if in_text else []):
                    wanted = self._is_wanted(each, wanted)
            if not in_text:
                continue
            if wanted and not len(element) and not element.attrib:
                # Most blocks are bare text.
                yield from ([part] for part in _running_parts(element.text or "", "", self.tally))
                discard(element)
            else:
                pieces = list(self._pieces(element, "", wanted))
                discard(element)
                for within, run in groupby(pieces, lambda piece: piece is not None):
                    if within:
                        yield from _tidy([piece for piece in run if piece], self.tally)
        self._drop_fragments()
        if not is_tei:
            self.tally.add("XML files that are not TEI", 1, [self.file.name])

    def _is_wanted(self, element: Element, inherited: bool) -> bool:
        """Whether an element's own text is in the corpus's language."""
        stated = element.get(LANGUAGE)
        if not stated:
            return inherited
        if _code(stated) == self.language:
            return True
        if name_of(element) in ROOTS:
            # This may be the language of the header alone, unless the text marks the corpus's.
            return not self._marks_language
        comparable = all(map(PUBLIC_CODE.fullmatch, (self.language, _code(stated))))
        if not comparable and not self._marks_language:
            # The file has another name for the language, so only a change of it tells.
            outer = (each.get(LANGUAGE) for each in element.iterancestors())
            around = next(filter(None, outer), stated)
            same = name_of(element) in ("text", "body") or _code(around) == _code(stated)
            return inherited and same
        return False

    @cached_property
    def _marks_language(self) -> bool:
        """Whether any block of the text is marked as in the corpus's language. This reads ahead."""
        for element in read_elements(self.file, self.encoding, BLOCKS):
            if _code(element.get(LANGUAGE) or "und") == self.language != "und":
                lineage = [element, *element.iterancestors()]
                if not any(map(_is_apparatus, lineage)):
                    return True
            discard(element)
        return False

    def _pieces(self, element: Element, mark: str, wanted: bool) -> Iterator[Token | None]:
        """The words and the stretches of running text, with None at the edges of blocks."""
        name = name_of(element)
        mark = NAME if name in NAMES else mark
        wanted = self._is_wanted(element, wanted)
        if name == "gap" or (name in LOSSES and not (element.text or len(element))):
            self._drop_fragments()
            whole_words = "word" in element.get("unit", "") + element.get("extent", "")
            yield _running(" " if whole_words else GAP, mark)
        elif _is_apparatus(element):
            # A note or a deletion may stand inside a word, so it leaves no space.
            self._count(EDITORIAL, element)
        elif name == "foreign" or not wanted:
            yield _running(" ", mark)
            yield from self._wanted_within(element, mark)
        elif name in MILESTONES:
            yield _running(BREAKS.get(element.get("break", name), "\n"), mark)
        elif name == "space":
            yield _running(" ", mark)
        elif name in OFFERS and len(element):
            for reading in _chosen(element):
                yield from self._pieces(reading, mark, wanted)
        elif name == "w":
            yield from self._word(element, mark)
        else:
            edge = [None] if name in BLOCKS else []
            yield from edge
            yield from self._content(element, mark)
            yield from edge

    def _content(self, element: Element, mark: str) -> Iterator[Token | None]:
        if element.text:
            yield _running(element.text, mark)
        for child in element:
            yield from self._pieces(child, mark, True)
            if child.tail:
                yield _running(child.tail, mark)

    def _wanted_within(self, element: Element, mark: str) -> Iterator[Token | None]:
        """Leave out a passage in another language, but for any block of it in the corpus's."""
        marked = (each for each in element.iterdescendants() if name_of(each) in BLOCKS)
        if any(self._is_wanted(each, False) for each in marked):
            for child in element:
                yield from self._pieces(child, mark, False)
        elif any(text.strip() for text in element.itertext()):
            self._count(OTHER_LANGUAGE, element)

    def _word(self, element: Element, mark: str) -> Iterator[Token]:
        """A `<w>`. The parts of a divided word are held back until the last has come."""
        earlier, self.fragments = self.fragments, []
        text = "".join(piece.word for piece in self._content(element, mark) if piece)
        self.fragments = earlier
        universal = UNIVERSAL_TAG.search(element.get("msd", ""))
        tag = universal[1] if universal else element.get("pos", "")
        token = Token(_mend(text), _mend(tag), _mend(element.get("lemma", "")), mark)
        part = element.get("part", "N")
        if part not in ("M", "F"):
            self._drop_fragments()
        if part != "N":
            begun = part == "I" or bool(self.fragments)
            self.fragments.append(token._replace(word=token.word.strip(HYPHENS + " ")))
            if not begun:
                self._drop_fragments()
            if part != "F" or not begun:
                return
            token, self.fragments = _joined(self.fragments), []
        if GAP in token.word:
            self.tally.add(DAMAGED, 1, [token.word.replace(GAP, "…")])
        elif self.tagged:
            yield token._replace(word=token.word.strip())
        else:
            yield _running(token.word, mark)

    def _drop_fragments(self) -> None:
        if self.fragments:
            self.tally.add(DAMAGED, 1, [_joined(self.fragments).word])
        self.fragments = []

    def _count(self, reason: str, element: Element) -> None:
        text = " ".join("".join(element.itertext()).split())
        self.tally.add(reason, 1, [text[:30] or name_of(element)])


def _code(tag: str) -> str:
    code = language_code(tag)
    return SAME_LANGUAGE.get(code, code)


def _is_apparatus(element: Element) -> bool:
    name = name_of(element)
    if name in DIVISIONS:
        return element.get("type", "").lower() in APPARATUS_DIVISIONS
    return name in APPARATUS


def _is_open_division(element: Element) -> bool:
    return name_of(element) in DIVISIONS and not _is_apparatus(element)


def _chosen(element: Element) -> list[Element]:
    """Of a substitution all its children, without the space between them. Else the best reading."""
    if name_of(element) == "subst":
        return list(element)
    offered = {name_of(child): child for child in reversed(element)}
    return [next((offered[each] for each in READINGS if each in offered), element[0])]


def _joined(fragments: list[Token]) -> Token:
    """The whole word, with the first tag and lemma that any of its parts has."""
    tag = next((each.pos for each in fragments if each.pos), "")
    lemma = next((each.lemma for each in fragments if each.lemma), "")
    return Token("".join(each.word for each in fragments), tag, lemma, fragments[0].mark)


def _running(text: str, mark: str) -> Token:
    return Token(text, "", "", mark, RUNNING)


def _tidy(pieces: list[Token], tally: Tally) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for (kind, mark), run in groupby(pieces, lambda piece: (piece.kind, piece.mark)):
        if kind != RUNNING:
            sentence.extend(run)
            continue
        text = "".join(piece.word for piece in run)
        for index, part in enumerate(_running_parts(text, mark, tally)):
            if index:
                yield sentence
                sentence = []
            sentence.append(part)
    if sentence:
        yield sentence


def _running_parts(text: str, mark: str, tally: Tally) -> list[Token]:
    """A stretch of text, cleaned and cut to the size of passages."""
    if GAP in text:
        text = _without_damaged(_join_pages(text), tally)
    return [_running(part, mark) for part in cut(expand_japanese(_mend(text).lstrip(), tally))]


def _without_damaged(text: str, tally: Tally) -> str:
    """Leave out every word that a gap touches: what is left of it would pass for another word."""

    def keep(word: regex.Match[str]) -> str:
        if GAP not in word[0]:
            return word[0]
        if any(map(str.isalpha, word[0])):
            tally.add(DAMAGED, 1, [word[0].replace(GAP, "…")])
        return " "

    return WORD.sub(keep, text)


def _join_pages(text: str) -> str:
    """Join the words that the markup says a page or a line divides."""
    if PAGE in text:
        text = TURNED.sub("\n", text).replace(PAGE, "")
    return UNBROKEN.sub("", text) if NO_BREAK in text else text


def _mend(text: str) -> str:
    """Undo the lines of the page and of the XML file."""
    text = _join_pages(text)
    if "\n" in text:
        text = LAYOUT.sub("", join_hyphenated(INDENT.sub("\n", text)))
    return text.replace("\n", " ").replace("\t", " ")
