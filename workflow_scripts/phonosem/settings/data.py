"""The config of data sets: spaces, corpora, and the base of any kind that a study brings."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, model_validator

from phonosem.downloads.catalogue import HELD_BY
from phonosem.settings.fields import (
    Choice,
    Count,
    Encoding,
    File,
    Language,
    Name,
    Problem,
    Section,
    Several,
)
from phonosem.settings.tables import OrTable, TableFile
from phonosem.settings.training import Training

# A data set's section and name, which are also its folder below results/.
Place = tuple[str, str]

SPACES = {
    "glove": {"language": "en", "title": "GloVe 840B, from spaCy's en_core_web_lg"},
    "gnews": {"language": "en", "title": "Google News word2vec, NLTK's sample"},
    "navec": {"language": "ru", "title": "Navec, from spaCy's ru_core_news_lg"},
    "bert_zh": {"language": "zh", "title": "bert-base-chinese input embeddings"},
    "hanlp": {"language": "zh", "title": "HanLP's radical character vectors"},
}
# Built in too, but made from glosses. Its words have passed the spelling filter of theirs.
WORDNET = {
    "language": "en",
    "title": "WordNet's definitions",
    "gloss_space": "glove",
    "subwords": False,
    "dictionary": None,
}
CORPORA = {
    "jeita": {"language": "ja", "format": "chasen", "title": "JEITA's public tagged corpus"},
    "aozora": {"language": "ja", "format": "aozora", "title": "Aozora Bunko"},
}
BCCWJ = (
    "BCCWJ, the Balanced Corpus of Contemporary Written Japanese, is licensed by NINJAL; "
    "apply at https://clrd.ninjal.ac.jp/bccwj/"
)


class DataSet(Section):
    """An entry of a top-level section that names data. Each kind is a subclass."""

    SECTION: ClassVar[str]
    # What rules call an entry's name, and what a reader calls an entry that has no title.
    WILDCARD: ClassVar[str]
    NOUN: ClassVar[str]
    # The tallies of reading it, in results/SECTION/NAME/dropped/.
    TALLIES: ClassVar[str] = ""
    # Entries that need no path: what the config need not say, and the resources that hold them.
    BUILT_IN: ClassVar[dict[str, dict[str, Any]]] = {}
    DOWNLOADS: ClassVar[dict[str, list[str]]] = {}
    # Keys that name another data set to make it from, with that one's section.
    ORIGINS: ClassVar[dict[str, str]] = {}

    path: File | None = None
    title: str | None = None
    obtain: dict[str, str] = {}

    @classmethod
    def complete(cls, given: dict[str, Any], config: dict[str, Any]) -> dict[str, Any]:
        """Fill in the built-in entries. One that the user points elsewhere loses its title."""
        entries = dict(given)
        for name, known in cls.BUILT_IN.items():
            entry = {} if entries.get(name) is None else entries[name]
            if isinstance(entry, dict):
                own = any(map(entry.get, ["path", *cls.ORIGINS]))
                entries[name] = known | ({"title": None} if own else {}) | entry
        return entries

    def made_from(self) -> dict[str, Place]:
        named = ((key, section, getattr(self, key)) for key, section in self.ORIGINS.items())
        return {key: (section, name) for key, section, name in named if name}

    def downloads(self, name: str) -> list[str]:
        return [] if self.path or self.made_from() else self.DOWNLOADS[name]

    def called(self, name: str, settings: Any) -> str:
        """What it is, for readers who know only the results."""
        return self.title or f"the {self.NOUN} {self.path.name if self.path else name}"

    def advice(self, key: str) -> str | None:
        """What to tell someone who lacks the file of `key`."""
        return self.obtain.get(key)


class OnSpelling(Section):
    """The base of a study's settings, if subword vectors would mislead that study."""

    allow_subwords: bool = False


class SpaceSettings(DataSet):
    SECTION, WILDCARD, NOUN, TALLIES = "spaces", "space", "vectors", "vectors"
    BUILT_IN = {name: known | {"subwords": False} for name, known in SPACES.items()}
    DOWNLOADS = {name: [HELD_BY[name]] for name in SPACES}
    ORIGINS = {"corpus": "corpora"}

    corpus: Name | None = None
    glosses: TableFile | None = None
    gloss_space: Name | None = None
    gloss_language: Language | None = None
    orthography: File | None = None
    combine: Several[Name] = []
    language: Language
    subwords: bool
    format: Choice[Literal["auto", "text", "binary"]] = "auto"
    member: str | None = None
    encoding: Encoding = "utf-8"
    training: Training = Training()
    dictionary: OrTable[Literal["auto"]] = "auto"
    capitals: bool | None = None
    max_words: Annotated[Count, Field(le=500_000)] = 200_000
    frequencies: OrTable[Literal["order"]] = None
    parts_of_speech: TableFile | None = None
    lemmas: TableFile | None = None
    families: TableFile | None = None
    segmentation: TableFile | None = None
    vowels: str | None = None
    pronunciations: TableFile | None = None
    corrections: TableFile | None = None
    native: Several[str] = []
    morphynet: bool = True

    @classmethod
    def complete(cls, given: dict[str, Any], config: dict[str, Any]) -> dict[str, Any]:
        spaces, corpora = super().complete(given, config), config["corpora"]
        own = {} if spaces.get("wordnet") is None else spaces["wordnet"]
        if isinstance(own, dict) and not any(map(own.get, ("path", "corpus", "glosses"))):
            spaces["wordnet"] = WORDNET | own
        for name, space in spaces.items():
            if isinstance(space, dict) and space.get("glosses"):
                usual = {"subwords": False, "dictionary": None}
                # One that is built in keeps neither its title nor its language.
                space = given[name]
                spaces[name] = usual | space | {"gloss_space": space.get("gloss_space") or "glove"}
            if isinstance(space, dict) and space.get("corpus") and isinstance(corpora, dict):
                corpus = corpora.get(str(space["corpus"]))
                language = corpus.get("language", "und") if isinstance(corpus, dict) else "und"
                spaces[name] = {"subwords": False, "language": language} | space
        return spaces

    @model_validator(mode="after")
    def _has_one_origin(self) -> "SpaceSettings":
        if self.gloss_space and (self.path or self.corpus):
            raise ValueError("takes glosses, a path or a corpus, but only one of them")
        return self

    @property
    def defined_by_wordnet(self) -> bool:
        return bool(self.gloss_space and not self.glosses)

    @property
    def is_dictionary(self) -> bool:
        """Whether its words come with glosses, and with the table of their `terms`."""
        return bool(self.glosses)

    def made_from(self) -> dict[str, Place]:
        glossed = {"gloss_space": ("spaces", self.gloss_space)} if self.gloss_space else {}
        return super().made_from() | glossed

    def problems(self, settings: Any) -> Iterator[Problem]:
        if self.families and self.segmentation:
            yield "", "takes families or a segmentation, not both"
        if self.gloss_space and settings.spaces[self.gloss_space].gloss_space:
            yield "gloss_space", f"{self.gloss_space} is made from glosses itself"
        if self.defined_by_wordnet and self is not settings.spaces["wordnet"]:
            yield "glosses", "is missing"

    def called(self, name: str, settings: Any) -> str:
        if self.glosses and not self.title:
            return f"the glosses in {self.glosses.name}"
        if self.corpus and not self.title:
            corpus = settings.corpora[self.corpus].called(self.corpus, settings)
            return f"word2vec trained on {corpus}"
        return super().called(name, settings)


class CorpusSettings(DataSet):
    SECTION, WILDCARD, NOUN, TALLIES = "corpora", "corpus", "corpus", "text"
    BUILT_IN = CORPORA
    DOWNLOADS = {name: [HELD_BY[name]] for name in CORPORA}

    format: Choice[Literal["text", "tei", "conllu", "aozora", "chasen", "bccwj"]] = "text"
    language: Language
    encoding: Encoding | None = None
    tokens: Choice[Literal["auto", "own", "mecab"]] = "auto"
    shards: Annotated[Count, Field(le=256)] | None = None

    def advice(self, key: str) -> str | None:
        return super().advice(key) or (BCCWJ if self.format == "bccwj" else None)
