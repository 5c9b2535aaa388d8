"""The rows of the summary, and the one rule that turns a calibrated test into a verdict."""

import textwrap
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import pandas as pd

from phonosem.report.wording import adjusted_p, probability
from phonosem.tables.parquet import Outputs

SUPPORTED, NOT_SUPPORTED, NOT_ENOUGH = "supported", "not supported", "not enough data"
COLUMNS = ["study", "source", "claim", "published", "replicated", "calibrated", "verdict", "reason"]
COLUMNS += ["evidence", "evidence_row", "kind", "data", "paper_data"]


class Verdict(str):
    """One of those three, with its `reason` and the index of the `row` that it rests on."""

    reason: str
    row: int | None

    def __new__(cls, outcome: str, reason: str = "", test: Any = None) -> "Verdict":
        self, index = super().__new__(cls, outcome), getattr(test, "name", None)
        self.reason, self.row = reason, int(index) if isinstance(index, Integral) else None
        return self

    def because(self, *sentences: str) -> "Verdict":
        """The same verdict, with a reason that says more than the general rule can."""
        reworded = Verdict(self, " ".join(filter(None, sentences)))
        reworded.row = self.row
        return reworded


@dataclass(frozen=True)
class Claim:
    """`kind` is `claim` if the paper asserts it, `question` if not, or else `figure`.

    A verdict is always on the sentence in `claim`, whatever the paper said of it. `evidence` names
    the table that holds its test.
    """

    kind: str
    claim: str
    published: str | None
    replicated: str | None
    calibrated: str | None = None
    verdict: Verdict | None = None
    evidence: str | None = None

    def __post_init__(self) -> None:
        if self.kind not in ("claim", "question", "figure"):
            raise ValueError(f"a Claim's kind is claim, question or figure, not {self.kind}")


def verdict(
    test: Any,
    alpha: float,
    holds: bool | None = None,
    complete: bool = True,
    finding: str = "there is an effect",
) -> Verdict:
    """`test` is a row of a calibrated table, or None. `holds` overrides its `significant`.

    Only a test on `complete` data, which could have reached alpha, can count against a claim.
    `finding` is what a significant test would show, as a clause for the reason.
    """
    if test is None or pd.isna(test["p_adjusted"]):
        return Verdict(NOT_ENOUGH, "There was too little data to make the test.", test)
    p, passed = adjusted_p(test["p_adjusted"], alpha), bool(test["significant"])
    shown = f"The test shows that {finding} ({p})."
    missed = f"The test does not show that {finding}: chance alone could give this result ({p})."
    if passed if holds is None else holds:
        return Verdict(SUPPORTED, shown if passed else f"The test shows that {finding}.", test)
    if test.get("least_p", 0) > alpha:
        reason = (
            "With so little data no outcome could have been significant: the least possible p is "
            f"{probability(test['least_p'])}, and at most {alpha:g} is needed."
        )
        return Verdict(NOT_ENOUGH, reason, test)
    reason = f"{shown} But the claim asks for more than that." if passed else missed
    if not complete:
        return Verdict(NOT_ENOUGH, f"{reason} Too much of the data is missing to count that.", test)
    return Verdict(NOT_SUPPORTED, reason, test)


def verdict_on_any(tests: pd.DataFrame, alpha: float, names: str, finding: str) -> Verdict:
    """On a claim that some of a family of tests pass. The column `names` says what each is of.

    `finding` completes "3 of 20 ...".
    """
    # The data suffice if any test could have reached alpha, not only the one that came nearest.
    tests = tests.assign(least_p=tests["least_p"].min())
    best = tests.sort_values("p_adjusted", kind="stable").iloc[0]
    judged = verdict(best, alpha)
    if judged == NOT_ENOUGH:
        return judged
    passed = tests["significant"].sum()
    count, lead = (f"{passed:,}", "clearest") if judged == SUPPORTED else ("None", "nearest")
    return judged.because(
        f"{count} of the {tests['p_adjusted'].count():,} {finding}, once the number of tests is "
        f"allowed for. The {lead} is {best[names]} ({adjusted_p(best['p_adjusted'], alpha)})."
    )


def find(table: pd.DataFrame, **values: object) -> Any:
    """The first row with these values, or None."""
    for column, value in values.items():
        table = table[table[column] == value]
    return table.iloc[0] if len(table) else None


def summarise(
    study: str, source: str, data: str, paper_data: str | None, rows: list[Claim], lines: list[str]
) -> Outputs:
    """The study's part of the summary, and the `lines` that close the run and open the report."""
    table = pd.DataFrame([{"study": study, "source": source} | _record(row) for row in rows])
    table = table.assign(data=data, paper_data=paper_data).astype("string")
    table["evidence_row"] = pd.to_numeric(table["evidence_row"]).astype("Int64")
    wrapped = (textwrap.fill(x, 100, initial_indent="  ", subsequent_indent="    ") for x in lines)
    heading = f"{study.capitalize()} on {source} ({data}): results/{study}/{source}/"
    return {
        "claims": table[COLUMNS],
        "headlines": pd.DataFrame({"study": study, "source": source, "data": data, "text": lines}),
        "findings": "\n".join([heading, *wrapped, ""]),
    }


def _record(row: Claim) -> dict[str, Any]:
    judged = row.verdict
    if judged is None:
        return vars(row) | {"reason": None, "evidence_row": None}
    place = judged.row + 1 if row.evidence and judged.row is not None else None
    return vars(row) | {"verdict": str(judged), "reason": judged.reason, "evidence_row": place}
