"""Each scale's test of each sound, the usual regression beside it, and the prediction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.sounds.units import Unit
from phonosem.stats.held_out import HeldOut
from phonosem.stats.inference import holm, with_significance
from phonosem.stats.matched_means import MatchedMeans, simple_regressions
from phonosem.stats.seeds import seeded_hash
from phonosem.studies.ratings.hypotheses import common, having, named_units, possible_units
from phonosem.studies.ratings.matching import match_words, representatives
from phonosem.studies.ratings.norms import SCALE
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

LEAST_FAMILIES, LEAST_BEARERS = 20, 3
LISTED, EXCEPTIONS = 40, 10
# The prediction is one test per scale, so it needs fewer, and each costs more.
PREDICTION_PERMUTATIONS = 1999
USUAL = {"excess": "usual_excess", "ci_low": "usual_low", "ci_high": "usual_high", "t": "usual_t"}
USUAL |= {"p": "p_usual", "p_adjusted": "p_usual_adjusted"}


@dataclass(frozen=True)
class Inventory:
    """Which `words` have which `units`, of which the first `named` are the user's hypotheses."""

    words: pd.DataFrame
    units: Sequence[Unit]
    named: int
    in_stem: np.ndarray
    in_word: np.ndarray

    @classmethod
    def of(cls, words: pd.DataFrame, sounds: Sequence[str] | None) -> "Inventory":
        named = named_units(sounds or (), words)
        units = [*named, *possible_units(words)]
        tables = (having(units, words, stems) for stems in (True, False))
        return cls(words, units, len(named), *tables)

    def common(self, rows: np.ndarray, least: int) -> np.ndarray:
        return self.named + common(self.in_stem[rows, self.named :], least)

    def asked(self, rows: np.ndarray, least: int) -> np.ndarray:
        return np.arange(self.named) if self.named else self.common(rows, least)

    def testable(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The stems' table, with an empty column for a sound that too few have or lack."""
        table = self.in_stem[np.ix_(rows, columns)]
        counts = table.sum(axis=0)
        return table & (np.minimum(counts, len(rows) - counts) >= LEAST_BEARERS)


def compare_sounds(
    *,
    words: pd.DataFrame,
    scales: pd.DataFrame,
    sounds: list[str] | None,
    min_words: int,
    block: int,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    inventory, tally = Inventory.of(words, sounds), Tally("scales")
    tests, predictions, described, tested = [], [], [], []
    for scale, higher in zip(scales["scale"], scales["higher"], strict=True):
        rows, rated = representatives(words, scale, seed), words[SCALE + scale].notna()
        columns = inventory.asked(rows, min_words)
        if len(rows) < LEAST_FAMILIES or not len(columns):
            tally.add("a scale with too few words", 1, [f"{scale} ({len(rows)} families)"])
            continue
        relatives = words.loc[rated & ~words.index.isin(rows), "word"]
        tally.add_all(f"a relative of a word that is tested on {scale}", relatives)
        own, own_seed = words.iloc[rows].reset_index(drop=True), seeded_hash(seed, scale)
        ratings = own[SCALE + scale].to_numpy()
        matching, matched, adjusted = match_words(own, scale, block, seed)
        table = inventory.testable(rows, columns)
        test = MatchedMeans(table, matching).test(ratings, permutations, own_seed, threads)
        residuals, units = matching.residuals(ratings), [inventory.units[at] for at in columns]
        counts = inventory.in_stem[np.ix_(rows, columns)].sum(axis=0)
        keys = {"scale": scale, "sound": [unit.text for unit in units]}
        keys |= {"position": [unit.position for unit in units], "unit": list(map(str, units))}
        behind = _behind(_marked(own), table, residuals, test["excess"])
        parts = [test, behind, _usual(inventory, scale, columns)]
        tests.append(pd.concat([pd.DataFrame(keys).assign(n_words=counts), *parts], axis=1))
        every = inventory.in_stem[np.ix_(rows, inventory.common(rows, min_words))]
        draws = min(permutations, PREDICTION_PERMUTATIONS)
        sizes = {"scale": scale, "n_words": len(rows), "n_sounds": every.shape[1]}
        predictions.append(sizes | HeldOut(every, matching).test(ratings, draws, own_seed, threads))
        about = {"scale": scale, "higher": higher, "n_rated": rated.sum(), "n_words": len(rows)}
        about |= {"sd": ratings.std(ddof=1), "n_strata": matching.strata.max() + 1}
        described.append(about | {"matched": ", ".join(matched), "adjusted": ", ".join(adjusted)})
        placed = {"scale": scale, "rating": ratings, "residual": residuals}
        tested.append(own[["word"]].assign(**placed, stratum=matching.strata))
    if not tests:
        raise UserError(
            f"a scale needs words of {LEAST_FAMILIES} families, and a sound that {min_words} of "
            f"them have and {min_words} lack: {', '.join(tally.examples.popitem()[1])}. Name your "
            "hypotheses under ratings.sounds, or lower ratings.min_words."
        )
    prediction = pd.DataFrame(predictions)
    prediction["least_p"] = np.minimum(prediction["least_p"] * prediction["p"].count(), 1)
    return {
        "tests": pd.concat(tests, ignore_index=True),
        "prediction": prediction.assign(p_adjusted=holm(prediction["p"].to_numpy())),
        "overview": pd.DataFrame(described),
        "tested": pd.concat(tested, ignore_index=True),
        "dropped": tally.table(),
    }


def judge_sounds(*, tests: pd.DataFrame, alpha: float) -> Outputs:
    table = with_significance(tests, alpha)
    table["usual_significant"] = table["p_usual_adjusted"] <= alpha
    order = table["z"].abs().sort_values(ascending=False, kind="stable").index
    return {"sounds": table.loc[order].reset_index(drop=True)}


def _marked(words: pd.DataFrame) -> np.ndarray:
    """Each word with its affixes in brackets, as bump(y)."""
    prefix, ending = (("(" + words[c] + ")").replace("()", "") for c in ("prefix", "ending"))
    return (prefix + words["stem"] + ending).to_numpy()


def _behind(
    words: np.ndarray, table: np.ndarray, residuals: np.ndarray, effects: pd.Series
) -> pd.DataFrame:
    """Each sound's words that go furthest the way of its effect, and furthest against it."""
    rows = []
    for column, effect in zip(table.T, effects, strict=True):
        along = residuals[column] * (-1 if effect < 0 else 1)
        ranked, agreeing = words[column][np.argsort(-along, kind="stable")], (along >= 0).sum()
        rows.append((list(ranked[:agreeing][:LISTED]), list(ranked[agreeing:][::-1][:EXCEPTIONS])))
    return pd.DataFrame(rows, columns=["words", "exceptions"])


def _usual(inventory: Inventory, scale: str, columns: np.ndarray) -> pd.DataFrame:
    """Whole words, relatives and all, with no covariate; and the affixes that supply the sound."""
    words = inventory.words
    rows = np.flatnonzero(words[SCALE + scale].notna())
    whole, stems = (each[np.ix_(rows, columns)] for each in (inventory.in_word, inventory.in_stem))
    table = simple_regressions(whole, words[SCALE + scale].to_numpy()[rows]).rename(columns=USUAL)
    edges = {"initial": words["prefix"] + "-", "final": "-" + words["ending"]}
    edges["any"] = edges["initial"].where(words["ending"] == "", edges["final"])
    edges["any"] = edges["any"].where((words["prefix"] == "") | (words["ending"] == ""), "-")
    labels = {position: each.to_numpy()[rows] for position, each in edges.items()}
    outside, affixes = whole & ~stems, []
    for at, column in enumerate(columns):
        found = Counter(labels[inventory.units[column].position][outside[:, at]])
        del found["-"]
        affixes.append(", ".join(affix for affix, _ in found.most_common(3)))
    counts = whole.sum(axis=0)
    share = outside.sum(axis=0) / np.maximum(counts, 1)
    return table.assign(usual_n_words=counts, in_affix=share, affixes=affixes)
