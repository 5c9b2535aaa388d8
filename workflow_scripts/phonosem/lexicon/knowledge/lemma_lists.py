"""The lemma of each word form, from a lemma list, a sheet or the BNC itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice, repeat
from pathlib import Path
from typing import TypeAlias

from phonosem.errors import UserError
from phonosem.tables.headers import Table
from phonosem.tables.sheets import Columns
from phonosem.tables.table_files import TOP_ROWS
from phonosem.tables.typed_text import quoted, tidy
from phonosem.tables.word_lists import typed_lines

_Entry: TypeAlias = tuple[str, str, int]  # form, lemma, count

_ARROW = re.compile(r"->|→")
_TAB = re.compile(r"\t+")
_FORM = re.compile(r"[^\s,]+")
_HEADWORD = re.compile(r"(\S+?)(?:/(\d{1,18}))?")


def read_lemmas(path: Path, fold: Callable[[str], str] = str.lower) -> dict[str, str]:
    """Map each form to its lemma, both as `fold` writes them.

    A form with several lemmas takes the commonest where the file has counts, then the shortest,
    then the first in alphabetical order. In a list or a sheet, a lemma maps to itself even where
    it is also a form of another (saw).
    """
    if path.is_dir() or path.suffix.lower() in (".xml", ".zip"):
        lemmas = _choose(_bnc_forms(path, fold))
        return {lemma: lemma for lemma in lemmas.values()} | lemmas
    table = Table(path, ["word", "lemma"])
    listed: Iterable[_Entry]
    if found := table.headed():
        read = Columns(found)
        listed = zip(read.texts("word"), read.texts("lemma"), repeat(0))
    else:
        listed = _listed_forms(table)
    entries = [(fold(form), fold(lemma), n) for form, lemma, n in listed]
    return _choose(entries) | {lemma: lemma for _, lemma, _ in entries}


def _choose(entries: Iterable[_Entry]) -> dict[str, str]:
    ranked = sorted((form, -n, len(lemma), lemma) for form, lemma, n in entries)
    return {form: next(rows)[-1] for form, rows in groupby(ranked, lambda row: row[0])}


def _entry_lines(table: Table) -> Iterator[tuple[str, str]]:
    return (entry for entry in typed_lines(table) if not entry[1].startswith((";", "[")))


def _listed_forms(table: Table) -> Iterator[_Entry]:
    top = [text for _, text in islice(_entry_lines(table), TOP_ROWS)]
    if table.declared:
        raise table.no_header()
    if any(_ARROW.search(text) for text in top):
        divider = _ARROW
    elif any(text.count("\t") == 1 and "," in text.partition("\t")[2] for text in top):
        divider = _TAB
    else:
        # Two bare columns come in both orders, and nothing shows which one is the lemma.
        raise table.no_header("Lines such as `glow -> glows,glowed` need none. ")
    for place, text in _entry_lines(table):
        head, *forms = divider.split(text)
        headword = _HEADWORD.fullmatch(head.strip())
        if not headword or len(forms) > 1 or (not forms and "," in head):
            raise UserError(f"{place}: {quoted(text)} is not in the form `glow -> glows,glowed`.")
        for form in [headword[1], *_FORM.findall("".join(forms))]:
            yield form, headword[1], int(headword[2] or 0)


def _bnc_forms(path: Path, fold: Callable[[str], str]) -> Iterator[_Entry]:
    from phonosem.corpora.bnc import read_bnc_words

    words = read_bnc_words(path)
    counts: Counter[tuple[str, str]] = Counter()
    for word, lemma, count in zip(words["word"], words["lemma"], words["count"], strict=True):
        counts[fold(tidy(word)), fold(tidy(lemma))] += count
    return ((form, lemma, count) for (form, lemma), count in counts.items() if form and lemma)
