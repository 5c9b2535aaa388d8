# Functions of the rules that outgrow a lambda. `snakemake --lint` wants them apart from the rules.


def corpus_tables(wildcards):
    """The text and the tokens of each corpus in use, whose size the methods give."""
    names = sorted({name for used in MADE_FROM.values() for name in used})
    texts = [f"results/corpora/{name}/text.parquet" for name in names]
    return texts + [shard for name in names for shard in PLAN.tokens({"corpus": name})]


def made_by(method):
    """A pattern for the names of the spaces that `method` makes from a corpus."""
    return PLAN.named("spaces", lambda each: each.corpus and each.training.method == method)


def discovery_vowels(wildcards):
    return {"vowels": SETTINGS.spaces[wildcards.space].vowels or SETTINGS.discovery.vowels}


def parts_of(name):
    """The spaces whose vectors a space holds: itself, or those that it combines."""
    combined = SETTINGS.spaces[name].combine
    return set().union(*map(parts_of, combined)) if combined else {name}


def other_spaces(wildcards):
    """The spaces that can confirm a space's findings. One that shares a part with it cannot."""
    others = PLAN.other_spaces(wildcards.space, SETTINGS.discovery.confirming())
    return [name for name in others if parts_of(name).isdisjoint(parts_of(wildcards.space))]
