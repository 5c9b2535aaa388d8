"""The index of the whole run's words and units, which lookup.js searches."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import pandas as pd
from anyascii import anyascii

from phonosem.report.details import Lookup
from phonosem.report.glosses import FULL
from phonosem.report.page.files import Files
from phonosem.report.shortening import shorten

# What a reader may type, whether or not the run has it: Latin letters, the IPA and kana.
TYPED = [*range(0xC0, 0x300), *range(0x3041, 0x30FB)]
# From here on a character is a syllable or a word, and its Latin spelling says too little.
FIRST_CJK = "\u2e80"
# Sounds that look like no letter, by the letter that is typed for them.
TYPED_AS = {"ʌ": "u", "ə": "e", "ɚ": "er", "ɝ": "er", "æ": "a", "ʃ": "sh", "ʒ": "zh", "ŋ": "ng"}
TYPED_AS |= {"θ": "th", "ð": "th", "ʔ": "'"}


class Index:
    """Takes each source's `Lookup`. Columns are packed apart, since studies share their words."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._sources: list[dict[str, Any]] = []
        self._characters = set(map(chr, TYPED))

    def add(self, place: str, title: str, lookup: Lookup) -> None:
        words = lookup.words.reindex(columns=["word", "status", "gloss", "sounds", "see"])
        words = words.astype("string").fillna("").sort_values("word", kind="stable")
        words["gloss"] = [gloss and shorten(gloss, FULL) for gloss in words["gloss"].tolist()]
        words["status"], statuses = pd.factorize(words["status"])
        columns = {name: values.tolist() for name, values in words.items()}
        self._note([*columns["word"], *columns["sounds"]])
        self._note(spelling for entry in lookup.entries for spelling in entry.spellings)
        self._sources.append(
            {
                "place": place,
                "title": title,
                "absent": lookup.absent,
                "statuses": statuses.tolist(),
                "columns": {name: self._files.carry(values) for name, values in columns.items()},
                "entries": list(map(vars, lookup.entries)),
            }
        )

    def _note(self, texts: Iterable[str]) -> None:
        used = unicodedata.normalize("NFKC", " ".join(set("".join(texts)))).lower()
        self._characters |= {each for each in used if "\x7f" < each < FIRST_CJK}

    def carry(self) -> str:
        """The name under which the page has the index, or nothing if no study declares one."""
        if not self._sources:
            return ""
        plain = {each: anyascii(each).lower() for each in sorted(self._characters)} | TYPED_AS
        return self._files.carry({"sources": self._sources, "plain": plain})
