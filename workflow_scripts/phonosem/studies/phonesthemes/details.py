"""What a prefix opens to show on the page, how the lookup finds it, and the note on gold labels."""

from typing import Any

from phonosem.report.details import LABEL, MEMBER, Describe, Details, Entry, Lookup, joined
from phonosem.report.glosses import cite_all, glosses_of
from phonosem.report.results import Results
from phonosem.report.selected import NOT_IN_LEXICON, selected_words
from phonosem.report.wording import counted, figures_of, verdict_of
from phonosem.studies.phonesthemes.prefixes import NO_WORDS, clusters_of

ROOTS, CLUSTER = "Roots, from most to least typical", "All its words, in alphabetical order"


def describers(results: Results) -> dict[str, Describe]:
    """Each row opens to the words of its own test: the paper's takes all, and ours only roots."""
    gold_title = "Gold labels (model-labelled)" if results.proviso() else "Gold labels"
    carriers, labels, gold = map(results.table, ("carriers", "labels", "gold"))
    selection = results.table("selection")
    words, glosses = selection["word"], glosses_of(selection)
    clusters = clusters_of(words.tolist())

    def with_labels(prefix: str, title: str, members: Any) -> Details:
        lists = {title: cite_all(members, glosses) or joined([])}
        for method, own in labels[labels["prefix"] == prefix].groupby("method", sort=False):
            lists[f"Labels: {method}"] = joined(own.sort_values("rank")["label"])
        if len(own := gold.loc[gold["prefix"] == prefix, "label"]):
            lists[gold_title] = joined(own)
        return Details(lists, roles=dict.fromkeys(lists, LABEL) | {title: MEMBER})

    def roots(row: Any) -> Details:
        own = carriers.loc[carriers["prefix"] == row.prefix, "word"]
        return with_labels(row.prefix, ROOTS, own)

    def cluster(row: Any) -> Details:
        own = words.iloc[clusters.get(row.prefix, NO_WORDS)]
        return with_labels(row.prefix, CLUSTER, sorted(own))

    return {"calibrated": roots, "validation": cluster}


def lookup(results: Results) -> Lookup:
    members = results.table("carriers").groupby("prefix")["word"].agg(list).to_dict()
    labels = results.table("labels").groupby("prefix")["label"].unique().to_dict()
    # The verdict on a candidate weighs more than its row does, and stands among the claims.
    verdicts = dict(zip(results.claims["claim"], results.claims["verdict"], strict=True))
    entries = []
    for table in ("calibrated", "other_prefixes"):
        for number, (_, row) in enumerate(results.table(table).iterrows(), start=1):
            prefix, name = row["prefix"], f"{row['prefix']}-"
            verdict = verdicts.get(f"{name} is a phonestheme") or verdict_of(row, "supported")
            about = f"{counted(row['n_words'], 'root')}, {figures_of(row)}"
            if table == "other_prefixes":
                verdict, about = "no candidate", f"{about}; tested only for comparison"
            roots, named = members.get(prefix, []), list(labels.get(prefix, []))
            entries.append(Entry(name, [name], verdict, about, table, number, roots, named))
    return Lookup(selected_words(results.table("selection")), entries, NOT_IN_LEXICON)


def gold_note(settings: dict[str, Any]) -> str:
    """Whatever rests on the shipped gold labels says who wrote them."""
    own = settings["gold_labels"]
    return "" if own else "The gold labels are model-labelled, and are not the paper's."


def gold_proviso(results: Results) -> str:
    return gold_note(results.settings("gold")) if len(results.table("gold")) else ""
