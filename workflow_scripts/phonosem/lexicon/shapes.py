"""Words as strings with one sign for each letter or sound, which are quick to cut and compare."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from phonosem.sounds.form import Form

MAX_AFFIX = 7
# Fewer signs than this are too often alike by chance.
SHORT_STEM = 3


@dataclass(frozen=True)
class Shapes:
    """The `texts` of some words, the places of their `nuclei`, and the signs that are `vowels`."""

    texts: Sequence[str]
    nuclei: Sequence[tuple[int, ...]]
    vowels: frozenset[str]
    signs: Mapping[str, str]

    @classmethod
    def of(cls, forms: Sequence[Form]) -> "Shapes":
        """A vowel loses its marks, since relatives such as Glanz and glänzen differ in those."""
        signs: dict[str, str] = {}
        bare: dict[str, str] = {}
        vowels = set()
        examples = {symbol: form for form in forms for symbol in form.segments}
        for symbol, form in sorted(examples.items()):
            is_vowel = "vowel" in form.classes(form.segments.index(symbol))
            key = unicodedata.normalize("NFD", symbol)[0] if is_vowel else symbol
            signs[symbol] = bare.setdefault(key, chr(0x10000 + len(bare)))
            if is_vowel:
                vowels.add(signs[symbol])
        texts = ["".join(map(signs.__getitem__, form.segments)) for form in forms]
        # The user may have named vowels that have no class.
        vowels |= {text[at] for text, f in zip(texts, forms, strict=True) for at in f.nuclei[1:2]}
        return cls(texts, [form.nuclei for form in forms], frozenset(vowels), signs)

    def text_of(self, form: Form) -> str:
        """The signs of any other word of the language, such as a root that is no word."""
        return "".join(self.signs.get(symbol, "?") for symbol in form.segments)

    def take(self, rows: np.ndarray) -> "Shapes":
        texts = [self.texts[row] for row in rows]
        return Shapes(texts, [self.nuclei[row] for row in rows], self.vowels, self.signs)

    def lengths(self) -> np.ndarray:
        return np.array(list(map(len, self.texts)), dtype=int)

    def least_stem(self, row: int) -> int:
        """The fewest signs that a stem can have. It holds a vowel, where the script writes them."""
        return self.nuclei[row][0] + 1 if self.nuclei[row] else SHORT_STEM

    def has_syllable_from(self, row: int, cut: int) -> bool:
        """Whether a vowel follows the cut. It is taken to, where no vowels are written."""
        return not self.nuclei[row] or self.nuclei[row][-1] >= cut
