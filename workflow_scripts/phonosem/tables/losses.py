"""For a message that too few words are left: the words that earlier steps left out."""

from collections.abc import Sequence

import pandas as pd

# These reasons count something other than the words of a space.
NO_LOSS = r"word of a gloss|sounds of a word|.*\(the word is kept\)"


def earlier_loss(tallies: Sequence[pd.DataFrame], largest: int) -> str:
    """Return a sentence on the tallies' largest loss, or "" if it is not above the `largest`."""
    rows = [
        row for tally in tallies for row in tally[~tally["reason"].str.match(NO_LOSS)].itertuples()
    ]
    worst = max(rows, key=lambda row: row.n_dropped, default=None)
    if worst is None or worst.n_dropped <= largest:
        return ""
    examples = ", ".join(worst.examples.split(", ")[:3])
    return f" A larger loss came before, of {worst.n_dropped:,} words: {worst.reason} ({examples})."
