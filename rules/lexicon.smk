# What is known of a space's words. The phonestheme and discovery studies share it.

LINKS = "results/spaces/{space}/links.parquet"


use rule step as list_words with:
    input:
        vectors=VECTORS,
        step=step(
            "lexicon.entries:list_words",
            SOURCE,
            downloads=lambda w: PLAN.wordnet(w) + PLAN.enchant(w),
        ),
    output:
        lexicon=LEXICON,
        dropped="results/spaces/{space}/dropped/lexicon.parquet",
    resources:
        mem_mb=scaled(900, vectors=0.4),
        runtime=scaled(10, vectors=0.003),


use rule step as lemmatise with:
    input:
        lexicon=LEXICON,
        step=step("lexicon.crude_lemmas:lemmatise", SOURCE, downloads=PLAN.wordnet),
    output:
        table="results/spaces/{space}/lemmas.parquet",


use rule step as find_roots with:
    input:
        vectors=VECTORS,
        lexicon=LEXICON,
        step=step(
            "lexicon.roots:find_roots",
            SOURCE,
            downloads=lambda w: PLAN.wordnet(w) + PLAN.morphynet(w),
        ),
    output:
        roots=ROOTS,
        links=LINKS,
    resources:
        mem_mb=scaled(1500, lexicon=700),
        runtime=scaled(10, lexicon=3),
