"""What a sound opens to show on the page."""

from typing import Any

import pandas as pd

from phonosem.report.details import MEMBER, Details, joined


def sound_details(row: Any) -> Details:
    lists = {
        "Words that go furthest this way (affixes in brackets)": joined(row.words),
        "Words that go furthest the other way": joined(row.exceptions),
    }
    roles = dict.fromkeys(lists, MEMBER)
    if pd.notna(row.usual_excess):
        affixes = f", such as {row.affixes}" if row.affixes else ""
        lists["The usual regression"] = (
            f"{row.usual_excess:+.3g} [{row.usual_low:.3g}, {row.usual_high:.3g}] on "
            f"{row.usual_n_words:,} words, of which {row.in_affix:.0%} owe the sound to an "
            f"affix{affixes}, or to an unstressed edge"
        )
    return Details(lists, roles=roles)
