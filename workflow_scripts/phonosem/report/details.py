"""What a row of a table opens to show on the page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

MEMBER, LABEL = "member", "label"


@dataclass(frozen=True)
class Details:
    """`lists` are texts, or lists of words, by their titles.

    The page gives each word of a list its gloss. A sentence is (before, word, after, document).
    `roles` says, by title, what a word of that list is to the row. A search shows it with each hit.
    """

    lists: Mapping[str, str | Sequence[str]]
    sentences: Sequence[tuple[str, ...]] = ()
    language: str = ""
    roles: Mapping[str, str] = field(default_factory=dict)


Describe = Callable[[Any], Details]


def joined(words: Iterable[str]) -> str:
    """Every word is kept, since a search would miss any that were not."""
    return ", ".join(words) or "–"


@dataclass(frozen=True)
class Entry:
    """Something that was tested, or left out, as the page's lookup finds it.

    It is found by any of its `spellings`. `verdict` is empty if it was not tested, and `about`
    gives its figures or the reason. `row` counts from 1 in the source's `table`.
    """

    name: str
    spellings: Sequence[str]
    verdict: str
    about: str
    table: str
    row: int
    members: Sequence[str] = ()
    labels: Sequence[str] = ()


@dataclass(frozen=True)
class Lookup:
    """All that a study knows of words and units on one source.

    `words` has each `word` and its `status`, which begins with "was tested" if it was. It may have
    its `gloss`, its `sounds`, and the word to `see` in its place.
    `absent` is the status of any other word. `glosses` go with words wherever they are listed.
    """

    words: pd.DataFrame
    entries: Sequence[Entry]
    absent: str
    glosses: Mapping[str, str] = field(default_factory=dict)
