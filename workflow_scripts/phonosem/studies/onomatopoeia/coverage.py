"""Which words occur often enough, and which sets can be scored (Tables 1 to 3)."""

from pathlib import Path

import pandas as pd

from phonosem.studies.onomatopoeia.sets import read_sets
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

MIN_WORDS, MIN_GROUPS = 4, 2


def unscorable(found: pd.DataFrame, listed: int, that: str) -> str:
    """Why a set cannot be scored on the words `found`, which are those `that` do something."""
    groups = found["group"].nunique()
    if len(found) < MIN_WORDS:
        return f"{len(found)} of its {listed} words {that}; {MIN_WORDS} must"
    if groups < MIN_GROUPS:
        return f"the words that {that} are all of one group"
    return f"no two of the words that {that} share a group" if groups == len(found) else ""


def measure_coverage(*, spellings: pd.DataFrame, sets: Path | None, min_count: int) -> Outputs:
    table = read_sets(sets)
    totals = spellings.groupby("word")["count"].sum()
    table["count"] = totals.reindex(table["word"], fill_value=0).to_numpy(dtype="int64")
    table["included"] = table["count"] >= min_count
    tally = Tally("coverage")
    distinct = table.drop_duplicates("word")
    tally.keep(distinct, distinct["included"], f"occurs under {min_count} times")
    rows = []
    for name, listed in table.groupby("set", sort=False):
        found = listed[listed["included"]]
        reason = unscorable(found, len(listed), "occur often enough")
        counts = {f"{how}_count": float(found["count"].agg(how)) for how in ("min", "max", "mean")}
        sizes = {"set": name, "n_listed": len(listed), "n_words": len(found)}
        missing = ", ".join(listed.loc[~listed["included"], "word"])
        outcome = {"missing": missing, "scored": not reason, "reason": reason}
        rows.append(sizes | {"n_groups": found["group"].nunique()} | counts | outcome)
    return {"coverage": table, "sets": pd.DataFrame(rows), "dropped": tally.table()}
