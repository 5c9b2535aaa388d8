"""How much meaning a space holds.

python -m benchmarks.vector_signal REFERENCE RESULTS [RESULTS ...]

The signal is the mean cosine between a tested word and its 30 nearest neighbours in an independent
space, in standard deviations of all cosines. The z of a group of related words grows in step with
it. It looks at no sound, so settings can be chosen by it without favouring any finding.

REFERENCE is the vectors.parquet of a space from glosses in the same language. Each RESULTS is the
results/ of a discovery run on a space named --space. Every space is scored on each run's words.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from phonosem.spaces.table import read_rows, read_words
from phonosem.stats.vectors import normalise, whiten

NEIGHBOURS = 30


def signals(tested: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Each word's signal. Both arrays have a row of length 1 for each word."""
    closeness = reference @ reference.T
    np.fill_diagonal(closeness, -np.inf)
    neighbours = np.argpartition(closeness, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
    cosines = tested @ tested.T
    others = cosines[np.triu_indices(len(cosines), 1)]
    near = np.take_along_axis(cosines, neighbours, axis=1).mean(axis=1)
    return (near - others.mean()) / others.std()


def tested_forms(results: Path, space: str) -> pd.DataFrame:
    """A row for each form of each tested word: `word`, `zipf`, `form` and its `weight`."""
    selection = pd.read_parquet(results / "discovery" / space / "selection.parquet")
    tested = selection[selection["reason"] == ""].explode(["form_rows", "form_weights"])
    spellings = np.array(read_words(results / "spaces" / space / "vectors.parquet"), dtype=object)
    forms = spellings[tested["form_rows"].to_numpy(int)]
    weights = tested["form_weights"].to_numpy(np.float32)
    return tested[["word", "zipf"]].assign(form=forms, weight=weights)


def score(forms: pd.DataFrame, vectors: Path, reference: Path) -> dict[str, float]:
    """The signal of all the words that the reference has, and of their rarer half."""
    glossed = {word.lower(): row for row, word in reversed(list(enumerate(read_words(reference))))}
    rows = pd.Index(read_words(vectors)).get_indexer(forms["form"])
    usable = (rows >= 0) & forms["word"].isin(list(glossed)).to_numpy()
    forms, rows = forms[usable], rows[usable]
    owners, words = pd.factorize(forms["word"])
    pooling = csr_array((forms["weight"], (owners, np.arange(len(forms)))))
    tested = whiten(pooling @ normalise(read_rows(vectors, rows)))
    each = signals(tested, whiten(read_rows(reference, [glossed[word] for word in words])))
    zipf = forms.groupby(owners)["zipf"].first()
    rare = (zipf <= zipf.median()).to_numpy()
    return {"words": len(words), "signal": each.mean(), "rarer half": each[rare].mean()}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("reference", type=Path)
    parser.add_argument("results", type=Path, nargs="+")
    parser.add_argument("--space", default="mine")
    options = parser.parse_args()
    rows = []
    for chooser in options.results:
        forms = tested_forms(chooser, options.space)
        for results in options.results:
            vectors = results / "spaces" / options.space / "vectors.parquet"
            scores = score(forms, vectors, options.reference)
            rows.append({"words of": chooser, "vectors of": results} | scores)
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
