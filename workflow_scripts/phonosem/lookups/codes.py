"""The code under which a library files a language."""

from collections.abc import Container

from phonosem.languages import language_code

# Each library has chosen one code of such a group, and its list serves the others too.
SHARING_A_LIST = (("nb", "no", "nn"), ("fil", "tl"), ("sh", "hbs", "hr", "sr", "bs", "cnr"))


def library_code(language: str, offered: Container[str]) -> str | None:
    """Return the code among `offered` that covers the language, or None. Its own comes first."""
    code = language_code(language)
    sharing = next((group for group in SHARING_A_LIST if code in group), ())
    return next((each for each in (code, *sharing) if each in offered), None)
