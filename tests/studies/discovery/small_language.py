"""A made-up language with one planted unit, and discovery's steps on it."""

import numpy as np

from phonosem.lexicon.selection import select_words
from phonosem.studies.discovery.calibrated import permute_units
from phonosem.studies.discovery.claims import state_claims
from phonosem.studies.discovery.elsewhere import retest_units
from phonosem.studies.discovery.findings import report_units
from phonosem.studies.discovery.labels import label_units
from phonosem.studies.discovery.systematicity import correlate_distances
from phonosem.studies.discovery.units import list_units
from phonosem.studies.flagging import flag
from studies.made_up import (
    NAMING,
    PERMUTING,
    all_roots,
    lexicon_of,
    planted,
    spell,
    step,
    write_space,
)

# No composed form of m̃ or of ą̃ exists, so each is a letter and a combining mark.
WORDS = [*spell("gl str b m̃ m k p t", "a ai ą̃ o", "mp t n"), "null", "nan", "true"]
GL = list(range(12))
VECTORS = planted(len(WORDS), [[*GL, WORDS.index("null")]])
ZIPF = np.random.default_rng(1).uniform(3, 6, len(WORDS)).round(1)
SELECTING = {
    "language": "qaa",
    "pronunciations": None,
    "symbols": "auto",
    "vowels": None,
    "roots_only": True,
    "max_syllables": None,
    "min_zipf": 2,
    "words": None,
    "pattern": None,
}
LISTING = {"initial": [2], "final": [2], "onsets": True, "rimes": True, "symbols": "auto"}
LISTING |= {"units": None, "min_words": 6}


def select(folder, vectors=VECTORS, **changes):
    inputs = {
        "vectors": write_space(folder / "v.parquet", WORDS, vectors),
        "lexicon": lexicon_of(WORDS, ZIPF),
        "roots": all_roots(WORDS),
    }
    return step(select_words, **inputs | SELECTING | changes)


def units_of(selected, **changes):
    selection = selected["selection"]
    table = step(list_units, selection=selection, **LISTING | changes)["table"]
    words = selection.loc[selection["reason"] == "", "word"].to_numpy()
    return {(row.unit, row.position): set(words[row.members]) for row in table.itertuples()}


def discover(folder, vectors, roots=None, **changes):
    selection = select(folder, vectors, roots=all_roots(WORDS) if roots is None else roots)[
        "selection"
    ]
    shared = {"vectors": folder / "v.parquet", "selection": selection}
    testing = {"centre": True, "whiten": False} | PERMUTING
    results = step(list_units, selection=selection, **LISTING | changes)
    units = results["table"]
    results |= step(permute_units, **shared, units=units, **testing)
    labels = step(label_units, **shared, units=units, min_zipf=2, labels=3)["table"]
    # One other space has the effect, with its words in another order, and one has none.
    others = {"again": planted(len(WORDS), [GL], seed=5), "plain": planted(len(WORDS), [], seed=6)}
    elsewhere = step(
        retest_units,
        selection=selection,
        units=units,
        tests=results["tests"],
        spaces=list(others),
        vectors=[
            write_space(folder / name, WORDS[::-1], own[::-1]) for name, own in others.items()
        ],
        lexicons=[lexicon_of(WORDS[::-1])] * 2,
        **testing,
    )["table"]
    inputs = {"tests": results["tests"], "labels": labels, "elsewhere": elsewhere}
    results |= step(report_units, **inputs, selection=selection, alpha=0.05, stimuli=5)
    mantel = step(correlate_distances, **shared, mantel_words=999, **testing)
    results["mantel"] = step(flag, tests=mantel["tests"], alpha=0.05)["table"]
    inputs = {name: results[name] for name in ("units", "untested", "mantel")}
    return results | step(state_claims, **inputs, selection=selection, **NAMING)
