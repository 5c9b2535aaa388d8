"""Letters as readers see them: a letter with its combining marks is one symbol."""

import unicodedata

import regex

LETTER = regex.compile(r"\P{M}\p{M}*")
HAN = regex.compile(r"\p{Han}")
# Latin, Greek and Cyrillic, and the IPA. A marked vowel is known by its base letter.
VOWELS = "aeiouyæøœıαεηιουωаеиоуыэюяєіɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻᵿ"


def letters(word: str) -> tuple[str, ...]:
    return tuple(word) if word.isascii() else tuple(LETTER.findall(word))


def prefix_of(word: str, size: int = 2) -> str:
    """The first `size` letters, or nothing if the word is shorter."""
    symbols = letters(word)
    return "".join(symbols[:size]) if len(symbols) >= size else ""


def is_vowel(symbol: str) -> bool:
    return symbol != "й" and unicodedata.normalize("NFD", symbol)[0] in VOWELS
