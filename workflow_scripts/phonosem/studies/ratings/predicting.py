"""Ratings for new forms, from the model that the study tries on held-out families."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd

from phonosem.errors import UserError
from phonosem.experiments.spellings import Speller
from phonosem.experiments.vocabulary import RealWords, pronunciations_in
from phonosem.languages import fold
from phonosem.sounds.classes import classes_of
from phonosem.sounds.form import Form
from phonosem.sounds.notation import looks_spoken, read_symbols
from phonosem.sounds.spelling import spell
from phonosem.sounds.units import bearers
from phonosem.studies.ratings.hypotheses import units_by_name
from phonosem.tables.parquet import Outputs
from phonosem.tables.typed_text import quoted, tidy

CHANCE = "On this scale the model predicts no better than chance."


def predict_forms(
    *,
    predict: list[str],
    model: pd.DataFrame,
    prediction: pd.DataFrame,
    words: pd.DataFrame,
    pronunciations: Path | None,
    vowels: str | None,
) -> Outputs:
    """A row for each form on each scale. All of a form counts as its stem.

    The prediction is what the sounds alone suggest, for a word that is average in all else.
    """
    reader = FormReader(words, pronunciations, vowels)
    forms, units = list(map(reader.read, predict)), units_by_name(words, None, [])
    found = bearers({units[name] for name in model["unit"] if name}, forms)
    sounds = [" ".join(form.segments) for form in forms]
    parts = []
    for test in prediction.itertuples():
        weights = model[model["scale"] == test.scale].set_index("unit")["weight"]
        ratings = pd.Series(weights.pop(""), index=range(len(forms)), dtype=float)
        for name, weight in weights.items():
            ratings.iloc[found[units[name]]] += weight
        part = pd.DataFrame({"form": predict, "sounds": sounds, "scale": test.scale})
        parts.append(part.assign(predicted=ratings, note="" if test.significant else CHANCE))
    return {"predicted": pd.concat(parts, ignore_index=True)}


class FormReader:
    """Reads the IPA or a spelling in the symbols of the rated words: phonemes or letters."""

    def __init__(self, words: pd.DataFrame, pronunciations: Path | None, vowels: str | None):
        self.words, self.pronunciations, self.vowels = words, pronunciations, vowels
        self.language, self.spoken = words["language"].iloc[0], bool(words["spoken"].iloc[0])
        self.symbols = words["symbols"].explode().value_counts().index

    def read(self, text: str) -> Form:
        """A sound that the rated words lack is taken for the most similar one that they have."""
        bare = tidy(text).strip("/[] ")
        in_ipa = tidy(text).startswith(("/", "[")) or looks_spoken(bare, self.language)
        segments: Sequence[str] | None
        try:
            if in_ipa:
                segments = read_symbols(bare, self.language, spoken=True, final=True)
            else:
                segments = self._of_spelling(fold(bare, self.language))
            if not segments:
                raise UserError("cannot be read. Give it in the IPA, between slashes")
            own = tuple(self._nearest(each, in_ipa or self.spoken) for each in segments)
        except UserError as error:
            raise UserError(f"the form {quoted(text)} {error}.") from None
        return Form(own, (), self.spoken, self.language)

    def _of_spelling(self, word: str) -> Sequence[str] | None:
        if not self.spoken:
            return spell(word, self.language, self.vowels).segments
        listed = self._pronounced.get(word)
        return listed.segments if listed else self._speller.read(word)

    def _nearest(self, symbol: str, spoken: bool) -> str:
        if spoken == self.spoken and symbol in self.symbols:
            return symbol
        if not (classes := classes_of(symbol, spoken, self.language)):
            raise UserError(f"has {symbol!r}, which is no sound of the rated words")

        def likeness(other: str) -> tuple[float, bool]:
            own = classes_of(other, self.spoken, self.language)
            return len(classes & own) / len(classes | own), other == symbol

        return max(self.symbols, key=likeness)

    @cached_property
    def _pronounced(self) -> dict[str, Form]:
        return pronunciations_in(self.pronunciations, self.language, self.vowels)

    @cached_property
    def _speller(self) -> Speller:
        said = self._pronounced
        rated = {word: said[word] for word in self.words["word"] if word in said}
        return Speller(RealWords(self.language, rated, (), said).common.items(), self.language)
