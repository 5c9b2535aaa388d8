"""What Abramova & Fernández (2016) published, beside what this run found."""

from collections.abc import Callable, Iterator
from functools import partial

import pandas as pd

from phonosem.lexicon.account import losses
from phonosem.report.wording import cautions, effect, listing, number, p_equals, passing
from phonosem.stats.inference import ALL
from phonosem.studies.phonesthemes.lead import findings
from phonosem.studies.phonesthemes.support import (
    agreement,
    judge_any,
    judge_prefix,
    share_of_others,
)
from phonosem.studies.verdicts import (
    NOT_ENOUGH,
    Claim,
    Verdict,
    could_have_found,
    find,
    summarise,
    verdict,
)
from phonosem.tables.parquet import Outputs

PAPER_DATA = "Baroni et al.'s 400-dimension CBOW vectors; lemmas from the BNC"
# The paper's figures are only ever shown. No method reads them.
VALIDATED = ["bl", "gl", "sm", "sn", "sw", "tw"]
REJECTED = (
    dict.fromkeys(["dr", "fl", "sl", "wr"], "rejected")
    | dict.fromkeys(["cl", "cr", "tr"], "rejected: fails all four constraints")
    | dict.fromkeys(["gr", "sp", "st"], "rejected: fails only the lemma ratio")
)
FIGURE_1 = (
    {(prefix, "centroid"): "beat random" for prefix in VALIDATED}
    | {(prefix, "wordnet"): "do not beat random" for prefix in VALIDATED}
    | {
        ("gl", "centroid"): "beat random; shimmered, twinkled",
        ("sm", "centroid"): "beat random; stunk, leered",
        ("tw", "centroid"): "beat random; waggled",
        ("gl", "wordnet"): "beat random; brightness, flash, radiance, lightness, look",
    }
)
TABLE_3 = {"bl": (5.53, 1.35), "gl": (6.57, 4.37), "sm": (5.93, 2.04)}
TABLE_3 |= {"sn": (6.7, 4.12), "sw": (4.93, -0.18), "tw": (7.8, 5.66)}


def state_claims(
    *,
    lexicon: pd.DataFrame,
    baseline: pd.DataFrame,
    validation: pd.DataFrame,
    correlations: pd.DataFrame,
    calibrated: pd.DataFrame,
    others: pd.DataFrame,
    units: pd.DataFrame | None,
    selection: pd.DataFrame,
    labels: pd.DataFrame,
    evaluation: pd.DataFrame,
    label_tests: pd.DataFrame,
    method_tests: pd.DataFrame,
    judgments: pd.DataFrame | None,
    source: str,
    data: str,
    alpha: float,
    smallest_effect: float,
) -> Outputs:
    validated = _prefixes(validation, "validated")
    supported = _prefixes(calibrated, "supported")
    verdicts = {
        row["prefix"]: judge_prefix(row, alpha, smallest_effect) for _, row in calibrated.iterrows()
    }
    claim = "Some prefixes group words that are alike in meaning, morphology aside"
    published = listing(f"{prefix}-" for prefix in VALIDATED)
    judged = judge_any(
        verdicts, "pass the test and are ahead of most other prefixes", smallest_effect
    )
    judge = partial(verdict, alpha=alpha, smallest_effect=smallest_effect)
    meanings = list(_label_rows(evaluation, label_tests, method_tests, judge))
    rows = [
        Claim("claim", claim, published, validated, supported, judged, "calibrated"),
        *_prefix_rows(validation, calibrated, verdicts),
        Claim("figure", "Other prefixes that meet the rule", None, None, share_of_others(others)),
        *meanings,
        *_human_rows(judgments, alpha, smallest_effect),
        *_figures(lexicon, baseline, validation, correlations),
        *_label_figures(labels, evaluation, label_tests),
    ]
    count = passing(
        calibrated["supported"].sum(), len(calibrated), "candidate prefix", "candidate prefixes"
    )
    lines = [
        f"{count} the calibrated test.",
        *cautions(validation),
        f"The paper's method validates {validated} (published: {published}).",
        could_have_found(calibrated, smallest_effect, "prefix", "a space with more words"),
    ]
    accounting = [
        f"Of the prefixes that are no candidates, {share_of_others(others)} meet the same rule.",
        *([] if units is None else [agreement(calibrated, units)]),
        *(f"{row.claim}: {row.verdict}." for row in meanings),
        losses(selection),
    ]
    found = findings(calibrated, labels, selection)
    return summarise("phonesthemes", source, data, PAPER_DATA, rows, lines, found, accounting)


def _prefixes(table: pd.DataFrame, column: str) -> str:
    return listing(table.loc[table[column].astype(bool), "prefix"] + "-")


def _prefix_rows(
    validation: pd.DataFrame, calibrated: pd.DataFrame, verdicts: dict[str, Verdict]
) -> Iterator[Claim]:
    for row in validation.itertuples():
        test = find(calibrated, prefix=row.prefix)
        outcome = "validated" if row.validated else f"rejected: fails {row.failed}"
        outcome += f" ({row.wins} wins of {row.n_baseline}, d = {number(row.effect_size, 2)})"
        if pd.isna(row.mean_similarity):
            outcome = f"cannot be tested on {row.n_words} words"
        ranked = pd.notna(test["rank"])
        rank = f", rank {test['rank']:.0f} of {test['n_others'] + 1}" if ranked else ""
        kind = "claim" if row.prefix in VALIDATED else "question"
        published = "validated" if row.prefix in VALIDATED else REJECTED.get(row.prefix)
        claim, judged = f"{row.prefix}- is a phonestheme", verdicts[row.prefix]
        yield Claim(kind, claim, published, outcome, effect(test) + rank, judged, "calibrated")


def _label_rows(
    evaluation: pd.DataFrame,
    label_tests: pd.DataFrame,
    method_tests: pd.DataFrame,
    judge: Callable[..., Verdict],
) -> Iterator[Claim]:
    def winners(method: str) -> str:
        own = evaluation[evaluation["method"] == method]
        return _prefixes(own, "beats_random") if len(own) else "not evaluated"

    test = find(label_tests, method="centroid", prefix=ALL)
    fit = "a prefix's gold labels fit its own centroid labels better than other prefixes'"
    claim = "Centroid labels capture a phonestheme's meaning"
    judged = judge(test, finding=fit)
    theirs, ours = (f"better than random words for {x}" for x in ("all six", winners("centroid")))
    yield Claim("claim", claim, theirs, ours, effect(test, 2), judged, "label_tests")
    test = find(method_tests, method="centroid", rival="wordnet")
    judged = judge(test, finding="centroid labels fit the gold labels better")
    if test is not None and test["excess"] < 0:
        judged = judged.because(judged.reason, "On average, WordNet's fit better here.")
    claim = "Centroid labels are better than WordNet's"
    beat = "WordNet's beat random words for"
    theirs, ours = f"{beat} gl- only", f"{beat} {winners('wordnet')}"
    yield Claim("claim", claim, theirs, ours, effect(test, 2), judged, "method_tests")


def _human_rows(
    judgments: pd.DataFrame | None, alpha: float, smallest_effect: float
) -> Iterator[Claim]:
    claim, published = "People prefer induced labels to random words", "gl-, sm-, sn-, tw-"
    if judgments is None:
        reason = "This needs people's answers, and none were given as experiment.judgments."
        untested = Verdict(NOT_ENOUGH, reason)
        yield Claim("claim", claim, published, "no judgments were supplied", None, untested)
        return
    verdicts = {
        row["prefix"]: verdict(row, alpha, smallest_effect=smallest_effect)
        for _, row in judgments.iterrows()
    }
    by_t = _prefixes(judgments.assign(passes=judgments["p_t"] < alpha), "passes")
    found = _prefixes(judgments, "significant")
    judged = judge_any(verdicts, "have labels that raters were shown to prefer", smallest_effect)
    yield Claim("claim", claim, published, by_t, found, judged, "judgments")
    for _, row in judgments.iterrows():
        known = TABLE_3.get(row["prefix"])
        name = f"Table 3, {row['prefix']}-: induced labels chosen per item"
        ours = f"{row['mean_count']:.2f}, t({row['n_items'] - 1}) = {number(row['t'], 2)}"
        yield Claim("figure", name, known and f"{known[0]}, t(29) = {known[1]}", ours, effect(row))


def _figures(
    lexicon: pd.DataFrame,
    baseline: pd.DataFrame,
    validation: pd.DataFrame,
    correlations: pd.DataFrame,
) -> Iterator[Claim]:
    def mean(column: str, digits: int) -> str:
        return f"{baseline[column].mean():.{digits}f} (SE {baseline[column].sem():.4f})"

    threshold = validation["wins_threshold"].iloc[0]
    yield Claim("figure", "Words after the spelling filter", "61,122", f"{len(lexicon):,}")
    yield Claim("figure", "Baseline clusters", "191", f"{len(baseline)}")
    yield Claim("figure", "Binomial threshold of wins", "108", f"{threshold}")
    yield Claim("figure", "Baseline similarity", "0.1260 (SE 0.0038)", mean("mean_similarity", 4))
    yield Claim("figure", "Baseline words per lemma", "2.93 (SE 0.0615)", mean("lemma_ratio", 2))
    printed = {"mean_similarity wins": "r = 0.93", "rating mean_similarity": "r = 0.46 (Hutchins)"}
    for row in correlations.itertuples():
        default = "r about -0.7" if row.first.startswith("n_") else None
        first, second = (each.removeprefix("n_") for each in (row.first, row.second))
        name = f"Correlation of {first} with {second}".replace("_", " ")
        ours = f"r = {number(row.r, 2)}, {p_equals(row.p)}"
        yield Claim("figure", name, printed.get(f"{row.first} {row.second}", default), ours)


def _label_figures(
    labels: pd.DataFrame, evaluation: pd.DataFrame, label_tests: pd.DataFrame
) -> Iterator[Claim]:
    for row in evaluation[evaluation["method"] != "centred"].itertuples():
        own = labels[(labels["prefix"] == row.prefix) & (labels["method"] == row.method)]
        name, best = f"Figure 1, {row.prefix}-: {row.method} labels", listing(own["label"][:5])
        ours = f"{row.wins:.0f} wins, rank r = {number(row.rank_correlation, 2)}; {best}"
        test = find(label_tests, prefix=row.prefix, method=row.method)
        yield Claim("figure", name, FIGURE_1.get((row.prefix, row.method)), ours, effect(test, 2))
