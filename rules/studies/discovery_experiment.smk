# Discovery: pseudowords and a trial list for each finding.


use rule step as coin_for_units with:
    input:
        tests="results/discovery/{space}/units.parquet",
        selection="results/discovery/{space}/selection.parquet",
        step=step(
            "studies.discovery.experiment:design_pseudowords",
            without(SOURCE, "vowels"),
            discovery_vowels,
            DISCOVERY.experiment,
            {"named": bool(DISCOVERY.units)},
            downloads=PLAN.cmudict,
        ),
    output:
        pseudowords="results/discovery/{space}/pseudowords.parquet",
        pseudoword_balance="results/discovery/{space}/pseudoword_balance.parquet",
        power="results/discovery/{space}/power.parquet",
        kit=directory("results/discovery/{space}/experiment"),
    resources:
        mem_mb=scaled(1200, selection=300),
        runtime=scaled(10),
