"""Spellings: which a dictionary accepts, and which entries of a user's table are a word's own."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from phonosem.downloads.cache import require
from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.tables.word_lists import read_word_list

INSTALL = (
    "Install it with `sudo apt install libenchant-2-2`, or on a Mac with `brew install enchant`. "
    "Or give the space a word list as its `dictionary`."
)


class Spelling(NamedTuple):
    """A word, and how it stands to its twin, as German Weg (way) to weg (away)."""

    folded: str
    capital: bool = False
    distinct: bool = False  # its vector is not also its twin's
    has_twin: bool = False  # the space has the twin too


def own_entries(
    words: Sequence[Spelling], entries: Iterable[str], language: str, borrow: bool
) -> list[list[str]]:
    """The entries of a table that belong to each word, the likeliest first.

    A word that is listed only under its twin's spelling takes that entry, unless the table tells
    the two apart, the space has both, and `borrow` is off.
    """
    listed: dict[str, list[str]] = {word.folded: [] for word in words}
    cases = set()
    for entry in entries:
        if (folded := fold(entry, language)) in listed:
            listed[folded].append(entry)
        cases.add(_capital(entry))
    found = []
    for word in words:
        every = listed[word.folded]
        own = [entry for entry in every if _capital(entry) == word.capital]
        own += [entry for entry in every if _capital(entry) is None]
        twins = [entry for entry in every if entry not in own]
        apart = own or (word.has_twin and not borrow and cases >= {True, False})
        found.append(own if word.distinct and apart else own + twins)
    return found


def _capital(entry: str) -> bool | None:
    """An entry wholly in capitals, as WEG, may be either word."""
    return None if entry.isupper() and len(entry) > 1 else entry != entry.lower()


def accepted(
    words: Sequence[str], dictionary: Path | None, language: str, capitals: bool
) -> list[bool]:
    """Which words the dictionary has. None stands for Enchant's en_US.

    With `capitals`, haus passes as Haus, since a space may be all in lower case.
    """
    if dictionary and dictionary.suffix != ".dic":
        listed = {fold(word, language) for word in read_word_list(dictionary)}
        return [fold(word, language) in listed for word in words]
    prefix = require("enchant")
    dictionary = dictionary or prefix / "share" / "hunspell_dictionaries" / "en_US.dic"
    if not dictionary.with_suffix(".aff").is_file():
        raise UserError(f"{dictionary}: a Hunspell dictionary needs its .aff file beside it")
    with TemporaryDirectory() as folder:
        # Under a tag of its own, no system dictionary or personal word list can stand in for it.
        (Path(folder) / "hunspell").mkdir()
        for suffix in (".dic", ".aff"):
            link = Path(folder) / "hunspell" / f"qaa{suffix}"
            link.symlink_to(dictionary.with_suffix(suffix).resolve())
        os.environ["ENCHANT_CONFIG_DIR"] = folder
        for pattern in ("lib/libenchant-2.so", "lib/libenchant-2.*dylib"):
            for library in prefix.glob(pattern):
                os.environ["PYENCHANT_LIBRARY_PATH"] = str(library)
        try:
            import enchant
        except (ImportError, OSError):
            raise UserError(f"The spell checker Enchant is missing. {INSTALL}") from None
        if not (broker := enchant.Broker()).dict_exists("qaa"):
            raise UserError(f"Enchant cannot read the Hunspell dictionary {dictionary}. {INSTALL}")
        checker = broker.request_dict("qaa")
        return [checker.check(w) or (capitals and checker.check(w.capitalize())) for w in words]
