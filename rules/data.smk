# From resources and users' files to spaces and token tables.

from dataclasses import asdict

download_of = lambda w: {"download": asdict(PLAN.resources[w.name])}


use rule step as fetch with:
    """Local, so that on a cluster it runs on the login node, which has the network."""
    input:
        step=step(
            "runner.waiting:provide",
            lambda w: {"_checksums": {w.name: PLAN.resources[w.name].checksum}},
            unstamped=download_of,
        ),
    output:
        pin="results/resources/{name}.pin.parquet",
    wildcard_constraints:
        name="|".join(PLAN.resources),
    localrule: True
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(60),


use rule fetch as record_download with:
    """Only the summary reads this, so new download code or a new citation reruns no study."""
    input:
        _pin="results/resources/{name}.pin.parquet",
        step=step("downloads.receipt:fetch", download_of),
    output:
        receipt="results/resources/{name}.parquet",
    localrule: True


use rule fetch as fill_cache with:
    """For the target `download`. It runs each time, since the cache may have been emptied."""
    input:
        step=step("downloads.receipt:fetch", download_of, {"_at": STARTED}, shared="filled"),
    output:
        receipt="results/resources/{name}.checked.parquet",
    localrule: True


use rule step as packaged_space with:
    input:
        step=step(
            "spaces.packaged:load_packaged",
            lambda w: {"name": w.space},
            downloads=lambda w: SETTINGS.spaces[w.space].downloads(w.space),
            shared="vectors",
        ),
    output:
        vectors=VECTORS,
        dropped="results/spaces/{space}/dropped/vectors.parquet",
    wildcard_constraints:
        space=PLAN.spaces(None),
    resources:
        mem_mb=scaled(1800),
        runtime=scaled(10),


use rule step as file_space with:
    input:
        step=step(
            "spaces.vector_files:load_file",
            of_space("path format member encoding"),
            shared="vectors",
        ),
    output:
        vectors=VECTORS,
        dropped="results/spaces/{space}/dropped/vectors.parquet",
    wildcard_constraints:
        space=PLAN.spaces("path"),
    resources:
        mem_mb=scaled(1000, step=1 / 10),
        runtime=scaled(10, step=1 / 300),


use rule step as trained_space with:
    input:
        tokens=PLAN.tokens,
        step=step(
            "spaces.training:train_space",
            lambda w: dict(SETTINGS.spaces[w.space].training, seed=SETTINGS.seed),
            of_space("language"),
            # Another corpus's tokens may be older than the vectors.
            lambda w: {"_corpus": SETTINGS.spaces[w.space].corpus},
            shared="vectors",
        ),
    output:
        vectors=VECTORS,
        dropped="results/spaces/{space}/dropped/vectors.parquet",
        scratch=temp("results/spaces/{space}/text.txt"),
    wildcard_constraints:
        space=PLAN.spaces("corpus"),
    threads: 4
    resources:
        mem_mb=scaled(1500, tokens=12),
        runtime=scaled(20, tokens=2),


# The space that embeds a space's glosses, and a table of it.
of_glosses = lambda table: lambda w: expand(table, space=SETTINGS.spaces[w.space].gloss_space)
gloss_space = lambda w: SETTINGS.spaces[SETTINGS.spaces[w.space].gloss_space]
monolingual = lambda w: gloss_space(w).language == SETTINGS.spaces[w.space].language
# Patterns for the names of the spaces from users' dictionaries, and of all others.
DICTIONARIES = "|".join(name for name, each in SETTINGS.spaces.items() if each.glosses) or "(?!)"
NO_DICTIONARIES = "|".join(name for name, each in SETTINGS.spaces.items() if not each.glosses)
TERMS = "results/spaces/{space}/terms.parquet"
UNGLOSSED = "results/spaces/{space}/unglossed.parquet"
of_dictionary = lambda table: lambda w: [table] if SETTINGS.spaces[w.space].glosses else []


use rule step as glossed_space with:
    input:
        vectors=of_glosses(VECTORS),
        lexicon=of_glosses(LEXICON),
        roots=lambda w: of_glosses(ROOTS)(w) if monolingual(w) else [],
        step=step(
            "spaces.glosses:embed_dictionary",
            of_space("glosses language"),
            lambda w: {"gloss_language": gloss_space(w).language},
            lambda w: {"wordnet": SETTINGS.wordnet if gloss_space(w).language == "en" else None},
            lambda w: {"_gloss_space": SETTINGS.spaces[w.space].gloss_space},
            downloads=lambda w: PLAN.wordnet_for(gloss_space(w).language),
            shared="vectors",
        ),
    output:
        vectors=VECTORS,
        terms=TERMS,
        unglossed=UNGLOSSED,
        dropped="results/spaces/{space}/dropped/vectors.parquet",
    wildcard_constraints:
        space=DICTIONARIES,
    resources:
        mem_mb=scaled(1200, step=100),
        runtime=scaled(10),


use rule step as wordnet_space with:
    input:
        vectors=of_glosses(VECTORS),
        lexicon=of_glosses(LEXICON),
        roots=of_glosses(ROOTS),
        step=step(
            "spaces.glosses:embed_wordnet",
            of_space("wordnet"),
            lambda w: {"_gloss_space": SETTINGS.spaces[w.space].gloss_space},
            downloads=PLAN.wordnet,
            shared="vectors",
        ),
    output:
        vectors=VECTORS,
        dropped="results/spaces/{space}/dropped/vectors.parquet",
    wildcard_constraints:
        space="wordnet" if SETTINGS.spaces["wordnet"].defined_by_wordnet else "(?!)",
    resources:
        mem_mb=scaled(1200),
        runtime=scaled(10),


use rule step as read_corpus with:
    input:
        step=step(
            "corpora.reading:read_corpus",
            PLAN.of_corpus,
            downloads=lambda w: SETTINGS.corpora[w.corpus].downloads(w.corpus),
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
            lambda w: {
                "language": SETTINGS.corpora[w.corpus].language,
                "shard": int(w.shard),
                "shards": PLAN.shards(w.corpus),
            },
        ),
    output:
        tokens="results/corpora/{corpus}/tokens/{shard}.parquet",
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(10, text=0.05),
