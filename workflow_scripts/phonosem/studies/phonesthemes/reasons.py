"""The verdicts on prefixes, each with the part of the rule that decided it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from phonosem.studies.verdicts import NOT_ENOUGH, SUPPORTED, Verdict, adjusted_p, listing, verdict


def judge_prefix(test: Any, alpha: float) -> Verdict:
    count = test["n_words"]
    if pd.isna(test["p_adjusted"]):
        return Verdict(NOT_ENOUGH, f"It has too few roots to test: {count}.", test)
    if not test["n_others"]:
        reason = "A prefix must be ahead of most others, and no other has enough roots to compare."
        return Verdict(NOT_ENOUGH, reason, test)
    finding = f"its {count:,} roots are more alike than matched words"
    judged = verdict(test, alpha, test["supported"], finding=finding)
    if not test["significant"]:
        return judged.because(judged.reason, _alone(test, alpha))
    passed = f"{finding.capitalize()} ({adjusted_p(test['p_adjusted'], alpha)})"
    rank = f"it ranks {test['rank']:.0f} of {test['n_others'] + 1}"
    if judged != SUPPORTED:
        return judged.because(
            f"{passed}, but by no more than is usual for a prefix: {rank}, and a phonestheme must "
            "be in the upper half."
        )
    return judged.because(
        f"{passed}, and by more than most prefixes: {rank}.",
        "" if test["survives"] else f"It would not pass without {test['carriers']}.",
        "The interval includes 0, so the size of the effect is uncertain."
        if test["ci_low"] <= 0
        else "",
    )


def _alone(test: Any, alpha: float) -> str:
    if not test["p_adjusted_alone"] <= alpha:
        return ""
    stronger = f"{test['repeats']} is" if test["repeats"] else "stronger prefixes are"
    return f"It would pass by itself, but not once {stronger} allowed for."


def judge_any(verdicts: Mapping[str, Verdict], finding: str) -> Verdict:
    """On a claim that holds if it does for one prefix. `finding` completes "3 of 6 prefixes"."""
    judged = [each for each in verdicts.values() if each != NOT_ENOUGH]
    if not judged:
        first = next(iter(verdicts.values()))
        return Verdict(NOT_ENOUGH, f"No prefix could be judged. Of the first: {first.reason}")
    passing = [f"{prefix}-" for prefix, each in verdicts.items() if each == SUPPORTED]
    count = f"{len(passing) or 'None'} of the {len(judged)} prefixes that could be judged {finding}"
    if passing:
        return Verdict(SUPPORTED, f"{count}: {listing(passing)}.")
    return Verdict(judged[0], f"{count}.")
