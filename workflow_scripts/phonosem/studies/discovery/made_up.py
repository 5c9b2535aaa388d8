"""Made-up languages in which no sound means anything, but names or endings have vectors alike.

No lemmatiser knows them, so the whole selection of words has to work from the data alone.
"""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.spaces.table import space_table
from phonosem.tables.parquet import write_table

LANGUAGE = "qaa"
ROOTS, NAMES, DIMENSIONS = 400, 150, 50
ONSETS = ["b", "d", "g", "k", "m", "p", "s", "t", "br", "gl", "kr", "pl", "sn", "st", "tr"]
CODAS = ["l", "m", "r", "k", "p", "lk", "mp", "rt", "sk", "ft"]
VERB_ENDINGS, NOUN_ENDINGS = ["en", "et", "ate", "ist"], ["a", "um", "ir", "os"]
# The share of names whose capitals the corpus shows. The rest must be told by their use.
CAPITALS_SEEN = 0.7


def write_language(path: Path, effect: str, rng: np.random.Generator) -> pd.DataFrame:
    """Write the vectors, and return the lexicon. The `effect` is of `names` or `inflection`."""

    def meanings(count: int) -> np.ndarray:
        return rng.normal(size=(count, DIMENSIONS))

    shapes = rng.permutation(list(map("".join, product(ONSETS, "aeiou", CODAS))))
    roots, zipf = shapes[:ROOTS], rng.uniform(3, 5, ROOTS)
    capitalised = np.zeros(ROOTS)
    if effect == "names":
        # Names favour a few onsets and codas, as surnames do.
        liked = (rng.choice(ONSETS, 3), rng.choice(CODAS, 2))
        spare = shapes[ROOTS:]
        favoured = [s.startswith(tuple(liked[0])) or s.endswith(tuple(liked[1])) for s in spare]
        names = spare[np.argsort(np.logical_not(favoured), kind="stable")][:NAMES]
        words = [*roots, *names]
        vectors = np.vstack([meanings(ROOTS), meanings(NAMES) + 1.5 * meanings(1)])
        zipf = np.append(zipf, rng.uniform(3, 5, NAMES))
        capitalised = np.append(capitalised, np.where(rng.random(NAMES) < CAPITALS_SEEN, 1, np.nan))
    else:
        # A root has most forms of its class. A form means what its root and its ending do.
        endings = VERB_ENDINGS + NOUN_ENDINGS
        every = ((root, 4 * (root % 2) + case) for root in range(ROOTS) for case in range(4))
        cells = [cell for cell in every if rng.random() < 0.7]
        root, ending = np.array(cells).T
        words = [roots[one] + endings[other] for one, other in cells]
        vectors = meanings(ROOTS)[root] + 0.7 * meanings(8)[ending] + 0.5 * meanings(len(cells))
        zipf, capitalised = zipf[root] - rng.uniform(0, 1, len(cells)), np.zeros(len(cells))
    words = list(map(str, words))
    write_table(path, space_table(words, vectors))
    lexicon = pd.DataFrame({"word": words, "written": words, "zipf": zipf, "upper": 0.0})
    lexicon = lexicon.assign(pos="", lemma="", tag="", proper=np.nan, dotted=0.0)
    return lexicon.assign(row=lexicon.index, length=list(map(len, words)), capitalised=capitalised)
