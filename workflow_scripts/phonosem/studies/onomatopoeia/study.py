"""What the onomatopoeia study takes and gives."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from phonosem.declaration import TEST, Comparison, ResultTable, Study
from phonosem.report.captions import FOREST, NULL
from phonosem.settings.data import CorpusSettings
from phonosem.settings.fields import (
    Choice,
    Count,
    Name,
    Names,
    Number,
    Problem,
    Section,
    Several,
    Whole,
)
from phonosem.settings.tables import TableFile
from phonosem.studies.onomatopoeia.details import describers, lookup


class Onomatopoeia(Section):
    corpora: Names = ["jeita"]
    sets: TableFile | None = None
    min_count: Count = 10
    seeds: Annotated[Count, Field(le=100)] | Annotated[list[Whole], Field(min_length=1)] = 3
    dimensions: Annotated[Count, Field(ge=2, le=4096)] = 50
    window: Count = 5
    epochs: Count = 5
    context_window: Annotated[Count, Field(le=10)] = 2
    word_classes: TableFile | None = None
    glosses: Name | None = None
    linkage: Annotated[
        Several[Choice[Literal["single", "average", "complete"]]], Field(min_length=1)
    ] = ["single"]
    examples: Count = 5
    smallest_effect: Annotated[Number, Field(gt=0)] = 0.2

    def problems(self, settings: Any) -> Iterator[Problem]:
        space = settings.spaces[self.glosses] if self.glosses else None
        if space and not (space.glosses and space.language == "ja"):
            yield "glosses", f"{self.glosses} is no space of `glosses` with language ja"

    def word2vec_seeds(self, first: int) -> list[int]:
        if isinstance(self.seeds, list):
            return sorted(set(self.seeds))
        return list(range(first, first + self.seeds))


TABLES = [
    ResultTable(
        "coverage",
        "A listed word",
        "`set`, `group`, `word`, `count`; `included` if it reaches `min_count`",
        title="Words and example sentences",
        shown="word set group count included",
    ),
    ResultTable(
        "calibrated",
        "A set, representation and control",
        "`set`, `representation`, `control`, `n_words`, `n_listed`; the raw mean distances "
        "`within` and `between` groups; TEST, in standard deviations",
        title="Calibrated tests of the gold groups",
        shown=f"set representation control n_words {TEST} detectable least_p significant",
        note="Verdicts rest on the matched control. Where the least possible p exceeds alpha, the "
        "set is too small to show anything.",
        flagged=True,
    ),
    ResultTable(
        "comparison",
        "A set, or `(all)`",
        "`set`; TEST, of word2vec's separation minus the contexts'",
        title="word2vec against context vectors",
        shown="set excess ci_low ci_high p_adjusted detectable significant",
        note="A positive excess favours word2vec.",
        flagged=True,
    ),
    ResultTable(
        "scores",
        "A clustering (Table 4)",
        "`set`, `representation`, `seed`, `linkage`, `n_words`, `n_listed`, `purity`, `entropy`, "
        "`chance_purity`, `chance_entropy`; `p` of the purity and `p_entropy`, not adjusted or "
        "matched; `adjusted_rand`",
        title="Purity and entropy",
        shown="set representation seed linkage n_words purity chance_purity p entropy "
        "chance_entropy adjusted_rand",
        headings={"adjusted_rand": "Adjusted Rand"},
    ),
    ResultTable(
        "sets",
        "A set (Tables 1 to 3)",
        "`set`, `n_listed`; of the included words, `n_words`, `n_groups`, `min_count`, "
        "`max_count`, `mean_count`; `missing` words; `scored`, or the `reason` why not",
        title="Sets",
        shown="set n_listed n_words n_groups scored reason",
    ),
    ResultTable(
        "closest",
        "The closest two",
        "`set`, `representation`, `seed`, `first`, `second`, `distance`, `same_group`",
        title="Closest pairs",
        shown="set representation seed first second distance same_group",
    ),
    ResultTable("spellings", "A spelling that was counted", "`word`, `spelling`, `count`"),
    ResultTable("examples", "A sentence", "`word`, `before`, `spelling`, `after`, `document`"),
    ResultTable(
        "distances",
        "Two words",
        "`set`, `representation`; `seed`, of word2vec; `first`, `second`, `distance`",
    ),
    ResultTable(
        "spread",
        "A clustering, over seeds",
        "`set`, `representation`, `linkage`, `n_runs`, `purity_mean`, `purity_min`, `purity_max`, "
        "`entropy_mean`, `entropy_min`, `entropy_max`",
    ),
    ResultTable(
        "trees",
        "A dendrogram",
        "`set`, `representation`, `seed`, `linkage`, `words`, their `groups` and `clusters`; "
        "`merges`, SciPy's linkage matrix row by row",
    ),
    ResultTable(
        "null",
        "A set, representation and control",
        "`set`, `representation`, `control`, `observed`, `draws`",
    ),
]

CAPTIONS = {
    "separation": FOREST
    + "Excess is how much further apart words of different gold groups are than words of one "
    "group, in standard deviations, after allowing for frequency, length and part of speech. "
    "With few words, a hollow point is no evidence that the groups are unreal.",
    "purity": "The paper's scores, beside what shuffled gold labels score on the same clusters. "
    "Large points are means; small ones, joined by a line, are single word2vec seeds. A score "
    "says something only by its distance from the grey mark of chance.",
    "dendrogram": "Words that join further left are used more alike. A leaf's colour and shape "
    "give its gold group. The dashed line cuts the tree into as many clusters as there are "
    "groups, shown as bands: in a perfect result each band has one colour.",
    "separation_nulls": "The separation of the gold groups, when words are shuffled among the "
    "groups of their set. " + NULL,
}
PAPER = "Komiya, Sasaki and Shinnou"
REFERENCES = {
    PAPER: "Comparison of Distributed Representations and Context Vectors for Japanese "
    "Onomatopoeia Classification.",
    "Ono (2007)": "Nihongo Onomatope Jiten [Dictionary of Japanese Onomatopoeias]. Shogakukan.",
}

STUDY = Study(
    name="onomatopoeia",
    question="Does the way Japanese onomatopoeia are used reveal their groups of meaning?",
    settings=Onomatopoeia,
    runs_on=CorpusSettings,
    language="ja",
    also_reads=lambda own: [("spaces", own.glosses)] if own.glosses else [],
    downloads=lambda own: [] if own.word_classes else ["nltk_data"],
    tables=TABLES,
    tallies="joining classes coverage distances",
    trials="trials",
    comparison=Comparison(
        "calibrated",
        lambda row: f"{row['set']} ({row['representation']})",
        where={"control": "matched"},
    ),
    figures={"tests": "calibrated sets", "data": "scores trees coverage sets null"},
    captions=CAPTIONS,
    details=describers,
    lookup=lookup,
    methods="methods.jinja",
    glossary="glossary.toml",
    paper=PAPER,
    references=REFERENCES,
)
