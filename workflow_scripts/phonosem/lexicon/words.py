"""Moved to entries.py."""

from phonosem.lexicon.entries import list_words

__all__ = ["list_words"]
