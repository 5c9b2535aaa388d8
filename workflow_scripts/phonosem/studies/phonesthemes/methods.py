"""The study's paragraph for a methods section, and the works that it cites."""

from collections.abc import Iterator
from typing import Any

from phonosem.report import phrases
from phonosem.report.credits import credited, works
from phonosem.report.phrases import file_named, listed
from phonosem.report.results import Results

PAPER = "Abramova and Fernández (2016)"
REFERENCES = works() | {
    PAPER: "Questioning Arbitrariness in Language: a Data-Driven Study of Conventional Iconicity. "
    "NAACL-HLT.",
    "Hutchins (1998)": "The psychological reality, variability, and compositionality of English "
    "phonesthemes. PhD thesis, Emory University.",
    "Abramova, Fernández and Sangati (2013)": "Automatic labeling of phonesthemic senses. 35th "
    "Annual Conference of the Cognitive Science Society, 1696–1701.",
}


@credited
def methods(results: Results) -> Iterator[str]:
    clusters, limits = results.settings("baseline"), results.settings("validation")
    validation = results.table("validation").iloc[0]
    lemmas = results.settings_of_source("lemmas")
    english = lemmas["language"] == "en"
    yield phrases.lexicon(results)
    yield (
        f"Following {PAPER}, we compared the words beginning with "
        f"{listed(f'{each}-' for each in clusters['candidates'])} with {validation['n_baseline']} "
        f"baseline clusters of {clusters['min_words']:,} to {clusters['max_words']:,} words that "
        f"share their first two {clusters['baseline']}, by one-tailed Welch tests on pair cosines "
        f"with Bonferroni correction. A prefix was validated if it won more than "
        f"{validation['wins_threshold']} tests, with a mean Cohen's d of at least "
        f"{limits['min_effect']:g}, a mean cosine over {limits['similarity_errors']:g} standard "
        f"errors above the baseline's, and a ratio of words to lemmas under "
        f"{limits['ratio_errors']:g} standard errors above the baseline's."
    )
    if excluded := [each for each in clusters["excluded"] if each not in clusters["candidates"]]:
        why = ", as in that paper, because their spelling does not map to one sound"
        yield (
            f"Words beginning with {listed(f'{each}-' for each in excluded)} were left out of the "
            f"baseline{why if english and set(excluded) == {'sc', 'sk'} else ''}."
        )
    looked_up = file_named(lemmas["lemmas"], "WordNet" if english else "")
    stemmed = "all were" if clusters["stem"] == "all" else "words without one were"
    if looked_up:
        stemming = f", and {stemmed} then stemmed (Lancaster, then Porter)" if english else ""
        yield f"For that ratio, lemmas came from {looked_up}{stemming}."
    else:
        yield "No lemmas were known, so the ratio constrained nothing."
    yield "The calibrated test used a narrower selection of words."
    yield from phrases.selection(results.table("selection"))
    yield (
        f"The {phrases.geometry(True, True)} vectors of those words were "
        f"shuffled {phrases.strata(results.settings('null'))}. "
        f"{phrases.steps(results.table('calibrated'))} A prefix was "
        "supported if its mean cosine was significant, adjusted for all prefixes, and its excess "
        "above that of most non-candidate prefixes."
    )
    yield from _labels(results)


def _labels(results: Results) -> Iterator[str]:
    induced, trials = results.settings("labels"), results.settings("work/trials")
    methods = set(results.table("labels")["method"])
    yield (
        f"We induced up to {induced['labels']} labels per prefix: the words nearest in cosine to "
        "the centroid of all words with the prefix, other than those words themselves, with and "
        "without centring the vectors."
    )
    if "wordnet" in methods:
        yield (
            "Labels were also induced by the WordNet method of Abramova, Fernández and Sangati "
            "(2013): a hypernym scored 1/d² for each of the prefix's lemmas that it subsumes at "
            f"distance d, and lost {induced['wordnet_penalty']:g} for each other lemma. Its label "
            "was its first name that was in the vocabulary and lacked the prefix."
        )
    if results.table("label_evaluation").empty:
        yield "No candidate had gold labels, so the labels were not evaluated."
        return
    dealt = phrases.permuted(results.settings("work/label_tests"))
    shipped = (
        "a model-labelled table, which a language model wrote from the glosses of Hutchins (1998) "
        f"as {PAPER} give them"
    )
    gold = file_named(results.settings("gold")["gold_labels"], shipped)
    yield (
        f"Gold labels came from {gold}. "
        f"Induced labels were compared with {trials['random_sets']} random sets, "
        f"{trials['repeats']} times; the calibrated test dealt the gold sets out to other prefixes "
        f"{dealt}, and methods were compared by a paired "
        "sign-flip test."
    )
    if "judgments" in results.paths:
        file = file_named(results.settings("work/judgments")["judgments"])
        yield (
            f"Human judgments came from {file}, and were tested with errors clustered by rater "
            "and label."
        )


def gold_note(settings: dict[str, Any]) -> str:
    """Whatever rests on the shipped gold labels says who wrote them."""
    own = settings["gold_labels"]
    return "" if own else "The gold labels are model-labelled, and are not the paper's."


def gold_proviso(results: Results) -> str:
    return gold_note(results.settings("gold")) if len(results.table("gold")) else ""
