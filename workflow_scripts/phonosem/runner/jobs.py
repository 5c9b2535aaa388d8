"""The Snakefile's side of the adapter: from a rule's function and settings to a job."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from phonosem.declaration import module_of
from phonosem.errors import UserError
from phonosem.runner.closing import refuse
from phonosem.runner.code_hash import code_hash
from phonosem.runner.engine import Engine, as_list
from phonosem.runner.fingerprints import fingerprint
from phonosem.runner.forking import LAUNCHER
from phonosem.runner.offers import Shared, choose
from phonosem.runner.plan import Plan
from phonosem.runner.stamps import digest_of, refresh
from phonosem.settings.loading import check_run, check_study, misleading_space
from phonosem.tables.declared import declaration

SUBWORDS = "Subword vectors: similar spellings are similar by construction."


class Jobs:
    def __init__(self, plan: Plan, engine: Engine) -> None:
        self.plan, self.engine = plan, engine
        self.shared = Shared(**dict(plan.common))
        # By stamp: its digest, its job's downloads, and its job's unstamped arguments.
        self._known: dict[Path, tuple[str, list[str], dict[str, Any]]] = engine.memory
        self._checked: set[str | None] = set()
        self._read_early: set[Path | None] = set()

    def step(
        self,
        function: Any,
        *settings: Any,
        downloads: Any = (),
        studies: Any = (),
        unstamped: Any = None,
        shared: str = "",
    ) -> Callable[[Any], list[str]]:
        """An input function for calling `module:function`.

        Of `settings`, a dictionary is passed whole, and a section of the config gives the keys that
        the function names. Later ones win, and the run's seed and the like come before them all.

        It gives the job's stamp, the user's files among the settings, and the pins of
        `downloads`. `studies` are those whose declarations the step loads, and `unstamped` holds
        arguments that change no result. Each of these may be a function of the wildcards.

        Settings whose name starts with _ are not passed on; they only take part in the stamp.
        Rules that write the same files must name one `shared` stamp, or each would take the
        other's files for its own.
        """

        def inputs(wildcards: Any) -> list[str]:
            def settled(value: Any) -> Any:
                return value(wildcards) if callable(value) else value

            call, names = settled(function), [value for _, value in sorted(wildcards.items())]
            stamp = "/".join(["stamps", *names, f"{shared or call.replace(':', '.')}.stamp"])
            try:
                caution = self._check(call, wildcards)
                values = choose(call, [*map(settled, settings)], self.shared)
                files = {key: value for key, value in values.items() if isinstance(value, Path)}
                pins = [f"resources/{name}.pin.parquet" for name in settled(downloads)]
                if (located := self.engine.results / stamp) not in self._known:
                    content = _content(call, values, files, settled(studies))
                    content |= {"names": names, "caution": caution}
                    self._known[located] = digest_of(content), pins, settled(unstamped) or {}
                    if self.engine.in_charge:
                        self._refresh(located, content, files)
            except (UserError, OSError) as error:
                refuse(error)
            own = [each for path in files.values() for each in self.engine.as_input(path)]
            return [f"results/{stamp}", *own, *(f"results/{pin}" for pin in pins)]

        return inputs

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

    def _refresh(self, stamp: Path, content: dict[str, Any], files: dict[str, Path]) -> None:
        made = [key for key, path in files.items() if self._is_made(path)]
        there = {key: path for key, path in files.items() if key not in made or path.exists()}
        refresh(stamp, content, {key: fingerprint(path) for key, path in there.items()}, made)

    def command(self, wildcards: Any, input: Any, output: Any) -> str:
        """A params function: the adapter, the stamp that it reads, and the job's named files."""
        stamp = str(input.step[0])
        digest, pins, unstamped = self._known[Path(stamp)]
        inputs = {name: as_list(paths) for name, paths in input.items() if name != "step"}
        # Snakemake would take the file of an earlier run, from before a rule's output was renamed.
        for path in map(Path, chain(*inputs.values())) if self.engine.standalone else ():
            if self.engine.results in path.parents and not self.engine.makes(path):
                refuse(UserError(f"no rule makes {path}. Check the outputs of the study's rules."))
        files = {
            "inputs": inputs | {"_pins": [str(self.engine.results / pin) for pin in pins]},
            "unstamped": unstamped,
            "outputs": dict(output.items()),
            "root": str(self.engine.results),
        }
        # Outside conda, Snakemake's own Python has the libraries, whatever is first on the path.
        python = "python" if self.engine.under_conda else sys.executable
        listed = json.dumps(files, ensure_ascii=False)
        return shlex.join([python, "-P", str(LAUNCHER), stamp, digest, listed])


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
