"""What each word is: its kind, its lemma, its stem and its family, in any language."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon import families as kin
from phonosem.lexicon import glossed, kinds
from phonosem.lexicon.account import DICTIONARY
from phonosem.lexicon.affixes import alternations, ending_sizes, prefix_sizes, with_theme_vowels
from phonosem.lexicon.headwords import heads_of, with_lemmas
from phonosem.lexicon.likeness import Likeness, by_lemma, level
from phonosem.lexicon.loans import loanlike
from phonosem.lexicon.offensive import offensive
from phonosem.lexicon.processes import INFLECTION, PREFIX
from phonosem.lexicon.reduplication import find_reduplication
from phonosem.lexicon.shapes import Shapes
from phonosem.sounds.spelling import spell
from phonosem.spaces.table import is_dictionary, read_rows
from phonosem.stats.vectors import whiten
from phonosem.tables.parquet import Outputs

# Affixes are learnt from so many of the commonest words, with so many forms of each lemma.
LEARNT_FROM, FORMS = 100_000, 4


def find_roots(
    *,
    lexicon: pd.DataFrame,
    vectors: Path,
    language: str,
    vowels: str | None = None,
    wordnet: Path | None = None,
    lemmas: Path | None = None,
    families: Path | None = None,
    segmentation: Path | None = None,
) -> Outputs:
    """One row per word of the lexicon. docs/results.md describes the columns."""
    words, lemmas_from = with_lemmas(lexicon.astype({"word": object}), language, lemmas, wordnet)
    raw = read_rows(vectors, words["row"].to_numpy())
    forms = [spell(word, language, vowels) for word in words["citation"]]
    shapes = Shapes.of(forms)
    pooled = by_lemma(words, raw)
    if dictionary := is_dictionary(vectors):
        kind, lemmas_from = glossed.headword_kinds(words, vectors), DICTIONARY
    else:
        kind = kinds.kinds_of(words, shapes, raw, pooled, vectors, language)
    unfit = offensive(words, raw, language, wordnet)
    loans = loanlike(words, pooled, kind == "", language)
    edges = pd.Series([text[-2:] for text in shapes.texts]) + words["capital"].astype(str)
    likeness = Likeness.of(level(raw, words["zipf"].to_numpy(), edges))
    del raw
    # Relatives are told by the vectors that would be tested, which are less noisy than one form's.
    kinship = Likeness.of(whiten(level(pooled, words["zipf"].to_numpy(), edges)))
    del pooled
    kind = kind if dictionary else kinds.with_names_relatives(kind, words, likeness)

    # Function words take part, since many words are made from them.
    native = np.isin(kind, ["", kinds.FUNCTION])
    entries = words[(kind == "") & (words["head"] == words.index)]
    doubling = find_reduplication(entries, forms, shapes, likeness, dictionary)
    analysis = Analysis(words, shapes, likeness, native & ~doubling.covers(len(words)))
    heads, endings, stems = analysis.lemmas_and_stems(bool(lemmas_from))
    prefixes, unprefixed = analysis.prefixes(heads, stems)
    prefixes = glossed.syllabic(prefixes, shapes) if dictionary else prefixes
    order = analysis.precedence(heads, stems)
    related = replace(analysis, likeness=kinship)
    links = related.links(heads, stems, order, bool(lemmas_from), prefixes > 0)
    bare = kin.vowelless_roots(shapes, heads, endings)
    links = kin.link_onsets(shapes, order[prefixes[order] == 0], links, bare, kinship)
    links |= {row: (unprefixed[row], PREFIX) for row in np.flatnonzero(prefixes).tolist()}
    if doubling.stems:
        links, endings = links | doubling.links, doubling.cut(shapes, endings)
        stems = shapes.without(endings)
        order = replace(analysis, native=native).precedence(heads, stems)
    if dictionary:
        links = glossed.with_own_families(links, words, order, vectors)
    if families or segmentation:
        links = kin.with_listed(links, list(words["word"]), order, language, families, segmentation)
    links |= {row: (head, INFLECTION) for row, head in enumerate(heads) if head != row}

    spelt, rows = words["word"].to_numpy(), np.arange(len(words))
    bases, processes = zip(*(links.get(row, (-1, "")) for row in range(len(words))), strict=True)
    based = np.array(bases) >= 0
    table = {
        "word": spelt,
        "kind": kind,
        "lemma": words["citation"].to_numpy()[heads],
        "root": [not process for process in processes],
        "base": np.where(based, spelt[list(bases)], ""),
        "process": processes,
        "similarity": np.where(based, likeness.cosines(rows, np.array(bases)), np.nan),
        "family": spelt[kin.first_bases(len(words), links)],
        "prefix": [list(form.segments[:size]) for form, size in zip(forms, prefixes, strict=True)],
        "ending": [
            list(f.segments[len(f.segments) - n :]) for f, n in zip(forms, endings, strict=True)
        ],
        "stem_syllables": list(map(len, stems.nuclei)),
        "reduplicates": np.isin(rows, list(doubling.stems)),
        "capital": words["capital"],
        "loanlike": loans,
        "offensive": unfit,
        "lemmas_from": lemmas_from,
    }
    return {"roots": pd.DataFrame(table)}


@dataclass(frozen=True)
class Analysis:
    """The morphology of the `native` words. A word's head is the word that stands for its lemma."""

    words: pd.DataFrame
    shapes: Shapes
    likeness: Likeness
    native: np.ndarray

    def lemmas_and_stems(self, lemmatised: bool) -> tuple[np.ndarray, np.ndarray, Shapes]:
        """Heads, sizes of endings, and stems. Without lemmas, each stem makes one."""
        heads = self.words["head"].to_numpy()
        pairs = self._alternations(np.flatnonzero(self.native), heads, prefixes=False)
        if lemmatised:
            # Only its own forms can show that a word of one syllable has an ending.
            short = np.array([len(each) == 1 for each in self.shapes.nuclei])[pairs["word"]]
            pairs = pairs[~short | (heads[pairs["word"]] == heads[pairs["relative"]])]
        endings, entries = self._longest(pairs)["size"].to_numpy().copy(), self._entries(heads)
        endings[entries] = ending_sizes(self.shapes.take(entries), endings[entries])
        endings = with_theme_vowels(self.shapes, endings)
        stems = self.shapes.without(endings)
        if not lemmatised:
            alike = len(heads) + pd.factorize(pd.Series(stems.texts))[0]
            heads = heads_of(np.where(self.native, alike, heads), self.words["zipf"])
        return heads, endings, stems

    def prefixes(self, heads: np.ndarray, stems: Shapes) -> tuple[np.ndarray, np.ndarray]:
        """The size of each word's prefix, and its relative with another or none, or else -1."""
        entries, sizes = self._entries(heads), np.zeros(len(heads), dtype=int)
        shown = self._longest(self._alternations(entries, heads, prefixes=True))
        own = shown["size"].to_numpy()[entries]
        sizes[entries] = prefix_sizes(stems.take(entries), own, by_meaning=True)
        return sizes, shown["relative"].to_numpy()

    def precedence(self, heads: np.ndarray, stems: Shapes) -> np.ndarray:
        """Short stems first, then common lemmas: of two relatives, the earlier is the base."""
        counts = np.bincount(heads, 10 ** self.words["zipf"], len(heads))
        sizes = (np.array(list(map(len, each))) for each in (stems.texts, stems.nuclei))
        order = np.lexsort((-counts, *sizes))
        return order[np.isin(order, self._entries(heads))]

    def links(
        self,
        heads: np.ndarray,
        stems: Shapes,
        order: np.ndarray,
        lemmatised: bool,
        prefixed: np.ndarray,
    ) -> dict[int, kin.Link]:
        compounds = kin.link_compounds(self.shapes, stems, order)
        simple = order[~np.isin(order, list(compounds)) & ~prefixed[order]]
        inflected = np.flatnonzero(self.native & (heads != np.arange(len(heads))))
        changes = (
            kin.vowel_changes(self.shapes, inflected, heads[inflected]) if lemmatised else None
        )
        distinct = np.array([lemmatised and len(each) == 1 for each in self.shapes.nuclei])
        return kin.link_stems(stems, simple, self.likeness, distinct, changes) | compounds

    def _entries(self, heads: np.ndarray) -> np.ndarray:
        return np.flatnonzero(self.native & (heads == np.arange(len(heads))))

    def _alternations(self, rows: np.ndarray, heads: np.ndarray, prefixes: bool) -> pd.DataFrame:
        table = self.words[["zipf"]].iloc[rows].assign(row=rows, head=heads[rows])
        table["cited"] = heads[rows] == rows
        table = table.sort_values(["cited", "zipf"], ascending=False, kind="stable")
        table["zipf"] = table.groupby("head")["zipf"].transform("max")
        rows = table.groupby("head").head(FORMS).nlargest(LEARNT_FROM, "zipf")["row"].to_numpy()
        own = replace(self.likeness, vectors=self.likeness.vectors[rows])
        pairs = alternations(self.shapes.take(rows), own, heads[rows], prefixes)
        return pairs.assign(word=rows[pairs["word"]], relative=rows[pairs["relative"]])

    def _longest(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """For every word, the `size` of the longest affix that it shows, and against which."""
        pairs = pairs.assign(brevity=-self.words["length"].to_numpy()[pairs["relative"]])
        best = pairs.sort_values(["size", "brevity", "cosine"]).drop_duplicates("word", keep="last")
        best = best.set_index("word")[["size", "relative"]].reindex(range(len(self.words)))
        return best.fillna({"size": 0, "relative": -1}).astype(int)
