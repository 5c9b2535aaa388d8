# The rules of the toy study.


use rule step as compare_lengths with:
    input:
        step=step(
            "studies.lengths.steps:compare_lengths",
            SOURCE,
            SETTINGS.lengths,
            downloads=PLAN.holders,
        ),
    output:
        tests="results/lengths/{vocabulary}/work/onsets.parquet",
        dropped="results/lengths/{vocabulary}/dropped/words.parquet",


use rule step as length_claims with:
    input:
        onsets="results/lengths/{vocabulary}/onsets.parquet",
        step=step("studies.lengths.claims:state_claims", SOURCE),
    output:
        **PLAN.verdicts("lengths"),
    localrule: True


use rule step as try_length_tests with:
    input:
        step=step("studies.lengths.steps:try_tests", {"placebos": 50}),
    output:
        trials="results/lengths/{vocabulary}/calibration/trials.parquet",
