"""All that the package asks of Snakemake's internals, its messages and lock files included.

tests/runner/test_engine.py names each of them, and fails when a new Snakemake changes one.
"""

import logging
import os
import shutil
import socket
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

from snakemake.io import IOFile, _IOFile, local
from snakemake.jobs import Reason
from snakemake.logging import LogEvent, logger
from snakemake.settings.enums import Quietness
from snakemake.settings.types import DeploymentMethod

from phonosem.runner import folders
from phonosem.runner.locks import hold, is_free

# Snakemake's own folder in the working folder, and the file that it adds to an output folder.
STATE, FOLDER_MARK = Path(".snakemake"), ".snakemake_timestamp"
# So many jobs in so many seconds.
DEFAULT_JOB_RATE = (100, 1)
ROUTINE_EVENTS = {
    LogEvent.WORKFLOW_STARTED,
    LogEvent.RESOURCES_INFO,
    LogEvent.JOB_STARTED,
    LogEvent.PROGRESS,
}
# Messages that have no event to know them by.
ROUTINE_TEXTS = (
    "Using shell:",
    "Conda environments: ignored",
    "Activating conda environment",
    "Select jobs to execute",
    "Removing temporary output",
    # A failed job's whole command.
    "RuleException:\nCalledProcessError",
)
INTERRUPTED_TEXT = "Terminating processes on user request"


@dataclass(frozen=True)
class JobFiles:
    """The files of a step's job, with its inputs by name."""

    stamp: Path
    inputs: dict[str, list[str]]
    outputs: list[str]


# Given jobs, it says by stamp which of each one's files have changed since it ran.
Judge = Callable[[list[JobFiles]], dict[Path, list[str]]]


def as_list(paths: Any) -> list[str]:
    """An input or output of a job, which may be one file or several."""
    return [str(paths)] if isinstance(paths, str) else [str(path) for path in paths]


def files_of_job(input: Any, output: Any) -> JobFiles:
    inputs = {name: as_list(paths) for name, paths in input.items() if name != "step"}
    return JobFiles(Path(input.step[0]), inputs, as_list(output))


class Engine:
    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        # As a module, the workflow gets its config from the one that uses it, and its results
        # may get a prefix.
        self.standalone: bool = workflow.modifier.is_main_snakefile()
        self.config_files: list[Path] = workflow.configfiles if self.standalone else []
        self.results = Path(workflow.modifier.path_modifier.modify("results/stamps")).parent
        # A cluster job parses the Snakefile again, in a process that is not in charge.
        self.in_charge: bool = workflow.is_main_process
        deployed = workflow.deployment_settings.deployment_method
        self.under_conda = DeploymentMethod.CONDA in deployed
        # Whether local jobs will run, and in this very environment.
        self.runs_jobs_here = self.standalone and self.in_charge and not deployed
        self.runs_jobs_here &= not workflow.output_settings.dryrun
        # To modify a module's rule, Snakemake parses the module again and mixes the two parses.
        self.memory: dict[Path, Any] = vars(workflow).setdefault("phonosem_stamps", {})
        self._made: dict[tuple[str, int], bool] = {}

    # Rules.

    def name_logs(self) -> None:
        """Give each step without a log its own. No template can, since it needs their wildcards."""
        for rule in self._workflow.rules:
            if _is_step(rule) and not rule.log:
                names = sorted(rule.wildcard_names, key=lambda name: rule.output[0].find(name))
                place = [f"{{{name}}}" for name in names]
                rule.log_modifier = self._workflow.modifier.path_modifier
                rule.set_log("/".join(["results/logs", *place, f"{rule.name}.log"]))

    def makes(self, path: Path) -> bool:
        """Whether any rule has this output. The answer is whole only once all are parsed."""
        rules = self._workflow.rules
        if (asked := (str(path), len(rules))) not in self._made:
            self._made[asked] = any(rule.is_producer(str(path)) for rule in rules)
        return self._made[asked]

    def as_input(self, path: Path) -> list[str]:
        """A user's file as an input of a rule. It takes no prefix."""
        # Snakemake would read these as wildcards or path variables, so no rule can name it either.
        return [] if set(str(path)) & set("{}<>") else [local(str(path))]

    # Which jobs are due.

    def judge_by_content(self, judge: Judge) -> None:
        """Have `judge` say which steps are due, in place of Snakemake's comparison of dates."""
        workflow = self._workflow
        # One judge serves every parse, since all share one memory.
        if "_build_dag" in vars(workflow):
            return
        build_dag = workflow._build_dag

        def build_judged_dag() -> None:
            _overlook_late_inputs(workflow.dag)
            _stop_polling(workflow)
            if self.in_charge:
                _give_reasons(workflow.dag, judge)
            build_dag()

        workflow._build_dag = build_judged_dag

    def is_outdated(self, path: Path, judge: Judge) -> bool:
        """Whether asking for a file, which this run does not, would rerun a job behind it."""
        dag = self._workflow.dag
        planned = {str(output): job for job in dag.jobs for output in job.output}
        behind, waiting = set(), [str(path)]
        while waiting:
            file = waiting.pop()
            if file not in planned and self.makes(Path(file)):
                job = self._workflow.async_run(dag.file2jobs(file))[0]
                planned |= dict.fromkeys(as_list(job.output), job)
            if file in planned and planned[file] not in behind:
                behind.add(planned[file])
                waiting += as_list(planned[file].input)
        steps = [files_of_job(job.input, job.output) for job in behind if _is_step(job.rule)]
        return any(judge(steps).values())

    def due_stamps(self) -> list[Path]:
        """Those of the steps that will run, each after those that it waits for."""
        dag = self._workflow.dag
        jobs = (job for level in dag.toposorted() for job in level if dag.needrun(job))
        return [Path(job.input.step[0]) for job in jobs if _is_step(job.rule)]

    def due(self) -> dict[Path, bool]:
        """Of each output, whether it has yet to be made. `--touch` makes none."""
        dag = self._workflow.dag
        return {
            Path(path): dag.needrun(job) and not dag.finished(job) and not self._workflow.touch
            for job in dag.jobs
            for path in job.output
        }

    # The files of the run.

    def outputs(self) -> list[tuple[str, Path]]:
        """Those of the run's jobs, each with its name in its rule."""
        return [
            (name, Path(path))
            for job in self._workflow.dag.jobs
            for name, paths in job.output.items()
            for path in as_list(paths)
        ]

    def readers_tallies(self) -> list[Path]:
        """Those of the jobs that read data from outside, but for built-in vectors."""
        jobs = (job for job in self._workflow.dag.jobs if job.name != "packaged_space")
        readers = (job for job in jobs if list(job.input.keys()) == ["step"])
        return [Path(path) for job in readers if (path := job.output.get("dropped"))]

    def logs(self) -> list[Path]:
        return [Path(path) for job in self._workflow.dag.jobs for path in job.log]

    # The terminal.

    def screen(self) -> "Screen | None":
        """Where Snakemake's messages go on the terminal, if they are ours to edit."""
        if not (self.standalone and self.in_charge):
            return None
        found = (each for each in logger.handlers if each.name == "DefaultStreamHandler")
        return next(map(Screen, found), None)

    def wants_brief(self) -> bool:
        """Whether it is a real run, with no option about output but that of profiles/default."""
        given = self._workflow.output_settings
        more = given.verbose or given.printshellcmds or given.show_failed_logs or given.debug_dag
        return set(given.quiet or ()) == {Quietness.REASON} and not (more or given.dryrun)


def _is_step(rule: Any) -> bool:
    """Whether a rule inherits from the template. A workflow that uses this one has others."""
    command = rule.params.get("job") if rule else None
    return getattr(command, "__module__", "").startswith("phonosem.")


class _ReasonByContent(Reason):
    """Why a job is due. Its updated inputs are given, and those that dates suggest are dropped."""

    def __init__(self, job: Any, changed: list[str]) -> None:
        super().__init__()
        self._updated_input = {IOFile(path, job.rule) for path in changed}
        self.derived = not changed

    @property
    def updated_input(self) -> set[Any]:
        # Snakemake adds the newer files to this set, which is only a copy.
        return set(self._updated_input or ())


def _give_reasons(dag: Any, judge: Judge) -> None:
    """Before Snakemake works out what is due, give each step the judge's verdict."""
    update_needrun = dag.update_needrun

    async def update_by_content(create_inventory: bool = False) -> None:
        steps = (job for job in dag.jobs if _is_step(job.rule))
        unjudged = (job for job in steps if not isinstance(dag.reason(job), _ReasonByContent))
        files = {job: files_of_job(job.input, job.output) for job in unjudged}
        changed = judge(list(files.values()))
        for job, own in files.items():
            dag._reason[job] = _ReasonByContent(job, changed[own.stamp])
        await update_needrun(create_inventory)

    dag.update_needrun = update_by_content


def _overlook_late_inputs(dag: Any) -> None:
    """Snakemake fails a job that has an input from the future, as after a clock was set back."""
    check_output_mtime = dag.check_output_mtime

    async def check_other_rules(job: Any, outputs: Any) -> None:
        if not _is_step(job.rule):
            await check_output_mtime(job, outputs)

    dag.check_output_mtime = check_other_rules


def _stop_polling(workflow: Any) -> None:
    """Drop the default limit on jobs a second, which a local run never reaches.

    Under a limit, each finished job leaves a timer that wakes the scheduler every second from then
    on. A run of a hundred jobs woke it ten thousand times.
    """
    limit = getattr(workflow.scheduling_settings, "max_jobs_per_timespan", None)
    if workflow.local_exec and limit and (limit.max_jobs, limit.timespan) == DEFAULT_JOB_RATE:
        workflow.scheduling_settings.max_jobs_per_timespan = None


def clear_folder(folder: Path) -> None:
    """Delete what the workflow and Snakemake wrote into a step's folder, and nothing else."""
    (folder / FOLDER_MARK).unlink(missing_ok=True)
    folders.clear(folder)


_remove_whole = _IOFile.remove


async def _remove_sparingly(output: Any, *arguments: Any, **options: Any) -> None:
    if output.is_directory and not output.is_temp and _is_step(output.rule):
        clear_folder(Path(output))
    else:
        await _remove_whole(output, *arguments, **options)


# Snakemake deletes all of a directory() before its job, after a failure, and when it is asked to
# --delete-all-output. Users keep raters' answers and edited tables there.
_IOFile.remove = _remove_sparingly  # type: ignore[method-assign,assignment]


def clear_stale_lock(state: Path = STATE) -> None:
    """Do `snakemake --unlock` if every run that is still on record in `state` is known to be dead.

    Each run holds a marker while it lives. One from another host counts as alive, since some
    network file systems keep their locks to one host.
    """
    host, folder = socket.gethostname(), state / "phonosem"
    folder.mkdir(parents=True, exist_ok=True)
    markers = list(folder.iterdir())
    if markers and all(marker.stem == host and is_free(marker) for marker in markers):
        shutil.rmtree(state / "locks", ignore_errors=True)
    if not any(state.glob("locks/*")):
        for marker in filter(is_free, markers):
            marker.unlink(missing_ok=True)
    hold(folder / f"{host}.{os.getpid()}")


class News(Enum):
    """What a message of Snakemake's is about."""

    PLANNED = auto()
    STARTED = auto()
    FINISHED = auto()
    FAILED = auto()
    INTERRUPTED = auto()
    ROUTINE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Message:
    """`number` is a job's, or how many are planned. `text` is a job's name, or why it failed."""

    news: News
    number: int = 0
    text: str = ""


class Screen:
    """Snakemake's handler of the terminal."""

    def __init__(self, handler: Any) -> None:
        self._handler = handler

    def listen(self, shows: Callable[[Message], bool]) -> None:
        """Tell `shows` of every message. Only those for which it returns true are printed."""
        self._handler.filters.insert(0, lambda record: shows(_understand(record)))

    def is_interactive(self) -> bool:
        return bool(self._handler.can_color_tty())

    def say(self, line: str) -> None:
        # `emit` takes a second lock. Without this one first, a run could hang for good when
        # another thread logs at the same moment, as a cluster's executor does.
        with self._handler.lock:
            self._handler.emit(logging.makeLogRecord({"msg": line}))


def _understand(record: Any) -> Message:
    event, text = getattr(record, "event", None), str(record.msg)
    if text.startswith(INTERRUPTED_TEXT):
        return Message(News.INTERRUPTED)
    if event == LogEvent.RUN_INFO:
        return Message(News.PLANNED, getattr(record, "stats", {}).get("total", 0))
    if event == LogEvent.JOB_INFO:
        name = " ".join([record.rule_name, *record.wildcards.values()])
        return Message(News.STARTED, record.jobid, name)
    if event == LogEvent.JOB_FINISHED:
        return Message(News.FINISHED, record.job_id)
    if event == LogEvent.JOB_ERROR:
        where = f"See {', '.join(record.log)}" if record.log else ""
        return Message(News.FAILED, record.jobid, " ".join(filter(None, [record.rule_msg, where])))
    routine = event in ROUTINE_EVENTS or text.startswith(ROUTINE_TEXTS)
    return Message(News.ROUTINE if routine else News.OTHER)
