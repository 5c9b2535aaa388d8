"""What became of each word of a lexicon, for the page's lookup."""

import pandas as pd

TESTED = "was tested"
NOT_IN_LEXICON = (
    "is not in the lexicon: the data do not have it, or it failed a first check, such as that of "
    "spelling"
)


def selected_words(selection: pd.DataFrame) -> pd.DataFrame:
    """The `words` of a `Lookup`, from a table that gives the `reason` why a word was dropped."""
    dropped = selection["reason"] != ""
    words = pd.DataFrame({"word": selection["word"]})
    words["status"] = ("was not tested: " + selection["reason"]).where(dropped, TESTED)
    words["gloss"] = selection.get("gloss", "")
    words["sounds"] = sounds_of(selection)
    words["see"] = ""
    # The nearest relative that the selection names: its base, else its lemma, else its family's.
    known = selection["word"].to_numpy(dtype=object)
    for column in ("family", "lemma", "base"):
        if column in selection:
            other = selection[column].astype(object)
            named = dropped & (other != known) & other.isin(known)
            words["see"] = words["see"].mask(named, other)
    return words


def sounds_of(words: pd.DataFrame) -> list[str]:
    """Each word's phonemes, or nothing where its `symbols` are letters."""
    forms = zip(words["symbols"], words["spoken"], strict=True)
    return ["".join(symbols) if spoken else "" for symbols, spoken in forms]
