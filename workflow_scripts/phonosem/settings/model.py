"""The whole config: these keys, and the sections that the studies bring. Others are errors."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, create_model, model_validator

from phonosem.settings.data import CorpusSettings, DataSet, Place, SpaceSettings
from phonosem.settings.declared import DeclaredStudy
from phonosem.settings.fields import Choice, Count, File, Name, Number, Section, Several, Whole


class Calibration(Section):
    placebos: Annotated[Count, Field(ge=10)] = 500
    permutations: Annotated[Count, Field(ge=19)] = 199


class Settings(Section):
    # By section. Corpora come first, since a trained space takes its corpus's language.
    DATA: ClassVar[dict[str, type[DataSet]]] = {"corpora": CorpusSettings, "spaces": SpaceSettings}

    seed: Whole = 1
    studies: list[str] = []
    alpha: Annotated[Number, Field(gt=0, lt=0.5)] = 0.05
    permutations: Annotated[Count, Field(ge=19, le=1_000_000)] = 9999
    block: Annotated[Count, Field(ge=2)] = 10
    wordnet: File | None = None
    spaces: dict[Name, SpaceSettings]
    corpora: dict[Name, CorpusSettings]
    calibration: Calibration = Calibration()

    @model_validator(mode="before")
    @classmethod
    def _add_built_in_data(cls, given: dict[str, Any]) -> dict[str, Any]:
        config = dict(given)
        for section, kind in cls.DATA.items():
            entries = {} if config.get(section) is None else config[section]
            config[section] = (
                kind.complete(entries, config) if isinstance(entries, dict) else entries
            )
        return config

    @classmethod
    def sections(cls) -> set[str]:
        """One whose keys are all commented out is null in YAML."""
        fields = cls.model_fields.items()
        return {*cls.DATA, *(key for key, field in fields if isinstance(field.default, Section))}

    def entry(self, place: Place) -> Any:
        return getattr(self, place[0])[place[1]]

    def lineage(self, place: Place) -> list[Place]:
        """A data set, after those that it is made from."""
        origins = self.entry(place).made_from().values()
        return [*(each for origin in origins for each in self.lineage(origin)), place]


def settings_model(studies: Iterable[DeclaredStudy]) -> type[Settings]:
    fields: dict[str, Any] = {}
    data, named = dict(Settings.DATA), {study.name: study for study in studies}
    for name, study in named.items():
        kind: Any = study.runs_on
        data[kind.SECTION] = kind
        fields |= {kind.SECTION: (dict[Name, kind], ...), name: (study.settings, study.settings())}
    if named:
        choice: Any = Literal[tuple(named)]
        usual = [name for name, study in named.items() if study.by_default]
        fields["studies"] = (Annotated[Several[Choice[choice]], Field(min_length=1)], usual)
    model = create_model("Settings", __base__=Settings, **fields)
    model.DATA = data
    return model
