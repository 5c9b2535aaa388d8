"""The last lines on the terminal: the findings, or what went wrong."""

import errno
import shutil
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

import pyarrow.parquet as pq

from phonosem.errors import UserError

ERROR, DONE = "phonosem error", "done in"
NO_ROOM = "no room to write. Free some space and run again."
INTERRUPTED = "interrupted. Finished steps are kept; run the same command to carry on."
# With less free space than this, a job may have been unable to log why it failed.
FULL_BYTES = 2**20


def explain(error: Exception) -> str | None:
    """One line for an error that the user can mend; None for a fault of the package."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"{NO_ROOM} ({error})"
    if isinstance(error, MemoryError):
        return "out of memory. Run on fewer cores, or with more memory."
    return " ".join(str(error).splitlines()) if isinstance(error, UserError | OSError) else None


def refuse(error: Exception) -> NoReturn:
    """Stop with one line. Any exception would come with Snakemake's traceback."""
    sys.exit(f"{ERROR}: {explain(error)}")


def findings(outputs: list[tuple[str, Path]], tallies: list[Path], notes: list[str]) -> str:
    """What reading left out, then each source's findings, so that these stay on the screen.

    They come from the run's own `outputs`, so nothing left over from another config is shown.
    """
    present: dict[str, list[Path]] = defaultdict(list)
    for name, path in sorted(outputs):
        if path.exists():
            present[name].append(path)
    left_out = [line for tally in sorted(tallies) if tally.exists() and (line := _left_out(tally))]
    paragraphs = ["\n".join(left_out), *map(_first_paragraph, present["findings"])]
    ending = list(notes)
    if present["page"]:
        where = present["page"][0]
        ending.append(f"See {where} for every finding, and for what was tested and left out.")
    elif places := present["summary"] or present["findings"]:
        ending.append(f"See {', '.join(map(str, places))}")
    return "\n" + "\n\n".join(filter(None, [*paragraphs, "\n".join(ending)]))


def _first_paragraph(findings: Path) -> str:
    """The rest says what was tested."""
    return findings.read_text(encoding="utf-8").partition("\n\n")[0].rstrip()


def _left_out(tally: Path) -> str:
    """What a reader could not use. A large count often means a wrong setting or a damaged file."""
    rows = pq.read_table(tally).to_pylist()
    counts = "; ".join(
        f"{row['reason']} ({row['n_dropped']:,})" for row in rows if row["n_dropped"]
    )
    line = f"Left out in reading {tally.parts[-3]}: {counts}."
    return textwrap.fill(line, 100, subsequent_indent="  ") if counts else ""


def errors(logs: Iterable[Path], since: float, interrupted: bool = False) -> str:
    """Snakemake's account of a failed job pushes the cause off the screen, so repeat it."""
    lines = set()
    for log in logs:
        if not log.exists() or log.stat().st_mtime < since:
            continue
        text = log.read_text(encoding="utf-8", errors="replace")
        if ERROR in text:
            lines.add(text[text.rindex(ERROR) :].splitlines()[0])
        elif interrupted:
            continue
        elif DONE not in text and shutil.disk_usage(log).free < FULL_BYTES:
            lines.add(f"{ERROR}: {NO_ROOM}")
        elif DONE not in text:
            lines.add(f"{ERROR}: the job of {log} was killed, perhaps for want of memory or time.")
    return "\n".join([*sorted(lines), *[f"{ERROR}: {INTERRUPTED}"] * interrupted])
