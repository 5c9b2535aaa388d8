"""What the study of universals takes and gives."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from phonosem.declaration import ResultTable, Study
from phonosem.settings.data import DataSet
from phonosem.settings.fields import Choice, Count, Names, Number, Section
from phonosem.settings.tables import OrTable, TableFile
from phonosem.studies.universals.details import describers, lookup, proviso
from phonosem.studies.universals.resources import ASJP, GLOTTOLOG
from phonosem.tables.cldf_files import files_read_with


class WordlistSettings(DataSet):
    SECTION, WILDCARD, NOUN = "wordlists", "wordlist", "word lists"
    BUILT_IN = {"asjp": {"title": "the ASJP database, version 12"}}
    DOWNLOADS = {"asjp": ["asjp"]}

    path: TableFile | None = None
    transcription: Choice[Literal["ipa", "asjp"]] | None = None
    glottolog: OrTable[Literal["auto", "download"]] = "auto"
    families: Choice[Literal["auto", "own", "glottolog"]] = "auto"
    min_concepts: Annotated[Count, Field(ge=2)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _declare_beside_path(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not given.keys() & {"columns", "sheet"}:
            return given
        table = {key: given[key] for key in ("path", "columns", "sheet") if key in given}
        return {key: given[key] for key in given.keys() - table.keys()} | {"path": table}

    def _glottolog(self) -> str | Path | None:
        return "download" if self.glottolog == "auto" and not self.path else self.glottolog

    def downloads(self, name: str) -> list[str]:
        return super().downloads(name) + ["glottolog"] * (self._glottolog() == "download")

    def reading(self) -> dict[str, Any]:
        """Beside its keys, for reading it. An edit to a table that CLDF metadata names counts."""
        files = files_read_with(self.path) if self.path else []
        return {f"_{file.name}": file for file in files} | {"glottolog": self._glottolog()}


def _as_typed(value: Any) -> Any:
    """Undo what YAML makes of the concept no, the sound 3 and a class without quotes."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return f"[{' '.join(map(str, value))}]"
    return str(value) if isinstance(value, int) else value


Typed = Annotated[str, BeforeValidator(_as_typed), Field(min_length=1)]


class Universals(Section):
    wordlists: Names = ["asjp"]
    pairs: list[Annotated[list[Typed], Field(min_length=2, max_length=2)]] = []
    opposites: list[Annotated[list[Typed], Field(min_length=2, max_length=3)]] = []
    smallest_effect: Annotated[Number, Field(gt=0)] = 0.2
    min_share: Annotated[Number, Field(ge=0.001, lt=0.5)] = 0.02


TABLES = [
    ResultTable(
        "associations",
        "A concept and a sound or class",
        "`concept`, `sound`, `n_families`; `ratio` of `observed` to `expected`, which are shares "
        "of words; TEST, two-sided and across families; `p_contact`, which adds the check on "
        "contact and is empty without areas; `finding`, whether it passes both; `verdict`; "
        "`repeats`, a stronger sound of the concept that accounts for it; `leans_on`, the area "
        "without which the association is weakest; `z_independent` and `p_independent` "
        "(adjusted), which count lists as independent",
        title="Sounds and concepts",
        shown="concept sound verdict repeats n_families ratio z p_adjusted p_contact leans_on "
        "d d_low d_high detectable p_independent",
        note="Rest a claim on the verdict: a significant pair may still be a word that spread "
        "through one area. A ratio below 1 means that the concept avoids the sound.",
        headings={"p_contact": "p, with contact", "p_independent": "p, lists as independent"},
        with_proviso=True,
    ),
    ResultTable(
        "opposites",
        "Two concepts and a sound or class. Only with `universals.opposites`",
        "`concept`, `opposite`, `sound`, `n_families`; `observed`, the share of the concept's "
        "words with the sound; `expected`, that of the opposite's, allowing for length; `ratio`; "
        "TEST; `p_contact`, `finding`, `verdict`, `repeats` and `leans_on`, as in `associations`",
        title="Opposites",
        shown="concept opposite sound verdict repeats n_families ratio z p_adjusted p_contact "
        "leans_on d d_low d_high detectable",
        note="A ratio above 1 means that the concept has the sound more often than its opposite.",
        headings={"p_contact": "p, with contact"},
        with_proviso=True,
        when=lambda own: own.opposites,
    ),
    ResultTable(
        "areas",
        "An association in one area. Empty if contact is not checked",
        "`concept`, `sound`, `area`; from the area's lists alone `n_families`, `observed`, "
        "`expected`, `ratio`, `excess`, `ci_low`, `ci_high`; from all families with no language "
        "there `z_without` and `p_without` (one-sided, not adjusted)",
        title="Each association by area",
        shown="concept sound area n_families ratio excess ci_low ci_high z_without p_without",
        headings={"z_without": "z without it", "p_without": "p without it"},
    ),
    ResultTable(
        "examples",
        "A word with the sound of a finding; for an avoided sound, one without it",
        "`concept`, `sound`, `form`, `list`, `family`, `area`",
        title="Example words, each from another family",
        shown="concept sound form list family area",
        note="Drawn at random among the words that fit, so they illustrate and prove nothing.",
    ),
    ResultTable(
        "lists",
        "A word list that was used",
        "`list`, `language`, `family`, `area`, `latitude`, `longitude`, `n_concepts`, "
        "`transcription`; `classification`, which is `own` or `glottolog`",
    ),
    ResultTable("words", "A word that was used", "`list`, `concept`, `form`; its `sounds`, spaced"),
]

CAPTIONS = {
    "heat_map": "Orange means that a concept's words have the sound more often than other words "
    "of their length in the same languages, and blue less often. Each family counts once. With "
    "so many cells some colour is chance: rely on the filled marks. A ring marks a pair that is "
    "significant across families, but does not pass the check on contact.",
    "finding": "The excess share of words with the sound, with 95% intervals over families, "
    "whose number is in brackets. An association that comes from contact shows in one area only. "
    "If the lists have coordinates, a map has a dot for each, coloured if its word has the sound. "
    "A large family makes many dots but counts once.",
}
REFERENCES = {
    "Blasi, Wichmann, Hammarström, Stadler and Christiansen (2016)": "Sound–meaning association "
    "biases evidenced across thousands of languages. PNAS 113, 10818–10823.",
}

STUDY = Study(
    name="universals",
    question="Do unrelated languages use the same sounds for a concept?",
    by_default=False,
    settings=Universals,
    runs_on=WordlistSettings,
    resources=[ASJP, GLOTTOLOG],
    tables=TABLES,
    tallies="lists associations",
    trials="trials",
    figures={"tests": "associations areas examples lists words"},
    captions=CAPTIONS,
    methods="methods.jinja",
    glossary="glossary.toml",
    details=describers,
    lookup=lookup,
    proviso=proviso,
    references=REFERENCES,
)
