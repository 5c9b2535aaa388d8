"""What a word opens to show on the page."""

from typing import Any

from phonosem.report.details import Describe, Details, joined
from phonosem.report.results import Results

SENTENCE = ["before", "spelling", "after", "document"]


def describers(results: Results) -> dict[str, Describe]:
    spellings, examples = results.table("spellings"), results.table("examples")

    def word(row: Any) -> Details:
        own = spellings.loc[spellings["word"] == row.word, ["spelling", "count"]]
        counted = joined(f"{text} ({count:,})" for text, count in own.to_numpy())
        shown = examples.loc[examples["word"] == row.word, SENTENCE]
        return Details({"Spellings counted": counted}, list(map(tuple, shown.to_numpy())), "ja")

    return {"coverage": word}
