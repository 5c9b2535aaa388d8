"""How a study says what it takes and gives. docs/architecture.md has the recipe for a new one.

Where a field is a text of names, spaces part them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.resources import files
from typing import Any, Literal

from phonosem.downloads.catalogue import Resource
from phonosem.settings.data import DataSet, Place
from phonosem.settings.fields import Section

TEST = "excess ci_low ci_high z p_adjusted"
HEADINGS = {
    "ci_high": "95% high",
    "ci_low": "95% low",
    "least_p": "Least possible p",
    "p_adjusted": "Adjusted p",
}


@dataclass(frozen=True)
class ResultTable:
    """results/STUDY/SOURCE/NAME.parquet. One with a `title` is exported, and is on the page."""

    name: str
    # For the manual: what a row is, and each column in backticks with what it means.
    row: str = ""
    columns: str = ""
    title: str = ""
    # The columns of the page and LaTeX. CSV and xlsx have them all.
    shown: str = ""
    note: str = ""
    headings: Mapping[str, str] = field(default_factory=dict)
    # The rule `flag` makes it, by adding `significant` to work/NAME.parquet.
    flagged: bool = False
    with_proviso: bool = False
    # Given the study's settings, whether there is such a table.
    when: Callable[[Any], object] | None = None

    def heading(self, column: str) -> str:
        plain = column.removeprefix("n_").replace("_", " ").capitalize()
        return {**HEADINGS, **self.headings}.get(column, plain if len(column) > 1 else column)


@dataclass(frozen=True)
class Comparison:
    """How sources are compared: `item` names a row of `table`, and `found` is its decision."""

    table: str
    item: Callable[[Any], str]
    found: str = "significant"
    where: Mapping[str, str] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Study:
    name: str
    question: str
    by_default: bool = True

    # Its section of the config, which lists its sources under the key `runs_on.SECTION`.
    settings: type[Section]
    runs_on: type[DataSet]
    language: str | None = None
    reads_lexicon: bool = False
    # For an English source that is no space.
    reads_wordnet: bool = False
    # Given its settings: the data sets and the resources that it needs beside its sources.
    also_reads: Callable[[Any], Iterable[Place]] = lambda own: ()
    downloads: Callable[[Any], Iterable[str]] = lambda own: ()
    # What it adds to the catalogue of downloads.
    resources: Sequence[Resource] = ()

    # In a source's folder: the tables, other folders, dropped/NAME and calibration/NAME.
    tables: Sequence[ResultTable]
    folders: str = ""
    tallies: str = ""
    trials: str = ""
    comparison: Comparison | None = None

    # The tables that draw_tests and draw_data in its figures.py read. Only the first may depend
    # on alpha, so that a new alpha leaves the second alone.
    figures: Mapping[Literal["tests", "data"], str] = field(default_factory=dict)
    captions: Mapping[str, str] = field(default_factory=dict)
    # Files in its folder: the template of its methods paragraph, and the page's terms.
    methods: str
    glossary: str = ""
    # Given a source's `Results`: by table, what a row opens to show; and what a reader must know
    # of the verdicts and of the tables `with_proviso`.
    details: Callable[[Any], Mapping[str, Callable[[Any], Any]]] = lambda results: {}
    proviso: Callable[[Any], str] = lambda results: ""
    # Given the same: its words and units for the page's lookup, as a `report.details.Lookup`.
    lookup: Callable[[Any], Any] = lambda results: None
    paper: str | None = None
    # Each work, by the words that cite it in the methods.
    references: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if "alpha" in self.settings.model_fields | self.runs_on.model_fields:
            raise ValueError(f"{self.name} can have no key alpha: one level flags all tables")

    def read(self, file: str) -> str:
        return files(f"phonosem.studies.{self.name}").joinpath(file).read_text(encoding="utf-8")

    def sources(self, settings: Any) -> list[str]:
        return getattr(getattr(settings, self.name), self.runs_on.SECTION)

    def data(self, settings: Any, source: str) -> list[Place]:
        """Every data set that it reads for one source, each after those that it is made from."""
        wanted = [(self.runs_on.SECTION, source), *self.also_reads(getattr(settings, self.name))]
        return [each for place in wanted for each in settings.lineage(place)]


def module_of(study: str) -> str:
    return f"phonosem.studies.{study}.study"


def load_study(name: str) -> Study:
    return import_module(module_of(name)).STUDY
