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
# What is typed for an apostrophe or a quotation mark, and the letters that look like one.
APOSTROPHES, GLOTTAL_LETTERS = "'’‘´`′＇", "ʼʻꞌꞋ"
ODD_APOSTROPHES = APOSTROPHES[1:] + GLOTTAL_LETTERS
ODD = re.compile(f"[{INVISIBLE}{TYPOGRAPHIC}{ODD_APOSTROPHES}]")
REWRITES = (
    (re.compile(f"[{INVISIBLE}]"), ""),
    (re.compile(f"[{TYPOGRAPHIC}]+"), lambda run: unicodedata.normalize("NFKC", run[0])),
    (re.compile(f"[{ODD_APOSTROPHES}]"), "'"),
)
HEBREW_QUOTES = re.compile("""'(?<=[גזצץת]')|['"](?<=[א-ת].)(?=[א-ת])""")
# Letters that keyboards put in place of a language's own.
STAND_INS = {"ro": ("şţŞŢ", "șțȘȚ"), "fa": ("يك", "یک")}
DOTLESS_I = ("tr", "az", "crh", "gag")
# Accents that are no part of a spelling, and that only some texts add to show stress or tone.
# They are sought in decomposed text. Bulgarian ѝ is a word, and Macedonian ѓ a letter.
CYRILLIC_STRESS = r"(?i)(?<=[аеиоуыэюяієъѣ][\u0308]?)(?:\u0301|\u0300(?<!\bи.))"
SLAVIC_TONE = r"(?i)(?<=[aeiourаеиоур]\p{M}*)[\u0300-\u0302\u0304\u030f\u0311]"
STRESS_MARKS = {
    **dict.fromkeys(["ru", "uk", "be", "bg", "rue", "orv", "cu"], CYRILLIC_STRESS),
    **dict.fromkeys(["sr", "hr", "bs", "sh", "cnr", "sl"], SLAVIC_TONE),
    "mk": r"(?i)(?<=[аеиоу])\u0301",
    "lt": r"[\u0300\u0301\u0303]",
    **dict.fromkeys(["he", "hbo", "arc"], r"[\u0591-\u05af\u05bd]"),
}
# Cyrillic has no accented vowels on the keyboard, so Latin ones are typed for stressed ones.
LATIN_FOR_STRESSED = regex.compile(r"[áéóýÁÉÓÝ](?:(?<=\p{Cyrillic}.)|(?=\p{Cyrillic}))")
UNSTRESSED = str.maketrans("áéóýÁÉÓÝ", "аеоуАЕОУ")
# In these, an apostrophe at the edge of a word marks a lost sound or a quotation, as in 'tis. In
# any other language it may be a consonant, as in Hawaiian 'ai.
_ELIDING = """
    af az be bg bs ca co cs cy da de el en eo es et eu fi fo fr fur fy ga gd gl gsw hr hu is it ja
    la lb lt lv mk nb nds nl nn no oc pl pt rm ro ru sc sco sh sk sl sq sr sv tr uk vi zh
"""
NO_EDGE_CONSONANT = frozenset(_ELIDING.split())
# The scripts that write a consonant so.
EDGE_LETTER = r"[\p{Latin}\p{Cyrillic}]"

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
    text = unicodedata.normalize("NFC", _without_stress(text, language_code(language)))
    for typed, meant in zip(*STAND_INS.get(language_code(language), ()), strict=True):
        text = text.replace(typed, meant)
    if "'" in text or '"' in text:
        text = HEBREW_QUOTES.sub(lambda mark: "׳" if mark[0] == "'" else "״", text)
    return text


def _without_stress(text: str, language: str) -> str:
    if language in ("grc", "el"):
        # A final acute is written as a grave when another word follows.
        return unicodedata.normalize("NFD", text).replace("\u0300", "\u0301")
    if language not in STRESS_MARKS:
        return text
    text = LATIN_FOR_STRESSED.sub(lambda vowel: vowel[0].translate(UNSTRESSED), text)
    return regex.sub(STRESS_MARKS[language], "", unicodedata.normalize("NFD", text))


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
    if language_code(language) not in NO_EDGE_CONSONANT:
        word = rf"(?:'(?={EDGE_LETTER}))?{word}(?:'(?<={EDGE_LETTER}\p{{M}}*'))?"
    return regex.compile(rf"(?i:{elided})'(?=\p{{L}}|\Z)|{word}" if elided else word)


def is_word(word: str, language: str) -> bool:
    """Whether the tokeniser would leave this whole: м'яч and Hawaiian 'ai, but not French l'eau."""
    word = regularise(word, language)
    found = word_pattern(language).match(word)
    return found is not None and found.end() == len(word)
