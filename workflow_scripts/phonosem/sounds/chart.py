"""The IPA chart: what each symbol is, with its diacritics."""

import unicodedata
from dataclasses import dataclass, replace
from functools import cache

TIE, SYLLABIC, NON_SYLLABIC = "\u0361", "\u0329", "\u032f"
VOICELESS, VOICED, DENTAL = "\u0325\u030a", "\u032c", "\u032a"
LOWERED, RAISED = "\u031e˕", "\u031d˔"
_AT_THE_TEETH = {"alveolar": "dental", "bilabial": "labiodental"}

# Within a place, the voiceless symbols stand before the slash.
_CONSONANTS = {
    "stop": "bilabial p/bɓ alveolar t/dɗ retroflex ʈ/ɖᶑ palatal cȶ/ɟʄȡ velar k/gɠ uvular q/ɢʛ "
    "pharyngeal ʡ/ glottal ʔ/",
    "nasal": "bilabial /m labiodental /ɱ alveolar /n retroflex /ɳ palatal /ɲȵ velar /ŋ uvular /ɴ",
    "fricative": "bilabial ɸ/β labiodental f/v dental θ/ð alveolar sɬ/zɮ postalveolar ʃɕ/ʒʑ "
    "retroflex ʂꞎ/ʐ palatal ç/ʝ velar xɧ/ɣ uvular χ/ʁ pharyngeal ħʜ/ʕʢ glottal h/ɦ",
    "trill": "bilabial /ʙ alveolar /r uvular /ʀ",
    "tap": "labiodental /ⱱ alveolar /ɾɺ retroflex /ɽ",
    "approximant": "labiodental /ʋ alveolar /ɹlɫ retroflex /ɻɭ palatal /jɥʎȴ velar ʍ/wɰʟ",
    "click": "bilabial ʘ/ dental ǀ/ alveolar ǃǁ/ palatal ǂ/",
}
# Front, central and back; the rounded symbols stand after the slash.
_VOWELS = {
    "high": "iɪ/yʏ ɨᵻɿʅ/ʉᵿʮʯ ɯ/uʊ",
    "mid": "eɛᴇ/øœ əɘɜɚɝ/ɵɞ ɤʌ/oɔ",
    # Nearly every language that is transcribed with a has a central vowel there.
    "low": "æ/ɶ aɐᴀ/ ɑ/ɒ",
}
_ALSO = {
    "sibilant": "szʃʒɕʑʂʐ",
    "lateral": "lɫɭʎȴʟɬɮꞎɺǁ",
    "rhotic": "rʀɾɺɽɹɻ",
    "glide": "jɥwʍɰʋ",
    "labial": "wʍɥ",
    "implosive": "ɓɗᶑʄɠʛ",
    "rhotacised": "ɚɝ˞",
    "long": "ː",
    "aspirated": "ʰʱ",
    "ejective": "ʼ",
    "palatalised": "ʲ",
    "labialised": "ʷ",
    "nasalised": "\u0303",
    "syllabic": SYLLABIC,
}
PRENASAL = "ⁿᵐᵑᶮᶯᶬᶰ"


@dataclass(frozen=True)
class Sound:
    """For a vowel, `manner` is "vowel" and `place` its backness. What is not known is empty."""

    manner: str
    place: str = ""
    voicing: str = ""
    height: str = ""
    rounding: str = ""
    also: frozenset[str] = frozenset()


def _chart() -> dict[str, Sound]:
    chart: dict[str, Sound] = {}
    for manner, row in _CONSONANTS.items():
        for place, cell in zip(row.split()[::2], row.split()[1::2], strict=True):
            for voicing, symbols in zip(("voiceless", "voiced"), cell.split("/"), strict=True):
                chart |= dict.fromkeys(symbols, Sound(manner, place, voicing))
    for height, row in _VOWELS.items():
        for place, cell in zip(("front", "central", "back"), row.split(), strict=True):
            for rounding, symbols in zip(("unrounded", "rounded"), cell.split("/"), strict=True):
                chart |= dict.fromkeys(symbols, Sound("vowel", place, "voiced", height, rounding))
    return chart


CHART = _chart()
VOWELS = "".join(symbol for symbol, sound in CHART.items() if sound.manner == "vowel")


def decompose(text: str) -> str:
    """Part letters from their diacritics; ç is a letter of the chart."""
    return unicodedata.normalize("NFD", text).replace("c\u0327", "ç")


@cache
def bases(symbol: str) -> str:
    """The letters of a symbol without its diacritics: tʃ of tʃʰ."""
    return "".join(
        sign for sign in decompose(symbol) if unicodedata.category(sign) in ("Ll", "Lu", "Lo")
    )


@cache
def sound_of(symbol: str) -> Sound | None:
    """A diphthong is described by its first vowel, and an affricate by its release."""
    letters, signs = bases(symbol), set(decompose(symbol))
    if not letters or not CHART.keys() >= set(letters):
        return None
    first, last = CHART[letters[0]], CHART[letters[-1]]
    also = {name for name, members in _ALSO.items() if not signs.isdisjoint(members)}
    sound = first
    if first.manner == "vowel":
        if len(letters) > 1:
            also.add("diphthong")
        elif NON_SYLLABIC in signs:
            sound = Sound("approximant", "palatal" if first.place == "front" else "velar", "voiced")
            also.add("glide")
    elif any(CHART[letter].manner == "click" for letter in letters):
        sound = _click(letters, signs)
        if first.manner == "nasal" or symbol[0] in PRENASAL:
            also.add("nasalised")
    elif symbol[0] in PRENASAL or (first.manner == "nasal" and last.manner != "nasal"):
        oral = [CHART[letter] for letter in letters if CHART[letter].manner != "nasal"] or [last]
        sound = _affricate(oral[0], last) or last
        also.add("prenasalised")
    elif affricate := _affricate(first, last):
        sound = affricate
    elif last.place == "bilabial" != first.place:
        also.add("labial")
    return _with_diacritics(replace(sound, also=frozenset(also)), signs)


def _affricate(closure: Sound, release: Sound) -> Sound | None:
    """Return the affricate that the two make, if they make one."""
    if (closure.manner, release.manner) == ("stop", "fricative") and release.place != "glottal":
        return replace(release, manner="affricate", voicing=closure.voicing)
    return None


def _click(letters: str, signs: set[str]) -> Sound:
    """Return a click, which takes its voicing from the sound that accompanies it."""
    click = next(CHART[letter] for letter in letters if CHART[letter].manner == "click")
    voiced = any(CHART[letter].voicing == "voiced" for letter in letters)
    if voiced or not signs.isdisjoint(f"{PRENASAL}ᶢᵍ\u0303"):
        return replace(click, voicing="voiced")
    return click


def _with_diacritics(sound: Sound, signs: set[str]) -> Sound:
    """Return the sound as the marks for voicing, place and degree of closure change it."""
    if not signs.isdisjoint(VOICELESS):
        sound = replace(sound, voicing="voiceless")
    if VOICED in signs:
        sound = replace(sound, voicing="voiced")
    if DENTAL in signs:
        sound = replace(sound, place=_AT_THE_TEETH.get(sound.place, sound.place))
    if not signs.isdisjoint(LOWERED) and sound.manner == "fricative":
        sound = replace(sound, manner="approximant", also=sound.also - {"sibilant"})
    elif not signs.isdisjoint(RAISED) and sound.manner == "approximant":
        sound = replace(sound, manner="fricative", also=sound.also - {"glide"})
    return sound
