"""What a study found on one source, as the page's first screen and the terminal give it."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

import pandas as pd

from phonosem.report.shortening import columns_of, shorten
from phonosem.tables.parquet import Outputs

# The kinds of row in the table `headlines`.
HEADLINE, FINDING, ACCOUNTING = "headline", "finding", "accounting"
# How many of a finding's words and labels are named, and how many findings the terminal lists.
FEW_WORDS, FEW_LABELS, ON_TERMINAL = 4, 3, 12
WIDTH, LONGEST_SOUND, LONGEST_MEANING, LONGEST_LINE = 100, 24, 40, 3000


@dataclass(frozen=True)
class Finding:
    """A sound that goes with a meaning. `evidence_row` counts from 1 in the table `evidence`."""

    sound: str
    meaning: str
    words: str
    evidence: str
    evidence_row: int
    verdict: str = "supported"


def lead(
    study: str,
    source: str,
    data: str,
    lines: Sequence[str],
    findings: Sequence[Finding] = (),
    accounting: Sequence[str] = (),
) -> Outputs:
    """The table `headlines`, and the text `findings`, whose first paragraph closes the run.

    `lines` say what was found, and the `findings` stand under the first of them, strongest first.
    `accounting` says which words were tested and how, and is kept off the first screen.
    """
    rows = [
        *({"kind": HEADLINE, "text": line} for line in lines),
        *({"kind": FINDING, "text": _sentence(each)} | asdict(each) for each in findings),
        *({"kind": ACCOUNTING, "text": line} for line in accounting if line),
    ]
    table = pd.DataFrame(rows, columns=["text", "kind", *(each.name for each in fields(Finding))])
    table = table.astype("string").assign(evidence_row=table["evidence_row"].astype("Int64"))
    about = pd.DataFrame({"study": study, "source": source, "data": data}, index=table.index)

    text = [f"{study.capitalize()} on {source} ({data}): results/{study}/{source}/"]
    text += map(_wrapped, lines[:1])
    text += _aligned(findings)
    text += map(_wrapped, lines[1:])
    if any(accounting):
        text += ["", "What was tested", *map(_wrapped, filter(None, accounting))]
    return {"headlines": about.join(table), "findings": "\n".join([*text, ""])}


def _sentence(finding: Finding) -> str:
    words = f" ({finding.words})" if finding.words else ""
    return f"{finding.sound}: {finding.meaning}{words}."


def _wrapped(line: str) -> str:
    return textwrap.fill(
        shorten(line, LONGEST_LINE),
        WIDTH,
        initial_indent="  ",
        subsequent_indent="    ",
        break_on_hyphens=False,
    )


def _aligned(findings: Sequence[Finding]) -> list[str]:
    """A line for each of the first findings, in three columns."""
    shown = findings[:ON_TERMINAL]
    sounds = _padded([shorten(each.sound, LONGEST_SOUND) for each in shown])
    meanings = _padded([shorten(each.meaning, LONGEST_MEANING) for each in shown])
    lines = []
    for sound, meaning, finding in zip(sounds, meanings, shown, strict=True):
        start = f"    {sound}  {meaning}  "
        lines.append((start + shorten(finding.words, WIDTH - columns_of(start))).rstrip())
    if others := findings[ON_TERMINAL:]:
        lines.append(f"    and {len(others):,} more, which the report lists")
    return lines


def _padded(texts: list[str]) -> list[str]:
    width = max(map(columns_of, texts), default=0)
    return [text + " " * (width - columns_of(text)) for text in texts]
