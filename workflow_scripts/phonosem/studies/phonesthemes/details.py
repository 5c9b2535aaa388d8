"""What a prefix opens to show on the page, how the lookup finds it, and the note on gold labels."""

from typing import Any

import pandas as pd

from phonosem.report.details import LABEL, MEMBER, Describe, Details, Entry, Lookup, joined
from phonosem.report.results import Results
from phonosem.report.selected import TESTED, lookup_in
from phonosem.report.wording import counted, figures_of
from phonosem.studies.phonesthemes.prefixes import NO_WORDS, clusters_of

ROOTS, CLUSTER = "Roots, from most to least typical", "All its words, in alphabetical order"


def describers(results: Results) -> dict[str, Describe]:
    """Each row opens to the words of its own test: the paper's takes all, and ours only roots."""
    gold_title = "Gold labels (model-labelled)" if results.proviso() else "Gold labels"
    carriers, labels, gold = map(results.table, ("carriers", "labels", "gold"))
    words = results.words("selection")["word"]
    labels = labels.sort_values("rank", kind="stable").groupby(["prefix", "method"], sort=False)
    induced = labels["label"].agg(joined).to_dict()

    def with_labels(prefix: str, title: str, members: Any) -> Details:
        lists: dict[str, str | list[str]] = {title: list(members)}
        lists |= {
            f"Labels: {method}": text for (of, method), text in induced.items() if of == prefix
        }
        if len(own := gold.loc[gold["prefix"] == prefix, "label"]):
            lists[gold_title] = joined(own)
        return Details(lists, roles=dict.fromkeys(lists, LABEL) | {title: MEMBER})

    def roots(row: Any) -> Details:
        own = carriers.loc[carriers["prefix"] == row.prefix, "word"]
        return with_labels(row.prefix, ROOTS, own)

    def cluster(row: Any) -> Details:
        return with_labels(row.prefix, CLUSTER, sorted(_cluster(words, row.prefix)))

    return {"calibrated": roots, "validation": cluster}


def _cluster(words: pd.Series, prefix: str) -> pd.Series:
    """The words that the paper's method takes for a prefix."""
    likely = words[words.str.startswith(prefix)]
    return likely.iloc[clusters_of(likely.tolist()).get(prefix, NO_WORDS)]


def lookup(results: Results) -> Lookup:
    members = results.table("carriers").groupby("prefix")["word"].agg(list).to_dict()
    labels = results.table("labels").groupby("prefix")["label"].unique().to_dict()
    entries = []
    for table in ("calibrated", "other_prefixes"):
        for number, (_, row) in enumerate(results.table(table).iterrows(), start=1):
            prefix, name = row["prefix"], f"{row['prefix']}-"
            verdict = row["verdict"]
            about = f"{counted(row['n_words'], 'root')}, {figures_of(row)}"
            if table == "other_prefixes":
                verdict, about = "no candidate", f"{about}; tested only for comparison"
            roots, named = members.get(prefix, []), list(labels.get(prefix, []))
            entries.append(Entry(name, [name], verdict, about, table, number, roots, named))
    found = lookup_in(results.words("selection"), entries)
    words = found.words
    for prefix in results.table("validation")["prefix"]:
        own = words.loc[_cluster(words["word"], prefix).index]
        dropped = own.index[own["status"] != TESTED]
        words.loc[dropped, "status"] += f". Only the paper's method counts it, under {prefix}-"
    return found


def gold_note(settings: dict[str, Any]) -> str:
    """Whatever rests on the shipped gold labels says who wrote them."""
    own = settings["gold_labels"]
    return "" if own else "The gold labels are model-labelled, and are not the paper's."


def gold_proviso(results: Results) -> str:
    return gold_note(results.settings("gold")) if len(results.table("gold")) else ""
