"""What the studies' methods paragraphs share, written from the settings that tables record."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

import pandas as pd

from phonosem.lexicon.account import losses, morphology
from phonosem.report.results import Results

INFERENCE = (
    "Pairs that share a word are not independent, so the calibrated tests permute words or whole "
    "families, never pairs. Excess is the observed statistic minus its null mean. Permutation "
    "p-values are one-sided unless stated otherwise, and equal (1 + b)/(1 + B), where b of B "
    "permutations reach the observed value, following Phipson and Smyth (2010). They are adjusted "
    "for the family-wise error rate by the maximum z of each permutation, after Westfall and Young "
    "(1993), or, where tests share no permutations, after Holm (1979); q is the false discovery "
    "rate of Benjamini and Hochberg (1995). The 95% intervals of mean cosines come from leaving "
    "out one word at a time. No interval allows for multiple tests or for picking the largest "
    "effects."
)
USUAL_EPOCHS = "epochs to cover 175 million tokens (5 to 25; two fifths of that for skip-gram)"
# A work is listed when the methods paragraphs cite it.
REFERENCES = {
    "Benjamini and Hochberg (1995)": "Controlling the false discovery rate: a practical and "
    "powerful approach to multiple testing. Journal of the Royal Statistical Society B 57.",
    "Holm (1979)": "A simple sequentially rejective multiple test procedure. Scandinavian Journal "
    "of Statistics 6.",
    "Levy, Goldberg and Dagan (2015)": "Improving distributional similarity with lessons learned "
    "from word embeddings. Transactions of the Association for Computational Linguistics 3.",
    "Mikolov, Chen, Corrado and Dean (2013)": "Efficient Estimation of Word Representations in "
    "Vector Space. arXiv:1301.3781.",
    "Phipson and Smyth (2010)": "Permutation p-values should never be zero: calculating exact "
    "p-values when permutations are randomly drawn. Statistical Applications in Genetics and "
    "Molecular Biology 9, article 39.",
    "Westfall and Young (1993)": "Resampling-Based Multiple Testing: Examples and Methods for "
    "p-Value Adjustment. Wiley.",
    "Wilson and Hilferty (1931)": "The distribution of chi-square. Proceedings of the National "
    "Academy of Sciences 17, 684–688.",
}


def paragraph(results: Results) -> str:
    last = results.settings("claims")
    sentences = [f"The data were {last['data']}.", *results.cautions()]
    if trained := training(results):
        sentences.append(f"We trained {word2vec(trained)}, with seed {trained['seed']}.")
    sentences += results.study.methods(results)
    return " ".join([*sentences, f"The significance level was {last['alpha']:g}."])


def training(results: Results) -> dict[str, Any] | None:
    """The settings of word2vec, if the source is a trained space."""
    vectors = results.recorded.get(f"{results.study.runs_on.SECTION}/{results.source}/vectors", {})
    return vectors if "skip_gram" in vectors else None


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def file_named(path: str | dict[str, Any] | None, otherwise: str = "") -> str:
    if isinstance(path, dict):
        parts = [f"sheet {path['sheet']}"] if "sheet" in path else []
        parts += [f"column {column} as {name}" for name, column in path.get("columns", {}).items()]
        return f"{file_named(path['path'])} ({', '.join(parts)})"
    return f"the file {PurePath(path).name}" if path else otherwise


def permuted(test: dict[str, Any]) -> str:
    return f"{test['permutations']:,} times (seed {test['seed']})"


def word2vec(training: dict[str, Any]) -> str:
    runs, skip_gram = training.get("runs", 1), training["skip_gram"]
    model = (
        "CBOW and skip-gram by turns"
        if skip_gram is None and runs > 1
        else "skip-gram"
        if skip_gram
        else "CBOW"
    )
    epochs = f"{training['epochs']} epochs" if training["epochs"] else USUAL_EPOCHS
    pooled = f"; the aligned mean of {runs} runs, every second one on lemmas where known" * (
        runs > 1
    )
    if runs > 1 and training.get("count_neighbours"):
        pooled += (
            "; averaged in turn with an SVD of the words' positive pointwise mutual information "
            "with their neighbours, after Levy, Goldberg and Dagan (2015)"
        )
    return (
        f"word2vec, the model of Mikolov, Chen, Corrado and Dean (2013), in gensim ({model}, "
        f"{training['dimensions']} dimensions, window {training['window']}, {epochs}, minimum "
        f"count {training['min_count']}, subsampling {training.get('sample', 1e-3):g}{pooled})"
    )


def frequencies(results: Results, setting: str | None) -> str:
    if setting == "order":
        return "the order of the vectors"
    return file_named(setting, "the corpus" if training(results) else "wordfreq")


def lexicon(results: Results) -> str:
    words = results.settings_of_source("lexicon")
    english, dictionary = words["language"] == "en", words["dictionary"]
    checked = "with no spelling filter"
    if dictionary == "auto" and english:
        checked = "that Enchant's en_US dictionary accepts"
    elif dictionary not in (None, "auto"):
        checked = f"that {file_named(dictionary)} accepts"
    classes = file_named(words["parts_of_speech"], "WordNet" if english else "")
    tagged = f", and parts of speech from {classes}" if classes else ""
    return (
        f"We kept alphabetic words {checked}, up to the {words['max_words']:,} most frequent. "
        f"Frequencies came from {frequencies(results, words['frequencies'])}{tagged}."
    )


def selection(words: pd.DataFrame) -> Iterator[str]:
    yield (
        "Names, abbreviations, function words and words of other languages were told by any "
        "tags and capitals, by dictionaries, and by their vectors, and were left out"
        f"{'' if (words.loc[words['reason'] == '', 'kind'] == '').all() else ' unless listed'}."
    )
    yield morphology(words)
    yield losses(words)


def steps(tests: pd.DataFrame) -> str:
    lent = tests["first_letter"].any()
    alike = "alike, and that was" if lent else "not clearly alike, so nothing was"
    return (
        "Groups were tested from the strongest down, each after the shared direction of every "
        "stronger group had been taken out of that group's words. For most letters, words that "
        f"share only their first letter were {alike} added to the null. For the family-wise "
        "adjustment, each statistic was put on the normal scale after Wilson and Hilferty (1931), "
        "and compared with the largest among the groups that were no stronger."
    )


def geometry(centre: bool, whiten: bool) -> str:
    return ("centred and partly whitened" if whiten else "centred") if centre else "uncentred"


def strata(test: dict[str, Any]) -> str:
    return (
        f"{permuted(test)} within blocks of up to {test['block']} neighbours in frequency, "
        "matched on length and word class"
    )
