"""The study's part of the small run, as small_data.py describes."""

from pathlib import Path

import numpy as np

from small_files import FILE, write_lines

CONFIG = {
    "spaces.defined": {"glosses": "data/defined.csv", "language": "en", "gloss_space": "english"},
    "discovery.confirm_in": ["defined"],
}
CHANGES = {
    "spaces.defined.glosses": (FILE, "glossed_space"),
    "spaces.defined.gloss_space": ("trained", "glossed_space"),
    "discovery.syllables": ([2], "list_units"),
    "discovery.confirm_in": ([], "retest_units"),
    "discovery.experiment.units": (["gl-"], "coin_for_units"),
    "discovery.experiment.pairs": (3, "coin_for_units"),
    "discovery.experiment.lists": (2, "coin_for_units"),
    "discovery.smallest_effect": (0.5, "report_units report_contrasts discovery_claims"),
}
RERUNS = {
    "seed": "flip_pairs face_rivals face_contrast_rivals coin_for_units",
    "block": "face_rivals",
    "alpha": "report_contrasts coin_for_units",
    "discovery.units": "coin_for_units",
    "discovery.vowels": "coin_for_units",
    "spaces.english.vowels": "coin_for_units",
    "spaces.english.pronunciations": "coin_for_units",
    "permutations": "flip_pairs",
    "spaces.english.language": "glossed_space",
    "discovery.min_words": "flip_pairs face_contrast_rivals",
    "discovery.min_zipf": "label_contrasts",
    "discovery.centre": "flip_pairs face_rivals face_contrast_rivals",
    "discovery.whiten": "flip_pairs face_rivals face_contrast_rivals",
    "discovery.labels": "label_contrasts",
}


def write(data: Path) -> None:
    """Words with gl- are defined by a few words, and all others by any."""
    rng, words = np.random.default_rng(4), (data / "dictionary.txt").read_text("utf-8").split()
    glosses = (rng.choice(words[:5] if word[:2] == "gl" else words, 3) for word in words)
    rows = (f"{word},{' '.join(gloss)}" for word, gloss in zip(words, glosses, strict=True))
    write_lines(data / "defined.csv", ["word,gloss", *rows])
