"""Fit the lexicon's models for relatives and prefixes anew, and write their weights.

    python -m benchmarks.refit results/spaces/wordnet_{cs,de,fi,hu,it,pl,pt,sv}

Run discovery on those spaces first.
A folder holds a space's vectors.parquet and lexicon.parquet, and its name ends in the language's
code. The answers are MorphyNet's, for the words that it has. Each space is also taken in smaller
samples, so that the models suit a field dictionary too.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from phonosem.lexicon.entries import with_blanks
from phonosem.lexicon.guesses import models, prefixes, relatives
from phonosem.lexicon.guesses.strings import Strings
from phonosem.lexicon.knowledge.morphynet import MorphyNet
from phonosem.lexicon.lemmas import add_lemmas
from phonosem.lexicon.likeness import GRADES, Likeness
from phonosem.lexicon.shapes import Shapes
from phonosem.lexicon.vocabulary import Vocabulary
from phonosem.spaces.table import read_rows
from phonosem.stats.seeds import generator
from phonosem.tables.parquet import read_table

SIZES = (20_000, 4000, 1000)
MOST_ROWS, LEAST_LISTED = 40_000, 0.3
NOT_FEATURES = {"first", "second", "spelt_alike", "shared", "grade", "probability", "answer"}
NOT_FEATURES |= {"row", "remainders", "size", "base", "start", "language"}


@dataclass(frozen=True)
class Sample:
    """Some lemmas of a language, with MorphyNet's root (or "") and size of prefix for each."""

    language: str
    shapes: Shapes
    strings: Strings
    likeness: Likeness
    roots: np.ndarray
    prefixes: np.ndarray


def samples_of(folder: Path) -> Iterator[Sample]:
    language = folder.name.rpartition("_")[2]
    morphynet = MorphyNet.of(language, wanted=True)
    entries = with_blanks(read_table(folder / "lexicon.parquet"))
    entries = entries[~entries["word"].str.contains("[- ]")].reset_index(drop=True)
    words = add_lemmas(entries, language, None, None)
    vectors = read_rows(folder / "vectors.parquet", words["row"].to_numpy())
    vocabulary = Vocabulary.of(words, vectors, language, None)
    roots = words["citation"].map(morphynet.root).to_numpy()
    sizes = np.array([len(vocabulary.text_of(morphynet.prefix(w))) for w in words["citation"]])
    for size in SIZES:
        rows = generator(0, language, size).permutation(np.unique(words["head"]))[:size]
        shapes, likeness = vocabulary.shapes.take(rows), vocabulary.likeness.take(rows)
        yield Sample(language, shapes, Strings(shapes.texts), likeness, roots[rows], sizes[rows])


def answered_pairs(sample: Sample, pairs: pd.DataFrame) -> pd.DataFrame:
    first, second = sample.roots[pairs["first"]], sample.roots[pairs["second"]]
    return pairs.assign(answer=first == second, language=sample.language)[
        (first != "") & (second != "")
    ]


def fit(tables: list[pd.DataFrame], meaning: bool) -> dict[str, float]:
    """The weights of a logistic regression of the truth on the features.

    MorphyNet lists only a share of what is true, so `answer` has the chance of the truth times that
    share, which is fitted for each language. Without this the sure cases would seem doubtful.
    """
    table = pd.concat([each.sample(min(len(each), MOST_ROWS), random_state=0) for each in tables])
    names = [c for c in table if c not in NOT_FEATURES and (meaning or "meaning" not in c)]
    names = [name for name in names if table[name].nunique() > 1]
    features = table[names].to_numpy(dtype=float)
    means, spreads = features.mean(axis=0), features.std(axis=0)
    features = np.column_stack([np.ones(len(table)), (features - means) / spreads])
    answers, (languages, codes) = table["answer"].to_numpy(), pd.factorize(table["language"])
    size = features.shape[1]

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        weights, listed = values[:size], values[size:][languages]
        true = expit(features @ weights)
        chance = true * listed
        by_chance = np.where(answers, -1, chance / (1 - chance))
        slopes = (
            features.T @ (by_chance * (1 - true)) + weights,
            np.bincount(languages, by_chance / listed),
        )
        total = -np.log(np.where(answers, chance, 1 - chance)).sum() + weights @ weights / 2
        return total / len(table), np.concatenate(slopes) / len(table)

    start = np.concatenate([np.zeros(size), np.full(len(codes), 0.7)])
    bounds = [(None, None)] * size + [(LEAST_LISTED, 0.99)] * len(codes)
    found = minimize(loss, start, jac=True, bounds=bounds, tol=1e-10).x
    print(f"{len(table):,} rows; share listed:", *map("{} {:.2f}".format, codes, found[size:]))
    slopes = found[1:size] / spreads
    weights = {"intercept": found[0] - slopes @ means, **dict(zip(names, slopes, strict=True))}
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def refit(samples: list[Sample]) -> dict:
    """Each model builds on the one before, so the weights in use are replaced as they are made."""
    weights = models.fitted()
    candidates = [relatives.candidate_pairs(s.shapes, s.strings, s.likeness) for s in samples]
    answered = [
        answered_pairs(s, p[p["spelt_alike"]]) for s, p in zip(samples, candidates, strict=True)
    ]
    weights[relatives.RELATIVES] = {models.SPELLING_ALONE: fit(answered, meaning=False)}

    grades = []
    for sample, pairs in zip(samples, candidates, strict=True):
        pairs["probability"] = models.predict(relatives.RELATIVES, models.SPELLING_ALONE, pairs)
        sure = pairs[(pairs["probability"] > models.SURE) & pairs["spelt_alike"]]
        grades.append(sample.likeness.grades(sure["first"].to_numpy(), sure["second"].to_numpy()))
    counts = np.bincount(np.concatenate(grades), minlength=len(GRADES) + 1)
    weights["usual grades"] = (counts / counts.sum()).round(3).tolist()

    answered, cuts = [], []
    for sample, candidate in zip(samples, candidates, strict=True):
        pairs, evidence = relatives.with_meaning(candidate, sample.likeness)
        answered.append(answered_pairs(sample, pairs))
        found = prefixes.candidate_cuts(sample.shapes, sample.strings, sample.likeness, evidence)
        found["answer"] = sample.prefixes[found["row"]] == found["size"]
        cuts.append(found[sample.roots[found["row"]] != ""].assign(language=sample.language))
    weights[relatives.RELATIVES][models.WITH_MEANING] = fit(answered, meaning=True)
    weights[prefixes.PREFIXES] = {
        models.SPELLING_ALONE: fit(cuts, meaning=False),
        models.WITH_MEANING: fit(cuts, meaning=True),
    }
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("spaces", type=Path, nargs="+", help="folders of spaces in its languages")
    parser.add_argument("--output", type=Path, default=models.WEIGHTS)
    options = parser.parse_args()
    weights = refit([sample for folder in options.spaces for sample in samples_of(folder)])
    weights["fitted on"] = [folder.name for folder in options.spaces]
    options.output.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
