"""Candidate and baseline clusters, and Welch's test of each against each (section 4.1)."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.spaces.table import read_normed
from phonosem.stats.welch import pair_moments, welch
from phonosem.studies.phonesthemes.prefixes import NO_WORDS, clusters_of, is_consonantal
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally


def compare_clusters(
    *,
    vectors: Path,
    lexicon: pd.DataFrame,
    lemmas: pd.DataFrame,
    candidates: list[str],
    excluded: list[str],
    baseline: str,
    min_words: int,
    max_words: int,
    stem: str,
) -> Outputs:
    tally = Tally("phonestheme clusters")
    clusters = clusters_of(lexicon["word"])
    tally.keep(lexicon, lexicon["length"] > 1, "a single letter")
    others = []
    for prefix in (prefix for prefix in clusters if prefix not in candidates):
        members = clusters[prefix]
        reasons = {
            "its prefix is excluded": prefix in excluded,
            "its prefix has a vowel": baseline == "consonants" and not is_consonantal(prefix),
            f"its cluster has under {min_words} words": len(members) < min_words,
            f"its cluster has over {max_words} words": len(members) > max_words,
        }
        if reason := next((reason for reason, holds in reasons.items() if holds), None):
            tally.add(reason, len(members), [f"{prefix}-"])
        else:
            others.append(prefix)
    if len(others) < 2:
        raise UserError(
            f"only {len(others)} prefixes besides the candidates have {min_words} to {max_words} "
            f"of the space's {len(lexicon)} words, too few for a baseline. Use a larger space."
        )
    prefixes = [*candidates, *others]
    groups = [clusters.get(prefix, NO_WORDS) for prefix in prefixes]
    moments = pair_moments(read_normed(vectors, lexicon), groups)
    stemmed = (lemmas["lemma"] == "") | (stem == "all")
    keys = lemmas["stem"].where(stemmed, lemmas["lemma"]).to_numpy()
    table = pd.DataFrame({"prefix": prefixes, "n_words": list(map(len, groups))})
    table["n_lemmas"] = [len(set(keys[group])) for group in groups]
    table["mean_similarity"] = moments.mean
    table["lemma_ratio"] = table["n_words"] / table["n_lemmas"]
    count = len(candidates)
    tests = welch(moments[:count, None], moments[None, count:])
    pairs = {"prefix": np.repeat(candidates, len(others)), "baseline": np.tile(others, count)}
    comparisons = pairs | {name: values.ravel() for name, values in vars(tests).items()}
    return {
        "clusters": table[:count],
        "baseline": table[count:],
        "comparisons": pd.DataFrame(comparisons),
        "dropped": tally.table(),
    }
