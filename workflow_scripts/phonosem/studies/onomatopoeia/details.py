"""What a word opens to show on the page, and what the page's lookup says of it."""

from typing import Any

import pandas as pd

from phonosem.report.details import Describe, Details, Lookup, joined
from phonosem.report.results import Results
from phonosem.report.wording import counted

SENTENCE = ["before", "spelling", "after", "document"]


def describers(results: Results) -> dict[str, Describe]:
    spellings, examples = results.table("spellings"), results.table("examples")

    def word(row: Any) -> Details:
        own = spellings.loc[spellings["word"] == row.word, ["spelling", "count"]]
        counts = joined(f"{text} ({count:,})" for text, count in own.to_numpy())
        shown = examples.loc[examples["word"] == row.word, SENTENCE]
        return Details({"Spellings counted": counts}, list(map(tuple, shown.to_numpy())), "ja")

    return {"coverage": word}


def lookup(results: Results) -> Lookup:
    coverage, sets = results.table("coverage"), results.table("sets")
    skipped = sets[~sets["scored"]].set_index("set")["reason"].to_dict()

    def status(row: Any) -> str:
        listed = f"the group {row.group} of the set {row.set}"
        occurs = f"it occurs {counted(row.count, 'time')}"
        if not row.included:
            return f"is listed in {listed}, but was not tested: {occurs}, which is too seldom"
        if row.set in skipped:
            return f"is listed in {listed}, which was not tested: {skipped[row.set]}"
        return f"was tested as a member of {listed}; {occurs}"

    words = coverage[["word"]].assign(status=list(map(status, coverage.itertuples())))
    spelt = words.merge(results.table("spellings")[["word", "spelling"]])
    others = spelt[spelt["spelling"] != spelt["word"]]
    others = others.assign(word=others["spelling"], see=others["word"]).drop(columns="spelling")
    return Lookup(pd.concat([words, others]), [], "is in none of the sets")
