"""The lists of obscenities and slurs in the package badwords."""

from functools import cache
from importlib.resources import files

import badwords

from phonosem.languages import fold
from phonosem.lookups.codes import library_code


@cache
def obscenities(language: str) -> frozenset[str]:
    """Return the language's list, spelt as `fold` spells words. Empty if it has none."""
    folder = files(badwords) / "resource" / "words"
    code = library_code(language, [file.name.removesuffix(".txt") for file in folder.iterdir()])
    lines = (folder / f"{code}.txt").read_text(encoding="utf-8").splitlines() if code else []
    return frozenset(fold(line.strip(), language) for line in lines)
