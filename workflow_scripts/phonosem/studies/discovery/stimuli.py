"""The most typical words of each significant unit, each with a matched control word."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from phonosem.lexicon.meanings import fit_to_show
from phonosem.lexicon.selection import as_tested, tested_words
from phonosem.lexicon.word_forms import bearing
from phonosem.studies.discovery.units import KEYS, units_of
from phonosem.tables.parquet import Outputs

MATCHED, CONTROLS = ["zipf", "length"], ["control_word", "control_zipf", "control_length"]
BALANCE = ["variable", "word_mean", "control_mean", "standardised_difference"]


def choose_stimuli(found: pd.DataFrame, selection: pd.DataFrame, count: int) -> Outputs:
    """A control bears no significant unit, so it is no target. They may run out."""
    tested = tested_words(selection)
    marked = [row for rows in bearing(units_of(found, selection), tested).values() for row in rows]
    spread = tested[MATCHED].std()
    shown = fit_to_show(selection)[selection["reason"] == ""].to_numpy()
    fit = tested.assign(word=as_tested(tested))[shown].drop_duplicates("word")
    words = fit.astype({"word": object}).set_index("word")[MATCHED]
    free = words[~fit.index.isin(marked)]
    pairs, balance = [], []
    for unit in found.itertuples():
        keys = (unit.unit, unit.position, unit.spelling)
        usable = [word for word in unit.words if word in words.index][: min(count, len(free))]
        typical, controls = match(words.loc[usable], free, spread)
        both = zip(typical.itertuples(), controls.itertuples(), strict=True)
        pairs += [(*keys, *word, *control) for word, control in both]
        for name in MATCHED if len(typical) else ():
            means = typical[name].mean(), controls[name].mean()
            balance.append((*keys, name, *means, (means[0] - means[1]) / (spread[name] or 1)))
    stimuli = pd.DataFrame(pairs, columns=[*KEYS, "word", *MATCHED, *CONTROLS])
    return {"stimuli": stimuli, "balance": pd.DataFrame(balance, columns=[*KEYS, *BALANCE])}


def match(
    words: pd.DataFrame, pool: pd.DataFrame, spread: pd.Series
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Pair each word with a word of the pool, for the least total squared difference."""
    gaps = (words.to_numpy()[:, None] - pool.to_numpy()) / np.maximum(spread.to_numpy(), 1e-9)
    rows, columns = linear_sum_assignment((gaps**2).sum(axis=2))
    return words.iloc[rows], pool.iloc[columns]
