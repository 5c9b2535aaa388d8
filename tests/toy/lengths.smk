# The rules of the toy study.


use rule step as compare_lengths with:
    input:
        step=step(
            "studies.lengths.steps:compare_lengths",
            lambda w: pick(SETTINGS.vocabularies[w.vocabulary], "path"),
            pick(SETTINGS.lengths, "onsets longest"),
            downloads=lambda w: SETTINGS.vocabularies[w.vocabulary].downloads(w.vocabulary),
        ),
    output:
        tests="results/lengths/{vocabulary}/work/onsets.parquet",
        dropped="results/lengths/{vocabulary}/dropped/words.parquet",


use rule step as length_claims with:
    input:
        onsets="results/lengths/{vocabulary}/onsets.parquet",
        step=step("studies.lengths.steps:state_claims", PLAN.naming("lengths")),
    output:
        claims="results/lengths/{vocabulary}/claims.parquet",
        headlines="results/lengths/{vocabulary}/work/headlines.parquet",
        findings="results/lengths/{vocabulary}/findings.txt",
    localrule: True


use rule step as try_length_tests with:
    input:
        step=step("studies.lengths.steps:try_tests", {"placebos": 50, "seed": SETTINGS.seed}),
    output:
        trials="results/lengths/{vocabulary}/calibration/trials.parquet",
