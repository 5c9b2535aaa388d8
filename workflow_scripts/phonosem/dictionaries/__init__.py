"""Dictionaries in the formats that linguists keep them in, and the built-in wordnets."""
