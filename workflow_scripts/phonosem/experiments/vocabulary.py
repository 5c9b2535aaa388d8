"""The real words that pseudowords are modelled on, and those that they must stay clear of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from phonosem.languages import fold
from phonosem.lookups.frequencies import commonest, zipf_of
from phonosem.lookups.lemmas import look_up
from phonosem.lookups.stop_words import stop_words
from phonosem.sounds.form import Form
from phonosem.sounds.pronunciations import load_pronunciations
from phonosem.sounds.spelling import spell
from phonosem.tables.tally import Tally

# So many of the language's commonest words are taken to be known to its speakers.
COMMON_WORDS = 30_000
# A list of fewer everyday words than this is filled up from the commonest of the language.
ENOUGH_MODELS, FILLED_FROM = 1000, 10_000
# If this share of the words are one part said twice, so are the pseudowords.
DOUBLED = 0.3
KNOWN_TOKEN = 0
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass
class RealWords:
    """A user's lexicon, with what the language's own lists add to it.

    Parameters
    ----------
    simple : words without affixes, with their sounds or letters. Pseudowords are like these.
    others : every other spelling that the user's data has.
    pronounced : every known pronunciation, if the words are in phonemes.
    vowels : the vowel letters, if the user has given them.
    seems_affixed : tells the spellings that would seem to have an affix, if those are unwanted.
    """

    language: str
    simple: Mapping[str, Form]
    others: Sequence[str] = ()
    pronounced: Mapping[str, Form] = field(default_factory=dict)
    vowels: str | None = None
    seems_affixed: Callable[[Form], bool] | None = None

    @cached_property
    def spoken(self) -> bool:
        return any(form.spoken for form in self.simple.values())

    @cached_property
    def common(self) -> dict[str, Form]:
        """The user's words and the language's commonest, with their sounds or letters."""
        words = [*commonest(self.language, COMMON_WORDS), *self.others[:COMMON_WORDS]]
        forms = ((word, self.form_of(word)) for word in dict.fromkeys(words) if word.isalpha())
        return {word: form for word, form in forms if form} | dict(self.simple)

    @cached_property
    def doubled(self) -> bool:
        halves = [_half(form) for form in self.simple.values()]
        return sum(map(bool, halves)) >= max(DOUBLED * len(halves), 1)

    @cached_property
    def models(self) -> list[Form]:
        """The forms to imitate: the halves of doubled words, or else whole words."""
        if self.doubled:
            return [half for half in map(_half, self.simple.values()) if half]
        words = {word: self.pronounced.get(word, form) for word, form in self.simple.items()}
        if len(words) < ENOUGH_MODELS and 2 * len(self.lemmas(words)) > len(words):
            added = self.lemmas(commonest(self.language, FILLED_FROM))
            words = {word: self.common[word] for word in added if word in self.common} | words
        return [form for _, form in sorted(words.items()) if form.nuclei and not form.unknown]

    def form_of(self, word: str) -> Form | None:
        return self.pronounced.get(word) if self.spoken else spell(word, self.language, self.vowels)

    def is_listed(self, spelling: str) -> bool:
        """Whether any list has the spelling, as a word, a name or a form of one."""
        spellings = {spelling, spelling.translate(_KATAKANA)}
        if not self._spellings.isdisjoint(spellings):
            return True
        return bool(self.in_dictionary(spelling) or zipf_of(spellings, self.language).any())

    def in_dictionary(self, spelling: str) -> bool:
        if self.language == "ja":
            token = self._unidic.parseToNode(spelling).next
            return token.surface == spelling and token.stat == KNOWN_TOKEN
        return bool(look_up(spelling, False, self.language))

    @cached_property
    def _unidic(self) -> Any:
        """simplemma has no Japanese, and MeCab's dictionary has even rare mimetics."""
        from phonosem.corpora.mecab import make_tagger

        return make_tagger()

    def as_shown(self, spelling: str) -> str:
        """In katakana, if most of the user's words are."""
        return spelling.translate(_KATAKANA) if self._in_katakana else spelling

    @cached_property
    def _in_katakana(self) -> bool:
        return 2 * sum("ァ" <= word[:1] <= "ヶ" for word in self.simple) > len(self.simple)

    @cached_property
    def _spellings(self) -> set[str]:
        return {*self.simple, *self.others, *self.pronounced}

    def lemmas(self, words: Iterable[str]) -> list[str]:
        """Those that the language's dictionary has as lemmas, and that are no function words."""
        language = self.language
        lemmas = (word for word in words if fold(look_up(word, False, language), language) == word)
        return [word for word in lemmas if word not in stop_words(language)]


def _half(form: Form) -> Form | None:
    size = len(form.segments) // 2
    if not form.nuclei or form.segments != 2 * form.segments[:size] or form.nuclei[0] >= size:
        return None
    nuclei = tuple(at for at in form.nuclei if at < size)
    return Form(form.segments[:size], nuclei, form.spoken, form.language)


def pronunciations_in(path: Path | None, language: str, vowels: str | None) -> dict[str, Form]:
    """By folded word. Polish has the sounds of polish, if both are listed."""
    listed = load_pronunciations(path, language, vowels, Tally("pronunciations"))
    return {fold(word, language): listed[word] for word in sorted(listed, key=str.islower)}
