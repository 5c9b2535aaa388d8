"""Which words are tested, over which symbols, and why each other word is not.

Every study of a space's words, and the API, takes them from here.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import regex

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lexicon import kinds
from phonosem.lexicon.families import chain_ends
from phonosem.lexicon.glossed import copies, pronunciations_of
from phonosem.lexicon.likeness import Likeness, form_weight
from phonosem.lexicon.matching import word_classes
from phonosem.lexicon.meanings import read_meanings
from phonosem.lexicon.processes import COMPOUND, INFLECTION, PIECES, PREFIX, SAME_STEM
from phonosem.lexicon.word_forms import own_or_form, pronounce, with_forms
from phonosem.sounds.form import Form
from phonosem.sounds.letters import HAN
from phonosem.sounds.spelling import has_vowels, spell
from phonosem.sounds.units import read_units
from phonosem.spaces.table import is_dictionary, read_column
from phonosem.stats.vectors import centre
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally
from phonosem.tables.word_lists import read_word_list

MIN_TESTED = 30
RELATIVE, LOAN = "a relative of a tested word", "used as loanwords are"
MADE_OF_PARTS = {
    PREFIX: "has a prefix",
    COMPOUND: "a compound",
    PIECES: "in pieces in the segmentation",
}
# Longer stems are mostly loans, or hold a part that is no longer a word.
STEM_SYLLABLES, WORD_SYLLABLES = 2, 3
COMMONEST = 200
# The settings of `select_words` for a study that has no keys for them.
USUAL_SELECTION: dict[str, Any] = {
    "symbols": "auto",
    "roots_only": True,
    "max_syllables": "auto",
    "min_zipf": 2.0,
    "words": None,
    "pattern": None,
    "units": None,
    "least": MIN_TESTED,
}


class Sieve:
    """A table of words that pass one filter after another. Each word keeps its first failure."""

    def __init__(self, words: pd.DataFrame) -> None:
        self.tally = Tally("selection")
        weights = [[form_weight(zipf)] for zipf in words["zipf"]]
        rows = [[row] for row in words["row"]]
        self.table = words.assign(reason="", filter=0, form_rows=rows, form_weights=weights)

    @property
    def left(self) -> pd.Series:
        return self.table["reason"] == ""

    def keep(self, passes: Iterable[bool], reason: str) -> None:
        failing = self.left & ~np.fromiter(passes, dtype=bool)
        self.tally.add_all(reason, self.table.loc[failing, "word"])
        self.table.loc[failing, ["reason", "filter"]] = reason, len(self.tally.counts)

    @property
    def bases(self) -> np.ndarray:
        return pd.Index(self.table["word"]).get_indexer(self.table["base"])

    def pool(self, joins: pd.Series, into: np.ndarray) -> None:
        """Add the vectors and frequencies of the words that `joins` marks to those rows'."""
        table, owners = self.table, into[joins]
        for column in ("form_rows", "form_weights"):
            lists = table[column].to_numpy()
            for word, owner in zip(np.flatnonzero(joins), owners, strict=True):
                lists[owner].extend(lists[word])
        added = np.bincount(owners, 10 ** table.loc[joins, "zipf"], len(table))
        table["zipf"] = table["zipf"].where(added == 0, np.log10(10 ** table["zipf"] + added))


def select_words(
    *,
    vectors: Path,
    lexicon: pd.DataFrame,
    roots: pd.DataFrame,
    language: str,
    pronunciations: Path | None = None,
    vowels: str | None = None,
    symbols: str = "auto",
    roots_only: bool = True,
    max_syllables: int | str | None = "auto",
    min_zipf: float = 2,
    words: Path | None = None,
    pattern: str | None = None,
    units: Path | None = None,
    least: int = MIN_TESTED,
) -> Outputs:
    """One row per word of the lexicon. `reason` is the first filter that it fails, or empty."""
    known = roots.drop(columns=["word", "similarity"]).assign(pooled=roots_only)
    sieve = Sieve(lexicon[["word", "row", "zipf", "length", "pos"]].join(known))
    table = sieve.table
    if symbols == "auto" and units and not any(u.spoken for u in read_units(units, language, None)):
        symbols = "letters"
    # A form that stands for its lemma is tested in the lemma's spelling.
    cited = table["lemma"].where((table["process"] != INFLECTION) & roots_only, table["word"])
    written = [spell(word, language, vowels) for word in cited]
    with pronunciations_of(vectors, pronunciations) as path:
        heard = None if symbols == "letters" else vowels
        both = pd.concat([cited, table["word"]]), pd.concat([table["capital"]] * 2)
        said = pronounce(*both, path, language, heard, sieve.tally)
    said = list(map(own_or_form, said, said[len(table) :], written, table["ending"]))
    if symbols == "phonemes" and not any(said):
        raise UserError("discovery.symbols is phonemes, but the space has no `pronunciations`")
    spoken = any(said) and symbols != "letters"
    dictionary = is_dictionary(vectors)
    limit = 1 if (max_syllables, language, dictionary) == ("auto", "en", False) else max_syllables

    if words:
        listed = {fold(word, language) for word in read_word_list(words)}
        sieve.keep(table["word"].isin(listed), "not listed")
    if pattern:
        sieve.keep((bool(regex.fullmatch(pattern, w)) for w in table["word"]), "not the pattern")
    # Whoever lists a word vouches that it is one.
    for kind in kinds.KINDS if not words else (kinds.NAME, kinds.OTHER_SCRIPT) * roots_only:
        sieve.keep(table["kind"] != kind, kind)
    if roots_only:
        inflected = table["process"] == INFLECTION
        sieve.pool(inflected & table["kind"].isin(["", kinds.FUNCTION]), sieve.bases)
        sieve.keep(~inflected, "inflected, and pooled with its lemma")
    sieve.keep(table["zipf"] >= min_zipf, f"rarer than Zipf {min_zipf:g}")
    if roots_only:
        long = written if limit == "auto" and not dictionary else None
        _keep_simple(sieve, long, spoken, bool(words) or dictionary)
        if limit == "auto" and dictionary:
            short = table["stem_syllables"] <= WORD_SYLLABLES
            sieve.keep(short, f"over {WORD_SYLLABLES} syllables in the stem")
    if spoken or (isinstance(limit, int) and any(said)):
        sieve.keep(map(bool, said), "no pronunciation")
    if isinstance(limit, int):
        fewest = int(any(said) or has_vowels(written))
        counts = (len((sound or form).nuclei) for sound, form in zip(said, written, strict=True))
        reason = f"no vowel, or more syllables than {limit}"
        sieve.keep((fewest <= n <= limit for n in counts), reason)
    if roots_only:
        _keep_one_of_a_family(sieve)
    if roots_only and not words:
        sieve.keep(~table["loanlike"], LOAN)
    sounds = [" ".join(sound.segments) if sound else "" for sound in said]
    variants = _variants(table.assign(sound=sounds).query("reason == '' and sound != ''"), vectors)
    sieve.keep(~table["word"].isin(variants), "another spelling of a commoner word")
    if dictionary and roots_only:
        copied = table["word"].isin(copies(table[sieve.left], vectors))
        sieve.keep(~copied, "a variant of another root, glossed much alike")
    if (count := sieve.left.sum()) < least:
        why = sieve.tally.summary()
        raise UserError(f"the test needs {least} words, and {count} are left ({why})")

    for word, form in zip(table["word"], () if spoken else written, strict=False):
        for symbol in form.unknown:
            sieve.tally.add("kept, with a letter of no known class", 1, [f"{symbol} in {word}"])
    table = with_forms(table, said if spoken else written, written, language)
    table["word_class"] = word_classes(table, sieve.left)
    if not roots_only:
        table = table.assign(stem=table["word"], stem_length=table["symbols"].map(len))
    table = table.drop(columns=["stem_syllables"], errors="ignore")
    glosses = read_column(vectors, "glosses") if dictionary else None
    table["gloss"] = ["; ".join(glosses[row]) for row in table["row"]] if glosses else ""
    table = table.assign(loan_chance=table["loanlike"].astype(float), origin="")
    return {"selection": table, "dropped": sieve.tally.table()}


def tested_words(selection: pd.DataFrame) -> pd.DataFrame:
    return selection[selection["reason"] == ""].reset_index(drop=True)


def as_tested(words: pd.DataFrame) -> pd.Series:
    """The lemma, where that was tested. A space may have only other forms of it."""
    return words["lemma"].where(words["pooled"], words["word"])


def _keep_simple(sieve: Sieve, written: list[Form] | None, spoken: bool, listed: bool) -> None:
    """Leave out what is made of parts, and what may be. With `written`, long words too."""
    table = sieve.table
    for process, reason in MADE_OF_PARTS.items():
        sieve.keep(table["process"] != process, reason)
    if written:
        short = np.array([len(form.nuclei) <= WORD_SYLLABLES for form in written])
        short = short | table.get("reduplicates", False)
        short &= table["stem_syllables"] <= STEM_SYLLABLES
        sieve.keep(short, f"over {WORD_SYLLABLES} syllables, or {STEM_SYLLABLES} in the stem")
    if not spoken:
        sieve.keep(table["word"].map(HAN.search).isna(), "written in characters, not in sounds")
    if listed:
        return
    grammar = table.loc[table["kind"] == kinds.FUNCTION, "word"]
    related = (table["process"] == SAME_STEM) & table["base"].isin(grammar)
    sieve.keep(~related, f"has the stem of {kinds.FUNCTION}")
    alone = table["form_rows"].map(len) == 1
    if alone[table.loc[sieve.left, "zipf"].nlargest(COMMONEST).index].mean() < 0.5:
        # Where most words inflect, these are mostly the names of letters and notes.
        sieve.keep(~alone | (table["length"] > 2), "two letters that never inflect")


def _keep_one_of_a_family(sieve: Sieve) -> None:
    """The root if it is still there, or else the commonest word. Its stem's others join it."""
    table = sieve.table
    ranked = table[sieve.left].sort_values(["root", "zipf"], ascending=False, kind="stable")
    sieve.keep(table.index.isin(ranked.drop_duplicates("family").index), RELATIVE)
    stems = chain_ends(np.where(table["process"] == SAME_STEM, sieve.bases, -1))
    tested = np.full(len(table), -1)
    tested[stems[sieve.left]] = np.flatnonzero(sieve.left)
    sieve.pool((table["reason"] == RELATIVE) & (tested[stems] >= 0), tested[stems])


def _variants(table: pd.DataFrame, vectors: Path) -> list[str]:
    """Words that sound as a commoner word does and are very close to it, as grey and gray."""
    if len(table) < MIN_TESTED:
        return []
    table = table.sort_values(["zipf", "word"], ascending=[False, True], ignore_index=True)
    likeness, found = Likeness.of(centre(read_meanings(vectors, table))), []
    for members in table.groupby("sound").indices.values():
        if len(members) > 1:
            own = likeness.vectors[members]
            near = np.tril(own @ own.T > likeness.very_close, -1).any(axis=1)
            found += list(table["word"].iloc[members[near]])
    return found
