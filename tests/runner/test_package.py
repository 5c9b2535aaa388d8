"""`phonosem init`, use as a module, and the pins."""

import shutil
import tomllib

import pytest
import yaml

import phonosem
from phonosem.cli import main
from runs import ROOT, assert_same_tables, rules_in, snakemake

MODULE = """
configfile: "config.yaml"

module sounds:
    snakefile: {snakefile!r}
    config: config["sounds"]
    {prefix}

use rule * from sounds as sounds_*
"""


def test_init_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "config.yaml").write_text("seed: 7")
    (tmp_path / "Snakefile").symlink_to(tmp_path / "elsewhere")
    main(["init", str(tmp_path)])
    assert (tmp_path / "config.yaml").read_text() == "seed: 7"
    assert not (tmp_path / "elsewhere").exists() and (tmp_path / "data/sets.csv").exists()
    assert capsys.readouterr().out.count("kept ") == 2


def test_init_in_place_of_a_file(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"phonosem error: cannot write .*taken"):
        main(["init", str(tmp_path / "taken")])


def test_a_new_folder_plans_the_japanese_study_on_aozora(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "workflow_scripts"))
    main(["init", str(tmp_path)])
    arguments = [
        "--configfile",
        "configs/aozora.yaml",
        "--config",
        "onomatopoeia={sets: data/sets.csv}",
    ]
    printed = snakemake(tmp_path, "--dry-run", *arguments, snakefile=None).stdout
    assert "corpus=aozora" in printed and "profiles/default" in printed
    assert "gather" in rules_in(printed) and "file_space" not in rules_in(printed)


@pytest.mark.parametrize("prefix", ["", "part/"])
def test_as_a_module(small_run, tmp_path, prefix):
    shutil.copytree(small_run / "data", tmp_path / "data")
    config = {"sounds": yaml.safe_load((small_run / "config.yaml").read_bytes()), "other": 1}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    line = f"prefix: {prefix!r}" if prefix else ""
    (tmp_path / "Snakefile").write_text(MODULE.format(snakefile=phonosem.SNAKEFILE, prefix=line))
    snakemake(tmp_path, f"{prefix}results/corpora/topics/tokens/0.parquet", snakefile=None)
    assert_same_tables(tmp_path / prefix / "results", small_run / "results")
    rules = rules_in(snakemake(tmp_path, "--dry-run", snakefile=None).stdout)
    assert {"sounds_gather", "sounds_counted_space"} <= rules
    assert (tmp_path / "results").exists() == (not prefix)


def test_the_conda_environment_has_the_pins_of_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = [pin for pin in project["dependencies"] if not pin.startswith(("snakemake", "pip>"))]
    assert all("==" in pin for pin in pins)
    assert yaml.safe_load((ROOT / "envs/phonosem.yaml").read_bytes())["dependencies"][-1] == {
        "pip": pins
    }
