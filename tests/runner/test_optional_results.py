"""What the default run leaves out: Table 3, which needs judgments, and the calibration target."""

import pandas as pd
import yaml

from phonosem.studies.registry import STUDIES
from runs import copy_run, snakemake


def test_judgments_give_table_3_in_the_summary_and_the_report(small_run, tmp_path):
    folder = copy_run(small_run, tmp_path / "run")
    space = yaml.safe_load((folder / "config.yaml").read_bytes())["phonesthemes"]["spaces"][0]
    results = folder / "results" / "phonesthemes" / space
    assert not (results / "judgments.parquet").exists()
    key = pd.read_csv(results / "experiment" / "answer_key.csv", dtype=str, keep_default_na=False)
    liked = key["prefix"].iloc[0]
    # Made-up raters: all choose one prefix's labels, and they split evenly on any other's.
    answers = [
        (
            f"r{rater}",
            row.question,
            row.label if row.prefix == liked or rater % 2 else row.random_word,
        )
        for rater in range(6)
        for row in key.itertuples()
    ]
    pd.DataFrame(answers, columns=["rater", "question", "choice"]).to_csv(folder / "answers.csv")
    config = {"phonesthemes": {"spaces": [space], "experiment": {"judgments": "answers.csv"}}}
    (folder / "my.yaml").write_text(yaml.safe_dump(config | {"studies": ["phonesthemes"]}))
    snakemake(folder, "--configfile", "my.yaml")

    table = pd.read_parquet(results / "judgments.parquet")
    assert list(table.loc[table["significant"], "prefix"]) == [liked]
    summary = pd.read_parquet(folder / "results" / "summary.parquet").set_index("claim")
    assert summary["verdict"]["People prefer induced labels to random words"] == "supported"
    assert f"Table 3, {liked}-" in (folder / "results" / "report.html").read_text(encoding="utf-8")


def test_calibration_tells_the_sound_tests_from_the_published_ones(small_run, tmp_path):
    folder = copy_run(small_run, tmp_path / "run")
    config = yaml.safe_load((folder / "config.yaml").read_bytes())
    sections = {name: study.runs_on.SECTION for name, study in STUDIES.items() if study.trials}
    first = {name: {kind: config[name][kind][:1]} for name, kind in sections.items()}
    (folder / "my.yaml").write_text(
        yaml.safe_dump(first | {"calibration": {"placebos": 20, "permutations": 99}})
    )
    assert "false positives" in snakemake(folder, "calibration", "--configfile", "my.yaml").stdout

    table = pd.read_parquet(folder / "results" / "calibration.parquet")
    assert set(table["study"]) == set(first)
    calibrated = table[table["method"] == "calibrated"]
    failing = calibrated[~calibrated["holds"]]
    assert failing.empty, failing[["study", "test", "data", "rejected", "coverage"]].to_string()
    assert {"unequal variances", "detectable", "planted"} <= set(calibrated["data"])
    assert calibrated.loc[calibrated["data"] == "planted", "rejected"].max() > 0.9
    dependent = table.query("method == 'published' and data in ('label', 'rater and label')")
    assert dependent["rejected"].mean() > 0.1
