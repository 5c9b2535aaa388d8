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
space_of = lambda w: SETTINGS.spaces[w.space]
of_glosses = lambda table: lambda w: table.format(space=space_of(w).gloss_space)
gloss_space = lambda w: SETTINGS.spaces[space_of(w).gloss_space]
gloss_lexicon = lambda w: (
    of_glosses(LEXICON)(w) if space_of(w).reads_gloss_lexicon(SETTINGS) else []
)
monolingual = (
    lambda w: space_of(w).gloss_language == space_of(w).language == gloss_space(w).language
)
wordnet_of = lambda w: {"wordnet_of": space_of(w).wordnet_of(SETTINGS)}
vectors_language = lambda w: {"vectors_language": gloss_space(w).language}
DICTIONARIES = PLAN.named("spaces", lambda each: each.is_dictionary)
ALL_TERMS = "results/spaces/{space}/work/terms.parquet"
TERMS = "results/spaces/{space}/terms.parquet"
UNGLOSSED = "results/spaces/{space}/unglossed.parquet"
FIELDS = "results/spaces/{space}/fields.parquet"
of_dictionary = lambda table: lambda w: [table] if space_of(w).is_dictionary else []
of_users_dictionary = lambda table: lambda w: [table] if space_of(w).glosses else []


use rule step as glossed_space with:
    input:
        vectors=of_glosses(VECTORS),
        lexicon=gloss_lexicon,
        roots=lambda w: of_glosses(ROOTS)(w) if monolingual(w) else [],
        step=step(
            "spaces.glosses:embed_dictionary",
            SOURCE,
            wordnet_of,
            PLAN.origins,
            PLAN.cldf_tables,
            downloads=PLAN.for_glosses,
            shared="vectors",
        ),
    output:
        **A_SPACE,
        terms=ALL_TERMS,
        unglossed=UNGLOSSED,
        fields=FIELDS,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.glosses),
    resources:
        mem_mb=scaled(1500, step=100),
        runtime=scaled(10),


use rule step as language_space with:
    input:
        vectors=of_glosses(VECTORS),
        lexicon=gloss_lexicon,
        step=step(
            "spaces.glosses:embed_language",
            vectors_language,
            wordnet_of,
            PLAN.origins,
            downloads=PLAN.for_glosses,
            shared="vectors",
        ),
    output:
        **A_SPACE,
        terms=ALL_TERMS,
        unglossed=UNGLOSSED,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.is_dictionary and not each.glosses),
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(10),


use rule step as choose_gloss_labels with:
    input:
        terms=ALL_TERMS,
        step=step(
            "lexicon.gloss_labels:choose_gloss_labels",
            lambda w: {"gloss_language": space_of(w).gloss_language or "en"},
            {"wordnet": SETTINGS.wordnet},
            downloads=PLAN.for_glosses,
        ),
    output:
        terms=TERMS,
    wildcard_constraints:
        space=DICTIONARIES,


use rule step as wordnet_space with:
    input:
        vectors=of_glosses(VECTORS),
        lexicon=of_glosses(LEXICON),
        roots=of_glosses(ROOTS),
        step=step(
            "spaces.glosses:embed_wordnet",
            vectors_language,
            SOURCE,
            PLAN.origins,
            downloads=PLAN.wordnet,
            shared="vectors",
        ),
    output:
        **A_SPACE,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.defined_by_wordnet and not each.is_dictionary),


use rule step as combined_space with:
    input:
        members=lambda w: expand(VECTORS, space=space_of(w).combine),
        step=step("spaces.combining:combine_spaces", SOURCE, shared="vectors"),
    output:
        **A_SPACE,
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: each.combine),
    resources:
        mem_mb=scaled(1000, members=5),
        runtime=scaled(10),
