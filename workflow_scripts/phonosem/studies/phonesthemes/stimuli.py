"""The human experiment (section 5.2) as a kit: questions for a survey tool, and their key."""

from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.lexicon.kinds import NAME
from phonosem.sounds.letters import prefix_of
from phonosem.stats.seeds import generator
from phonosem.studies.phonesthemes.judgments import KEY
from phonosem.tables.parquet import Handout, Outputs
from phonosem.tables.spreadsheet_export import to_csv
from phonosem.tables.tally import Tally
from phonosem.tables.word_lists import read_word_list

SHOWN = ["question", "item", "gold_words", "option_a", "option_b"]


def write_stimuli(
    *,
    lexicon: pd.DataFrame,
    roots: pd.DataFrame,
    labels: pd.DataFrame,
    gold: pd.DataFrame,
    method: str,
    gold_words: int,
    items: int,
    pairs: int,
    min_zipf: float,
    avoid: Path | None,
    seed: int,
) -> Outputs:
    """Items are shuffled across prefixes, and nothing that a rater sees names a prefix."""
    tally = Tally("experiment")
    avoided = {word.lower() for word in read_word_list(avoid)} if avoid else set()
    pool = tally.keep(lexicon, lexicon["zipf"] >= min_zipf, f"rarer than Zipf {min_zipf:g}")
    pool = tally.keep(pool, ~pool["word"].isin(avoided), "on the list to avoid")
    unfit = set(roots.loc[roots["offensive"] | (roots["kind"] == NAME), "word"])
    pool = tally.keep(pool, ~pool["word"].isin(unfit), "a name, a slur or an obscenity")
    # An option that reads a or b could not be told from the answer A or B.
    pool = tally.keep(pool, pool["length"] > 1, "a single letter")
    zipf, initials = lexicon.set_index("word")["zipf"], pool["word"].map(prefix_of)
    sheets = []
    for prefix, golden in gold.groupby("prefix")["label"]:
        shown = zipf[golden[~golden.isin(avoided)]].sort_values(ascending=False, kind="stable")
        shown = list(shown.index[:gold_words])
        induced = labels.loc[(labels["prefix"] == prefix) & (labels["method"] == method), "label"]
        # A label that is on display as a gold word would give itself away.
        top = list(induced[~induced.isin([*avoided, *unfit, *shown])][:pairs])
        free = pool.loc[(initials != prefix) & ~pool["word"].isin([*golden, *induced]), "word"]
        if not (shown and top) or len(free) < items * len(top):
            tally.add("its prefix has too few labels or random words", len(golden), golden)
            continue
        rng = generator(seed, "stimuli", prefix)
        for randoms in rng.choice(free.to_numpy(), (items, len(top)), replace=False):
            first = rng.permutation((np.arange(len(top)) + rng.integers(2)) % 2 == 0)
            sheet = pd.DataFrame({"label": rng.permutation(top), "random_word": randoms})
            sheet["option_a"] = sheet["label"].where(first, sheet["random_word"])
            sheet["option_b"] = sheet["label"].mask(first, sheet["random_word"])
            sheet["label_option"] = np.where(first, "A", "B")
            sheets.append(sheet.assign(prefix=prefix, gold_words=", ".join(rng.permutation(shown))))
    rows = [
        row | {"item": f"I{item}", "question": f"I{item}_Q{pair}"}
        for item, index in enumerate(generator(seed, "item order").permutation(len(sheets)), 1)
        for pair, row in enumerate(sheets[index].to_dict("records"), 1)
    ]
    key = pd.DataFrame(rows, columns=KEY)
    kit = {"stimuli.csv": to_csv(pd.DataFrame(rows, columns=SHOWN)), "answer_key.csv": to_csv(key)}
    return {"kit": Handout(kit), "key": key, "dropped": tally.table()}
