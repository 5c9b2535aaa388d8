# From texts to token tables, and from those to a space.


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
            SOURCE,
            lambda w: {"shard": int(w.shard), "shards": PLAN.shards(w.corpus)},
        ),
    output:
        tokens="results/corpora/{corpus}/tokens/{shard}.parquet",
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(10, text=0.05),


use rule step as trained_space with:
    input:
        tokens=PLAN.tokens,
        step=step(
            "spaces.training:train_space",
            SOURCE,
            lambda w: SETTINGS.spaces[w.space].training,
            PLAN.origins,
            shared="vectors",
        ),
    output:
        **A_SPACE,
        scratch=temp("results/spaces/{space}/text.txt"),
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.corpus),
    threads: 4
    resources:
        mem_mb=scaled(1500, tokens=12),
        runtime=scaled(20, tokens=2),
