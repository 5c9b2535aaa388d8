# Ratings: do words with a sound get other ratings than matched words without it?

RATINGS = SETTINGS.ratings
of_norms = lambda keys: lambda w: pick(SETTINGS.norms[w.norms], keys)
of_axis = lambda table: lambda w: table.format(space=SETTINGS.norms[w.norms].space)
english_norms = lambda w: SETTINGS.norms[w.norms].language == "en"
AXES = "|".join(name for name, norms in SETTINGS.norms.items() if norms.space) or "(?!)"
SHEETS = "|".join(name for name, norms in SETTINGS.norms.items() if not norms.space) or "(?!)"


use rule step as read_norms with:
    input:
        step=step(
            "studies.ratings.norms:read_norms",
            of_norms("path language scales match"),
            downloads=lambda w: SETTINGS.norms[w.norms].downloads(w.norms),
            shared="norms",
        ),
    output:
        ratings="results/norms/{norms}/work/ratings.parquet",
        scales="results/norms/{norms}/work/scales.parquet",
        dropped="results/norms/{norms}/dropped/ratings.parquet",
    wildcard_constraints:
        norms=SHEETS,
    resources:
        mem_mb=scaled(700, step=30),
        runtime=scaled(10),


use rule step as project_words with:
    input:
        vectors=of_axis(VECTORS),
        lexicon=of_axis(LEXICON),
        roots=of_axis(ROOTS),
        step=step(
            "studies.ratings.axes:project_words",
            of_norms("language poles"),
            # Another space's tables may be older than the ratings.
            lambda w: {"scale": w.norms, "_space": SETTINGS.norms[w.norms].space},
            shared="norms",
        ),
    output:
        ratings="results/norms/{norms}/work/ratings.parquet",
        scales="results/norms/{norms}/work/scales.parquet",
        dropped="results/norms/{norms}/dropped/ratings.parquet",
    wildcard_constraints:
        norms=AXES,


use rule step as describe_words with:
    input:
        ratings="results/norms/{norms}/work/ratings.parquet",
        step=step(
            "studies.ratings.words:describe_words",
            of_norms("language pronunciations vowels"),
            pick(RATINGS, "symbols"),
            lambda w: {"wordnet": SETTINGS.wordnet if english_norms(w) else None},
            downloads=lambda w: PLAN.wordnet_for(SETTINGS.norms[w.norms].language),
        ),
    output:
        words="results/ratings/{norms}/work/words.parquet",
        described="results/ratings/{norms}/words.parquet",
        dropped="results/ratings/{norms}/dropped/words.parquet",
    resources:
        mem_mb=scaled(1500, ratings=100),
        runtime=scaled(10),


use rule step as compare_sounds with:
    input:
        words="results/ratings/{norms}/work/words.parquet",
        scales="results/norms/{norms}/work/scales.parquet",
        step=step(
            "studies.ratings.calibrated:compare_sounds",
            PERMUTING,
            pick(RATINGS, "sounds min_words"),
        ),
    output:
        tests="results/ratings/{norms}/work/sounds.parquet",
        prediction="results/ratings/{norms}/work/prediction.parquet",
        overview="results/ratings/{norms}/scales.parquet",
        tested="results/ratings/{norms}/tested.parquet",
        dropped="results/ratings/{norms}/dropped/scales.parquet",
    threads: 2
    resources:
        mem_mb=scaled(700 + SETTINGS.permutations / 100, words=400),
        runtime=scaled(10, words=SETTINGS.permutations / 2000),


use rule step as judge_sounds with:
    input:
        tests="results/ratings/{norms}/work/sounds.parquet",
        step=step("studies.ratings.calibrated:judge_sounds", pick(SETTINGS, "alpha")),
    output:
        sounds="results/ratings/{norms}/sounds.parquet",
    localrule: True


use rule step as rating_claims with:
    input:
        sounds="results/ratings/{norms}/sounds.parquet",
        prediction="results/ratings/{norms}/prediction.parquet",
        scales="results/ratings/{norms}/scales.parquet",
        step=step(
            "studies.ratings.claims:state_claims",
            PLAN.naming("ratings"),
            {"named": bool(RATINGS.sounds)},
        ),
    output:
        claims="results/ratings/{norms}/claims.parquet",
        headlines="results/ratings/{norms}/work/headlines.parquet",
        findings="results/ratings/{norms}/findings.txt",
    localrule: True


# For the target `calibration`.


use rule step as try_rating_tests with:
    input:
        words="results/ratings/{norms}/work/words.parquet",
        scales="results/ratings/{norms}/scales.parquet",
        step=step(
            "studies.ratings.placebos:try_rating_tests",
            TRYING,
            pick(SETTINGS, "block"),
            pick(RATINGS, "sounds min_words"),
        ),
    output:
        trials="results/ratings/{norms}/calibration/trials.parquet",
    resources:
        mem_mb=scaled(700, words=400),
        runtime=TRYING_MINUTES,
