"""Small seeded data for every study, with effects planted in known places.

Several studies read the English data here. A study adds its own in studies/NAME/cases.py:
CONFIG, by dotted keys; `write`, which fills data/; and for runner/test_every_key.py, CHANGES to
its own keys, and the RERUNS of its rules after a change to other keys.

The config that `make` writes needs no download but CMUdict. To try it by hand:

    python tests/small_data.py DIR && snakemake --cores 2 --directory DIR
"""

import csv
import sys
from collections import defaultdict
from copy import deepcopy
from functools import reduce
from importlib import import_module
from pathlib import Path

import numpy as np
import wordfreq
import yaml

from phonosem.sounds.pronunciations import cmu_forms
from phonosem.studies.registry import NAMES
from small_files import DIMENSIONS, write_lines, write_vectors

PACKAGE = Path(__file__).parents[1] / "workflow_scripts" / "phonosem"
PLANTED_PREFIXES, ABSENT_PREFIXES = ["gl", "sn"], ["bl", "tr"]
PLANTED_ENDING = "ash"
SHARED = {
    "studies": NAMES,
    "permutations": 999,
    "wordnet": "data/wordnet",
    "spaces": {
        "english": {
            "path": "data/english.vec",
            "language": "en",
            "subwords": False,
            "dictionary": "data/dictionary.txt",
            "frequencies": "data/frequencies.tsv",
        },
        "trained": {
            "corpus": "topics",
            "dictionary": None,
            "training": {"dimensions": DIMENSIONS},
        },
    },
    "corpora": {
        "topics": {"path": "data/topics.txt", "language": "en", "shards": 1},
    },
    "phonesthemes": {
        "spaces": ["english", "trained"],
        "candidates": sorted(PLANTED_PREFIXES + ABSENT_PREFIXES),
        "random_sets": 20,
        "repeats": 2,
        "experiment": {"items": 2, "pairs": 5},
    },
    "discovery": {"spaces": ["english"], "mantel_words": 300},
}
FOLDERS = {file.parent.name for file in Path(__file__).parent.glob("studies/*/cases.py")}
CASES = [import_module(f"studies.{name}.cases") for name in NAMES if name in FOLDERS]


def edited(changes: dict[str, object], base: dict | None = None) -> dict:
    """CONFIG, or `base`, with the values at dotted keys replaced."""
    config = deepcopy(base or CONFIG)
    for key, value in changes.items():
        *parents, last = key.split(".")
        reduce(lambda section, name: section.setdefault(name, {}), parents, config)[last] = value
    return config


CONFIG = edited({key: value for case in CASES for key, value in case.CONFIG.items()}, SHARED)
for entry in (*CONFIG["spaces"].values(), *CONFIG["norms"].values()):
    entry["morphynet"] = False


def make(folder: Path) -> Path:
    """Write config.yaml and data/ into `folder`, and return it."""
    data = folder / "data"
    data.mkdir(parents=True)
    _english(data, np.random.default_rng(1))
    for case in CASES:
        case.write(data)
    write_config(folder, CONFIG)
    return folder


def write_config(folder: Path, config: dict) -> None:
    text = yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
    (folder / "config.yaml").write_text(text, encoding="utf-8")


def _vocabulary() -> tuple[list[str], dict[str, str]]:
    """Real words, since discovery looks up their sounds; and the planted topic of some."""
    sounds = cmu_forms()
    short = [
        word
        for word in wordfreq.top_n_list("en", 30_000)
        if word.isalpha() and 3 < len(word) < 7 and word in sounds
        if len(sounds[word].nuclei) == 1
        if not word.endswith(("s", "ed"))
    ]
    topics = {word: PLANTED_ENDING for word in short if word.endswith(PLANTED_ENDING)}
    topics |= {word: word[:2] for word in short if word[:2] in PLANTED_PREFIXES}
    words = [*short[:1000], *topics]
    with (PACKAGE / "studies/phonesthemes/gold_labels.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            words.append(row["label"])
            if row["prefix"] in PLANTED_PREFIXES:
                topics.setdefault(row["label"], row["prefix"])
    return list(dict.fromkeys(words)), topics


def _english(data: Path, rng: np.random.Generator) -> None:
    words, topics = _vocabulary()
    vectors = rng.normal(size=(len(words) + 2, DIMENSIONS))
    directions = {name: rng.normal(size=DIMENSIONS) for name in sorted(set(topics.values()))}
    for row, word in enumerate(words):
        vectors[row] += 0.7 * directions[topics[word]] if word in topics else 0
    write_vectors(data / "english.vec", [*words, "London", "glxq"], vectors)
    write_lines(data / "dictionary.txt", words)
    counts = (round(1e9 * wordfreq.word_frequency(word, "en")) + 1 for word in words)
    write_lines(data / "frequencies.tsv", map("{}\t{}".format, words, counts))

    # Every other word gets a topic too, but one that has nothing to do with its spelling.
    members = defaultdict(list)
    for word in words:
        members[topics.get(word) or f"topic{rng.integers(30)}"].append(word)
    groups = list(members.values())
    chosen = rng.choice(len(groups), 5000, p=[len(group) / len(words) for group in groups])
    write_lines(
        data / "topics.txt", (" ".join(rng.choice(groups[each], 8)) + "." for each in chosen)
    )
    _wordnet(data / "wordnet", groups)


def _wordnet(folder: Path, groups: list[list[str]]) -> None:
    """Nouns only: each group's last word is the hypernym of its others."""
    folder.mkdir()
    synsets, offsets, end = [], {}, 0
    for group in groups:
        for word in reversed(group):
            offsets[word] = f"{end:08d}"
            pointers = "000" if word == group[-1] else f"001 @ {offsets[group[-1]]} n 0000"
            synsets.append(f"{offsets[word]} 00 n 01 {word} 0 {pointers} | a word")
            end += len(synsets[-1]) + 1
    for name in ("noun", "verb", "adj", "adv"):
        for file in (f"index.{name}", f"data.{name}", f"{name}.exc"):
            (folder / file).touch()
    write_lines(folder / "data.noun", synsets)
    write_lines(folder / "index.noun", (f"{w} n 1 0 1 0 {offsets[w]}" for w in sorted(offsets)))
    write_lines(folder / "lexnames", ["00\tnoun.all\t1"])


if __name__ == "__main__":
    make(Path(sys.argv[1]))
