"""What a prefix opens to show on the page, and the note on gold labels."""

from typing import Any

from phonosem.report.details import LABEL, MEMBER, Describe, Details, joined
from phonosem.report.results import Results

ROOTS = "Roots, from most to least typical"


def describers(results: Results) -> dict[str, Describe]:
    gold_title = "Gold labels (model-labelled)" if results.proviso() else "Gold labels"
    carriers, labels, gold = map(results.table, ("carriers", "labels", "gold"))

    def prefix(row: Any) -> Details:
        lists = {ROOTS: joined(carriers.loc[carriers["prefix"] == row.prefix, "word"])}
        for method, own in labels[labels["prefix"] == row.prefix].groupby("method", sort=False):
            lists[f"Labels: {method}"] = joined(own.sort_values("rank")["label"])
        if len(own := gold.loc[gold["prefix"] == row.prefix, "label"]):
            lists[gold_title] = joined(own)
        return Details(lists, roles=dict.fromkeys(lists, LABEL) | {ROOTS: MEMBER})

    return {"calibrated": prefix, "validation": prefix}


def gold_note(settings: dict[str, Any]) -> str:
    """Whatever rests on the shipped gold labels says who wrote them."""
    own = settings["gold_labels"]
    return "" if own else "The gold labels are model-labelled, and are not the paper's."


def gold_proviso(results: Results) -> str:
    return gold_note(results.settings("gold")) if len(results.table("gold")) else ""
