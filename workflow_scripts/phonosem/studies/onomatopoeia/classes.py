"""Semantic classes of the context words, from the Japanese WordNet or the user's table."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from phonosem.downloads.cache import require
from phonosem.tables.parquet import Outputs
from phonosem.tables.sheets import read_sheet
from phonosem.tables.tally import Tally


def classify(*, features: pd.DataFrame, word_classes: Path | None) -> Outputs:
    """Replace the features of kind `lemma` by classes. A word in several shares its count out."""
    lemmas = features[features["kind"] == "lemma"]
    classes = _listed(word_classes) if word_classes else _wordnet(lemmas["feature"])
    tally = Tally("semantic classes")
    known = pd.DataFrame({"word": lemmas["feature"].unique()})
    tally.keep(known, known["word"].isin(classes), "context word without a class")
    counts: dict[tuple[str, str], float] = defaultdict(float)
    for word, lemma, count in lemmas[["word", "feature", "count"]].itertuples(index=False):
        senses = classes.get(lemma, Counter())
        for name, weight in senses.items():
            counts[word, name] += count * weight / senses.total()
    rows = [(word, "class", name, count) for (word, name), count in sorted(counts.items())]
    others = features[features["kind"] != "lemma"]
    table = pd.concat([others, pd.DataFrame(rows, columns=features.columns)])
    return {"table": table.astype({"count": float}), "dropped": tally.table()}


def _listed(path: Path) -> dict[str, Counter[str]]:
    sheet = read_sheet(path, ["word", "class"]).drop_duplicates(["word", "class"])
    return {word: Counter(names) for word, names in sheet.groupby("word")["class"]}


def _wordnet(lemmas: Iterable[str]) -> dict[str, Counter[str]]:
    """The lexicographer files (noun.body, verb.weather, ...) of each lemma's synsets."""
    from phonosem.lexicon.wordnet import open_wordnet

    wanted, english = set(lemmas), open_wordnet(None)
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    path = require("nltk_data") / "corpora" / "omw-1.4" / "jpn" / "wn-data-jpn.tab"
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            synset, kind, *rest = line.rstrip("\n").split("\t")
            if kind == "jpn:lemma" and rest[0] in wanted:
                offset, pos = synset.split("-")
                if found := english.synset_from_pos_and_offset(pos, int(offset)):
                    classes[rest[0]][found.lexname()] += 1
    return classes
