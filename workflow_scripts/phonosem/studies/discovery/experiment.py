"""Pseudowords and a trial list for each finding, and for each unit that the user names."""

from functools import partial
from pathlib import Path

import pandas as pd

from phonosem.experiments.design import Request, design_experiment
from phonosem.experiments.vocabulary import RealWords, pronunciations_in
from phonosem.lexicon.selection import as_tested, tested_words
from phonosem.lexicon.word_forms import forms_of
from phonosem.sounds.units import Unit
from phonosem.studies.discovery.units import units_of
from phonosem.studies.verdicts import SUPPORTED
from phonosem.tables.parquet import Outputs


def design_pseudowords(
    *,
    tests: pd.DataFrame,
    selection: pd.DataFrame,
    named: bool,
    units: list[str],
    pairs: int,
    lists: int,
    pronunciations: Path | None,
    vowels: str | None,
    alpha: float,
    seed: int,
) -> Outputs:
    """`tests` is the table of units, all of which get pairs if the user `named` them."""
    supported = tests["verdict"] == SUPPORTED
    findings = units_of(tests[supported], selection)
    sizes = tests.loc[supported, "d"]
    requests = [Request(unit, findings, d) for unit, d in zip(findings, sizes, strict=True)]
    further = [Unit.parse(text, selection["language"].iloc[0]) for text in units]
    further += units_of(tests[~supported], selection) if named else []
    requests += [Request(unit, findings) for unit in dict.fromkeys(further) if unit not in findings]
    vocabulary = partial(_vocabulary, selection, pronunciations, vowels)
    return design_experiment(requests, vocabulary, pairs, lists, alpha, seed)


def _vocabulary(
    selection: pd.DataFrame, pronunciations: Path | None, vowels: str | None
) -> RealWords:
    language, tested = selection["language"].iloc[0], tested_words(selection)
    simple = dict(zip(as_tested(tested), forms_of(tested, stems=False), strict=True))
    pronounced = {}
    if tested["spoken"].any() and not (
        pronounced := pronunciations_in(pronunciations, language, vowels)
    ):
        # A dictionary has its pronunciations in its entries.
        said = selection[selection["symbols"].map(len) > 0]
        pronounced = dict(zip(as_tested(said), forms_of(said, stems=False), strict=True))
    others = selection.sort_values("zipf", ascending=False, kind="stable")["word"]
    return RealWords(language, simple, list(others), pronounced, vowels)
