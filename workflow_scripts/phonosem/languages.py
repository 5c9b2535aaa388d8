"""Language codes, and what a word is. Tokenisers, tables and the lexicon all go by this file."""

import re
import unicodedata
from functools import cache

import regex

INVISIBLE = "\xad\u0640\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Long s, ligatures, Arabic presentation forms, and full-width or half-width letters. NFKC on
# everything would also take Thai ำ apart and turn ʰ into h.
TYPOGRAPHIC = "ſẛĲĳĿŀǄ-ǌǱ-ǳ\ufb00-\ufdf9\ufe70-\ufefcＡ-Ｚａ-ｚ\uff66-\uff9f"
TYPOGRAPHY = re.compile(f"[{INVISIBLE}{TYPOGRAPHIC}]")
# An apostrophe, however it was typed. ʼ is a letter, and so stays at the edge of a word.
ODD = re.compile(f"[{INVISIBLE}{TYPOGRAPHIC}’‘´`′＇ʼ]")
REWRITES = (
    (re.compile(f"[{INVISIBLE}]"), ""),
    (re.compile(f"[{TYPOGRAPHIC}]+"), lambda run: unicodedata.normalize("NFKC", run[0])),
    (re.compile(r"[’‘´`′＇]|ʼ(?<=[^\s\d].)(?=\w)"), "'"),
)
HEBREW_QUOTES = re.compile("""'(?<=[גזצץת]')|['"](?<=[א-ת].)(?=[א-ת])""")
# Letters that keyboards put in place of a language's own.
STAND_INS = {"ro": ("şţŞŢ", "șțȘȚ"), "fa": ("يك", "یک")}
DOTLESS_I = ("tr", "az", "crh", "gag")

LETTERS = r"\p{L}[\p{L}\p{M}]*+"
# Zero-width joiners, geresh and gershayim, Tibetan tsheg, Mongolian vowel separator, Catalan l·l.
JOINERS = r"[\u200c\u200d׳״་\u180e]++|·(?<=[lL]·)(?=[lL])"
# A final geresh, and the joiner that makes a final consonant in Malayalam.
ENDING = r"(?:׳|\u200d(?<=\p{ccc=Virama}.))?"
# The words that are elided before a vowel, and whether any other word may hold an apostrophe.
ELISION = {
    "fr": ("[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu", True),
    "oc": ("[dlmnst]|qu", True),
    "ca": ("[dlmnst]", False),
    "lb": ("[dz]", True),
    "ga": ("[bdm]", True),
} | dict.fromkeys(["it", "co", "sc", "rm", "fur"], (LETTERS, False))


@cache
def language_code(text: str) -> str:
    """The shortest code of a language: de for deu, ger and de-AT. An unknown code is itself."""
    import langcodes

    tag = text.strip().lower().replace("_", "-")
    try:
        code = langcodes.Language.get(tag).prefer_macrolanguage().language or "und"
    except langcodes.LanguageTagError:
        first = tag.partition("-")[0]
        return language_code(first) if first != tag else tag
    return "ja" if code == "jp" else code


def regularise(text: str, language: str) -> str:
    """Take the typography out of a word or a text, and leave its case."""
    if text.isascii() and "`" not in text:
        return text
    if ODD.search(text):
        for pattern, replacement in REWRITES:
            text = pattern.sub(replacement, text)
    text = unicodedata.normalize("NFC", text)
    for typed, meant in zip(*STAND_INS.get(language_code(language), ()), strict=True):
        text = text.replace(typed, meant)
    if "'" in text or '"' in text:
        text = HEBREW_QUOTES.sub(lambda mark: "׳" if mark[0] == "'" else "״", text)
    return text


def fold(word: str, language: str) -> str:
    """The spelling under which a word is looked up: regularised, and in lower case."""
    word = regularise(word, language)
    if "I" in word and language_code(language) in DOTLESS_I:
        word = word.replace("I", "ı")
    return unicodedata.normalize("NFC", word.replace("İ", "i").lower())


@cache
def word_pattern(language: str) -> regex.Pattern:
    """One word of regularised text, in any case."""
    elided, apostrophes = ELISION.get(language_code(language), ("", True))
    joiners = f"'|{JOINERS}" if apostrophes else JOINERS
    # Most words end at a space, and testing for that first saves time.
    word = f"{LETTERS}(?:(?=[ ,.])|(?:(?:{joiners}){LETTERS})*+{ENDING})"
    return regex.compile(rf"(?i:{elided})'(?=\p{{L}}|\Z)|{word}" if elided else word)


def is_word(word: str, language: str) -> bool:
    """Whether the tokeniser would leave this whole: м'яч and ng'ombe, but not French l'eau."""
    word = regularise(word, language)
    found = word_pattern(language).match(word)
    return found is not None and found.end() == len(word)
