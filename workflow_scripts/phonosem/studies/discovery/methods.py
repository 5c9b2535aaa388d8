"""The study's paragraph for a methods section, and the works that it cites."""

from collections.abc import Iterator

from phonosem.report import phrases
from phonosem.report.credits import credited, works
from phonosem.report.phrases import file_named, listed
from phonosem.report.results import Results
from phonosem.studies.discovery import gloss_methods

REFERENCES = works() | {
    "Mantel (1967)": "The detection of disease clustering and a generalized regression approach. "
    "Cancer Research 27, 209–220.",
    **gloss_methods.REFERENCES,
}


@credited
def methods(results: Results) -> Iterator[str]:
    chosen, asked = results.settings("selection"), results.settings("work/units")
    test = results.settings("null")
    mantel = results.table("mantel")
    selection = results.table("selection")
    glossed = "glosses" in (gloss_methods.embedding(results, results.source) or ())
    limits = [f"a Zipf frequency of at least {chosen['min_zipf']:g}"]
    if glossed and not results.settings_of_source("lexicon")["frequencies"]:
        limits = ["a usable gloss"]
    if isinstance(syllables := chosen["max_syllables"], int):
        limits.append("one syllable" if syllables == 1 else f"at most {syllables} syllables")
    if chosen["words"]:
        limits.append(f"an entry in {file_named(chosen['words'])}")
    if chosen["pattern"]:
        limits.append(f"a spelling that matches {chosen['pattern']}")
    kinds = [
        f"{edge} sequences of length {listed(asked[edge])}"
        for edge in ("initial", "final")
        if asked[edge]
    ]
    voweled = selection.loc[selection["reason"] == "", "nuclei"].map(len).any()
    kinds += [kind for kind in ("onsets", "rimes") if asked[kind] and voweled]
    kinds += [f"{('first', 'second')[n - 1]} syllables" for n in asked["syllables"] if voweled]
    kinds += ["the consonants of second syllables"] * (2 in asked["syllables"] and bool(voweled))
    symbols = "letters"
    if "phonemes" in set(mantel["symbols"]):
        usual = gloss_methods.pronounced(chosen["language"]) if glossed else "CMUdict"
        symbols = f"phonemes from {file_named(chosen['pronunciations'], usual)}"
    yield from gloss_methods.glosses(results, results.source)
    if glossed:
        yield from gloss_methods.headwords(results)
    else:
        yield phrases.lexicon(results)
        yield from phrases.selection(selection)
    units = f"those of {file_named(asked['units'])}" if asked["units"] else listed(kinds)
    stems = "stems" if chosen["roots_only"] else "words"
    tested, untested = len(results.table("units")), len(results.table("untested"))
    yield (
        f"Tested words had {listed(limits)}. The units were {units}, in the {stems}' {symbols}; "
        f"{tested:,} units of at least {asked['min_words']} words were tested, and {untested:,} "
        "were left out as too rare, as affixes or for another stated reason. The statistic was "
        "the mean cosine among a unit's words, on "
        f"{phrases.geometry(test['centre'], test['whiten'])} vectors, which were shuffled "
        f"{phrases.strata(test)}. {phrases.steps(results.table('units'))}"
    )
    if len(among := sorted(set(results.table("units")["among"]))) > 1:
        yield f"The error rate was shared equally among {listed(among)}."
    yield (
        "A significant unit was said to survive if it still passed without its three most typical "
        "words."
    )
    yield (
        gloss_methods.LABELS
        if glossed
        else (
            "A unit's labels were the words nearest in cosine to the centroid of its words, on "
            "centred and partly whitened vectors. They were taken, one per family, from ordinary "
            "simple words that neither bear the unit nor are relatives of its words."
        )
    )
    if len(results.table("stimuli")):
        yield (
            "As stimuli, the most typical words of each significant unit were paired with control "
            "words that bear no significant unit, for the least total squared difference in "
            "standardised Zipf frequency and length."
        )
    if others := sorted(set(results.table("confirmations")["space"])):
        yield f"Significant units were tested again, on the same words, in {listed(others)}."
        for space in others:
            yield from gloss_methods.glosses(results, space)
    yield from gloss_methods.contrasts(results)
    apart = ", no two with the same first closed syllable" * chosen["roots_only"]
    yield (
        "Lexicon-wide systematicity was the correlation of edit distance with cosine distance "
        f"among {mantel['n_words'].iloc[0]:,} words{apart}, tested after Mantel (1967) with "
        "permutations stratified in the same way."
    )
