"""What a sound opens to show on the page, and how the page's lookup finds it."""

from typing import Any

import pandas as pd

from phonosem.report.details import MEMBER, Describe, Details, Entry, Lookup
from phonosem.report.glosses import glosses_of
from phonosem.report.results import Results
from phonosem.report.wording import counted, figures_of

ABSENT = "is not among the rated words"
A_RELATIVE = "was not tested: a relative stands for its family"
UNMATCHED = "was not tested: it has no rating on a tested scale, or no other word matches it"


def describers(results: Results) -> dict[str, Describe]:
    return {"sounds": sound_details}


def sound_details(row: Any) -> Details:
    lists: dict[str, str | list[str]] = {
        "Words that go furthest this way (affixes in brackets)": list(row.words),
        "Words that go furthest the other way": list(row.exceptions),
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


def lookup(results: Results) -> Lookup:
    rated, tested = results.words("words"), results.table("tested")
    bearers = results.table("members").merge(tested[["word", "scale"]])
    members = bearers.groupby(["scale", "unit"])["word"].agg(list).to_dict()
    entries = []
    for number, (_, row) in enumerate(results.table("sounds").iterrows(), start=1):
        name = f"{row['unit']} on {row['scale']}"
        about = f"{counted(row['n_words'], 'word')}, {figures_of(row)}"
        own = members.get((row["scale"], row["unit"]), [])
        entries.append(Entry(name, [row["unit"]], row["verdict"], about, "sounds", number, own))
    return Lookup(_words(rated, tested), entries, ABSENT, glosses_of(rated))


def _words(rated: pd.DataFrame, tested: pd.DataFrame) -> pd.DataFrame:
    ratings = tested["scale"] + " (" + tested["rating"].map("{:.3g}".format) + ")"
    scales = rated["word"].map(ratings.groupby(tested["word"]).agg(", ".join))
    heads = rated[scales.notna()].drop_duplicates("family").set_index("family")["word"]
    words = rated[["word", "sounds"]].assign(gloss=rated.get("gloss", ""))
    words["see"] = rated["family"].map(heads).where(scales.isna())
    reasons = words["see"].isna().map({False: A_RELATIVE, True: UNMATCHED})
    dropped = rated["reason"] != ""
    reasons = reasons.mask(dropped, "was not tested: " + rated["reason"])
    return words.assign(status=("was tested on " + scales).fillna(reasons))
