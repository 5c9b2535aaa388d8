"""A dictionary's words as a linguist cites them, each with its gloss: kaa ‘sit’."""

import re
from collections.abc import Iterable, Mapping

import pandas as pd

from phonosem.report.shortening import shorten

# In columns: in a list of many words, and where a word stands alone.
BRIEF, FULL = 32, 120


def glosses_of(words: pd.DataFrame) -> dict[str, str]:
    """Each word's gloss, from a table of words. Only a dictionary's words have any."""
    if "gloss" not in words:
        return {}
    known = words[words["gloss"].fillna("") != ""]
    glosses = dict(zip(known["word"].tolist(), known["gloss"].tolist(), strict=True))
    if "reason" not in known:
        return glosses
    # A tested word may be listed by its lemma.
    tested = known[known["reason"] == ""]
    return glosses | dict(zip(tested["lemma"], tested["gloss"], strict=True))


def gloss_of(word: str, glosses: Mapping[str, str]) -> str:
    """In quotation marks, or nothing. A minimal pair, as kaa/gaa, gets both its glosses."""
    parts = [word] if word in glosses else word.split("/")
    if not all(part in glosses for part in parts):
        return ""
    return "/".join(f"‘{_brief(glosses[part])}’" for part in parts)


def _brief(gloss: str) -> str:
    """All its senses if they fit, and else the first."""
    return shorten(gloss if len(gloss) <= BRIEF else gloss.partition(";")[0], BRIEF)


def cite_all(words: Iterable[str], glosses: Mapping[str, str]) -> str:
    """A few words in one line, each with no more than the first term of its gloss."""
    cited = []
    for word in words:
        known = (part for part in (word, *word.split("/")) if part in glosses)
        terms = {part: re.split("[;,]", glosses[part])[0] for part in known}
        cited.append(f"{word} {gloss_of(word, terms)}".rstrip())
    return ", ".join(cited)


def split_cited(text: str) -> list[str]:
    """What `cite_all` wrote, as words and glosses by turns."""
    return re.split("(?<= )(‘.*?’)(?=, |$)", text)
