"""Keep what a run outdates from looking current.

The report, exports, summary, figures and calibration are quick to make, and move to
results/outdated/ until they are made anew. A study's tables may have taken hours and may be wanted
again, so they stay, with a note. Both happen before the first job, and so hold even if the run is
killed. A user's own files are neither moved nor deleted.
"""

import shutil
from contextlib import suppress
from pathlib import Path

import pyarrow.parquet as pq

from phonosem import __version__
from phonosem.runner import folders
from phonosem.runner.engine import Engine, Judge, clear_folder
from phonosem.runner.offers import named_files
from phonosem.runner.plan import Plan
from phonosem.tables.parquet import read_provenance

RESULTS = Path("results")
ASIDE, FIGURES, SUMMARY = RESULTS / "outdated", RESULTS / "figures", RESULTS / "summary.parquet"
OVERVIEWS = [RESULTS / "report.html", RESULTS / "tables", SUMMARY] + [
    RESULTS / f"{name}.parquet" for name in ("headlines", "excluded", "resources", "provenance")
]
CALIBRATION = [RESULTS / "calibration.parquet", RESULTS / "calibration.txt"]
NOTE = "OUT_OF_DATE.txt"
UNFINISHED = "Only some of these tables have been made anew. Run the whole study again.\n"
LEFT_OVER = "These tables are from another config, and were not brought up to date.\n"
# Of each output of the run, whether it has yet to be made.
Due = dict[Path, bool]


class Outdated:
    def __init__(self, plan: Plan, engine: Engine, judge: Judge) -> None:
        self.plan, self._engine, self._judge = plan, engine, judge
        self._moved: list[Path] = []
        self._noted: list[Path] = []
        self._kept_before: set[Path] = set()

    def set_aside(self, outputs: Due) -> None:
        """Before the first job: move what will be stale, and leave the notes."""
        left = self._left_over(outputs)
        changed = self._changed_sources(outputs, left)
        stale = self._stale(outputs, left, changed)
        # What the run counts as made is current, and its jobs may read it.
        moving = sorted(path for path in stale if path.exists() and outputs.get(path, True))
        named = named_files(self.plan.settings)
        for folder in filter(Path.is_dir, moving):
            folders.refuse_named(folder, _written_names(folder), named)
        self._kept_before = _kept(outputs)
        for folder in changed:
            if (claims := folder / "claims.parquet").exists() and outputs.get(claims, True):
                (folder / NOTE).write_text(LEFT_OVER if claims in left else UNFINISHED)
                self._noted.append(folder)
        for path in moving:
            _move_aside(path)
            self._moved.append(path)
            if path not in outputs:
                folders.prune(path.parent, up_to=RESULTS)

    def settle(self, outputs: Due) -> list[str]:
        """After the last job: drop the old copies and notes of what is current; name the rest."""
        current = {path for path, is_due in outputs.items() if not is_due}
        for path in current:
            if path.name == "claims.parquet":
                path.with_name(NOTE).unlink(missing_ok=True)
            if RESULTS in path.parents and _aside(path).exists():
                _drop_old_copy(path)
        aside = [path for path in self._moved if _aside(path).exists()]
        places = {
            f"Out of date, and moved to {ASIDE}/": map(_short, set(aside) - current),
            f"Out of date, and marked with {NOTE}": (
                _short(folder) for folder in self._noted if (folder / NOTE).exists()
            ),
            f"Kept in {ASIDE}/, since they may hold your edits": (
                path.parts[1] for path in current.intersection(aside)
            ),
            "Kept, since raters may have seen them or you edited them": map(
                str, _kept(outputs) - self._kept_before
            ),
        }
        listed = {what: ", ".join(sorted(set(names))) for what, names in places.items()}
        return [f"{what}: {names}" for what, names in listed.items() if names]

    def _changed_sources(self, outputs: Due, left: set[Path]) -> set[Path]:
        """The folders, as results/STUDY/SOURCE, whose tables change or leave."""
        due = {path for path, is_due in outputs.items() if is_due}
        tables = {path for path in due | left if path.match("*.parquet") and len(path.parts) == 4}
        changed = {path.parent for path in tables if path.parts[1] in self.plan.studies}
        return changed | self._undermined(outputs)

    def _undermined(self, outputs: Due) -> set[Path]:
        """The sources that the run does not finish, though it remakes a table that they rest on."""
        remade = {path.parts[1:3] for path, is_due in outputs.items() if is_due and path.exists()}
        found = set()
        for study, source, folder in self.plan.runs():
            claims = Path(folder, "claims.parquet")
            places = {(study.name, source), *study.data(self.plan.settings, source)}
            in_doubt = claims not in outputs and claims.exists() and places & remade
            if in_doubt and self._engine.is_outdated(claims, self._judge):
                found.add(Path(folder))
        return found

    def _stale(self, outputs: Due, left: set[Path], changed: set[Path]) -> set[Path]:
        """All that may have to move, whether or not it exists."""
        due = {path for path, is_due in outputs.items() if is_due}
        stale = {path for path in due if path in OVERVIEWS or FIGURES in path.parents}
        stale |= {path for path in left if path.name != "claims.parquet"}
        for folder in changed:
            study, source = folder.parts[1:]
            stale |= {FIGURES / study / source / part for part in self.plan.studies[study].figures}
            stale |= {FIGURES / "robustness" / study, RESULTS / study / "robustness.parquet"}
        if changed & self._reported():
            stale.update(OVERVIEWS)
        if self._outdates_calibration(due):
            stale.update(CALIBRATION)
        return stale | self._retired(outputs)

    def _outdates_calibration(self, due: set[Path]) -> bool:
        # A run that only downloads may have any config.
        if not CALIBRATION[0].exists() or all(path.parent == RESULTS / "resources" for path in due):
            return False
        return self._engine.is_outdated(CALIBRATION[0], self._judge)

    def _retired(self, outputs: Due) -> set[Path]:
        """Tables beside those that the run changes, which would otherwise stay there for good.

        No rule makes them any more, or they are from another release and the whole run needs none.
        """
        due = (path for path, is_due in outputs.items() if is_due and RESULTS in path.parents)
        sources = {Path(*path.parts[:3]) for path in due}
        others = {path for each in sources for path in each.rglob("*.parquet")} - outputs.keys()
        named = named_files(self.plan.settings)
        retired = set()
        for table in others:
            release = _release_of(table)
            if release is None or table.resolve() in named:
                continue
            if not self._engine.makes(table) or (release != __version__ and SUMMARY in outputs):
                retired.add(table)
        return retired

    def _left_over(self, outputs: Due) -> set[Path]:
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


def _move_aside(path: Path) -> None:
    """Move a file, or those files of a folder that are the workflow's."""
    if not path.is_dir():
        _aside(path).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, _aside(path))
        return
    recorded = folders.has_record(path)
    names = folders.unedited(path) if recorded else _written_names(path)
    if names:
        files = {name: (path / name).read_bytes() for name in names}
        folders.write(_aside(path), files, handout=False, named=())
        if not recorded:
            # Nothing says that they are unedited, so they must never be deleted.
            (_aside(path) / folders.RECORD).unlink()
    folders.delete(path, names)
    clear_folder(path)


def _written_names(folder: Path) -> list[str]:
    """The files that the workflow wrote into a folder of figures or exports, edited or not.

    Releases before 0.4.0 kept no record. Their files are known by coming in sets of one name.
    """
    if folders.has_record(folder):
        return list(folders.record_of(folder).checksums)
    if FIGURES in folder.parents:
        sets, others = _sets_in(folder, [".png", ".pdf", ".svg", ".txt"]), ["figures.json"]
    else:
        sets, others = _sets_in(folder, [".tex", ".csv"]), ["tables.xlsx"]
        others += [f"methods/{study.name}.txt" for study in RESULTS.iterdir()]
    return sets + [name for name in others if (folder / name).is_file()]


def _sets_in(folder: Path, suffixes: list[str]) -> list[str]:
    """The files below a folder whose name is there with each of the suffixes."""
    names = []
    for first in folder.rglob(f"*{suffixes[0]}"):
        files = [first.with_suffix(suffix) for suffix in suffixes]
        if all(map(Path.is_file, files)) and folder / folders.EARLIER not in first.parents:
            names += [file.relative_to(folder).as_posix() for file in files]
    return names


def _release_of(table: Path) -> str | None:
    """The release that wrote a table in this very place. None for a user's table, or copy."""
    try:
        provenance = read_provenance(table)
    except (OSError, ValueError):
        return None
    place = table.relative_to(RESULTS).with_suffix("").as_posix()
    return provenance.get("version") if place in provenance.get("tables", {}) else None


def _drop_old_copy(path: Path) -> None:
    if _aside(path).is_dir():
        clear_folder(_aside(path))
    else:
        _aside(path).unlink()
    folders.prune(_aside(path).parent, up_to=RESULTS)


def _kept(outputs: Due) -> set[Path]:
    """The folders of files that were kept when a job wrote others in their place."""
    return {kept for path in outputs if path.is_dir() for kept in path.glob(f"{folders.EARLIER}/*")}


def _aside(path: Path) -> Path:
    return ASIDE / path.relative_to(RESULTS)


def _short(path: Path) -> str:
    return "/".join(path.parts[1:4])
