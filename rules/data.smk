# From resources and users' files to spaces.

from dataclasses import asdict

# What every rule that makes a space writes.
A_SPACE = {"vectors": VECTORS, "dropped": "results/spaces/{space}/dropped/vectors.parquet"}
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
            downloads=PLAN.holders,
            shared="vectors",
        ),
    output:
        **A_SPACE,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: not (each.path or each.made_from())),
    resources:
        mem_mb=scaled(1800),
        runtime=scaled(10),


use rule step as file_space with:
    input:
        step=step("spaces.vector_files:load_file", SOURCE, shared="vectors"),
    output:
        **A_SPACE,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.path),
    resources:
        mem_mb=scaled(1000, step=1 / 10),
        runtime=scaled(10, step=1 / 300),


# The space that embeds a space's glosses, and a table of it.
glossing = lambda w: {"space": SETTINGS.spaces[w.space].gloss_space}
of_glosses = lambda table: lambda w: table.format(**glossing(w))
gloss_space = lambda w: SETTINGS.spaces[glossing(w)["space"]]
monolingual = lambda w: gloss_space(w).language == SETTINGS.spaces[w.space].language
DICTIONARIES = PLAN.named("spaces", lambda each: each.glosses)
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
            SOURCE,
            lambda w: {"gloss_language": gloss_space(w).language},
            lambda w: {"wordnet": SETTINGS.wordnet if gloss_space(w).language == "en" else None},
            PLAN.origins,
            downloads=lambda w: PLAN.wordnet(glossing(w)),
            shared="vectors",
        ),
    output:
        **A_SPACE,
        terms=TERMS,
        unglossed=UNGLOSSED,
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
            SOURCE,
            PLAN.origins,
            downloads=PLAN.wordnet,
            shared="vectors",
        ),
    output:
        **A_SPACE,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.defined_by_wordnet),
