"""A folder that an earlier release set up and ran in, under this release."""

import re
import shutil
import subprocess
import sys

import pytest
import yaml

from phonosem.settings.loading import check_config
from phonosem.settings.model import settings_model
from phonosem.studies.registry import STUDIES
from runs import ROOT, assert_same_tables, copy_inputs, snakemake

RELEASES = {"0.1.0": "4a36904", "0.3.1": "335d359"}
# That release's own small data, in a config that goes on top of the one that init wrote. As in its
# guide, one space has no settings but its corpus.
SET_UP = """
import pathlib, shutil, small_data, yaml
from phonosem.cli import main

main(["init", "study"])
made = small_data.make(pathlib.Path("small").resolve())
shutil.copytree(made / "data", "study/data", dirs_exist_ok=True)
config = yaml.safe_load((made / "config.yaml").read_bytes())
config["spaces"]["mine"] = {"corpus": "topics", "dictionary": None}
config["discovery"]["spaces"].append("mine")
pathlib.Path("study/mine.yaml").write_text(yaml.safe_dump(config))
"""
MINE = ["--configfile", "mine.yaml"]
KIT = "results/phonesthemes/english/experiment"
OWN_FILES = [f"{KIT}/answers.csv", "results/tables/notes.csv", "results/figures/notes.txt"]


def check_out(commit, folder):
    files = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if files.returncode:
        pytest.skip("needs the history of the repository")
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=files.stdout, cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("release", RELEASES)
def test_an_old_folder_ends_with_current_tables(release, tmp_path, monkeypatch):
    old = check_out(RELEASES[release], tmp_path / "old")
    monkeypatch.setenv("PYTHONPATH", f"{old}/workflow_scripts:{old}/tests")
    subprocess.run([sys.executable, "-c", SET_UP], cwd=tmp_path, check=True)
    folder = tmp_path / "study"
    snakemake(folder, *MINE, snakefile=None)
    # Only the later releases write it, so the old one has run.
    assert not list(folder.rglob(".written.json"))
    key = (folder / KIT / "answer_key.csv").read_bytes()
    for name in OWN_FILES:
        (folder / name).write_text("Mine.")

    monkeypatch.setenv("PYTHONPATH", str(ROOT / "workflow_scripts"))
    snakemake(folder, *MINE, snakefile=None)
    assert "Nothing to be done" in snakemake(folder, *MINE, snakefile=None).stdout
    assert {(folder / name).read_text() for name in OWN_FILES} == {"Mine."}
    assert key in [path.read_bytes() for path in (folder / KIT).rglob("answer_key.csv")]

    fresh = copy_inputs(folder, tmp_path / "fresh")
    shutil.copy(folder / "mine.yaml", fresh)
    snakemake(fresh, *MINE)
    assert_same_tables(fresh / "results", folder / "results")
    for name in ("report.html", "tables/tables.xlsx"):
        assert (folder / "results" / name).read_bytes() == (fresh / "results" / name).read_bytes()
    tables = {path.relative_to(folder) for path in folder.glob("results/**/*.parquet")}
    in_place = {path for path in tables if path.parts[1] != "outdated"}
    assert not {path for path in in_place if not (fresh / path).exists()}


def test_every_config_in_the_manual_of_the_last_release_is_still_valid(tmp_path):
    old = check_out(RELEASES["0.3.1"], tmp_path / "old")
    # The examples of clusters.md are profiles.
    pages = (page for page in old.glob("docs/*.md") if page.name != "clusters.md")
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    texts = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    texts += [file.read_bytes() for file in [old / "config.yaml", *old.glob("configs/*.yaml")]]
    assert len(texts) > 15
    for text in texts:
        check_config(yaml.safe_load(text), settings_model(STUDIES.values()), STUDIES.values())
