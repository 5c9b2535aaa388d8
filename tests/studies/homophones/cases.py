"""The study's part of the small run, as small_data.py describes."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import wordfreq
from pypinyin import Style, pinyin

from small_files import DIMENSIONS, FILE, write_vectors

CONFIG = {
    "spaces.chinese": {
        "path": "data/chinese.vec",
        "language": "zh",
        "subwords": False,
        "frequencies": "order",
    },
    "homophones": {"spaces": ["chinese"], "characters": ["是"]},
}
CHANGES = {
    "spaces.chinese.subwords": (True, ""),
    "spaces.chinese.frequencies": (None, "list_characters"),
    "homophones.spaces": (["chinese", "bert_zh"], "fetch gather"),
    "homophones.smallest_effect": (0.3, "homophone_claims"),
    "homophones.script": ("all", "list_characters"),
    "homophones.readings": (FILE, "list_characters"),
    "homophones.characters": (["一"], "project"),
}
RERUNS = {
    "seed": "shuffle_readings permute_targets fit_probits project",
    "alpha": "homophone_claims",
    "permutations": "shuffle_readings permute_targets",
    "block": "shuffle_readings permute_targets",
}


def write(data: Path) -> None:
    """Only full homophones share a direction: a shared initial or vowel alone means nothing."""
    rng = np.random.default_rng(2)
    words = wordfreq.top_n_list("zh", 4000)
    characters = list(dict.fromkeys(c for word in words for c in word if "一" <= c <= "鿿"))[:700]
    directions = defaultdict(lambda: rng.normal(size=DIMENSIONS))
    shared = np.array([directions[pinyin(each, style=Style.TONE3)[0][0]] for each in characters])
    write_vectors(data / "chinese.vec", characters, 0.6 * shared + rng.normal(size=shared.shape))
