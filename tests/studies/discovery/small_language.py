"""A made-up language with one planted unit, and discovery's steps on it."""

from inspect import signature

import numpy as np
import pandas as pd

from phonosem.lexicon.selection import USUAL_SELECTION, select_words
from phonosem.studies.discovery.calibrated import permute_units
from phonosem.studies.discovery.claims import state_claims
from phonosem.studies.discovery.contrasts import flip_pairs
from phonosem.studies.discovery.elsewhere import retest_units
from phonosem.studies.discovery.findings import report_contrasts, report_units
from phonosem.studies.discovery.labels import label_contrasts, label_units
from phonosem.studies.discovery.review import list_for_review
from phonosem.studies.discovery.rivals import face_contrast_rivals, face_rivals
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
SELECTING = USUAL_SELECTION | {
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
LISTING |= {"units": None, "min_words": 6, "syllables": "auto", "earlier": []}
NO_LINKS = pd.DataFrame({"word": [], "relative": [], "probability": []})
SETTINGS = {"centre": True, "whiten": False, "threads": 1, "min_zipf": 2, "labels": 3, "stimuli": 5}
SETTINGS |= {"smallest_effect": 0.2, "mantel_words": 999, "spaces": [], "lexicons": []}
SETTINGS |= {"links": NO_LINKS, "terms": None, "unglossed": None, "fields": None}
SETTINGS |= {"power": pd.DataFrame({"unit": [], "note": [], "n_pairs": []})}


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
    """The tables of all steps. `changes` are settings of the units."""
    selection = select(folder, vectors, roots=all_roots(WORDS) if roots is None else roots)
    # One other space has the effect, with its words in another order, and one has none.
    others = {"again": planted(len(WORDS), [GL], seed=5), "plain": planted(len(WORDS), [], seed=6)}
    paths = {name: write_space(folder / name, WORDS[::-1], v[::-1]) for name, v in others.items()}
    settings = {"spaces": list(paths), "lexicons": [lexicon_of(WORDS[::-1])] * 2} | changes
    return run_study(folder / "v.parquet", selection["selection"], [*paths.values()], **settings)


def run_study(vectors, selection, other_vectors=(), **changes):
    """Run the steps in the workflow's order, each on what it names of the tables and settings."""
    known = LISTING | PERMUTING | NAMING | SETTINGS | changes
    known |= {"vectors": vectors, "selection": selection}

    def run(function, **inputs):
        given = known | inputs
        return step(function, **{name: given[name] for name in signature(function).parameters})

    listed = run(list_units)
    known |= {"units": listed["table"], "untested": listed["untested"]}
    known |= run(permute_units)
    known |= run(
        report_units,
        rivals=run(face_rivals)["table"],
        labels=run(label_units)["table"],
        elsewhere=run(retest_units, vectors=other_vectors)["table"],
    )
    flipped = run(flip_pairs)
    known["contrasts"] = run(
        report_contrasts,
        tests=run(label_contrasts, **flipped)["table"],
        rivals=run(face_contrast_rivals, **flipped)["table"],
    )["table"]
    known["review"] = run(list_for_review, pairs=flipped["pairs"])["table"]
    known["mantel"] = run(flag, tests=run(correlate_distances)["tests"])["table"]
    return known | run(state_claims)
