"""Cut text into words. Each segmenter prints a line per token, and an empty line at a break."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import regex

from phonosem.corpora.apostrophes import quotation_marker
from phonosem.corpora.passages import RUNNING
from phonosem.corpora.text import join_hyphenated
from phonosem.corpora.unspaced import space_words
from phonosem.languages import is_word, regularise, word_pattern

Segmenter: TypeAlias = Callable[[str], str]

# Their analysers' tokens are kept as they come, punctuation and capitals included.
ANALYSED = ("ja", "zh")
# The kind of a token whose lemma may end in a gloss, as UniDic's ナイフ-knife does.
GLOSSED = "glossed"
CACHED_TYPES = 1 << 19
# After these, any word may have a capital.
OPENERS = "\"'“”„‟‚«»‹›「『:：¿¡!?…—–―"
SENTENCE_END = regex.compile(r"[\p{STerm}།][\p{Pe}\p{Pf}'\"]*\s")
# Finding a row of plain words at once is quicker than finding each.
PLAIN_WORDS = r"(?:\p{L}++ (?=\p{L}))*+"
# NUL would end MeCab's input; UniDic does not know half-width kana.
UNFIT_FOR_MECAB = re.compile("[\0-\x08\x0b-\x1f\x7f-\xa0\u2028\u2029\uff61-\uff9f]")
HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]+")
CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f-\xa0]")
LINE_ENDS = re.compile("[\x0b\x0c\r\x85\u2028\u2029]")


def make_segmenter(language: str, sample: str = "") -> Segmenter:
    """A `sample` of the text shows whether an apostrophe at a word's edge is a consonant."""
    if language == "ja":
        return _japanese()
    return _chinese() if language == "zh" else _alphabetic(language, sample)


def _japanese() -> Segmenter:
    from phonosem.corpora.mecab import formatted_tagger

    parse = formatted_tagger(rf"%m\t%f[0]\t%f[7]\t%f[1]\t{GLOSSED}\n", r"%m\t%f[0]\n", r"\n").parse

    def segment(text: str) -> str:
        # Full NFKC waits until the words are cut: UniDic expects full-width letters and marks.
        if UNFIT_FOR_MECAB.search(text):
            text = CONTROLS.sub(" ", LINE_ENDS.sub("\n", text))
            text = HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)
        text = unicodedata.normalize("NFC", text)
        return "".join(map(parse, filter(None, text.split("\n"))))

    return segment


def _chinese() -> Segmenter:
    import jieba

    # Built here because jieba would load whatever cache lies in the shared temporary folder.
    cutter = jieba.Tokenizer()
    cutter.FREQ, cutter.total = cutter.gen_pfdict(cutter.get_dict_file())
    cutter.initialized = True

    def segment(text: str) -> str:
        text = unicodedata.normalize("NFKC", CONTROLS.sub(" ", LINE_ENDS.sub("\n", text)))
        return "\n".join(cutter.cut(text))

    return segment


def _alphabetic(language: str, sample: str) -> Segmenter:
    find = _finder(language, PLAIN_WORDS)
    mark_quotations = quotation_marker(language, sample)

    def segment(text: str) -> str:
        text = mark_quotations(join_hyphenated(LINE_ENDS.sub("\n", text)))
        text = regularise(text, language)
        found = find(SENTENCE_END.sub("\\g<0>\n", space_words(text)))
        return "\n".join(found).replace(" ", "\n")

    return segment


def _finder(language: str, before: str = "") -> Callable[[str], list[str]]:
    """Finds words, the full stops that follow them, and openers. A line end is found as ""."""
    stop = r"\.(?<![^\p{L}\p{M}]\.)(?!\.)"
    word = f"{before}(?:{word_pattern(language).pattern})"
    return regex.compile(f"({word}|{stop}|[{OPENERS}])|\n").findall


def make_reviser(language: str, sample: str) -> Segmenter:
    """A segmenter for tagged passages: it cuts their running text, and keeps their tokens.

    A token that is not one word, as États-Unis, is cut too, and its words lose lemma and tag.
    """
    analysed, find = language in ANALYSED, _finder(language)
    segmenter = lru_cache(1)(make_segmenter)

    def cut(line: str) -> str:
        text, _, _, mark, _ = line.split("\t")
        printed = segmenter(language, sample)(text)
        # MeCab ends whatever it is given with a break.
        lines = printed.removesuffix("\n\n") if language == "ja" else printed
        return "\n".join(_marked(each, mark) for each in lines.split("\n")) if mark else lines

    @lru_cache(CACHED_TYPES)
    def keep(line: str) -> str:
        text, tab, rest = line.partition("\t")
        if analysed or not line:
            return line
        parts = find(regularise(text, language))
        words = [part for part in parts if is_word(part, language)]
        if len(words) > 1 or any(map(str.isdigit, text)):
            pos, _, mark, _ = rest.split("\t")
            rest = f"\t\t{mark or pos}"
        return "\n".join(part + tab + rest if part in words else part for part in parts) or " "

    def revise(text: str) -> str:
        if analysed and RUNNING not in text:
            return text
        lines = text.split("\n")
        return "\n".join([cut(x) or " " if x.endswith(RUNNING) else keep(x) for x in lines])

    return revise


def _marked(line: str, mark: str) -> str:
    fields = [*line.split("\t"), "", "", "", ""]
    return line and "\t".join([*fields[:3], mark, fields[4]])
