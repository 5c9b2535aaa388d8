"""The prefixes that the report and the terminal lead with."""

import pandas as pd

from phonosem.report.glosses import cite_all, glosses_of
from phonosem.report.lead import FEW_LABELS, Finding

# The paper's centroid labels lean to rare adverbs, whatever the prefix. The centred ones do not.
METHOD = "centred"


def findings(
    calibrated: pd.DataFrame, labels: pd.DataFrame, selection: pd.DataFrame
) -> list[Finding]:
    best = labels[(labels["method"] == METHOD) & (labels["rank"] <= FEW_LABELS)].sort_values("rank")
    meanings = best.groupby("prefix")["label"].agg(", ".join).to_dict()
    glosses = glosses_of(selection)
    supported = calibrated[calibrated["verdict"] == "supported"]
    supported = supported.sort_values("z", ascending=False, kind="stable")
    return [
        Finding(
            f"{row.prefix}-",
            meanings.get(row.prefix, ""),
            cite_all(row.carriers.split(", "), glosses),
            "calibrated",
            row.Index + 1,
        )
        for row in supported.itertuples()
    ]
