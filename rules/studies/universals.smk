# Universals: sounds that go with a concept across the world's languages.

WORD_LISTS = {
    "lists": "results/universals/{wordlist}/lists.parquet",
    "words": "results/universals/{wordlist}/words.parquet",
}
OPPOSITES = "results/universals/{wordlist}/opposites.parquet"


use rule step as read_wordlist with:
    input:
        step=step(
            "studies.universals.reading:read_wordlist",
            without(SOURCE, "glottolog"),
            lambda w: SETTINGS.wordlists[w.wordlist].reading(),
            downloads=PLAN.holders,
        ),
    output:
        **WORD_LISTS,
        dropped="results/universals/{wordlist}/dropped/lists.parquet",
    resources:
        mem_mb=scaled(900, step=40),
        runtime=scaled(10, step=0.2),


use rule step as relabel_concepts with:
    input:
        **WORD_LISTS,
        step=step("studies.universals.calibrated:relabel_concepts", SETTINGS.universals),
    output:
        tests="results/universals/{wordlist}/work/associations.parquet",
        areas="results/universals/{wordlist}/areas.parquet",
        dropped="results/universals/{wordlist}/dropped/associations.parquet",
    threads: 2
    resources:
        mem_mb=scaled(800, words=150),
        runtime=scaled(10 + SETTINGS.permutations / 2000),


use rule step as compare_opposites with:
    input:
        **WORD_LISTS,
        step=step("studies.universals.calibrated:compare_opposites", SETTINGS.universals),
    output:
        tests="results/universals/{wordlist}/work/opposites.parquet",
    resources:
        mem_mb=scaled(800, words=150),
        runtime=scaled(10 + SETTINGS.permutations / 20_000),


use rule step as judge_associations with:
    input:
        tests="results/universals/{wordlist}/work/{compared}.parquet",
        step=step("studies.universals.claims:judge_associations", SETTINGS.universals),
    output:
        table="results/universals/{wordlist}/{compared}.parquet",
    wildcard_constraints:
        compared="associations|opposites",
    localrule: True


use rule step as pick_examples with:
    input:
        **WORD_LISTS,
        associations="results/universals/{wordlist}/associations.parquet",
        step=step("studies.universals.examples:pick_examples"),
    output:
        examples="results/universals/{wordlist}/examples.parquet",
    localrule: True


use rule step as universal_claims with:
    input:
        associations="results/universals/{wordlist}/associations.parquet",
        opposites=[OPPOSITES] if SETTINGS.universals.opposites else [],
        examples="results/universals/{wordlist}/examples.parquet",
        lists=WORD_LISTS["lists"],
        step=step(
            "studies.universals.claims:state_claims",
            SOURCE,
            without(SETTINGS.universals, "opposites"),
            {"named": bool(SETTINGS.universals.pairs)},
        ),
    output:
        **PLAN.verdicts("universals"),
    localrule: True


# For the target `calibration`.


use rule step as try_associations with:
    input:
        **WORD_LISTS,
        step=step("studies.universals.placebos:try_associations", TRYING, SETTINGS.universals),
    output:
        trials="results/universals/{wordlist}/calibration/trials.parquet",
    resources:
        **TRYING_NEEDS,
