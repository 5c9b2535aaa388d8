"""What Komiya, Sasaki & Shinnou published, beside what this run found."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from phonosem.report.wording import effect, listing, p_equals
from phonosem.stats.inference import ALL
from phonosem.studies.onomatopoeia.sets import read_sets
from phonosem.studies.verdicts import (
    NOT_ENOUGH,
    SUPPORTED,
    Claim,
    Verdict,
    could_have_found,
    find,
    summarise,
    verdict,
)
from phonosem.tables.parquet import Outputs

PAPER_DATA = "BCCWJ"
# Only ever shown. Per set: Table 1; Tables 2 and 3; Table 4 as (purity, entropy); the closest pair.
WORDS = {"sunshine": "12 of 17", "coldness": "6 of 17", "rain": "13 of 28", "upset": "19 of 40"}
COUNTS = {
    "sunshine": "17 to 228, mean 80.33 (contexts: 12 to 228, mean 79.00)",
    "coldness": "34 to 640, mean 235.50 (contexts: 24 to 243, mean 139.83)",
    "rain": "12 to 1,154, mean 225.62 (contexts: 13 to 1,175, mean 230.46)",
    "upset": "15 to 5,812, mean 384.05 (contexts: 15 to 5,894, mean 390.58)",
}
SCORES = {
    "sunshine": {"word2vec": (0.67, 0.62), "context": (0.67, 0.54)},
    "coldness": {"word2vec": (0.67, 0.63), "context": (0.50, 0.71)},
    "rain": {"word2vec": (0.79, 0.56), "context": (0.79, 0.54)},
    "upset": {"word2vec": (0.74, 0.47), "context": (0.68, 0.50)},
}
CLOSEST = {"coldness": "ぞくぞく-ひんやり", "rain": "じめじめ-どんより", "upset": "ぞっと-むっと"}
# With a smaller share of the listed words, finding nothing says nothing about the list.
COMPLETE = 2 / 3
AOZORA = "For all the paper's words, run: snakemake --cores 2 --configfile configs/aozora.yaml"


def state_claims(
    *,
    coverage: pd.DataFrame,
    sets: pd.DataFrame,
    scores: pd.DataFrame,
    closest: pd.DataFrame,
    calibrated: pd.DataFrame,
    comparison: pd.DataFrame,
    source: str,
    data: str,
    alpha: float,
    smallest_effect: float,
) -> Outputs:
    shipped = _contents(read_sets(None))
    papers = {name for name, own in _contents(coverage).items() if shipped.get(name) == own}
    tests = calibrated[calibrated["control"] == "matched"]
    linkages = list(scores["linkage"].unique())
    scores = scores[scores["linkage"].isin(["single"] if "single" in linkages else linkages[:1])]
    thesis = _thesis(sets, scores, tests, comparison, alpha, smallest_effect)
    groups = [
        _groups_row(
            entry, representation, scores, tests, entry.set in papers, alpha, smallest_effect
        )
        for entry in sets.itertuples()
        for representation in ("word2vec", "context", "glosses")
        if representation != "glosses"
        or find(tests, set=entry.set, representation=representation) is not None
    ]
    figures = [row for s in sets.itertuples() for row in _figures(s, closest, s.set in papers)]
    rows, lines = [thesis, *groups, *figures], [f"{thesis.claim}: {thesis.verdict}."]
    words = coverage.drop_duplicates("word")
    lines.append(f"{words['included'].sum()} of the {len(words)} words occur often enough.")
    if source == "jeita" and papers and not words["included"].all():
        lines[-1] += f" This run shows the method, not the findings. {AOZORA}"
    accounting = [f"Skipped {row.set}: {row.reason}." for row in sets[~sets["scored"]].itertuples()]
    if len(tests):
        found = calibrated[calibrated["significant"].astype(bool)]
        names = found["set"].astype(str) + " (" + found["representation"].astype(str) + ")"
        plain, matched = (listing(names[found["control"] == each]) for each in ("none", "matched"))
        lines.append(f"Sets whose groups are closer than chance: {matched}.")
        lines.append(could_have_found(tests, smallest_effect, "test", "more text or larger sets"))
        accounting.append(
            "Sets whose groups are closer than chance before frequency, length and part of speech "
            f"are allowed for: {plain}."
        )
    return summarise("onomatopoeia", source, data, PAPER_DATA, rows, lines, accounting=accounting)


def _contents(table: pd.DataFrame) -> dict[str, set[frozenset[str]]]:
    return {s: set(own.groupby("group")["word"].agg(frozenset)) for s, own in table.groupby("set")}


def _judge(
    test: Any,
    alpha: float,
    smallest_effect: float,
    finding: str,
    used: int,
    listed: int,
    how: str = "",
) -> Verdict:
    judged = verdict(test, alpha, finding=finding, smallest_effect=smallest_effect)
    if judged == SUPPORTED or used >= COMPLETE * listed:
        return judged
    missing = (
        f"Only {used} of the {listed} listed words could be tested{how}, and a verdict against "
        "needs two thirds."
    )
    return Verdict(NOT_ENOUGH, f"{missing} {judged.reason}", test)


def _thesis(
    sets: pd.DataFrame,
    scores: pd.DataFrame,
    tests: pd.DataFrame,
    comparison: pd.DataFrame,
    alpha: float,
    smallest_effect: float,
) -> Claim:
    test = find(comparison, set=ALL)
    scores, tests = (table[table["representation"] != "glosses"] for table in (scores, tests))
    by_set = scores.groupby(["representation", "set"])[["purity", "entropy"]].mean()
    means = by_set.groupby("representation").mean()
    replicated = "; ".join(
        f"{name}: purity {row.purity:.2f}, entropy {row.entropy:.2f}"
        for name, row in means[::-1].iterrows()
    )
    # If no set is large enough to show its groups at all, none can rank the representations.
    judged = Verdict(NOT_ENOUGH, "No set has enough words in this corpus to show its groups.", test)
    if (tests["least_p"] <= alpha).any():
        used, listed = sets.loc[sets["scored"], "n_words"].sum(), sets["n_listed"].sum()
        how = " (a word in two sets counts twice)"
        judged = _judge(
            test, alpha, smallest_effect, "word2vec separates the groups better", used, listed, how
        )
    claim = "word2vec classifies the words better than context vectors"
    published, replicated = "slightly better in general", replicated or "no set could be scored"
    return Claim("claim", claim, published, replicated, effect(test, 2), judged, "comparison")


def _groups_row(
    entry: Any,
    representation: str,
    scores: pd.DataFrame,
    tests: pd.DataFrame,
    known: bool,
    alpha: float,
    smallest_effect: float,
) -> Claim:
    own = scores[(scores["set"] == entry.set) & (scores["representation"] == representation)]
    test = find(tests, set=entry.set, representation=representation)
    replicated = f"skipped: {entry.reason}"
    # A dictionary may lack some of the words.
    used = own["n_words"].iloc[0] if len(own) else entry.n_words
    if len(own):
        replicated = (
            f"purity {own['purity'].mean():.2f} (chance {own['chance_purity'].mean():.2f}, least "
            f"{p_equals(own['p'].min())}), entropy {own['entropy'].mean():.2f}, on "
            f"{used} of {entry.n_listed} words"
        )
    finding = "words of one group are closer than words of different groups"
    judged = _judge(test, alpha, smallest_effect, finding, used, entry.n_listed)
    if not entry.scored:
        judged = Verdict(NOT_ENOUGH, f"The set was skipped: {entry.reason}.")
    printed = SCORES[entry.set].get(representation) if known else None
    published = "purity {:.2f}, entropy {:.2f}".format(*printed) if printed else None
    claim = f"{representation} distances follow the groups of {entry.set}"
    evidence = "calibrated" if entry.scored else "sets"
    return Claim("question", claim, published, replicated, effect(test, 2), judged, evidence)


def _figures(entry: Any, closest: pd.DataFrame, known: bool) -> Iterator[Claim]:
    name, used = entry.set, f"{entry.n_words} of {entry.n_listed} listed"
    words, counts = (f"{WORDS[name]} in the dictionary", COUNTS[name]) if known else (None, None)
    yield Claim("figure", f"Table 1, {name}: words used", words, used)
    if entry.n_words:
        ours = f"{entry.min_count:,.0f} to {entry.max_count:,.0f}, mean {entry.mean_count:.2f}"
        yield Claim("figure", f"Tables 2 and 3, {name}: occurrences", counts, ours)
    own = closest[closest["set"] == name]
    for representation, pairs in own.groupby("representation", sort=False):
        published = CLOSEST.get(name) if known and representation != "glosses" else None
        found = listing((pairs["first"] + "-" + pairs["second"]).unique())
        yield Claim("figure", f"Closest pair of {name}, {representation}", published, found)
