# Onomatopoeia: the study's own joined tokens and word2vec runs, clusters and tests.

from phonosem.studies.onomatopoeia.sets import study_words

ONOMATOPOEIA = SETTINGS.onomatopoeia
SEEDS = ONOMATOPOEIA.word2vec_seeds(SETTINGS.seed)
WORD2VEC = [f"results/onomatopoeia/{{corpus}}/word2vec/{seed}/vectors.parquet" for seed in SEEDS]
WORD_CLASSES = STUDIES["onomatopoeia"].downloads(ONOMATOPOEIA)
# Its words are settings of the costly steps, so that regrouping them trains nothing anew.
SETS = JOBS.read_early(ONOMATOPOEIA.sets)
WORDS = lambda w: {"words": study_words(SETS)}


use rule step as join_words with:
    input:
        tokens=PLAN.tokens,
        step=step("studies.onomatopoeia.joining:join_words", WORDS),
    output:
        joined="results/onomatopoeia/{corpus}/work/joined.parquet",
        spellings="results/onomatopoeia/{corpus}/spellings.parquet",
        dropped="results/onomatopoeia/{corpus}/dropped/joining.parquet",


use rule step as word2vec with:
    input:
        tokens=["results/onomatopoeia/{corpus}/work/joined.parquet"],
        step=step(
            "spaces.training:train_space",
            without(ONOMATOPOEIA, "min_count"),
            {"min_count": 5, "skip_gram": False, "sample": 1e-3, "runs": 1, "language": "ja"},
            lambda w: RUN.but(seed=int(w.seed)),
            lambda w: {"keep": study_words(SETS)},
        ),
    output:
        vectors="results/onomatopoeia/{corpus}/word2vec/{seed}/vectors.parquet",
        dropped="results/onomatopoeia/{corpus}/word2vec/{seed}/dropped.parquet",
        scratch=temp("results/onomatopoeia/{corpus}/word2vec/{seed}/text.txt"),
    resources:
        mem_mb=scaled(900, tokens=4),
        runtime=scaled(10, tokens=0.15 * ONOMATOPOEIA.epochs),


use rule step as collect_contexts with:
    input:
        tokens=PLAN.tokens,
        step=step("studies.onomatopoeia.contexts:collect_contexts", ONOMATOPOEIA, WORDS),
    output:
        examples="results/onomatopoeia/{corpus}/examples.parquet",
        features="results/onomatopoeia/{corpus}/work/contexts.parquet",


use rule step as classify with:
    input:
        features="results/onomatopoeia/{corpus}/work/contexts.parquet",
        step=step("studies.onomatopoeia.classes:classify", ONOMATOPOEIA, downloads=WORD_CLASSES),
    output:
        table="results/onomatopoeia/{corpus}/work/features.parquet",
        dropped="results/onomatopoeia/{corpus}/dropped/classes.parquet",


use rule step as measure_coverage with:
    input:
        spellings="results/onomatopoeia/{corpus}/spellings.parquet",
        step=step("studies.onomatopoeia.coverage:measure_coverage", ONOMATOPOEIA),
    output:
        coverage="results/onomatopoeia/{corpus}/coverage.parquet",
        sets="results/onomatopoeia/{corpus}/sets.parquet",
        dropped="results/onomatopoeia/{corpus}/dropped/coverage.parquet",
    localrule: True


use rule step as measure_distances with:
    input:
        coverage="results/onomatopoeia/{corpus}/coverage.parquet",
        sets="results/onomatopoeia/{corpus}/sets.parquet",
        features="results/onomatopoeia/{corpus}/work/features.parquet",
        vectors=WORD2VEC,
        glosses=expand(VECTORS, space=ONOMATOPOEIA.glosses or []),
        step=step(
            "studies.onomatopoeia.distances:measure_distances",
            {"seeds": SEEDS, "_glosses": ONOMATOPOEIA.glosses},
        ),
    output:
        distances="results/onomatopoeia/{corpus}/distances.parquet",
        dropped="results/onomatopoeia/{corpus}/dropped/distances.parquet",
    localrule: True


use rule step as score_clusters with:
    input:
        distances="results/onomatopoeia/{corpus}/distances.parquet",
        coverage="results/onomatopoeia/{corpus}/coverage.parquet",
        step=step("studies.onomatopoeia.scores:score_clusters", ONOMATOPOEIA),
    output:
        scores="results/onomatopoeia/{corpus}/scores.parquet",
        spread="results/onomatopoeia/{corpus}/spread.parquet",
        trees="results/onomatopoeia/{corpus}/trees.parquet",
        closest="results/onomatopoeia/{corpus}/closest.parquet",


use rule step as separate_groups with:
    input:
        distances="results/onomatopoeia/{corpus}/distances.parquet",
        coverage="results/onomatopoeia/{corpus}/coverage.parquet",
        features="results/onomatopoeia/{corpus}/work/features.parquet",
        step=step("studies.onomatopoeia.calibrated:separate_groups"),
    output:
        null="results/onomatopoeia/{corpus}/null.parquet",
        comparison="results/onomatopoeia/{corpus}/work/comparison.parquet",
        tests="results/onomatopoeia/{corpus}/work/calibrated.parquet",
    resources:
        runtime=scaled(10 + SETTINGS.permutations / 20_000),
        mem_mb=scaled(900 + SETTINGS.permutations / 500),


use rule step as onomatopoeia_claims with:
    input:
        coverage="results/onomatopoeia/{corpus}/coverage.parquet",
        sets="results/onomatopoeia/{corpus}/sets.parquet",
        scores="results/onomatopoeia/{corpus}/scores.parquet",
        closest="results/onomatopoeia/{corpus}/closest.parquet",
        calibrated="results/onomatopoeia/{corpus}/calibrated.parquet",
        comparison="results/onomatopoeia/{corpus}/comparison.parquet",
        step=step("studies.onomatopoeia.claims:state_claims", SOURCE, ONOMATOPOEIA),
    output:
        **PLAN.verdicts("onomatopoeia"),
    localrule: True


# For the target `calibration`.


use rule step as pool_contexts with:
    input:
        tokens=PLAN.tokens,
        vectors=WORD2VEC[:1],
        step=step(
            "studies.onomatopoeia.placebos:pool_contexts", ONOMATOPOEIA, downloads=WORD_CLASSES
        ),
    output:
        features="results/onomatopoeia/{corpus}/calibration/features.parquet",
    resources:
        mem_mb=scaled(1200),
        runtime=scaled(10, tokens=0.05),


use rule step as try_separation_tests with:
    input:
        coverage="results/onomatopoeia/{corpus}/coverage.parquet",
        features="results/onomatopoeia/{corpus}/calibration/features.parquet",
        vectors=WORD2VEC,
        step=step("studies.onomatopoeia.placebos:try_separation_tests", TRYING, {"_seeds": SEEDS}),
    output:
        trials="results/onomatopoeia/{corpus}/calibration/trials.parquet",
    resources:
        **TRYING_NEEDS,
