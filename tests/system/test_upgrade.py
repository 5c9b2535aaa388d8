"""A folder that release 0.1.0 set up and ran in, under this release."""

import shutil
import subprocess
import sys

import pytest

from runs import ROOT, assert_same_tables, copy_inputs, snakemake

RELEASE = "4a36904"
# That release's own small data, in a config that goes on top of the one that init wrote.
SET_UP = """
import pathlib, shutil, small_data
from phonosem.cli import main

main(["init", "study"])
made = small_data.make(pathlib.Path("small").resolve())
shutil.copytree(made / "data", "study/data", dirs_exist_ok=True)
shutil.copy(made / "config.yaml", "study/mine.yaml")
"""
MINE = ["--configfile", "mine.yaml"]


def test_an_old_folder_ends_with_current_tables(tmp_path, monkeypatch):
    files = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if files.returncode:
        pytest.skip("needs the history of the repository")
    (old := tmp_path / "old").mkdir()
    subprocess.run(["tar", "-x"], input=files.stdout, cwd=old, check=True)
    monkeypatch.setenv("PYTHONPATH", f"{old}/workflow_scripts:{old}/tests")
    subprocess.run([sys.executable, "-c", SET_UP], cwd=tmp_path, check=True)
    folder = tmp_path / "study"
    snakemake(folder, *MINE, snakefile=None)
    assert not list(folder.glob("results/discovery/*/untested.parquet"))

    monkeypatch.setenv("PYTHONPATH", str(ROOT / "workflow_scripts"))
    snakemake(folder, *MINE, snakefile=None)
    assert "Nothing to be done" in snakemake(folder, *MINE, snakefile=None).stdout
    fresh = copy_inputs(folder, tmp_path / "fresh")
    shutil.copy(folder / "mine.yaml", fresh)
    snakemake(fresh, *MINE)
    assert_same_tables(fresh / "results", folder / "results")
    for name in ("report.html", "tables/tables.xlsx"):
        assert (folder / "results" / name).read_bytes() == (fresh / "results" / name).read_bytes()
    left = {path.relative_to(folder) for path in folder.glob("results/**/*.parquet")}
    assert not {path for path in left if not (fresh / path).exists()}
