"""How well the tokeniser agrees with a treebank's tokens, given its `# text` lines.

    python -m benchmarks.treebanks fr fr_pud-ud-test.conllu

A word is right if it starts and ends where a gold token does. Gold tokens without a letter are
not words, and a multiword token counts as written.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from phonosem.corpora.files import walk
from phonosem.corpora.segmenters import make_segmenter
from phonosem.corpora.text import read_lines
from phonosem.languages import regularise
from phonosem.tables.tally import Tally


def sentences(path: Path) -> Iterator[tuple[str, list[str]]]:
    text, last = "", 0
    forms: list[str] = []
    for file in walk(path, [".conllu"], Tally("treebank")):
        for _, line in read_lines(file, "utf-8"):
            if line.startswith("# text ="):
                if forms:
                    yield text, forms
                text, forms, last = line.partition("=")[2].strip(), [], 0
            elif not line.startswith("#"):
                number, form = line.split("\t")[:2]
                if "." not in number and int(number.partition("-")[0]) > last:
                    forms.append(form)
                    last = int(number.rpartition("-")[2])
    yield text, forms


def spans(text: str, tokens: list[str], language: str) -> set[tuple[int, int]]:
    text, end, found = regularise(text, language), 0, set()
    for token in (regularise(each, language) for each in tokens):
        if any(map(str.isalpha, token)):
            start = text.index(token, end)
            end = start + len(token)
            found.add((start, end))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("treebank", type=Path)
    arguments = parser.parse_args()
    language = arguments.language
    segment = make_segmenter(language)
    right = ours = theirs = 0
    for text, forms in sentences(arguments.treebank):
        tokens = [line.partition("\t")[0] for line in segment(text).split("\n")]
        found, gold = spans(text, tokens, language), spans(text, forms, language)
        right, ours, theirs = right + len(found & gold), ours + len(found), theirs + len(gold)
    print(
        f"{theirs} gold words: precision {right / ours:.3f}, recall {right / theirs:.3f}, "
        f"F1 {2 * right / (ours + theirs):.3f}"
    )


if __name__ == "__main__":
    main()
