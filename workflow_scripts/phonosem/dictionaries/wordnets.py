"""A language's wordnets as a dictionary: its words, glossed in English by their synsets."""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from phonosem.dictionaries.catalogue import WORDNETS
from phonosem.dictionaries.entries import FACTS, Entries, gather_words
from phonosem.dictionaries.entry_kinds import NAME
from phonosem.dictionaries.princeton import read_synsets
from phonosem.downloads.cache import require
from phonosem.languages import fold
from phonosem.tables.tally import Tally

CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# Hebrew and Arabic vowel points, which only some wordnets write, and the 的 of Chinese 迷糊+的.
_UNEVEN = re.compile("[\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652\u0670]|\\+.*")


def read_wordnet(language: str, tally: Tally) -> Entries:
    """Return a built-in language's words, without phrases and affixes."""
    senses = read_senses(language)
    single = ~senses["word"].str.contains(r" |^-|-$")
    tally.add_all("a phrase or an affix", senses.loc[~single, "word"].drop_duplicates())
    senses = senses[single].assign(**dict.fromkeys(FACTS, ""))
    senses["pos"] = senses["synset"].str[-1].map(CLASSES)
    senses["entry_kind"] = senses["name"].map({True: NAME, False: ""})
    # The senses of a word's commonest class come first, and so decide its facts.
    size = senses.groupby(["word", "pos"])["word"].transform("size")
    senses = senses.assign(entry=0, size=size).sort_values("size", ascending=False, kind="stable")
    return gather_words(senses, tally)


def read_senses(language: str) -> pd.DataFrame:
    """Return a row for each `word` or phrase of a language, in lower case, and each `synset` of it.

    `gloss` has the synset's English words and its definition. `name` says whether the sense is
    that of a name.
    """
    corpora, wordnet = require("nltk_data") / "corpora", WORDNETS[language]
    files = [corpora / project.file.format(wordnet.code) for project in wordnet.projects]
    rows = [row for file in files for row in _lemmas(file)]
    senses = pd.DataFrame(rows, columns=["synset", "written", "line"]).astype({"written": object})
    spellings = {written: spelling(written, language) for written in senses["written"].unique()}
    senses["word"] = senses["written"].map(spellings)

    # The other wordnets refer to version 3.0, whichever English one the user has chosen.
    wanted = set(senses["synset"])
    synsets = {synset.key: synset for synset in read_synsets(None) if synset.key in wanted}
    senses = senses[senses["synset"].isin(list(synsets)) & (senses["word"] != "")]
    glosses = {
        key: f"{', '.join(synset.lemmas).replace('_', ' ')}; {synset.definition}"
        for key, synset in synsets.items()
    }
    names = [key for key, each in synsets.items() if all(w[0].isupper() for w in each.lemmas)]
    # In German, every noun has a capital.
    capital = senses["written"].str[0].str.isupper().astype(bool) & (language != "de")
    senses = senses.assign(
        gloss=senses["synset"].map(glosses),
        name=senses["synset"].isin(names) | capital,
    )
    return senses.sort_values("name", kind="stable").drop_duplicates(["word", "synset"])


def spelling(written: str, language: str) -> str:
    """Return the one spelling that a word has in all of a language's wordnets."""
    return fold(" ".join(_UNEVEN.sub("", written).replace("_", " ").split()), language)


def _lemmas(file: Path) -> Iterator[tuple[str, str, int]]:
    """A file's synsets and lemmas. Its other lines hold definitions and examples.

    Wiktionary's Spanish file ends with Albanian words, so only rows with the first one's label
    count. The language's code would not do, since the Arabic file is labelled arn throughout.
    """
    label = ""
    for number, line in enumerate(file.read_text("utf-8").split("\n"), 1):
        cells = line.split("\t")
        if len(cells) > 2 and cells[1].endswith("lemma"):
            label = label or cells[1]
            if cells[1] == label:
                yield cells[0].replace("-s", "-a"), cells[2], number
