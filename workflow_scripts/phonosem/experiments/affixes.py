"""Which made-up spellings would seem to have a prefix or a suffix."""

from collections import Counter
from dataclasses import dataclass

import pandas as pd

from phonosem.experiments.phonotactics import Segments
from phonosem.experiments.vocabulary import COMMON_WORDS
from phonosem.lookups.frequencies import commonest
from phonosem.sounds.form import Form
from phonosem.sounds.spelling import spell

# An edge suggests an affix if it belongs to one in so many words, and in this share of all its own.
LEAST_WORDS, USUAL_SHARE = 5, 0.5
# A suffix may have so many letters before its last vowel. A shorter base is a word by chance.
BEFORE_VOWEL, LEAST_BASE = 2, 4


@dataclass(frozen=True)
class AffixEdges:
    """Prefixes, and the `rimes` that suffixes end in: the -ess of -less and -ness."""

    prefixes: frozenset[Segments]
    rimes: frozenset[Segments]

    @classmethod
    def of(cls, words: pd.DataFrame, language: str, vowels: str | None) -> "AffixEdges":
        """From each `word`'s `prefix` and `ending`, and from the language's commonest words."""
        forms = [spell(word, language, vowels) for word in words["word"]]
        sizes = [len(spell(ending, language, vowels).segments) for ending in words["ending"]]
        own = [
            (_rime(form), size >= len(_rime(form)))
            for form, size in zip(forms, sizes, strict=True)
            if len(form.nuclei) > 1
        ]
        common = [spell(word, language, vowels) for word in commonest(language, COMMON_WORDS)]
        bases = {form.segments for form in common if len(form.segments) >= LEAST_BASE}
        general = [(_rime(form), _extends(form, bases)) for form in common if len(form.nuclei) > 1]
        counts = Counter(spell(prefix, language, vowels).segments for prefix in words["prefix"])
        prefixes = (each for each, n in counts.items() if len(each) > 1 and n >= LEAST_WORDS)
        return cls(frozenset(prefixes), _usual(own) | _usual(general))

    def seem_in(self, written: Form) -> bool:
        """A form of one syllable is all stem."""
        if len(written.nuclei) < 2:
            return False
        starts = (written.segments[:size] for size in range(written.nuclei[-1] + 1))
        return _rime(written) in self.rimes or not self.prefixes.isdisjoint(starts)


def _rime(form: Form) -> Segments:
    return form.segments[form.nuclei[-1] :]


def _extends(form: Form, bases: set[Segments]) -> bool:
    last = form.nuclei[-1]
    return any(form.segments[:cut] in bases for cut in range(max(last - BEFORE_VOWEL, 0), last + 1))


def _usual(rimes: list[tuple[Segments, bool]]) -> frozenset[Segments]:
    """Each word gives its rime, and whether that is in a suffix."""
    everywhere = Counter(rime for rime, _ in rimes)
    in_suffix = Counter(rime for rime, suffixed in rimes if suffixed)
    return frozenset(
        rime
        for rime, n in in_suffix.items()
        if n >= max(LEAST_WORDS, USUAL_SHARE * everywhere[rime])
    )
