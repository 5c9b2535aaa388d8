"""What a finding opens to show on the page, how the lookup finds it, and the note on contact."""

from typing import Any

import pandas as pd

from phonosem.report.details import Describe, Details, Entry, Lookup, joined
from phonosem.report.results import Results
from phonosem.report.wording import counted, number, p_equals

KEY = ["concept", "sound"]
UNCHECKED = (
    "Contact is not checked, since the lists are not known to lie in two areas or more: an "
    "association may be a word that neighbours borrowed."
)


def proviso(results: Results) -> str:
    return UNCHECKED if results.table("areas").empty else ""


def describers(results: Results) -> dict[str, Describe]:
    examples = dict(list(results.table("examples").groupby(KEY)))
    areas = results.table("areas")
    places = areas.groupby(KEY).indices

    def association(row: Any) -> Details:
        key, lists = (row.concept, row.sound), {}
        if key in places:
            lists["Ratio by area"] = joined(map(_in_area, areas.iloc[places[key]].itertuples()))
        if key in examples:
            words = (f"{w.form} ({w.list}, {w.family})" for w in examples[key].itertuples())
            lists[f"Words {'with' if row.z > 0 else 'without'} {row.sound}"] = joined(words)
        return Details(lists or {"Example words, which only findings have": joined([])})

    return {"associations": association}


def _in_area(row: Any) -> str:
    return f"{row.area} {number(row.ratio, 2)} ({counted(row.n_families, 'family', 'families')})"


def lookup(results: Results) -> Lookup:
    """A pair is found by its concept or its sound, and a word by its form.

    A pair lists no members, since one form can be the words of many concepts and languages.
    """
    entries = []
    for place, row in enumerate(results.table("associations").itertuples(), start=1):
        name = f"{row.sound} {'in' if row.z > 0 else 'avoided in'} “{row.concept}”"
        spellings = [row.concept, row.sound]
        entries.append(Entry(name, spellings, row.verdict, _about(row), "associations", place))
    if "opposites" in results.paths:
        for place, row in enumerate(results.table("opposites").itertuples(), start=1):
            more, less = (row.concept, row.opposite) if row.z > 0 else (row.opposite, row.concept)
            name = f"{row.sound} in “{more}” rather than “{less}”"
            spellings = [row.concept, row.opposite, row.sound]
            entries.append(Entry(name, spellings, row.verdict, _about(row), "opposites", place))
    used = results.table("words")
    words = pd.DataFrame({"word": used["form"], "gloss": used["concept"]})
    words["status"] = "was tested, in " + used["list"]
    return Lookup(words, entries, "is in none of the word lists that were used")


def _about(pair: Any) -> str:
    text = f"ratio {number(pair.ratio, 2)}, adjusted {p_equals(pair.p_adjusted)}"
    if pair.significant and not pair.finding:
        text += f"; not shown to hold without {pair.leans_on}"
    return f"{text}; repeats {pair.repeats}" if pair.repeats else text
