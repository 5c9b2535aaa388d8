"""The study's part of the small run, as small_data.py describes."""

from pathlib import Path

import numpy as np
import pandas as pd

from small_files import FILE

CONCEPTS = ["tongue", "dog", "stone", *(f"thing {number}" for number in range(17))]
AREAS = ["North", "South", "East", "West"]
READ = "read_wordlist"
CONFIG = {
    "wordlists.world": {"path": "data/world.csv"},
    "universals": {"wordlists": ["world"], "opposites": [["tongue", "dog"]]},
}
CHANGES = {
    "wordlists.world.path": (FILE, f"{READ} universal_claims"),
    "wordlists.world.title": ("Mine", "universal_claims"),
    "wordlists.world.obtain": ({"path": "Ask me."}, ""),
    "wordlists.world.transcription": ("asjp", READ),
    "wordlists.world.glottolog": (FILE, READ),
    "wordlists.world.families": ("own", READ),
    "wordlists.world.min_concepts": (10, READ),
    "universals.wordlists": (["world", "asjp"], "fetch gather"),
    "universals.min_share": (0.05, "relabel_concepts compare_opposites"),
    "universals.pairs": ([["tongue", "l"]], "relabel_concepts universal_claims"),
    "universals.opposites": ([["stone", "dog"]], "compare_opposites"),
    "universals.smallest_effect": (0.3, "judge_associations universal_claims"),
}
RERUNS = {
    "seed": "relabel_concepts compare_opposites pick_examples",
    "alpha": "judge_associations universal_claims",
    "permutations": "relabel_concepts compare_opposites",
}


def world(seed: int = 0, families: int = 60) -> pd.DataFrame:
    """Most families have l in tongue. The North shares its dog, and a large family its stone."""
    rng = np.random.default_rng(seed)

    def word() -> str:
        syllables = range(rng.integers(1, 4))
        return "".join(
            rng.choice(list("ptkmnslrbw")) + rng.choice(list("aiueo")) for _ in syllables
        )

    rows = []
    for family in range(families):
        inherited = {concept: word() for concept in CONCEPTS}
        area = AREAS[family % 4]
        if rng.random() < 0.8:
            inherited["tongue"] = "l" + inherited["tongue"][1:]
        for language in range(40 if family == 1 else rng.integers(1, 4)):
            own = {key: form if rng.random() < 0.9 else word() for key, form in inherited.items()}
            own |= {"dog": "xaxa"} if area == "North" else {}
            own |= {"stone": "bibu"} if family == 1 else {}
            own["thing 0"] += "x" * (rng.random() < 0.2)
            place = (rng.normal(20 * (family % 4) - 30, 3), rng.normal(60 * (family % 4), 9))
            rows += [(f"L{family}.{language}", f"F{family}", area, *place, *e) for e in own.items()]
    columns = ["language", "family", "area", "latitude", "longitude", "concept", "form"]
    return pd.DataFrame(rows, columns=columns).round(2)


def write(data: Path) -> None:
    world().to_csv(data / "world.csv", index=False)
