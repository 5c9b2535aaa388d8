"""The rule for a phonestheme: significant on roots, and ahead of most other prefixes."""

from collections.abc import Iterator

import pandas as pd

from phonosem.report.wording import probability
from phonosem.stats.searches import judged
from phonosem.studies.verdicts import listing
from phonosem.tables.parquet import Outputs


def judge_prefixes(*, tests: pd.DataFrame, others: pd.DataFrame, alpha: float) -> Outputs:
    """The prefixes that are no candidates are judged too, to show how easily the rule is met."""
    tables = {"table": judged(tests, alpha), "other_prefixes": judged(others, alpha)}
    for table in tables.values():
        ahead = (table["rank"].astype(float) - 1) < table["n_others"] / 2
        table["supported"] = table["significant"] & ahead
    return dict(tables)


def share_of_others(others: pd.DataFrame) -> str:
    passing = others.loc[others["supported"], "prefix"] + "-"
    share = f" ({len(passing) / len(others):.0%}: {listing(passing)})" if len(passing) else ""
    return f"{len(passing)} of {len(others)}{share}"


def agreement(calibrated: pd.DataFrame, units: pd.DataFrame) -> str:
    """How the discovery study's `units`, on the same space, judge the candidates."""
    reasons = list(_differences(calibrated, units))
    count = f"{len(calibrated) - len(reasons)} of {len(calibrated)}"
    return " ".join([f"The discovery study agrees on {count} candidates.", *reasons])


def _differences(calibrated: pd.DataFrame, units: pd.DataFrame) -> Iterator[str]:
    for row in calibrated.itertuples():
        name, same = f"{row.prefix}-", units[units["spelling"] == f"{row.prefix}-"]
        if row.supported == same["significant"].any():
            continue
        if same.empty:
            yield f"It has no unit spelt {name}, since its units are of sounds or are too small."
        elif row.significant and not row.supported:
            yield f"It finds {name}, which is significant here too, but not ahead of most prefixes."
        else:
            there = same.sort_values("p_adjusted").iloc[0]
            yield (
                f"For {name} it has {there['n_words']} words and an adjusted p of "
                f"{probability(there['p_adjusted'])} among {len(units)} units, against "
                f"{row.n_words} words and {probability(row.p_adjusted)} among the prefixes here."
            )
