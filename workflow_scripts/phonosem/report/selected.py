"""What became of each word of a lexicon, for the page's lookup."""

from collections.abc import Sequence

import pandas as pd

from phonosem.report.details import Entry, Lookup
from phonosem.report.glosses import glosses_of

TESTED = "was tested"
NOT_IN_LEXICON = (
    "is not in the lexicon: the data do not have it, or it failed a first check, such as that of "
    "spelling"
)


def lookup_in(selection: pd.DataFrame, entries: Sequence[Entry]) -> Lookup:
    """For a study that tests some of a lexicon's words. `selection` is from `Results.words`."""
    return Lookup(_selected_words(selection), entries, NOT_IN_LEXICON, glosses_of(selection))


def _selected_words(selection: pd.DataFrame) -> pd.DataFrame:
    """The `words` of a `Lookup`, from a table that gives the `reason` why a word was dropped."""
    dropped = selection["reason"] != ""
    words = pd.DataFrame({"word": selection["word"]})
    words["status"] = ("was not tested: " + selection["reason"]).where(dropped, TESTED)
    words["gloss"] = selection.get("gloss", "")
    words["sounds"] = selection["sounds"]
    words["see"] = ""
    # The nearest relative that the selection names: its base, else its lemma, else its family's.
    for column in ("family", "lemma", "base"):
        if column in selection:
            other = selection[column].fillna("")
            named = dropped & (other != "") & (other != selection["word"])
            words["see"] = words["see"].mask(named, other)
    return words
