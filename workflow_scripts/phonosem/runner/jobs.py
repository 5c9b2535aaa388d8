"""The Snakefile's side of the adapter: from a rule's function and settings to a job."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from phonosem.declaration import module_of
from phonosem.errors import UserError
from phonosem.runner.closing import refuse
from phonosem.runner.code_hash import code_hash
from phonosem.runner.engine import Engine, JobFiles, files_of_job
from phonosem.runner.fingerprints import fingerprint
from phonosem.runner.forking import LAUNCHER
from phonosem.runner.offers import Shared, check_given, choose, named_files, settled
from phonosem.runner.plan import Plan
from phonosem.runner.stamps import Task, changes, digest_of, write_stamp
from phonosem.settings.loading import check_run, check_study, misleading_space
from phonosem.tables.declared import declaration

SUBWORDS = "Subword vectors: similar spellings are similar by construction."


@dataclass(frozen=True)
class Stamped:
    """What is remembered of a job once its stamp is written."""

    function: str
    settings: list[str]
    digest: str
    state: str
    results: Path
    pins: list[str]
    unstamped: dict[str, Any]

    def task(self, files: JobFiles) -> Task:
        inputs = files.inputs | {"_pins": [str(self.results / pin) for pin in self.pins]}
        return Task(files.stamp, self.state, inputs, files.outputs, self.results)


class Jobs:
    def __init__(self, plan: Plan, engine: Engine) -> None:
        self.plan, self.engine = plan, engine
        self.shared = Shared(**dict(plan.common))
        self._stamped: dict[Path, Stamped] = engine.memory
        self._checked: set[str | None] = set()
        self._read_early: set[Path | None] = set()

    def step(
        self,
        function: Any,
        *offers: Any,
        downloads: Any = (),
        studies: Any = (),
        unstamped: Any = None,
        shared: str = "",
    ) -> Callable[[Any], list[str]]:
        """An input function for calling `module:function`.

        It gives the job's stamp, the user's files among its settings, and the pins of `downloads`.

        `offers` are where its settings come from, as offers.py explains. One whose name starts
        with _ is not passed on, and only takes part in the stamp. `studies` are those whose
        declarations the step loads, and `unstamped` holds arguments that change no result. Each of
        these may be a function of the wildcards.

        The stamp is named for the function. Two rules with the same function and wildcards must
        each give it another name, as `shared`. Rules that write the same files may share one.
        """

        def inputs(wildcards: Any) -> list[str]:
            call = settled(function, wildcards)
            names = [value for _, value in sorted(wildcards.items())]
            stamp = "/".join(["stamps", *names, f"{shared or call.replace(':', '.')}.stamp"])
            try:
                caution = self._check(call, wildcards)
                values = choose(call, [settled(each, wildcards) for each in offers], self.shared)
                files = {key: value for key, value in values.items() if isinstance(value, Path)}
                pins = [f"resources/{name}.pin.parquet" for name in settled(downloads, wildcards)]
                if (located := self.engine.results / stamp) not in self._stamped:
                    content = _content(call, values, files, settled(studies, wildcards))
                    content |= {"names": names, "caution": caution}
                    self._stamped[located] = Stamped(
                        function=call,
                        settings=list(values),
                        digest=digest_of(content),
                        state=self._write(located, content, files) if self.engine.in_charge else "",
                        results=self.engine.results,
                        pins=pins,
                        unstamped=settled(unstamped, wildcards) or {},
                    )
            except (UserError, OSError) as error:
                refuse(error)
            own = [each for path in files.values() for each in self.engine.as_input(path)]
            return [f"results/{stamp}", *own, *(f"results/{pin}" for pin in pins)]

        return inputs

    def judge(self, jobs: list[JobFiles]) -> dict[Path, list[str]]:
        """By stamp, the files that are not as each job left them."""
        try:
            return changes([self._stamped[files.stamp].task(files) for files in jobs])
        except OSError as error:
            refuse(error)

    def coming(self) -> list[list[str]]:
        """The stamp and digest of each job that will run, in about their order."""
        return [[str(stamp), self._stamped[stamp].digest] for stamp in self.engine.due_stamps()]

    def read_early(self, path: Path | None) -> Path | None:
        """Mark a file that decides the settings of jobs, and so cannot wait to be made."""
        self._read_early.add(path)
        return path

    def _is_made(self, path: Path) -> bool:
        return path not in self._read_early and self.engine.makes(path)

    def _check(self, function: str, wildcards: Any) -> str | None:
        """Refuse a config that cannot run, and return what the step's tables must warn of.

        This waits for the first job, since only then is it known which files other rules make.
        """
        settings, studies = self.plan.settings, self.plan.studies
        if None not in self._checked:
            check_run(settings, studies.values(), self._is_made)
            self._checked.update([None, *settings.studies])
        room, name, *_ = function.split(".")
        if room != "studies" or not (study := studies.get(name)):
            return None
        # A study can be a target without being among `studies`.
        if name not in self._checked:
            check_study(settings, study, self._is_made)
            self._checked.add(name)
        source = wildcards.get(study.runs_on.WILDCARD)
        return SUBWORDS if source and misleading_space(settings, study, source) else None

    def _write(self, stamp: Path, content: dict[str, Any], files: dict[str, Path]) -> str:
        made = [key for key, path in files.items() if self._is_made(path)]
        there = {key: path for key, path in files.items() if key not in made or path.exists()}
        fingerprints = {key: fingerprint(path, self.engine.results) for key, path in there.items()}
        return write_stamp(stamp, content, fingerprints, made)

    def command(self, wildcards: Any, input: Any, output: Any) -> str:
        """A params function: the adapter, the stamp that it reads, and the job's named files."""
        files = files_of_job(input, output)
        stamped = self._stamped[files.stamp]
        try:
            self._check_rule(stamped, files, has_scratch="scratch" in dict(output.items()))
        except UserError as error:
            refuse(error)
        given = {
            "inputs": stamped.task(files).inputs,
            "unstamped": stamped.unstamped,
            "outputs": dict(output.items()),
            "root": str(self.engine.results),
            "named": self._named_within(files.outputs),
        }
        # Outside conda, Snakemake's own Python has the libraries, whatever is first on the path.
        python = "python" if self.engine.under_conda else sys.executable
        listed = json.dumps(given, ensure_ascii=False)
        return shlex.join([python, "-P", str(LAUNCHER), str(files.stamp), stamped.digest, listed])

    def _check_rule(self, stamped: Stamped, files: JobFiles, has_scratch: bool) -> None:
        given = [*stamped.settings, *stamped.unstamped, *files.inputs]
        check_given(stamped.function, [*given, "scratch"] if has_scratch else given)
        # Snakemake would take the file of an earlier run, from before a rule's output was renamed.
        for path in map(Path, chain(*files.inputs.values())) if self.engine.standalone else ():
            if self.engine.results in path.parents and not self.engine.makes(path):
                raise UserError(f"no rule makes {path}. Check the outputs of the study's rules.")

    def _named_within(self, outputs: list[str]) -> list[str]:
        """The files of the config that lie in a folder which the job writes."""
        places = [Path(output).resolve() for output in outputs if not Path(output).suffix]
        named = named_files(self.plan.settings) if places else ()
        return sorted(str(path) for path in named if any(map(path.is_relative_to, places)))


def _content(
    function: str, values: dict[str, Any], files: dict[str, Path], studies: Iterable[str]
) -> dict[str, Any]:
    code, libraries = code_hash("phonosem." + function.split(":")[0], *map(module_of, studies))
    return {
        "function": function,
        "settings": {key: value for key, value in values.items() if key not in files},
        "files": {key: str(path) for key, path in files.items()},
        "declared": {key: given for key, path in files.items() if (given := declaration(path))},
        "code": code,
        "libraries": libraries,
    }
