# What all studies share at the end: significance, agreement, the summary, and calibration.


use rule step as flag with:
    input:
        tests="results/{study}/{source}/work/{table}.parquet",
        step=step("studies.flagging:flag"),
    output:
        table="results/{study}/{source}/{table}.parquet",
    wildcard_constraints:
        study=PLAN.flagged(),
        table=r"\w+",
    localrule: True


use rule step as compare_sources with:
    input:
        tables=lambda w: PLAN.per_source(f"{STUDIES[w.study].comparison.table}.parquet", w.study),
        step=step(
            "studies.robustness:compare_sources",
            lambda w: {"study": w.study, "sources": PLAN.sources(w.study)},
            studies=lambda w: [w.study],
        ),
    output:
        table="results/{study}/robustness.parquet",
    localrule: True


use rule step as gather with:
    input:
        claims=PLAN.per_source("claims.parquet"),
        lines=PLAN.per_source("work/headlines.parquet"),
        dropped=PLAN.tallies(),
        receipts=expand("results/resources/{name}.parquet", name=PLAN.downloads()),
        tables=PLAN.tables(),
        step=step("studies.summary:gather", {"_tables": PLAN.tables()}),
    output:
        summary="results/summary.parquet",
        headlines="results/headlines.parquet",
        excluded="results/excluded.parquet",
        resources="results/resources.parquet",
        provenance="results/provenance.parquet",
    localrule: True


use rule step as rate_tests with:
    input:
        trials=list(PLAN.trials()),
        step=step("studies.calibration:rate_tests", {"runs": list(PLAN.trials().values())}),
    output:
        table="results/calibration.parquet",
        findings="results/calibration.txt",
    localrule: True
