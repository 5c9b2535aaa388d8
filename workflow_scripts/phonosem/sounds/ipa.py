"""From a transcription in the IPA to a Form, with one symbol for one sound."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import regex

from phonosem.languages import language_code
from phonosem.sounds.chart import (
    NON_SYLLABIC,
    PRENASAL,
    SYLLABIC,
    TIE,
    VOWELS,
    bases,
    decompose,
    sound_of,
)
from phonosem.sounds.form import Form
from phonosem.sounds.phonologies import ENGLISH_BY_STRESS, LAX_DIPHTHONGS, phonology, rewrite
from phonosem.sounds.spelling import own_vowels

# Other ways to write the same thing. A sound in round brackets is taken to be pronounced.
_SAME = str.maketrans(
    {"ɡ": "g", ":": "ː", "'": "ˈ", "’": "ʼ", "ǝ": "ə", "ε": "ɛ", "γ": "ɣ", "ɩ": "ɪ", "ɷ": "ʊ"}
    | {"\u035c": TIE, "\u030d": SYLLABIC, "\u030a": "\u0325", "\u0311": NON_SYLLABIC}
    | {"ʧ": "t͡ʃ", "ʤ": "d͡ʒ", "ʦ": "t͡s", "ʣ": "d͡z", "ʨ": "t͡ɕ", "ʥ": "d͡ʑ"}
    | dict.fromkeys("·-‐|‖_+#◦→←", ".")
    | dict.fromkeys("∼/[]()⁽⁾⟨⟩⟦⟧‿\u200c\u200d\u200b")
)
_HACEKS = {"s\u030c": "ʃ", "z\u030c": "ʒ", "c\u030c": f"t{TIE}ʃ"}
_HACEKS |= dict.fromkeys(["j\u030c", "ʒ\u030c"], f"d{TIE}ʒ")
_TONE_LETTERS = "˥-˩꜀-꜖0-9⁰¹²³⁴-⁹₀-₉ꜛꜜ↑↓↗↘"
_TONE_MARKS = regex.compile("[\u0300-\u0302\u0304\u030b\u030c\u030f\u1dc4-\u1dc9]")
_LETTER = r"[\p{Ll}\p{Lu}\p{Lo}]"
_MODIFIER = rf"[[\p{{M}}\p{{Lm}}˞˔˕]--[ˈˌ{TIE}{_TONE_LETTERS}]]"
# ⁿ before a consonant, and ʰ between a vowel and a consonant, belong to the consonant.
_LEADS = rf"(?:[{PRENASAL}]|(?<=[{VOWELS}]ː?)ʰ)(?![{VOWELS}]){_LETTER}"
_TRAILS = rf"(?:(?!{_LEADS}){_MODIFIER})*"
_TOKEN = regex.compile(
    # A glottalised tone of Vietnamese is written ˨ˀ˩ʔ.
    rf"[{_TONE_LETTERS}]+ˀ[{_TONE_LETTERS}]*(?:ʔ(?![{VOWELS}]))?"
    rf"|[{_TONE_LETTERS}][{_TONE_LETTERS}⁻]*"
    rf"|{_MODIFIER}*{_LETTER}{_TRAILS}(?:{TIE}{_TRAILS}{_LETTER}{_TRAILS})*|\S",
    regex.V1,
)
CLICK = "click"
_ACCOMPANIED_CLICK = regex.compile("[kgŋqɢɴ][ʘǀǃǁǂ]")
_TONE = regex.compile(f"[{_TONE_LETTERS}]")
_GLIDES = {f"{vowel}{NON_SYLLABIC}": glide for vowel, glide in zip("iɪuʊy", "jjwwɥ", strict=True)}


@dataclass(frozen=True)
class Habits:
    """How a file transcribes, which one entry cannot show."""

    # Spaces part phonemes, and not words.
    segmented: bool = False
    # Every syllable boundary is marked.
    syllabified: bool = False
    # Pairs that are one affricate although written apart: anywhere, and at an edge of the word.
    affricates: frozenset[str] = frozenset()
    edge_affricates: frozenset[str] = frozenset()
    # Diphthongs are marked as such, so that ɑ u is two vowels.
    marks_diphthongs: bool = False
    american: bool = False


def parse_ipa(
    text: str, language: str, vowels: str | None = None, habits: Habits | None = None
) -> Form:
    """Without `habits`, spaces part phonemes if no more than one sound stands between them."""
    language = language_code(language)
    if habits is None:
        affricates = phonology(language).affricates
        habits = Habits(is_segmented(text), "." in text, affricates)
    known = phonology(language, habits.american)
    symbols = rewrite(tokens(text, habits.segmented), known.before)
    return assemble(
        rewrite(_join(symbols, language, habits), known.after), language, vowels, habits
    )


def is_segmented(text: str) -> bool:
    parts = text.split()
    sizes = (sum(kind(token) in "VC" for token in tokens(part, True)) for part in parts)
    return len(parts) > 1 and all(size <= 1 for size in sizes)


def tokens(text: str, segmented: bool) -> list[str]:
    """Letters with their diacritics, tones, and the marks of stress and syllables."""
    if segmented:
        return [token for part in text.split() for token in _segment(part)]
    return _tokens(".".join(text.split()))


def _tokens(text: str) -> list[str]:
    text = decompose(text).translate(_SAME)
    if "\u030c" in text:
        for old, new in _HACEKS.items():
            text = text.replace(old, new)
    return _TOKEN.findall(text)


@cache
def _segment(text: str) -> list[str]:
    """Two vowels or two consonants that the file gives as one segment are tied."""
    found: list[str] = []
    for token in _tokens(text):
        if found and bases(found[-1]) and bases(token) and _is_vowel(found[-1]) == _is_vowel(token):
            token = found.pop() + TIE + token
        found.append(token)
    return found


@cache
def _is_vowel(token: str) -> bool:
    return bases(token)[:1] in tuple(VOWELS)


@cache
def kind(token: str) -> str:
    """V for a vowel, C for any other segment, T for a tone, M for a mark, ? for anything else."""
    if token in ("ˈ", "ˌ", "."):
        return "M"
    if _TONE.match(token):
        return "T"
    if not bases(token):
        return "?"
    glide = len(bases(token)) == 1 and NON_SYLLABIC in token
    return "V" if _is_vowel(token) and not glide else "C"


def _join(symbols: list[str], language: str, habits: Habits) -> list[str]:
    """Make one symbol of each diphthong and affricate. Nothing joins across a mark."""
    joined: list[str] = []
    for at, symbol in enumerate(symbols):
        if joined and (pair := _pair(joined[-1], symbol, language)):
            edge = len(joined) == 1 or at == len(symbols) - 1
            affricate = pair in habits.affricates or (edge and pair in habits.edge_affricates)
            diphthong = pair == "V" or (pair == "v" and not habits.marks_diphthongs)
            if affricate or diphthong or (pair == CLICK and not habits.segmented):
                symbol = joined.pop() + TIE + symbol
        joined.append(symbol)
    return [_usual(symbol, language) for symbol in joined]


@cache
def _pair(first: str, second: str, language: str) -> str:
    """V for a diphthong, v for what may be one, CLICK, an affricate's letters, or nothing."""
    letters = bases(first) + bases(second)
    if _ACCOMPANIED_CLICK.fullmatch(letters) and len(bases(second)) == 1:
        return CLICK
    if kind(first) == "V" and _is_vowel(second):
        listed = letters in phonology(language).diphthongs and "ː" not in first + second
        if kind(second) == "C" or (listed and letters in LAX_DIPHTHONGS):
            return "V"
        return "v" if listed else ""
    plain_stop = len(bases(first)) == 1 and not any(mark in first for mark in "ːʰʼ")
    return letters if plain_stop and letters in phonology(language).affricates else ""


@cache
def _usual(symbol: str, language: str) -> str:
    """The tie bar and the mark of a glide stay only where the symbol would else be misread."""
    known, letters = phonology(language), bases(symbol)
    if len(letters) < 2:
        return _GLIDES.get(symbol, symbol)
    if letters in known.affricates:
        return symbol.replace(TIE, "")
    if not set(letters) <= set(VOWELS) or symbol.split(TIE)[0].endswith(NON_SYLLABIC):
        return symbol
    bare = symbol.replace(TIE, "").replace(NON_SYLLABIC, "")
    if letters in known.diphthongs & LAX_DIPHTHONGS:
        return bare
    return regex.sub(f"(?<=.)([{VOWELS}])", rf"\1{NON_SYLLABIC}", bare)


@cache
def _read(symbol: str, vowels: str | None) -> tuple[str, str, str, bool, bool]:
    """A token's kind, segment and tone marks; whether it is a nucleus, and is understood."""
    what = kind(symbol)
    if vowels and what in "T?" and symbol in own_vowels(vowels):
        return "V", symbol, "", True, True
    if what not in "VC":
        return what, symbol, "", False, what != "?"
    segment = unicodedata.normalize("NFC", _TONE_MARKS.sub("", symbol))
    nucleus, understood = what == "V", sound_of(segment) is not None
    if vowels:
        own = {vowel.translate(_SAME) for vowel in own_vowels(vowels)}
        names = {segment, segment.replace(TIE, ""), bases(segment)[0]}
        nucleus = not own.isdisjoint(names) and (what == "V" or not _is_vowel(symbol))
        understood = understood or nucleus
    tone = "".join(_TONE_MARKS.findall(symbol))
    return what, segment, tone, nucleus or SYLLABIC in segment, understood


def assemble(symbols: list[str], language: str, vowels: str | None, habits: Habits) -> Form:
    """Sort tokens into a Form. A letter that is not understood stays among the segments."""
    segments: list[str] = []
    nuclei, stress, tones, boundaries, unknown = [], [], [], [], []
    level, mark, after_vowel = 0, "", False
    for symbol in symbols:
        what, segment, tone, nucleus, understood = _read(symbol, vowels)
        if not understood:
            unknown.append(segment)
        if tone or what == "T":
            tones.append(tone or symbol)
        if what == "M":
            level, mark = {"ˈ": 1, "ˌ": 2}.get(symbol, level), mark + symbol
        if what not in "VC":
            after_vowel = after_vowel and what == "M"
            continue
        # Some files put the stress mark before the vowel, where it is no boundary.
        if mark and segments and ("." in mark or after_vowel or not nucleus):
            boundaries.append(len(segments))
        if nucleus and not (habits.syllabified and after_vowel and not mark):
            nuclei.append(len(segments))
            stress.append(level)
            level = 0
        segments.append(segment)
        mark, after_vowel = "", nucleus
    if language == "en" and any(stress):
        for at, level in zip(nuclei, stress, strict=True):
            segments[at] = ENGLISH_BY_STRESS.get((segments[at], level), segments[at])
    return Form(
        tuple(segments),
        tuple(nuclei),
        True,
        language,
        tuple(stress) if any(stress) else (),
        tuple(tones),
        tuple(boundaries),
        unknown=tuple(unknown),
    )
