"""What the study takes and gives."""

from phonosem.studies.lengths.resources import SAMPLE

from phonosem.declaration import TEST, Comparison, ResultTable, Study
from phonosem.report.captions import FOREST
from phonosem.report.details import Details
from phonosem.settings.data import DataSet
from phonosem.settings.fields import Count, Names, Section, Several


class Vocabulary(DataSet):
    SECTION, WILDCARD, NOUN = "vocabularies", "vocabulary", "word list"
    BUILT_IN = {"sample": {"title": "the sample words"}}
    DOWNLOADS = {"sample": [SAMPLE.name]}


class Lengths(Section):
    vocabularies: Names = ["sample"]
    onsets: Several[str] = ["gl", "sn"]
    longest: Count = 20

    def problems(self, settings):
        if any(len(onset) >= self.longest for onset in self.onsets):
            yield "longest", "leaves no room for a word after the onset"


STUDY = Study(
    name="lengths",
    question="Are words with some onsets longer than others?",
    by_default=False,
    settings=Lengths,
    runs_on=Vocabulary,
    resources=[SAMPLE],
    tables=[
        ResultTable(
            "onsets",
            "An onset",
            "`onset`; its `words`; TEST, in letters",
            title="Length by onset",
            shown=f"onset {TEST} significant",
            flagged=True,
        )
    ],
    tallies="words",
    trials="trials",
    comparison=Comparison("onsets", lambda row: f"{row['onset']}-"),
    figures={"tests": "onsets"},
    captions={"onsets": FOREST + "Excess is in letters."},
    methods="methods.jinja",
    glossary="glossary.toml",
    details=lambda results: {"onsets": lambda row: Details({"Its words": row.words})},
    references={"Student (1908)": "The probable error of a mean. Biometrika 6."},
)
