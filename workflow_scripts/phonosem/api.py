"""The workflow's test and labels, for a notebook. docs/api.md shows how to use them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lexicon.matching import like_with_like, matched_strata
from phonosem.lexicon.meanings import label_words, nearest_labels, read_meanings
from phonosem.lexicon.roots import find_roots
from phonosem.lexicon.selection import select_words
from phonosem.lexicon.word_forms import bearing
from phonosem.lexicon.words import list_words
from phonosem.settings.data import SPACES
from phonosem.settings.loading import call, load_settings
from phonosem.sounds.units import Unit
from phonosem.spaces.packaged import load_packaged
from phonosem.spaces.vector_files import load_file
from phonosem.stats.cohesion import Cohesion
from phonosem.stats.searches import judged
from phonosem.stats.stepdown import step_down
from phonosem.stats.strata import around
from phonosem.stats.vectors import centre
from phonosem.studies.ratings.notebook import RatingTests, compare_ratings
from phonosem.tables.parquet import write_table

__all__ = ["GroupTest", "RatingTests", "Space", "Unit", "compare_ratings", "load_space"]

MIN_WORDS = 3
SHOWN = ["word", "zipf", "length", "pos", "kind", "lemma", "root", "family", "word_class", "reason"]
Words = Iterable[str]


@dataclass(frozen=True)
class GroupTest:
    """`words` run from most to least typical; `missing` are those that the lexicon lacks.

    `relatives` are the words that are of one family with a word listed before them.
    """

    cohesion: float
    excess: float
    ci_low: float
    ci_high: float
    z: float
    p: float
    words: list[str]
    missing: list[str]
    relatives: list[str]


class Space:
    """A lexicon (`words`) with its centred unit `vectors`. A lemma's vector pools its forms."""

    def __init__(self, selection: pd.DataFrame, vectors: np.ndarray) -> None:
        self._selection, self._language = selection, selection["language"].iloc[0]
        self.words, self.vectors = selection[SHOWN], centre(vectors)
        self._positions = {word: position for position, word in enumerate(selection["word"])}

    def cohesion(
        self,
        words: Words,
        *,
        pool: Words | None = None,
        permutations: int = 9999,
        block: int = 10,
        seed: int = 1,
    ) -> GroupTest:
        """Are `words` more alike than other words of their kind, class, length and frequency?

        With a `pool`, the other words are taken from that alone.
        """
        group, missing = self._find(words, MIN_WORDS)
        near, strata, members = around(self._strata([group], pool, block, seed), group)
        test = Cohesion(self.vectors[near], strata)
        row = test.test([members], permutations, seed).table.iloc[0]
        typical = self.words["word"].iloc[group[np.argsort(-test.word_excess(members))]]
        own = self.words.iloc[group]
        return GroupTest(
            float(row["observed"]),
            **{name: float(row[name]) for name in ("excess", "ci_low", "ci_high", "z", "p")},
            words=list(typical),
            missing=missing,
            relatives=list(own.loc[own["family"].duplicated(), "word"]),
        )

    def test(
        self,
        groups: Mapping[str, Words] | Iterable[str | Unit],
        *,
        pool: Words | None = None,
        alpha: float = 0.05,
        permutations: int = 9999,
        block: int = 10,
        seed: int = 1,
    ) -> pd.DataFrame:
        """Test named lists, or units such as gl-, with one adjustment for all. A row each."""
        pool = None if pool is None else self.words["word"].iloc[self._find(pool, MIN_WORDS)[0]]
        if isinstance(groups, Mapping):
            found = {name: self._find(words, 0) for name, words in groups.items()}
        else:
            units = [groups] if isinstance(groups, str | Unit) else groups
            found = {str(unit): (self._bearers(unit, pool), []) for unit in units}
        members = [group if len(group) >= MIN_WORDS else group[:0] for group, _ in found.values()]
        if not any(map(len, members)):
            raise UserError(f"No list or unit has {MIN_WORDS} words that can be tested.")
        everyone = np.unique(np.concatenate(members))
        near, strata, _ = around(self._strata(members, pool, block, seed), everyone)
        cohesion = Cohesion(self.vectors[near], strata)
        places = {name: np.searchsorted(near, g) for name, g in zip(found, members, strict=True)}
        tested = step_down(cohesion, places, permutations, seed)
        table = pd.DataFrame({"group": list(found), "n_words": [len(g) for g, _ in found.values()]})
        return judged(table.join(tested.table), alpha).assign(
            reason=["" if len(group) else f"under {MIN_WORDS} words" for group in members],
            words=[list(self.words["word"].iloc[group]) for group, _ in found.values()],
            missing=[missing for _, missing in found.values()],
        )

    def labels(self, words: Words, count: int = 10, *, min_zipf: float = 2) -> list[str]:
        """The nearest ordinary words to the group's centre that hold none of its words."""
        group, _ = self._find(words, 1)
        own = self.words.iloc[group]
        # glow rules out afterglow. Very short words rule out only their families.
        parts = [word for word in own["word"] if len(word) > 3]
        barred = np.array([any(part in word for part in parts) for word in self.words["word"]])
        barred |= self.words["family"].isin(own["family"]) | ~label_words(self._selection, min_zipf)
        return list(self.words["word"].iloc[nearest_labels(self.vectors, group, barred, count)])

    def _strata(
        self, groups: list[np.ndarray], pool: Words | None, block: int, seed: int
    ) -> np.ndarray:
        if pool is None:
            return like_with_like(self._selection, block, seed)
        rows = np.unique(np.concatenate([self._find(pool, MIN_WORDS)[0], *groups]))
        strata = np.full(len(self.words), -1)
        strata[rows] = matched_strata(self._selection.iloc[rows], block, seed)
        return strata

    def _bearers(self, unit: str | Unit, pool: Words | None) -> np.ndarray:
        """The words of the pool that bear it, or else those that discovery would test."""
        unit = Unit.parse(unit, self._language) if isinstance(unit, str) else unit
        tested = self.words["reason"] == "" if pool is None else self.words["word"].isin(pool)
        rows = np.flatnonzero(tested)
        return rows[bearing([unit], self._selection.iloc[rows], stems_only=pool is None)[unit]]

    def _find(self, words: Words, least: int) -> tuple[np.ndarray, list[str]]:
        listed = words.split() if isinstance(words, str) else words
        typed = dict.fromkeys(fold(word.strip(), self._language) for word in listed)
        missing = [word for word in typed if word not in self._positions]
        group = np.array([self._positions[w] for w in typed if w in self._positions], dtype=int)
        if len(group) < least:
            raise UserError(
                f"{len(group)} of the words are in the lexicon, and {least} must be. "
                f"Missing: {', '.join(missing) or 'none'}"
            )
        return group, missing


def load_space(
    source: str | Path, *, wordnet: Path | None = None, allow_subwords: bool = False, **keys: Any
) -> Space:
    """Load a built-in space by name, a vector file, or a run's vectors.parquet.

    `keys` are those of a space in the config; a file needs `language` and `subwords`.
    """
    built_in = isinstance(source, str) and source in SPACES
    name = str(source) if built_in else "given"
    config = {"spaces": {name: keys if built_in else keys | {"path": source}}, "wordnet": wordnet}
    settings = load_settings(config)
    space = settings.spaces[name]
    if space.subwords and not allow_subwords:
        raise UserError(
            "Vectors built from character n-grams make similar spellings similar by construction. "
            "Train a space from a corpus instead, or insist with allow_subwords=True."
        )
    with TemporaryDirectory() as folder:
        table = space.path if space.path and space.path.suffix == ".parquet" else None
        if not table:
            loaded = call(load_file if space.path else load_packaged, space, name=name)
            write_table(table := Path(folder, "vectors.parquet"), loaded["vectors"])
        known: dict[str, Any] = {"vectors": table, "wordnet": settings.wordnet, "least": 0}
        for step in (list_words, find_roots, select_words):
            known |= call(step, space, known)
        return Space(known["selection"], read_meanings(table, known["selection"]))
