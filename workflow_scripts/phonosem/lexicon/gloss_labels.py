"""The step that chooses which words of a dictionary's glosses are fit to be labels."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from phonosem.lexicon.offensive import offensive
from phonosem.lookups.lemmas import look_up
from phonosem.spaces.table import read_rows
from phonosem.tables.parquet import Outputs

# Commoner words, such as "very" and "with", label nothing.
GRAMMAR_ZIPF = 5.7


def choose_gloss_labels(*, terms: Path, gloss_language: str, wordnet: Path | None) -> Outputs:
    """Keep the terms that are neither offensive nor very common, and add each one's `lemma`."""
    table = pq.read_table(terms)
    words = table["word"].to_pylist()
    lemmas = [look_up(word, False, gloss_language) or word for word in words]
    vectors = read_rows(terms, np.arange(len(words)))
    uncounted = pd.DataFrame({"word": words, "lemma": lemmas, "text_zipf": np.nan})
    unfit = offensive(uncounted, vectors, gloss_language, wordnet)
    zipf = table["zipf"].to_numpy()
    table = table.append_column("lemma", pa.array(lemmas, pa.string()))
    return {"terms": table.filter(~unfit & (zipf < GRAMMAR_ZIPF))}
