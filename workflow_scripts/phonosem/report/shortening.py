"""A user's text, cut to a length that a figure, a printed table or a terminal has room for."""

import unicodedata


def columns_of(text: str) -> int:
    """The width of a text on a terminal, where a kana or a hanzi takes two columns."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def shorten(text: str, columns: int = 34) -> str:
    """The text on one line, with an ellipsis for whatever does not fit in `columns`."""
    # Nothing beyond this can fit, so the work does not grow with the text.
    text = " ".join(text.split())[: columns + 1]
    if columns_of(text) <= columns:
        return text
    used = 0
    for end, character in enumerate(text):
        used += columns_of(character)
        if used >= columns:
            return f"{text[:end]}…"
    return text
