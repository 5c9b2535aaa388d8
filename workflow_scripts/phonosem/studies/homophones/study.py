"""What the homophone study takes and gives."""

from typing import Annotated, Literal

from pydantic import Field

from phonosem.declaration import TEST, Comparison, ResultTable, Study
from phonosem.report.captions import FOREST, NULL
from phonosem.settings.data import SpaceSettings
from phonosem.settings.fields import Choice, Names, Number, Section, Several
from phonosem.settings.tables import TableFile
from phonosem.studies.homophones.details import lookup


class Homophones(Section):
    spaces: Names = ["bert_zh"]
    script: Choice[Literal["simplified", "all"]] = "simplified"
    readings: TableFile | None = None
    characters: Several[Annotated[str, Field(min_length=1, max_length=1)]] = ["为"]
    smallest_effect: Annotated[Number, Field(gt=0)] = 0.2


TABLES = [
    ResultTable(
        "calibrated",
        "A relation and control",
        "`relation`, `control`, `n_pairs`, TEST; `p_below` and `p_below_adjusted`, for a deficit",
        title="Calibrated tests of the relations",
        shown=f"relation control n_pairs {TEST} d detectable significant",
        note="pseudo is the same syllable, tone aside; vowel is the same final.",
        flagged=True,
    ),
    ResultTable(
        "probit",
        "A relation (Tables 2 and 3)",
        "`relation`, `n_characters`; `n_pairs`, unordered; `target_similarity`, "
        "`baseline_similarity`, `difference`, `coefficient`, `z`, `p` (two-sided)",
        title="The paper's similarities and probit model",
        shown="relation n_pairs target_similarity baseline_similarity difference coefficient z p",
        note="This p treats pairs as independent, which they are not.",
    ),
    ResultTable(
        "sensitivity",
        "A relation and control, without stricter relations or polyphones",
        "`variant`, `relation`, `control`, `n_pairs`, TEST, `p_below`, `p_below_adjusted`",
        title="Tests without stricter relations or polyphones",
        shown=f"variant relation control n_pairs {TEST} d detectable significant",
        flagged=True,
    ),
    ResultTable(
        "confounds",
        "A kind of homophone pair",
        "`script`, `kind`, `n_pairs`, `target_similarity`, `baseline_similarity`, `difference`; "
        "`share` of the summed difference",
        title="Sources of the raw homophone effect",
        shown="script kind n_pairs target_similarity baseline_similarity difference share",
    ),
    ResultTable(
        "target_tests",
        "A drawn character",
        "`target`, `n_homophones`; `silhouette_tsne` and `silhouette_umap` of homophones against "
        "baselines; TEST",
        title="Tests of the projected groups",
        shown=f"target n_homophones {TEST} d detectable significant",
        flagged=True,
    ),
    ResultTable(
        "characters",
        "A character with a reading",
        "`character`, `row`, `reading`, `syllable`, `initial`, `final`, `zipf`; its `simplified` "
        "form; `included` under `script`; `components`; `polyphone`",
    ),
    ResultTable("null", "A relation and control", "`relation`, `control`, `observed`, `draws`"),
    ResultTable(
        "projections", "A point", "`target`, `reading`, `method`, `character`, `role`, `x`, `y`"
    ),
]

CAPTIONS = {
    "relations": FOREST
    + "Excess is how much more alike related characters are than when readings are shuffled among "
    "characters of like frequency. The second control also leaves out pairs that share a "
    "written component; the verdicts rest on it. The test is one-sided, for an excess.",
    "sensitivity": FOREST
    + "The relations are nested, so a looser one can borrow its effect from a stricter one. Here "
    "the tests are repeated without the stricter relations, and without characters that have "
    "several common readings (polyphones).",
    "confounds": "Homophone pairs by what else they share. Left: their mean cosine, beside that "
    "of frequency-matched baselines. Right: each kind's share of the raw effect. Script variants "
    "are one character written two ways, so their likeness says nothing about sound.",
    "relation_nulls": "The mean cosine of related characters, when readings are shuffled among "
    "characters of like frequency. " + NULL,
    "projection": "A character's homophones and their frequency-matched baselines, fitted "
    "together. If homophones were alike in meaning, the circles would gather apart from the "
    "squares. The axes have no units, and a projection can show clusters that are not there: rely "
    "on the calibrated test.",
}
PAPER = "Wu, Zheng and Chuang (2024)"
REFERENCES = {
    PAPER: "Homophone2Vec: Embedding Space Analysis for Empirical Evaluation of Phonological and "
    "Semantic Similarity. ACL Student Research Workshop, 287–292.",
    "McInnes, Healy and Melville (2018)": "UMAP: Uniform Manifold Approximation and Projection "
    "for Dimension Reduction. arXiv:1802.03426.",
    "van der Maaten and Hinton (2008)": "Visualizing Data using t-SNE. Journal of Machine "
    "Learning Research 9, 2579–2605.",
}

STUDY = Study(
    name="homophones",
    question="Do Chinese characters that sound alike mean alike?",
    settings=Homophones,
    runs_on=SpaceSettings,
    language="zh",
    tables=TABLES,
    tallies="characters projections",
    trials="trials",
    comparison=Comparison("calibrated", lambda row: f"{row['relation']} ({row['control']})"),
    figures={"tests": "calibrated sensitivity", "data": "confounds null projections"},
    captions=CAPTIONS,
    lookup=lookup,
    methods="methods.jinja",
    glossary="glossary.toml",
    paper=PAPER,
    references=REFERENCES,
)
