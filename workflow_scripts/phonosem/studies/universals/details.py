"""What a finding opens to show on the page, and the note on contact."""

from typing import Any

from phonosem.report.details import Describe, Details, joined
from phonosem.report.results import Results
from phonosem.report.wording import number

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
    noun = "family" if row.n_families == 1 else "families"
    return f"{row.area} {number(row.ratio, 2)} ({row.n_families} {noun})"
