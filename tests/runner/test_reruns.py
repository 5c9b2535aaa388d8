"""What reruns after an edit to the code, the inputs or Snakemake's records."""

import os
import shutil

import pandas as pd
import pytest

from planning import downstream, due, plan
from runs import copy_run, copy_workflow, rules_in, snakemake
from small_data import CONFIG, edited, write_config

NOTHING = "Nothing to be done"


@pytest.fixture
def folder(small_run, tmp_path):
    return copy_run(small_run, tmp_path / "run")


def assert_due_from(folder, *first):
    jobs = plan(folder)
    assert due(jobs) == downstream(jobs, {f"results/{name}.parquet" for name in first})


def reversed_keys(value):
    if not isinstance(value, dict):
        return value
    return {key: reversed_keys(value[key]) for key in reversed(value)}


def test_a_reinstall_comments_and_reordered_keys_rerun_nothing_but_code_does(folder, tmp_path):
    snakefile = copy_workflow(tmp_path / "checkout")
    package = snakefile.parent / "workflow_scripts/phonosem"
    module = package / "stats/probit.py"
    module.write_text("# A comment.\n" + module.read_text().replace('"""', '"""Reworded. ', 1))
    write_config(folder, reversed_keys(edited({"alpha": "5e-2", "phonesthemes.ratio_errors": 3})))
    for path in (folder / "data").rglob("*"):
        path.touch()
    assert NOTHING in snakemake(folder, snakefile=snakefile).stdout

    jobs = plan(folder)
    module.write_text(module.read_text() + "\nTOLERANCE = 1\n")
    with (package / "studies/phonesthemes/gold_labels.csv").open("a") as table:
        table.write("gl,lamp\n")
    users = {"fit_probits", "choose_gold"}
    expected = downstream(jobs, {key for key, job in jobs.items() if job.rule in users})
    rules = rules_in(snakemake(folder, "--dry-run", snakefile=snakefile).stdout)
    assert rules - {"all"} == {jobs[key].rule for key in expected}


def test_an_input_replaced_by_one_of_the_same_size_and_an_older_date(folder):
    path = folder / "data/chinese.vec"
    path.write_bytes(path.read_bytes().replace(b"0.1", b"0.2"))
    os.utime(path, ns=(10**18, 10**18))
    assert_due_from(folder, "spaces/chinese/vectors")


def test_a_copy_of_a_half_finished_folder(folder, tmp_path):
    ratings = "results/norms/rated/work/ratings.parquet"
    sheet = folder / CONFIG["norms"]["rated"]["path"]
    sheet.write_bytes(b"".join(sheet.read_bytes().splitlines(keepends=True)[:-1]))
    snakemake(folder, ratings)
    copy = shutil.copytree(folder, tmp_path / "copy", copy_function=shutil.copy)
    jobs = plan(copy)
    assert due(jobs) == downstream(jobs, {ratings}) - {ratings}


def test_a_deleted_intermediate_table_waits_until_a_job_needs_it(folder):
    shutil.rmtree(folder / "results/corpora/topics/tokens")
    assert not due(plan(folder))


def test_no_key_of_one_study_changes_a_job_of_another(folder):
    before = plan(folder, "phonesthemes")
    write_config(folder, edited({"discovery.vowels": "aeiouywlr"}))
    after = plan(folder, "phonesthemes")
    own = [key for key in before if not key.startswith("results/discovery/")]
    assert [after[key].digest for key in own] == [before[key].digest for key in own]
    write_config(folder, edited({"studies": ["phonesthemes"], "discovery.vowels": "aeiouywlr"}))
    rules = {job.rule for job in plan(folder, "phonesthemes").values() if job.due}
    # Without discovery, the claims no longer say whether it agrees.
    assert rules <= {"phonestheme_claims"}


def test_a_new_seed_keeps_the_answers_and_the_key_that_went_out(folder):
    kit = folder / "results/phonesthemes/english/experiment"
    key = (kit / "answer_key.csv").read_bytes()
    (kit / "answers.csv").write_text("rater,question,choice")
    write_config(folder, edited({"seed": 2}))
    assert "experiment/earlier/1" in snakemake(folder, str(kit.relative_to(folder))).stdout
    assert (kit / "answers.csv").read_text() == "rater,question,choice"
    assert (kit / "earlier/1/answer_key.csv").read_bytes() == key
    assert (kit / "answer_key.csv").read_bytes() != key


@pytest.mark.parametrize("edit", ["add", "remove", "rename"])
def test_a_change_in_a_corpus_folder(folder, edit):
    stories = folder / "data/stories"
    if edit == "add":
        (stories / "old").mkdir()
        shutil.copy2(stories / "0.txt", stories / "old/0.txt")
    elif edit == "remove":
        (stories / "0.txt").unlink()
    else:
        (stories / "0.txt").rename(stories / "9.txt")
    assert_due_from(folder, "corpora/stories/text")


def test_regrouping_the_sets_tokenises_and_trains_nothing(folder):
    sets = folder / "data/sets.csv"
    sets.write_bytes(sets.read_bytes().replace(b",sun,", b",rain,"))
    assert_due_from(folder, "onomatopoeia/stories/coverage")


def test_an_edit_that_is_taken_back_after_a_dry_run(folder):
    write_config(folder, edited({"seed": 5}))
    assert due(plan(folder))
    write_config(folder, CONFIG)
    assert NOTHING in snakemake(folder).stdout


def test_without_its_stamps_no_result_is_trusted(folder):
    shutil.rmtree(folder / "results/stamps")
    jobs = plan(folder)
    assert due(jobs) == jobs.keys()


def test_a_space_that_goes_from_trained_to_a_file_and_back(folder):
    vectors = "results/spaces/trained/vectors.parquet"
    write_config(folder, edited({"spaces.trained": CONFIG["spaces"]["english"]}))
    snakemake(folder, vectors)
    shutil.rmtree(folder / ".snakemake")
    write_config(folder, CONFIG)
    assert plan(folder)[vectors].due


def test_a_space_that_leaves_the_config_leaves_the_summary_and_the_report(folder):
    write_config(
        folder, edited({"phonesthemes.spaces": ["english"], "norms.axis.space": "english"})
    )
    printed = snakemake(folder).stdout
    results = folder / "results"
    assert "trained" not in set(pd.read_parquet(results / "summary.parquet")["source"])
    assert not pd.read_parquet(results / "provenance.parquet")["step"].str.contains("trained").any()
    assert "topics.txt" not in (results / "report.html").read_text(encoding="utf-8")
    assert "Phonesthemes on trained" not in printed
    assert "marked with OUT_OF_DATE.txt: phonesthemes/trained\n" in printed
    assert not (results / "figures/phonesthemes/trained").exists()
    assert (results / "outdated/phonesthemes/robustness.parquet").exists()
