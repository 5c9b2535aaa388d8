"""The config of data sets: spaces, corpora, and the base of any kind that a study brings."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, model_validator

from phonosem.dictionaries.catalogue import WORDNETS, wordnet_for
from phonosem.downloads.catalogue import HELD_BY
from phonosem.settings.fields import (
    NULLS,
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
# A space of glosses has no spelling filter, since a dictionary vouches for its words.
GLOSSED = {"gloss_space": "glove", "subwords": False, "dictionary": None}
# Built in too. The English ones have only words that passed the filter of their glosses' space.
WORDNET_SPACES = {
    "wordnet": {"language": "en", "title": "WordNet's definitions"},
    "wordnet_en": {"language": "en", "title": "WordNet's definitions"},
} | {f"wordnet_{code}": {"language": code, "title": each.title} for code, each in WORDNETS.items()}
# The keys that say what a space is made from.
MADE_FROM = ("path", "corpus", "glosses", "combine")
# What a space's settings say of its words, which holds for a space that combines it too.
FROM_ANY_MEMBER = (
    "language",
    "capitals",
    "parts_of_speech",
    "lemmas",
    "families",
    "segmentation",
    "vowels",
    "pronunciations",
    "corrections",
    "native",
    "morphynet",
)
FROM_FIRST_MEMBER = ("dictionary", "frequencies", "max_words")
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
        """Fill in what follows from a space's origin, such as the language of its corpus."""
        spaces = super().complete(given, config)
        for name, known in WORDNET_SPACES.items():
            own = {} if spaces.get(name) is None else spaces[name]
            if isinstance(own, dict) and not any(map(own.get, MADE_FROM)):
                spaces[name] = GLOSSED | known | own
        own_spaces = {name: given[name] for name in given if isinstance(given[name], dict)}
        # One that is built in, but made from something else, keeps neither title nor language.
        for name, space in own_spaces.items():
            if space.get("corpus"):
                language = _language_of(config["corpora"], space["corpus"])
                spaces[name] = {"subwords": False, "language": language} | spaces[name]
        for name, space in own_spaces.items():
            if space.get("glosses"):
                spaces[name] = GLOSSED | space | _glossing(space, spaces)
        for name, space in own_spaces.items():
            if space.get("combine"):
                spaces[name] = _combined(space["combine"], spaces) | space
        return spaces

    @model_validator(mode="after")
    def _has_one_origin(self) -> "SpaceSettings":
        if self.gloss_space and (self.path or self.corpus):
            raise ValueError("takes glosses, a path or a corpus, but only one of them")
        if self.combine and (self.gloss_space or self.path or self.corpus):
            raise ValueError("combines other spaces, so it takes no path, corpus or glosses")
        return self

    @property
    def defined_by_wordnet(self) -> bool:
        """Whether it is one of the built-in wordnets."""
        return bool(self.gloss_space and not self.glosses)

    @property
    def is_dictionary(self) -> bool:
        """Whether its words come with glosses, and with the table of their `terms`."""
        return bool(self.glosses) or (self.defined_by_wordnet and self.language != "en")

    def wordnet_of(self, settings: Any) -> str | None:
        """The built-in language whose wordnets give it its words, or the meaning of its glosses."""
        if self.defined_by_wordnet:
            return wordnet_for(self.language)
        if self.glosses and self.gloss_language != settings.spaces[self.gloss_space].language:
            return wordnet_for(self.gloss_language)
        return None

    def reads_gloss_lexicon(self, settings: Any) -> bool:
        """Whether the words of its glosses' space must be listed. GloVe's seldom need to be."""
        if not self.gloss_space:
            return False
        glossing = settings.spaces[self.gloss_space]
        users_own = glossing.path or glossing.corpus or glossing.frequencies
        return bool(users_own) or glossing.language == self.language

    def made_from(self) -> dict[str, Place]:
        glossed = {"gloss_space": ("spaces", self.gloss_space)} if self.gloss_space else {}
        combined = {f"combine.{at}": ("spaces", name) for at, name in enumerate(self.combine)}
        return super().made_from() | glossed | combined

    def problems(self, settings: Any) -> Iterator[Problem]:
        if self.families and self.segmentation:
            yield "", "takes families or a segmentation, not both"
        if self.orthography and self.pronunciations:
            yield "", "takes an orthography or pronunciations, not both"
        for key in ("gloss_language", "orthography"):
            if getattr(self, key) and not self.glosses:
                yield key, "is only for a space that has `glosses`"
        if self.gloss_space:
            yield from self._gloss_problems(settings)
        if self.combine:
            yield from self._combining_problems(settings)

    def _gloss_problems(self, settings: Any) -> Iterator[Problem]:
        glossing = settings.spaces[self.gloss_space]
        if glossing.gloss_space or glossing.combine:
            made_from = "glosses itself" if glossing.gloss_space else "other spaces"
            yield "gloss_space", f"{self.gloss_space} is made from {made_from}"
        if self.defined_by_wordnet:
            names = [name for name in WORDNET_SPACES if settings.spaces[name] is self]
            if not names:
                yield "glosses", "is missing"
            elif self.language != (language := WORDNET_SPACES[names[0]]["language"]):
                yield "language", f"is {language} in this built-in space"
        elif self.gloss_language != glossing.language and not wordnet_for(self.gloss_language):
            problem = (
                f"{self.gloss_space} is not in {self.gloss_language}, and `phonosem languages` "
                "lists no wordnet for it. Name a space of that language as gloss_space"
            )
            yield "gloss_language", problem
        elif self.wordnet_of(settings) and glossing.language != "en":
            yield (
                "gloss_space",
                f"must be English to go with a wordnet, and {self.gloss_space} is not",
            )

    def _combining_problems(self, settings: Any) -> Iterator[Problem]:
        if len(self.combine) < 2:
            yield "combine", "should name two spaces or more"
        for name in self.combine:
            member = settings.spaces[name]
            if member.combine:
                yield "combine", f"{name} combines spaces itself. Name those instead"
            if not _same_language(member.language, self.language):
                yield "combine", f"{name} has language {member.language}, not {self.language}"

    def called(self, name: str, settings: Any) -> str:
        if self.title:
            return self.title
        if self.glosses:
            return f"the glosses in {self.glosses.name}"
        if self.combine:
            members = (settings.spaces[each].called(each, settings) for each in self.combine)
            return ", combined with ".join(members)
        if self.corpus:
            corpus = settings.corpora[self.corpus].called(self.corpus, settings)
            counted = self.training.method == "counts"
            return f"vectors counted from {corpus}" if counted else f"word2vec trained on {corpus}"
        return super().called(name, settings)


def _language_of(entries: Any, name: Any) -> Any:
    """The language of a data set in a config that has not been checked yet."""
    entry = entries.get(str(name)) if isinstance(entries, dict) else None
    return entry.get("language", "und") if isinstance(entry, dict) else "und"


def _same_language(one: str, other: str) -> bool:
    return (wordnet_for(one) or one) == (wordnet_for(other) or other)


def _is_set(value: Any) -> bool:
    return value is not None and str(value).lower() not in NULLS


def _glossing(space: dict[str, Any], spaces: dict[str, Any]) -> dict[str, Any]:
    """A dictionary's `gloss_space` and `gloss_language`. Either may follow from the other."""
    name = space["gloss_space"] if _is_set(space.get("gloss_space")) else "glove"
    language = space.get("gloss_language")
    language = language if _is_set(language) else _language_of(spaces, name)
    named = spaces.get(str(name))
    # To name a language's wordnet is to name that language.
    if name in list(WORDNET_SPACES) and isinstance(named, dict) and language != "en":
        name = name if any(map(named.get, MADE_FROM)) else named["gloss_space"]
    return {"gloss_space": name, "gloss_language": language}


def _combined(names: Any, spaces: dict[str, Any]) -> dict[str, Any]:
    """What a combined space takes from its members, of which dictionaries come last."""
    names = names if isinstance(names, list) else [names]
    members = [space for name in names if isinstance(space := spaces.get(str(name)), dict)]
    members.sort(key=lambda member: "gloss_space" in member)
    first = members[0] if members else {}
    usual = {"language": "und", "subwords": any(each.get("subwords") is True for each in members)}
    usual |= {key: first[key] for key in FROM_FIRST_MEMBER if key in first}
    return usual | {
        key: member[key] for member in reversed(members) for key in FROM_ANY_MEMBER if key in member
    }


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
