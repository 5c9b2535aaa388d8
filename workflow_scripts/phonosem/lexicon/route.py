"""All stages after the entries in one call, for use outside the workflow."""

from inspect import signature
from pathlib import Path
from typing import Any

import pandas as pd

from phonosem.lexicon.roots import find_roots
from phonosem.lexicon.selection import USUAL_SELECTION, select_words

# A space of which nothing is known but its words and vectors.
UNAIDED: dict[str, Any] = {
    "vowels": None,
    "wordnet": None,
    "lemmas": None,
    "families": None,
    "segmentation": None,
    "pronunciations": None,
    "corrections": None,
    "native": [],
    "morphynet": False,
}


def analyse_words(
    *, lexicon: pd.DataFrame, vectors: Path, language: str, **settings: Any
) -> dict[str, Any]:
    """The tables `roots`, `links`, `selection` and `dropped` of a space.

    `settings` are keys of the space or of discovery. Those that no stage takes are ignored.
    """
    known = UNAIDED | USUAL_SELECTION | settings
    known |= {"lexicon": lexicon, "vectors": vectors, "language": language}
    tables: dict[str, Any] = {}
    for step in (find_roots, select_words):
        given = known | tables
        tables |= step(**{name: given[name] for name in signature(step).parameters})
    return tables
