"""The study's part of the small run, as small_data.py describes."""

from pathlib import Path

import numpy as np

from small_files import FILE, write_lines

CONFIG = {
    "norms.rated": {"path": "data/rated.csv", "language": "en", "morphynet": False},
    "norms.axis": {
        "space": "trained",
        "poles": [["snow", "snake"], ["glow", "glide"]],
        "morphynet": False,
    },
    "ratings": {"norms": ["rated", "axis"], "predict": ["bouba"]},
}
READ, DESCRIBED = "read_norms@rated", "describe_words@rated"
COINED = "coin_for_sounds@rated"
CHANGES = {
    "norms.rated.path": (FILE, f"{READ} rating_claims@rated"),
    "norms.rated.language": ("nl", f"{READ} {DESCRIBED}"),
    "norms.rated.title": ("Mine", "rating_claims@rated"),
    "norms.rated.obtain": ({"path": "Ask me."}, ""),
    "norms.rated.scales": (["size"], READ),
    "norms.rated.match": (["noise"], READ),
    "norms.rated.missing": ([99], READ),
    "norms.rated.corrections": (FILE, DESCRIBED),
    "norms.rated.cutting": (False, DESCRIBED),
    "norms.rated.morphynet": (True, f"{DESCRIBED} fetch"),
    "norms.rated.pronunciations": (FILE, f"{DESCRIBED} {COINED} predict_forms@rated"),
    "norms.rated.vowels": ("aeiou", f"{DESCRIBED} {COINED} predict_forms@rated"),
    "norms.axis.space": ("english", "project_words rating_claims@axis"),
    "norms.axis.poles": ([["snow", "snap"], ["glow"]], "project_words"),
    "ratings.norms": (["rated"], "gather"),
    "ratings.sounds": (["gl-"], "compare_sounds coin_for_sounds rating_claims"),
    "ratings.counts": (["length"], "compare_sounds coin_for_sounds rating_claims"),
    "ratings.smallest_effect": (0.5, "judge_sounds rating_claims"),
    "ratings.symbols": ("letters", "describe_words"),
    "ratings.min_words": (5, "compare_sounds"),
    "ratings.stimuli": (5, "choose_rated_stimuli"),
    "ratings.predict": (["kiki"], "predict_forms"),
    "ratings.experiment.units": (["gl-"], "coin_for_sounds"),
    "ratings.experiment.pairs": (3, "coin_for_sounds"),
    "ratings.experiment.lists": (2, "coin_for_sounds"),
    "ratings.allow_subwords": (True, ""),
}
RERUNS = {
    "seed": "compare_sounds coin_for_sounds",
    "alpha": "judge_sounds coin_for_sounds rating_claims",
    "permutations": "compare_sounds",
    "block": "compare_sounds",
    "wordnet": "describe_words",
    "spaces.trained.corpus": "project_words describe_words@axis rating_claims@axis",
    "corpora.topics.language": "project_words describe_words@axis",
    "corpora.topics.title": "rating_claims@axis",
}


def write(data: Path) -> None:
    """Words that begin with m are larger. `noise` goes with nothing."""
    rng, words = np.random.default_rng(4), (data / "dictionary.txt").read_text("utf-8").split()
    rows = (f"{w},{rng.normal() + 2 * (w[0] == 'm'):.2f},{rng.normal():.2f}" for w in words)
    write_lines(data / "rated.csv", ["word,size,noise", *rows])
