"""Princeton WordNet's synsets, read straight from its files. NLTK would parse every pointer."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phonosem.downloads.cache import require

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class Synset(NamedTuple):
    """`key` is its offset and part of speech, as in 00001740-a. `lemmas` have _ for a space."""

    key: str
    lemmas: list[str]
    definition: str


def wordnet_folder(folder: Path | None) -> Path:
    """The user's WordNet, or else WordNet 3.0 in the cache."""
    return (folder or require("nltk_data") / "corpora" / "wordnet").resolve()


def read_synsets(folder: Path | None) -> Iterator[Synset]:
    """Every synset, with its definition less the examples."""
    root = wordnet_folder(folder)
    for pos, name in FILES.items():
        for line in (root / f"data.{name}").read_text("utf-8").splitlines():
            if line[:1].isdigit():
                head, _, gloss = line.partition("|")
                fields = head.split()
                written = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
                # An adjective may be marked for its position, as in galore(ip).
                lemmas = [lemma.partition("(")[0] for lemma in written]
                yield Synset(f"{fields[0]}-{pos}", lemmas, gloss.partition('"')[0].strip(" ;"))


def definitions(folder: Path | None) -> Iterator[tuple[str, str]]:
    """Each entry as it is written, with the definition of each of its senses."""
    return (
        (lemma, synset.definition) for synset in read_synsets(folder) for lemma in synset.lemmas
    )
