"""What is known of each rated word: its sounds, stem, family, frequency and class."""

from pathlib import Path

import numpy as np
import pandas as pd
import wordfreq

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lexicon.frequencies import WORDFREQ_CODES
from phonosem.lexicon.spelt_roots import is_name, spelt_roots
from phonosem.lexicon.word_forms import stem_length
from phonosem.sounds.form import Form
from phonosem.sounds.letters import HAN
from phonosem.sounds.pronunciations import load_pronunciations
from phonosem.sounds.spelling import spell, write
from phonosem.studies.ratings.norms import MATCH, SCALE
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

# A source of sounds, frequencies or classes is used if it knows this share of the words.
COVERED = 0.5


def describe_words(
    *,
    ratings: pd.DataFrame,
    language: str,
    pronunciations: Path | None,
    vowels: str | None,
    symbols: str,
    wordnet: Path | None,
) -> Outputs:
    """The rated words that can be used. `described` is `words` without the user's own columns."""
    tally = Tally("rated words")
    said = {} if symbols == "letters" else _sounds(pronunciations, language, vowels, tally)
    known = ratings["word"].isin(said).sum()
    spoken = bool(known >= COVERED * len(ratings)) or symbols == "phonemes"
    if (spoken and not known) or (pronunciations and not spoken and symbols == "auto"):
        raise UserError(
            f"only {known:,} of the {len(ratings):,} rated words have a pronunciation. Give "
            "the norms `pronunciations` for most, or set ratings.symbols to letters or phonemes."
        )
    words = _with_traits(ratings, language, wordnet)
    words = words.assign(**_morphology(words, language, vowels))
    if spoken:
        words = tally.keep(words, words["word"].isin(said), "no pronunciation")
    else:
        sounded = words["word"].map(HAN.search).isna()
        words = tally.keep(words, sounded, "written in characters, and no pronunciation")
    words = tally.keep(words, ~words.pop("name"), "a name or an abbreviation")
    if words.empty:
        raise UserError(f"no rated word can be used ({tally.summary()})")
    rows = []
    for word in words[["word", "start", "end", "root"]].itertuples():
        written = spell(word.word, language, vowels)
        form, letters = said[word.word] if spoken else written, written.segments
        start, end = word.start, word.end
        parts = [write(each) for each in (letters[:start], letters[start:end], letters[end:])]
        if spoken:
            start, end = _stem_sounds(form, written, start, end, said.get(word.root))
        weak = _weak_edges(form, start, end)
        rows.append((*parts, list(form.segments), start, end, len(form.nuclei), *weak))
    columns = "prefix stem ending symbols start end syllables weak_start weak_end"
    found = pd.DataFrame(rows, columns=columns.split())
    words = words.drop(columns=["start", "end", "root"])
    words = words.join(found).assign(spoken=spoken, language=language)
    described = words[[name for name in words if not name.startswith((SCALE, MATCH))]]
    return {"words": words, "described": described, "dropped": tally.table()}


def _sounds(path: Path | None, language: str, vowels: str | None, tally: Tally) -> dict[str, Form]:
    listed = load_pronunciations(path, language, vowels, tally)
    # In order, so that polish has the last word over Polish.
    return {fold(word, language): listed[word] for word in sorted(listed, key=str.islower)}


def _with_traits(words: pd.DataFrame, language: str, wordnet: Path | None) -> pd.DataFrame:
    """Add `name`; `frequency` and `pos` where they can be had; and where those are from."""
    spelt, code = words["word"], WORDFREQ_CODES.get(language, language)
    sources = {name: "the data" if name in words else "" for name in ("frequency", "pos")}
    words = words.assign(name=[is_name(word, language) for word in spelt])
    if "frequency" not in words and code in wordfreq.available_languages():
        shares = spelt.map(wordfreq.get_frequency_dict(code).get).astype(float)
        if shares.notna().mean() >= COVERED:
            words["frequency"] = (np.log10(shares) + 9).fillna(0)
            sources["frequency"] = "wordfreq"
    if language == "en":
        from phonosem.lexicon.wordnet import open_wordnet

        net = open_wordnet(wordnet)
        classes = spelt.map(lambda word: "".join(net.base_forms(word)))
        words["name"] = (words["name"] | (classes != "")) & ~spelt.map(net.is_common)
        if "pos" not in words and (classes != "").mean() >= COVERED:
            words["pos"], sources["pos"] = classes, "WordNet"
    # Made-up words are often somebody's name, and a list of names is about names.
    if words["name"].mean() >= COVERED or not any(sources.values()):
        words["name"] = False
    return words.assign(frequency_from=sources["frequency"], pos_from=sources["pos"])


def _morphology(words: pd.DataFrame, language: str, vowels: str | None) -> pd.DataFrame:
    found = spelt_roots(list(words["word"]), language, vowels).drop(columns="word")
    if "family" in words:
        # A word whose cell is blank goes with the family of its name, or with its listed relatives.
        given = words["family"]
        given = given.fillna(words["word"].where(words["word"].isin(given)))
        given = given.fillna(given.groupby(found["family"]).transform("first"))
        found["family"] = given.fillna(found["family"])
    return found


def _weak_edges(form: Form, start: int, end: int) -> tuple[bool, bool]:
    """Whether a longer English stem opens, and closes, with an unstressed syllable.

    That is mostly a Latin affix on a stem that is no word, as in absurd and malice. Spelling does
    not show those, and their words are the abstract ones.
    """
    own = [level for at, level in zip(form.nuclei, form.stress, strict=False) if start <= at < end]
    if form.language != "en" or len(own) < 2 or not any(own):
        return False, False
    return not own[0], not own[-1]


def _stem_sounds(
    form: Form, written: Form, start: int, end: int, root: Form | None
) -> tuple[int, int]:
    """Where the letters from `start` to `end` are among the sounds, lined up by syllables."""
    first = 0
    if (before := sum(at < start for at in written.nuclei)) and before < len(form.nuclei):
        closed = start - 1 not in written.nuclei and "vowel" not in written.classes(start - 1)
        first = min(form.nuclei[before - 1] + 1 + closed, form.nuclei[before])
    last = stem_length(form, written, end)
    if root and end < len(written.segments) and last == len(form.segments):
        # The -ed of cracked has no syllable to be found by.
        last = min(last, first + len(root.segments))
    return first, max(last, first + 1)
