"""All that the package asks of Snakemake's internals. Check this file after an upgrade."""

from pathlib import Path
from typing import Any

from snakemake.io import ancient, local
from snakemake.logging import logger
from snakemake.settings.enums import Quietness
from snakemake.settings.types import DeploymentMethod


def as_list(paths: Any) -> list[str]:
    """An input or output of a job, which may be one file or several."""
    return [paths] if isinstance(paths, str) else list(paths)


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

    def screen(self) -> Any:
        """The handler of Snakemake's messages on the terminal, if they are ours to edit."""
        found = (each for each in logger.handlers if each.name == "DefaultStreamHandler")
        return next(found, None) if self.standalone and self.in_charge else None

    def wants_brief(self) -> bool:
        """Whether it is a real run, with no option about output but that of profiles/default."""
        given = self._workflow.output_settings
        more = given.verbose or given.printshellcmds or given.show_failed_logs or given.debug_dag
        return set(given.quiet or ()) == {Quietness.REASON} and not (more or given.dryrun)

    def name_logs(self) -> None:
        """Give each step without a log its own. No template can, since it needs their wildcards."""
        for rule in self._workflow.rules:
            if "job" in rule.params.keys() and not rule.log:  # noqa: SIM118
                names = sorted(rule.wildcard_names, key=lambda name: rule.output[0].find(name))
                place = [f"{{{name}}}" for name in names]
                rule.log_modifier = self._workflow.modifier.path_modifier
                rule.set_log("/".join(["results/logs", *place, f"{rule.name}.log"]))

    def makes(self, path: Path) -> bool:
        """Whether any rule has this output. The answer is whole only once all are parsed."""
        return any(rule.is_producer(str(path)) for rule in self._workflow.rules)

    def as_input(self, path: Path) -> list[str]:
        """A user's file, which takes no prefix. Its date counts only if a rule makes it."""
        # Snakemake would read these as wildcards or path variables, so no rule can name it either.
        if set(str(path)) & set("{}<>"):
            return []
        # Never mark a rule's output ancient: while that rule is due, Snakemake overlooks every
        # other reason to run the jobs that follow it.
        return [local(str(path)) if self.makes(path) else local(ancient(str(path)))]

    def outputs(self) -> list[tuple[str, Path]]:
        """Those of the run's jobs, each with its name in its rule."""
        return [
            (name, Path(path))
            for job in self._workflow.dag.jobs
            for name, paths in job.output.items()
            for path in as_list(paths)
        ]

    def due(self) -> dict[Path, bool]:
        """Of each output, whether it has yet to be made. `--touch` makes none."""
        dag = self._workflow.dag
        return {
            Path(path): dag.needrun(job) and not dag.finished(job) and not self._workflow.touch
            for job in dag.jobs
            for path in job.output
        }

    def readers_tallies(self) -> list[Path]:
        """Those of the jobs that read data from outside, but for built-in vectors."""
        jobs = (job for job in self._workflow.dag.jobs if job.name != "packaged_space")
        readers = (job for job in jobs if list(job.input.keys()) == ["step"])
        return [Path(path) for job in readers if (path := job.output.get("dropped"))]

    def logs(self) -> list[Path]:
        return [Path(path) for job in self._workflow.dag.jobs for path in job.log]
