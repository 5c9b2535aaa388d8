"""What a sound opens to show on the page, and how the page's lookup finds it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd

from phonosem.report.details import MEMBER, Describe, Details, Entry, Lookup, joined
from phonosem.report.glosses import cite_all, glosses_of
from phonosem.report.results import Results
from phonosem.report.selected import sounds_of
from phonosem.report.wording import counted, figures_of, verdict_of

ABSENT = "is not among the usable words: it was not rated, or a filter left it out"


def describers(results: Results) -> dict[str, Describe]:
    return {"sounds": partial(sound_details, glosses=glosses_of(results.table("words")))}


def sound_details(row: Any, glosses: Mapping[str, str] = {}) -> Details:
    lists = {
        "Words that go furthest this way (affixes in brackets)": cite_all(row.words, glosses),
        "Words that go furthest the other way": cite_all(row.exceptions, glosses) or joined([]),
    }
    roles = dict.fromkeys(lists, MEMBER)
    if pd.notna(row.usual_excess):
        affixes = f", such as {row.affixes}" if row.affixes else ""
        lists["The usual regression"] = (
            f"{row.usual_excess:+.3g} [{row.usual_low:.3g}, {row.usual_high:.3g}] on "
            f"{row.usual_n_words:,} words, of which {row.in_affix:.0%} owe the sound to an "
            f"affix{affixes}, or to an unstressed edge"
        )
    return Details(lists, roles=roles)


def lookup(results: Results) -> Lookup:
    usable, tested = results.table("words"), results.table("tested")
    ratings = tested["scale"] + " (" + tested["rating"].map("{:.3g}".format) + ")"
    scales = usable["word"].map(ratings.groupby(tested["word"]).agg(", ".join))
    words = usable[["word"]].assign(gloss=usable.get("gloss", ""), sounds=sounds_of(usable))
    words["status"] = ("was tested on " + scales).fillna("was not tested: a relative stands for it")
    entries = []
    for number, (_, row) in enumerate(results.table("sounds").iterrows(), start=1):
        name = f"{row['unit']} on {row['scale']}"
        about = f"{counted(row['n_words'], 'word')}, {figures_of(row)}"
        members = [*row["words"], *row["exceptions"]]
        entries.append(
            Entry(name, [row["unit"]], verdict_of(row), about, "sounds", number, members)
        )
    return Lookup(words, entries, ABSENT)
