# phonosem: do words that sound alike mean alike? README.md says how to run it.

from snakemake.utils import min_version

min_version("9.27")


# Reads config.yaml: the working folder's, or else the one beside this file.
include: "rules/setup.smk"
include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/corpora.smk"
include: "rules/lexicon.smk"
include: "rules/summary.smk"
include: "rules/figures.smk"
include: "rules/report.smk"


rule all:
    default_target: True
    input:
        PLAN.targets(),
        "results/summary.parquet",
        "results/report.html",
        "results/tables",


rule report:
    input:
        "results/report.html",
        "results/tables",


rule calibration:
    input:
        "results/calibration.parquet",


rule download:
    input:
        expand("results/resources/{name}.checked.parquet", name=PLAN.downloads()),


# Each study of studies/registry.py has its rules, and a target of its name.
for study in STUDIES:

    include: f"rules/studies/{study}.smk"

    rule:
        name:
            study
        input:
            PLAN.targets(study),


ENGINE.name_logs()
