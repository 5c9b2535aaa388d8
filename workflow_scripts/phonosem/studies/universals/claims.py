"""What the study found, in sentences."""

from typing import Any

import pandas as pd

from phonosem.report.lead import Finding
from phonosem.report.wording import adjusted_p, counted, effect, listing, number
from phonosem.stats.inference import with_significance
from phonosem.studies.universals.details import UNCHECKED
from phonosem.studies.universals.lead import findings
from phonosem.studies.verdicts import (
    Claim,
    Verdict,
    could_have_found,
    summarise,
    verdict,
    what_remains,
    with_verdicts,
)
from phonosem.tables.parquet import Outputs

MOST_NAMED = 40
REMEDY = "lists from more families, or naming fewer pairs"


def judge_associations(*, tests: pd.DataFrame, alpha: float, smallest_effect: float) -> Outputs:
    """A `finding` is significant across families and, where areas are known, without each."""
    table = with_significance(tests, alpha)
    finding = table["p_contact"].fillna(table["p_adjusted"]) <= alpha
    table.insert(table.columns.get_loc("p_contact") + 1, "finding", finding)
    table["repeats"] = table["repeats"].where(table["significant"], "")
    return {"table": with_verdicts(table, smallest_effect, "finding", "either")}


def state_claims(
    *,
    associations: pd.DataFrame,
    opposites: pd.DataFrame | None,
    examples: pd.DataFrame,
    lists: pd.DataFrame,
    named: bool,
    source: str,
    data: str,
    alpha: float,
    smallest_effect: float,
) -> Outputs:
    """Summarise the study. If the pairs were `named`, each gets a row, whatever its outcome."""
    families = counted(lists["family"].nunique(), "family", "families")
    pairs = counted(len(associations), "named pair" if named else "pair")
    lines = [
        f"{_count(associations)} among {pairs} of a concept and a sound, across {families} "
        f"({counted(len(lists), 'list')}).",
        could_have_found(associations, smallest_effect, "pair", REMEDY),
    ]
    found = findings(associations[associations["repeats"] == ""], examples)
    claims = _claims(associations, "associations", named, alpha, smallest_effect)
    if opposites is not None:
        for (concept, opposite), own in opposites.groupby(["concept", "opposite"], sort=False):
            lines.append(
                f"“{concept}” against “{opposite}”: {_count(own).lower()} among "
                f"{counted(len(own), 'sound')}."
            )
            claims += _claims(own, "opposites", len(own) <= 3, alpha, smallest_effect)
        found += _found_in_opposites(opposites)
    if associations["p_contact"].isna().all():
        lines.append(UNCHECKED)
    accounting = _accounting(associations, alpha)
    return summarise("universals", source, data, None, claims, lines, found, accounting)


def _count(tests: pd.DataFrame) -> str:
    """Return "No finding", or "2 findings (13 with those that repeat them)"."""
    found = tests[tests["finding"]]
    distinct = (found["repeats"] == "").sum()
    more = f" ({len(found):,} with those that repeat them)" if len(found) > distinct else ""
    return counted(distinct, "finding") + more if distinct else "No finding"


def _found_in_opposites(opposites: pd.DataFrame) -> list[Finding]:
    found = opposites[opposites["finding"] & (opposites["repeats"] == "")]
    return [
        Finding(row["sound"], " rather than ".join(_favoured_first(row)), "", "opposites", at + 1)
        for at, row in zip(found.index, found.to_dict("records"), strict=True)
    ]


def _accounting(tests: pd.DataFrame, alpha: float) -> list[str]:
    lines = [
        f"Significant across families, before any check on contact: {tests['significant'].sum():,}"
        f". Counting lists as independent would give {(tests['p_independent'] <= alpha).sum():,}."
    ]
    regional = tests[tests["significant"] & ~tests["finding"] & (tests["repeats"] == "")]
    if len(regional):
        names = regional["concept"] + "–" + regional["sound"] + " (" + regional["leans_on"] + ")"
        more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
        shown = listing(names[:MOST_NAMED])
        lines.append(f"Not shown to hold without the area in brackets: {shown}{more}.")
    return lines


def _claims(
    tests: pd.DataFrame, table: str, all_rows: bool, alpha: float, smallest_effect: float
) -> list[Claim]:
    """Return a claim for each significant pair that repeats no other, or else for the nearest."""
    passed = tests[tests["significant"] & (tests["repeats"] == "")]
    shown = passed.sort_values("finding", ascending=False, kind="stable")[:MOST_NAMED]
    if all_rows or shown.empty:
        shown = tests if all_rows else tests[:1]
    claims = []
    for _, test in shown.iterrows():
        judged = _judge(test, alpha, smallest_effect)
        echoes = tests[(tests["concept"] == test["concept"]) & (tests["repeats"] == test["sound"])]
        if len(echoes):
            judged = judged.because(judged.reason, f"It stands for {listing(echoes['sound'])} too.")
        observed = f"in {test['observed']:.0%} of words, ratio {number(test['ratio'], 2)}"
        claims.append(Claim("question", _stated(test), None, observed, effect(test), judged, table))
    return claims


def _favoured_first(test: Any) -> tuple[str, str]:
    concepts = test["concept"], test["opposite"]
    return concepts if test["z"] > 0 else concepts[::-1]


def _stated(test: Any) -> str:
    """Return the claim, on the concept that is named first. Only a test gives it a direction."""
    words, sound = f"Words for “{test['concept']}”", test["sound"]
    if "opposite" in test:
        return f"{words} have {sound} {_how(test)} often than words for “{test['opposite']}”"
    verb = {"more": "favour", "less": "avoid"}.get(_how(test), "favour or avoid")
    return f"{words} {verb} {sound}"


def _how(test: Any) -> str:
    if not test["significant"]:
        return "more or less"
    return "more" if test["z"] > 0 else "less"


def _ratios_left(test: Any) -> str:
    """Return the interval as ratios, since for a rare sound a small d is still a large ratio."""
    if pd.isna(test["ratio"]) or pd.isna(test["ci_low"]):
        return ""
    low, high = (max(1 + test[end] / test["expected"], 0) for end in ("ci_low", "ci_high"))
    return f"The ratio may still be anything from {low:.2f} to {high:.2f}."


def _judge(test: Any, alpha: float, smallest_effect: float) -> Verdict:
    others = f"those for “{test['opposite']}”" if "opposite" in test else "others"
    finding = (
        f"these words have {test['sound']} {_how(test)} often than {others} do, across "
        f"{test['n_families']:,} families"
    )
    judged = verdict(
        test, alpha, finding=finding, smallest_effect=smallest_effect, direction="either"
    )
    if not test["significant"]:
        judged = judged.because(judged.reason, _ratios_left(test))
    if pd.isna(test["p_contact"]):
        return judged.because(judged.reason, "Borrowing among neighbours was not checked.")
    contact = adjusted_p(test["p_contact"], alpha)
    if test["finding"]:
        return judged.because(judged.reason, f"It holds whichever area is left out ({contact}).")
    if test["significant"]:
        return Verdict(test["verdict"], "", test).because(
            judged.reason,
            f"But it is not shown to hold without {test['leans_on']} ({contact}). Either a word "
            "spread there by contact, or the families elsewhere are too few to tell.",
            what_remains(test, smallest_effect, "either"),
        )
    return judged
