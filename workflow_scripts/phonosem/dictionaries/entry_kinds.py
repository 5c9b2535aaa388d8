"""The kind of each entry, from the lexicographer's labels and from the marks on its headword."""

import re
from functools import cache

import pandas as pd

from phonosem.dictionaries.gloss_text import is_grammatical

AFFIX, CLITIC, PHRASE, NAME = "affix", "clitic", "phrase", "name"
VARIANT, INFLECTED, COMPOUND = "variant", "inflected", "compound"
# How formats and people label them. The first that matches decides.
LABELS = {
    CLITIC: r"clitic",
    AFFIX: r"(af|pre|suf|in|circum|simul|supra|inter)fix|^(aff?x?|pfx|sfx|pref|suff?)\b",
    NAME: r"proper|\bname\b|^propn$|^n[. ]?prop\b|toponym",
    PHRASE: r"phras|idiom|saying|^mwe$|multi-?word",
    INFLECTED: r"infl|plural|\bpast\b|\bpl\b|\bpst\b",
    VARIANT: r"\bvar(iant)?\b",
    COMPOUND: r"compound|^comp\b",
}
# A part of speech such as "plural marker" or "comp" says nothing of the last three.
AS_PART_OF_SPEECH = (CLITIC, AFFIX, NAME, PHRASE)
_STEM = re.compile(r"\b(stem|root)\b", re.IGNORECASE)
_CONTENT_CLASS = re.compile(r"^(n|v[it]?|a|adj|adv|ideo)\b|\b(noun|verb|adjective|ideophone)\b")
# The headword of a morpheme that has no sound.
ZERO = ("ø", "Ø", "∅")


def entry_kinds(senses: pd.DataFrame) -> pd.Series:
    """Return each sense's kind, or "". `senses` has its `word`, `gloss`, `pos` and `label`."""
    kinds = senses["label"].map(kind_of_label).astype(object)
    by_class = senses["pos"].map(kind_of_label)
    kinds = kinds.mask((kinds == "") & by_class.isin(AS_PART_OF_SPEECH), by_class)
    words = senses["word"]
    kinds = kinds.mask(words.str.contains(r"^=|=$"), CLITIC)
    bound = words.str.contains(r"^-|-$") & (kinds != CLITIC)
    kinds = kinds.mask(words.isin(ZERO) | (bound & ~_is_stem(senses, bound)), AFFIX)
    several_words = words.map(lambda word: len(set(word.split())) > 1).astype(bool)
    return kinds.mask((kinds == "") & several_words, PHRASE)


@cache
def kind_of_label(label: str) -> str:
    label = label.lower()
    return next((kind for kind, pattern in LABELS.items() if re.search(pattern, label)), "")


def _is_stem(senses: pd.DataFrame, bound: pd.Series) -> pd.Series:
    """Which `bound` forms are stems, as -piga 'hit' is, and not affixes, as -ni 'LOC' is.

    A label decides, or else the part of speech if we know this dictionary's, or else the gloss.
    """
    content = senses["pos"].map(lambda pos: bool(_CONTENT_CLASS.search(pos))).astype(bool)
    grammatical = senses.loc[bound, "gloss"].map(is_grammatical).astype(float)
    stem = grammatical.groupby(senses["entry"]).transform("mean").reindex(senses.index) < 0.5
    if content.mean() > 0.5:
        stem &= content
    return stem | senses["label"].map(lambda label: bool(_STEM.search(label))).astype(bool)
