"""What the phonestheme study takes and gives."""

import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from phonosem.declaration import TEST, Comparison, ResultTable, Study
from phonosem.report.captions import FOREST, NULL
from phonosem.settings.data import OnSpelling, SpaceSettings
from phonosem.settings.fields import Choice, Count, Names, Number, Problem, Section, Several
from phonosem.settings.tables import TableFile
from phonosem.studies.columns import SELECTION, STEPS
from phonosem.studies.phonesthemes.details import describers, gold_proviso, lookup

CANDIDATES = "bl cl cr dr fl gl gr sl sm sn sp st sw tr tw wr"


def _prefix(value: str) -> str:
    prefix = unicodedata.normalize("NFC", value).strip().strip("-").lower()
    letters = [each for each in prefix if not unicodedata.category(each).startswith("M")]
    if len(letters) != 2 or not all(map(str.isalpha, letters)):
        raise ValueError("should be two letters; the discovery study tests other units")
    return prefix


Prefix = Annotated[str, AfterValidator(_prefix)]


class Experiment(Section):
    method: Choice[Literal["centroid", "centred", "wordnet"]] = "centroid"
    gold_words: Count = 10
    items: Count = 10
    pairs: Count = 10
    min_zipf: Number = 3.0
    avoid: TableFile | None = None
    judgments: TableFile | None = None
    answer_key: TableFile | None = None


class Phonesthemes(OnSpelling):
    spaces: Names = ["glove", "gnews"]
    candidates: Annotated[Several[Prefix], Field(min_length=1)] = CANDIDATES.split()
    excluded: Several[Prefix] = ["sc", "sk"]
    baseline: Choice[Literal["letters", "consonants"]] = "letters"
    min_words: Annotated[Count, Field(ge=3)] = 10
    max_words: Annotated[Count, Field(ge=3)] = 2000
    stem: Choice[Literal["all", "unknown"]] = "all"
    min_effect: Number = 0.2
    similarity_errors: Number = 2.0
    ratio_errors: Number = 3.0
    labels: Annotated[Count, Field(ge=3, le=1000)] = 25
    wordnet_penalty: Number = 0.01
    gold_labels: TableFile | None = None
    random_sets: Count = 100
    repeats: Count = 3
    ratings: TableFile | None = None
    carriers: Count = 3
    smallest_effect: Annotated[Number, Field(gt=0)] = 0.2
    experiment: Experiment = Experiment()

    def problems(self, settings: Any) -> Iterator[Problem]:
        if self.min_words > self.max_words:
            yield "min_words", "is above phonesthemes.max_words"
        if self.experiment.pairs > self.labels:
            yield "experiment.pairs", "needs a label per pair; raise phonesthemes.labels"


HEADINGS = {
    "effect_size": "Cohen's d",
    "lemma_ratio": "Words per lemma",
    "mean_similarity": "Mean cosine",
    "p_t": "p of t",
    "rank_correlation": "r with rank",
}
TABLES = [
    ResultTable(
        "calibrated",
        "A candidate",
        f"`prefix`; `n_words`, its roots; TEST, beyond what stronger prefixes explain; {STEPS}; "
        "`carriers`, those words; `rank` of its excess among `n_others` prefixes and itself; "
        "`supported`; its `verdict`, and what it is `explained_by`",
        title="Calibrated tests of the prefixes",
        shown=f"prefix verdict n_words {TEST} d detectable rank survives explained_by",
        note="Words are roots. Rank is among the prefixes that are not candidates. Survives says "
        "whether the test is still passed without the few words that contribute most. A prefix "
        "is explained if it passes only until something else is allowed for.",
    ),
    ResultTable(
        "validation",
        "A candidate",
        "`prefix`, `n_words`, `n_lemmas`, `mean_similarity`, `lemma_ratio`; `wins` of "
        "`n_baseline` tests; `effect_size`, the mean d of those won; per constraint, its "
        "threshold and its margin, positive on the passing side: `wins_threshold`, `wins_margin`, "
        "`effect_threshold`, `effect_margin`, `similarity_threshold`, `similarity_margin`, "
        "`ratio_threshold`, `ratio_margin`; `failed` constraints; `validated`",
        title="The paper's validation",
        shown="prefix n_words mean_similarity wins effect_size lemma_ratio failed validated",
        headings=HEADINGS,
    ),
    ResultTable(
        "label_evaluation",
        "A prefix and method (Figure 1)",
        "`prefix`, `method`, `n_labels`, `n_gold`; `similarity` to gold; `rank_correlation`; "
        "`wins` and `effect_size`, means over the repeats; `wins_threshold`; `beats_random`",
        title="Induced labels by the paper's evaluation",
        shown="prefix method similarity wins effect_size rank_correlation beats_random",
        headings=HEADINGS,
        with_proviso=True,
    ),
    ResultTable(
        "label_tests",
        "A prefix, or `(all)` prefixes, and a method",
        "`prefix`, `method`; `n_prefixes` that the gold set is dealt to; TEST, in standard "
        "deviations",
        title="Calibrated tests of the labels",
        shown=f"prefix method {TEST} d detectable significant",
        note="Excess is how much better a gold set fits its own prefix's labels than others'.",
        flagged=True,
        with_proviso=True,
    ),
    ResultTable(
        "method_tests",
        "Two methods",
        "`method`, `rival`, `n_prefixes`, TEST",
        title="Labelling methods compared",
        shown="method rival n_prefixes excess ci_low ci_high p_adjusted significant",
        note="A positive excess favours the method over its rival.",
        flagged=True,
        with_proviso=True,
    ),
    ResultTable(
        "judgments",
        "A prefix (Table 3), only with judgments",
        "`prefix`; `n_items`, counted once per rater; `n_raters`; `mean_count` of labels chosen; "
        "the paper's `t` and `p_t`; TEST, on the share above a half",
        title="Human judgments",
        shown="prefix n_raters mean_count t p_t excess ci_low ci_high p_adjusted significant",
        headings=HEADINGS,
        flagged=True,
        with_proviso=True,
        when=lambda own: own.experiment.judgments,
    ),
    ResultTable(
        "labels",
        "An induced label",
        "`prefix`, `method`, `rank`, `label`; `score`, a cosine or the hypernym score",
        title="Induced labels",
        shown="prefix method rank label score",
    ),
    ResultTable(
        "controls",
        "A candidate under one more control",
        "`prefix`, `control`, `n_words`, TEST",
        title="Successive controls",
        shown="prefix control n_words excess ci_low ci_high",
    ),
    ResultTable(
        "other_prefixes",
        "A prefix that is no candidate",
        f"`prefix`, `n_words`, TEST; {STEPS}; `rank`, `n_others`, `supported`, `verdict` and "
        "`explained_by`, as above",
        title="The other prefixes",
        shown=f"prefix verdict n_words {TEST} d detectable significant",
    ),
    ResultTable(
        "baseline",
        "A baseline cluster",
        "`prefix`, `n_words`, `n_lemmas`, `mean_similarity`, `lemma_ratio`",
        title="Baseline clusters",
        shown="prefix n_words mean_similarity lemma_ratio",
        headings=HEADINGS,
    ),
    ResultTable(
        "correlations",
        "Two measures, over the candidates",
        "`first`, `second`, `n_prefixes`, `r`, `p` (two-sided)",
        title="Correlations over the candidates",
        shown="first second n_prefixes r p",
    ),
    ResultTable("comparisons", "A Welch test", "`prefix`, `baseline`, `t`, `p`, `effect_size`"),
    ResultTable(
        "carriers",
        "A root, most typical first",
        "`prefix`, `word`; `excess`, its mean cosine with the others above the null",
    ),
    ResultTable("selection", "A word of the lexicon", SELECTION),
    ResultTable("null", "A candidate", "`prefix`, `observed`, `draws`"),
    ResultTable("gold", "A gold label that was usable", "`prefix`, `label`"),
    ResultTable(
        "answer_key",
        "A question of the experiment",
        "`question`, `item`, `prefix`, `label`, `random_word`; `label_option`, A or B",
    ),
]

CAPTIONS = {
    "prefixes": FOREST
    + "Excess is how much more alike a prefix's roots are than roots of like frequency, length "
    "and part of speech. The top row shows the other prefixes, and the dashed line their "
    "median. A prefix is supported (filled) if it passes the family-wise test and is ahead of "
    "most others.",
    "margins": "The paper's four constraints. A point is a prefix's value, and its stem is the "
    "margin to the dashed threshold; the passing side is shaded. A prefix is validated (bold) "
    "only if it passes all four. A short stem means that the outcome could easily flip.",
    "labels": "The counterpart of the paper's Figure 1. Left: how many random word sets the "
    "induced labels beat in similarity to the gold labels; bars that reach the dashed line are "
    "better than random, and the number on a bar is the mean Cohen's d of its wins. Right: below "
    "zero, the best labels come first in the list.",
    "controls": FOREST
    + "Read each panel downwards: every control keeps those above it. An excess that shrinks to "
    "zero was due to morphology, frequency, length or part of speech, not to the prefix.",
    "prefix_nulls": "The mean cosine among a prefix's roots, when vectors are shuffled among "
    "matched roots. " + NULL,
}
PAPER = "Abramova and Fernández (2016)"
REFERENCES = {
    PAPER: "Questioning Arbitrariness in Language: a Data-Driven Study of Conventional Iconicity. "
    "NAACL-HLT.",
    "Hutchins (1998)": "The psychological reality, variability, and compositionality of English "
    "phonesthemes. PhD thesis, Emory University.",
    "Abramova, Fernández and Sangati (2013)": "Automatic labeling of phonesthemic senses. 35th "
    "Annual Conference of the Cognitive Science Society, 1696–1701.",
}

STUDY = Study(
    name="phonesthemes",
    question="Do words that begin alike, as glow, gleam and glitter do, mean alike?",
    settings=Phonesthemes,
    runs_on=SpaceSettings,
    reads_lexicon=True,
    tables=TABLES,
    folders="experiment",
    tallies="clusters roots gold experiment",
    trials="trials label_trials",
    comparison=Comparison(
        "calibrated",
        lambda row: f"{row['prefix']}-",
        found="supported",
        note="A prefix must also be ahead of most others.",
    ),
    figures={
        "tests": "calibrated other_prefixes validation label_evaluation gold",
        "data": "controls null",
    },
    captions=CAPTIONS,
    details=describers,
    lookup=lookup,
    proviso=gold_proviso,
    methods="methods.jinja",
    glossary="glossary.toml",
    paper=PAPER,
    references=REFERENCES,
)
