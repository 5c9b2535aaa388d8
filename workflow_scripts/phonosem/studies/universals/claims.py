"""What the study found, in sentences."""

from typing import Any

import pandas as pd

from phonosem.report.wording import adjusted_p, effect, listing, number
from phonosem.stats.inference import with_significance
from phonosem.studies.universals.details import UNCHECKED
from phonosem.studies.verdicts import NOT_SUPPORTED, Claim, Verdict, summarise, verdict
from phonosem.tables.parquet import Outputs

MOST_NAMED = 40


def judge_associations(*, tests: pd.DataFrame, alpha: float) -> Outputs:
    """A `finding` is significant across families and, where areas are known, without each."""
    table = with_significance(tests, alpha)
    finding = table["p_contact"].fillna(table["p_adjusted"]) <= alpha
    table.insert(table.columns.get_loc("p_contact") + 1, "finding", finding)
    return {"table": table}


def state_claims(
    *, associations: pd.DataFrame, lists: pd.DataFrame, source: str, data: str, alpha: float
) -> Outputs:
    tests, checked = associations, associations["p_contact"].notna().any()
    passed, found = tests[tests["significant"]], tests[tests["finding"]]
    also = f", and {len(found):,} of them also pass the check on contact" if checked else ""
    lines = [
        f"{len(passed):,} of {len(tests):,} pairs of a concept and a sound are significant across "
        f"{lists['family'].nunique():,} families ({len(lists):,} lists){also}. Counting lists as "
        f"independent would give {(tests['p_independent'] <= alpha).sum():,}."
    ]
    for title, own in (("Favoured", found["z"] > 0), ("Avoided", found["z"] < 0)):
        if own.any():
            lines.append(f"{title}: {_some(_names(found[own]))}.")
    regional = passed[~passed["finding"]]
    if not checked:
        lines.append(UNCHECKED)
    elif len(regional):
        names = _names(regional) + " (" + regional["leans_on"] + ")"
        lines.append(f"Not shown to hold without the area in brackets: {_some(names)}.")
    shown = pd.concat([found, regional])[:MOST_NAMED] if len(passed) else tests[:1]
    rows = [_claim(test, alpha) for _, test in shown.iterrows()]
    return summarise("universals", source, data, None, rows, lines)


def _claim(test: Any, alpha: float) -> Claim:
    verb, judged = "favour" if test["z"] > 0 else "avoid", _judge(test, alpha)
    claim = f"Words for “{test['concept']}” {verb} {test['sound']}"
    observed = f"in {test['observed']:.0%} of words, ratio {number(test['ratio'], 2)}"
    return Claim("question", claim, None, observed, effect(test), judged, "associations")


def _judge(test: Any, alpha: float) -> Verdict:
    finding = (
        f"these words have {test['sound']} {'more' if test['z'] > 0 else 'less'} often than "
        f"others do, across {test['n_families']:,} families"
    )
    judged = verdict(test, alpha, finding=finding)
    if pd.isna(test["p_contact"]):
        return judged.because(judged.reason, "Borrowing among neighbours was not checked.")
    contact = adjusted_p(test["p_contact"], alpha)
    if test["finding"]:
        return judged.because(judged.reason, f"It holds whichever area is left out ({contact}).")
    if test["significant"]:
        return Verdict(NOT_SUPPORTED, "", test).because(
            judged.reason,
            f"But it is not shown to hold without {test['leans_on']} ({contact}). Either a word "
            "spread there by contact, or the families elsewhere are too few to tell.",
        )
    return judged


def _names(tests: pd.DataFrame) -> pd.Series:
    return tests["concept"] + "–" + tests["sound"]


def _some(names: pd.Series) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return listing(names[:MOST_NAMED]) + more
