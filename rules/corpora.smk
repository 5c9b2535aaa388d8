# From texts to token tables, and from those to a space.

VOCABULARY = "results/spaces/{space}/work/vocabulary.parquet"
NEIGHBOURS = "results/spaces/{space}/work/neighbours/{shard}.parquet"
training_of = lambda w: SETTINGS.spaces[w.space].training


use rule step as read_corpus with:
    input:
        step=step(
            "corpora.reading:read_corpus",
            SOURCE,
            lambda w: {"resource": None if SETTINGS.corpora[w.corpus].path else w.corpus},
            downloads=PLAN.holders,
        ),
    output:
        text="results/corpora/{corpus}/text.parquet",
        dropped="results/corpora/{corpus}/dropped/text.parquet",
    resources:
        mem_mb=scaled(1200),
        runtime=scaled(20, step=1 / 30),


use rule step as tokenise with:
    input:
        text="results/corpora/{corpus}/text.parquet",
        step=step(
            "corpora.tokenising:tokenise",
            without(SOURCE, "shards"),
            lambda w: {"shard": int(w.shard), "shards": PLAN.shards(w.corpus)},
        ),
    output:
        tokens="results/corpora/{corpus}/tokens/{shard}.parquet",
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(10, text=0.05),


use rule step as list_vocabulary with:
    input:
        tokens=PLAN.tokens,
        step=step("spaces.corpus_words:list_vocabulary", SOURCE, training_of, PLAN.origins),
    output:
        vocabulary=VOCABULARY,
    resources:
        mem_mb=scaled(1500, tokens=3),
        runtime=scaled(10, tokens=0.02),


use rule step as count_neighbours with:
    input:
        tokens=lambda w: PLAN.tokens(w)[int(w.shard)],
        vocabulary=VOCABULARY,
        step=step("spaces.counting:count_neighbours", training_of, PLAN.origins),
    output:
        neighbours=NEIGHBOURS,
    resources:
        mem_mb=scaled(1200, tokens=15, vocabulary=40),
        runtime=scaled(10, tokens=0.02),


use rule step as counted_space with:
    input:
        neighbours=lambda w: expand(NEIGHBOURS, space=w.space, shard=range(len(PLAN.tokens(w)))),
        vocabulary=VOCABULARY,
        step=step(
            "spaces.reducing:reduce_counts",
            training_of,
            # For the methods paragraph, which reads this step's settings.
            lambda w: {"_method": "counts", "_window": training_of(w).window},
            PLAN.origins,
            shared="vectors",
        ),
    output:
        **A_SPACE,
    wildcard_constraints:
        space=made_by("counts"),
    threads: 4
    resources:
        mem_mb=scaled(2000, vocabulary=100),
        runtime=scaled(10, neighbours=0.01),


use rule step as trained_space with:
    input:
        tokens=PLAN.tokens,
        step=step(
            "spaces.training:train_space",
            SOURCE,
            training_of,
            {"keep": []},
            PLAN.origins,
            shared="vectors",
        ),
    output:
        **A_SPACE,
        scratch=temp("results/spaces/{space}/text.txt"),
    wildcard_constraints:
        space=made_by("word2vec"),
    threads: 4
    resources:
        mem_mb=scaled(1500, tokens=12),
        runtime=scaled(20, tokens=2),
