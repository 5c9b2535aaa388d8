"""Keep what a run outdates from looking current.

The report, exports, summary and figures are quick to make, and move to results/outdated/ until
they are made anew. A study's tables may have taken hours and may be wanted again, so they stay,
with a note. Both happen before the first job, and so hold even if the run is killed.
"""

import shutil
from contextlib import suppress
from pathlib import Path

import pyarrow.parquet as pq

from phonosem.runner.plan import Plan
from phonosem.runner.stamps import remove

RESULTS = Path("results")
ASIDE, FIGURES, SUMMARY = RESULTS / "outdated", RESULTS / "figures", RESULTS / "summary.parquet"
PAGE = RESULTS / "report.html"
OVERVIEWS = [PAGE, RESULTS / "tables", SUMMARY] + [
    RESULTS / f"{name}.parquet" for name in ("headlines", "excluded", "resources", "provenance")
]
NOTE = "OUT_OF_DATE.txt"
UNFINISHED = "Only some of these tables have been made anew. Run the whole study again.\n"
LEFT_OVER = "These tables are from another config, and were not brought up to date.\n"


class Outdated:
    """In both methods, `outputs` says of each output of the run whether it has yet to be made."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._moved: list[Path] = []
        self._noted: list[Path] = []

    def set_aside(self, outputs: dict[Path, bool]) -> None:
        due = {path for path, is_due in outputs.items() if is_due}
        left = self._left_over(outputs)
        tables = {path for path in due | left if path.match("*.parquet") and len(path.parts) == 4}
        # The folders, as results/STUDY/SOURCE, whose tables change or leave.
        changed = {path.parent for path in tables if path.parts[1] in self.plan.studies}
        stale = {path for path in due if path in OVERVIEWS or FIGURES in path.parents}
        stale |= {path for path in left if path.name != "claims.parquet"}
        for folder in changed:
            study, source = folder.parts[1:]
            stale |= {FIGURES / study / source / part for part in self.plan.studies[study].figures}
            stale |= {FIGURES / "robustness" / study, RESULTS / study / "robustness.parquet"}
            if (claims := folder / "claims.parquet").exists() and outputs.get(claims, True):
                (folder / NOTE).write_text(LEFT_OVER if claims in left else UNFINISHED)
                self._noted.append(folder)
        if changed & self._reported():
            stale.update(OVERVIEWS)
        # What the run counts as made is current, and its jobs may read it.
        for path in sorted(path for path in stale if path.exists() and outputs.get(path, True)):
            remove(_aside(path))
            _aside(path).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, _aside(path))
            self._moved.append(path)
            if path not in due:
                _prune(path.parent)

    def settle(self, outputs: dict[Path, bool]) -> list[str]:
        """Drop the old copies and notes of what is now current, and name the rest."""
        for path in (path for path, is_due in outputs.items() if not is_due):
            if path.name == "claims.parquet":
                path.with_name(NOTE).unlink(missing_ok=True)
            if RESULTS in path.parents and _aside(path).exists():
                remove(_aside(path))
                _prune(_aside(path).parent)
        moved = {_short(path) for path in self._moved if _aside(path).exists()}
        noted = {_short(folder) for folder in self._noted if (folder / NOTE).exists()}
        kinds = {f"moved to {ASIDE}/": moved, f"marked with {NOTE}": noted}
        return [f"Out of date, and {k}: {', '.join(sorted(v))}" for k, v in kinds.items() if v]

    def _left_over(self, outputs: dict[Path, bool]) -> set[Path]:
        """What the config no longer asks for, in the studies that the run covers."""
        whole = SUMMARY in outputs
        named = {path.parts[1] for path in outputs if path.match("results/*/*/claims.parquet")}
        covered = self.plan.studies.keys() if whole else self.plan.studies.keys() & named
        patterns = []
        for name in covered:
            study = self.plan.studies[name]
            optional = (table.name for table in study.tables if table.when)
            patterns += [f"{name}/*/{table}.parquet" for table in ("claims", *optional)]
            patterns += [f"figures/{name}/*/{part}" for part in study.figures]
            patterns += [f"{name}/robustness.parquet", f"figures/robustness/{name}"]
        wanted = {*outputs, *map(Path, self.plan.targets(*(() if whole else covered)))}
        return {path for pattern in patterns for path in RESULTS.glob(pattern)} - wanted

    def _reported(self) -> set[Path]:
        """The folders that the report covers, or should."""
        runs = [(study.name, source) for study, source, _ in self.plan.runs()]
        with suppress(OSError, ValueError):
            table = pq.read_table(SUMMARY, columns=["study", "source"])
            runs += [(row["study"], row["source"]) for row in table.to_pylist()]
        return {RESULTS / study / source for study, source in runs}


def _aside(path: Path) -> Path:
    return ASIDE / path.relative_to(RESULTS)


def _short(path: Path) -> str:
    return "/".join(path.parts[1:4])


def _prune(folder: Path) -> None:
    """Remove empty folders, up to results/."""
    with suppress(OSError):
        while folder != RESULTS:
            folder.rmdir()
            folder = folder.parent
