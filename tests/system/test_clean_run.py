"""Results after many edits, on 2 cores, equal those of one clean run on 1 core."""

import shutil

from runs import assert_same_tables, copy_inputs, copy_run, rules_in, snakemake
from small_data import edited, write_config

FIRST = {"alpha": 0.01, "onomatopoeia.seeds": 3, "discovery.centre": False}
LATER = {"block": 8, "phonesthemes.labels": 20, "homophones.script": "all"}


def test_edits_leave_what_a_clean_run_would(small_run, tmp_path):
    folder = copy_run(small_run, tmp_path / "edited")
    write_config(folder, edited(FIRST))
    snakemake(folder, "discovery")

    shutil.rmtree(folder / ".snakemake")
    shutil.copy2(folder / "data/stories/0.txt", folder / "data/stories/4.txt")
    write_config(folder, edited(FIRST | LATER))
    rules = rules_in(snakemake(folder).stdout)
    assert "tokenise" in rules and not rules & {"file_space", "counted_space", "list_words"}

    # The name is as odd as users' folders get.
    clean = copy_inputs(folder, tmp_path / 'a b\'s "{c}" 漢字')
    snakemake(clean, "--cores", "1")
    assert_same_tables(clean / "results", folder / "results")
    assert_same_tables(folder / "results", clean / "results")
