"""What a unit opens to show on the page."""

from typing import Any

from phonosem.report.details import LABEL, MEMBER, Details, joined

WORDS, LABELS = "Words, from most to least typical", "Labels"


def unit_details(row: Any) -> Details:
    lists = {WORDS: joined(row.words), LABELS: joined(row.labels)}
    return Details(lists, roles={WORDS: MEMBER, LABELS: LABEL})


def contrast_details(row: Any) -> Details:
    sides = (f"Labels of the {side} side" for side in row.contrast.split("/"))
    labels = dict(zip(sides, map(joined, (row.labels, row.opposite_labels)), strict=True))
    pairs = f"Pairs, {row.contrast}, from most to least typical"
    lists = labels | {pairs: joined(row.pairs), "Sounds": row.sounds}
    return Details(lists, roles=dict.fromkeys(labels, LABEL) | {pairs: MEMBER})
