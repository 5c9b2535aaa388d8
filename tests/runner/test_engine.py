"""Each internal of Snakemake that runner/engine.py relies on, as its source shows it.

After an upgrade, a failure here says what to look at. The tests of whole runs show the effects.
"""

import inspect
import os
import pkgutil
import re
import subprocess
from pathlib import Path

import pytest
import snakemake.api  # noqa: F401 (snakemake.workflow cannot be imported first)

from phonosem.runner import engine
from runs import ROOT, SNAKEMAKE

# Where in Snakemake: the code that must be there. Each entry is headed by its user in engine.py.
RELIED_ON = {
    "Engine": {
        "workflow:Workflow": [
            "def is_main_process(",
            "self.configfiles",
            "def touch(",
            "def rules(",
            "self.modifier",
            "deployment_settings:",
            "output_settings:",
        ],
        "modules:WorkflowModifier": ["def is_main_snakefile(", "self.path_modifier"],
        "path_modifier:PathModifier": ["def modify("],
        "rules:Rule": ["def is_producer(", "def set_log(", "self.log_modifier", "wildcard_names"],
        "dag:DAG": ["def needrun(", "def finished(", "def toposorted(", "async def file2jobs("],
        "settings.types:OutputSettings": ["printshellcmds:", "show_failed_logs:", "debug_dag:"],
    },
    "judge_by_content": {
        "workflow:Workflow.execute": ["self._build_dag()"],
        "workflow:Workflow._build_dag": ["self.async_run(self.dag.init())"],
        "dag:DAG.init": ["await self.update_needrun(create_inventory=True)"],
        "dag:DAG.reason": ["return self._reason[job]"],
        "dag:DAG.update_needrun": [
            "(self, create_inventory=False)",
            "reason.updated_input.update([f async for f in updated_input()])",
        ],
        "jobs:Reason": ['"_updated_input"', '"derived"', "bool( self.updated_input or"],
    },
    "_overlook_late_inputs": {
        "dag:DAG.check_and_touch_output": ["await self.check_output_mtime(job, expanded_output)"],
    },
    "_stop_polling": {
        "scheduling.job_scheduler:JobScheduler.__init__": [
            "and self.workflow.scheduling_settings.max_jobs_per_timespan else None"
        ],
        "settings.types:MaxJobsPerTimespan": ["self.max_jobs =", "self.timespan ="],
        "cli": ['default="{}/{}s"'.format(*engine.DEFAULT_JOB_RATE)],
    },
    "_remove_sparingly": {
        "jobs:Job.remove_existing_output": ["await f.remove("],
        "jobs:Job.cleanup": ["await f.remove()"],
        "dag:DAG.clean": ["await f.remove("],
        "io:_IOFile": ["async def remove(", "def is_directory(", "def is_temp(", "obj.rule ="],
        "io:_IOFile.touch": [f'"{engine.FOLDER_MARK}"'],
    },
    "clear_stale_lock": {
        "persistence": [f'"{engine.STATE}"'],
        "persistence.file": ['"locks"'],
    },
    "Screen": {
        "logging": ['"DefaultStreamHandler"', "def can_color_tty("],
        "jobs:Job.log_info": ["LogEvent.JOB_INFO", "jobid=", "rule_name=", "wildcards="],
        "jobs:Job.get_log_error_info": ["LogEvent.JOB_ERROR", "jobid=", "rule_msg=", "log="],
        "scheduling.job_scheduler": ["job_id=", engine.INTERRUPTED_TEXT, "Select jobs to execute"],
        "workflow": ["stats=stats_dict", "Using shell:", "Conda environments: ignored"],
    },
}


@pytest.mark.parametrize(
    ("user", "place"), [(user, place) for user in RELIED_ON for place in RELIED_ON[user]]
)
def test_snakemake_still_has_what_the_engine_relies_on(user, place):
    advice = f"Snakemake has changed {place}. Check {user} in runner/engine.py"
    try:
        source = inspect.getsource(pkgutil.resolve_name(f"snakemake.{place}"))
    except (ImportError, AttributeError):
        pytest.fail(f"{advice}: it is gone.")
    lacking = [code for code in RELIED_ON[user][place] if code not in " ".join(source.split())]
    assert not lacking, f"{advice}, which expects {lacking}."


def test_only_the_engine_knows_of_snakemake_s_insides():
    package = Path(engine.__file__).parents[1]
    inside = re.compile(r"^\s*(from|import) snakemake|[\"']\.snakemake|\bworkflow\.dag\b", re.M)
    files = [*package.rglob("*.py"), *ROOT.glob("rules/**/*.smk")]
    assert [path.name for path in files if inside.search(path.read_text("utf-8"))] == ["engine.py"]


def test_the_manual_s_remedy_for_a_home_that_cannot_be_written(tmp_path):
    assert "XDG_CACHE_HOME" in (ROOT / "docs/clusters.md").read_text(encoding="utf-8")
    # Not even root can make a folder below a file.
    (tmp_path / "file").touch()
    (tmp_path / "mine.vec").write_text("glow 1 2\ngleam 3 4\n")
    space = "{path: mine.vec, language: en, subwords: false}"
    (tmp_path / "config.yaml").write_text(f"spaces: {{mine: {space}}}")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG")}
    variables |= {"HOME": str(tmp_path / "file/home"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    target = "results/spaces/mine/vectors.parquet"
    command = [*SNAKEMAKE, "--snakefile", ROOT / "Snakefile", "-c1", target]
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
