"""What Wu, Zheng & Chuang published, beside what this run found."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from phonosem.report.wording import adjusted_p, effect, number, p_equals
from phonosem.studies.verdicts import (
    NOT_ENOUGH,
    NOT_SUPPORTED,
    SUPPORTED,
    Claim,
    Verdict,
    could_have_found,
    find,
    summarise,
    verdict,
    what_remains,
)
from phonosem.tables.parquet import Outputs

PAPER_DATA = "HanLP's RADICAL_CHAR_EMBEDDING_100"
CLAIMS = {
    "homophone": "Homophones are more alike than matched characters",
    "pseudo": "Characters that differ at most in tone are more alike",
    "initial": "Characters with the same initial are less alike",
    "vowel": "Sharing a final makes no difference",
}
# Tables 2 and 3 as printed: target, baseline, difference, n, coefficient, z, p. Only ever shown.
PUBLISHED = {
    "homophone": ("0.233", "0.220", "0.0125", "9,070", "0.525", "-26.634", "p < 0.001"),
    "pseudo": ("0.227", "0.219", "0.00792", "755,304", "0.345", "-28.745", "p < 0.001"),
    "initial": ("0.215", "0.218", "-0.00330", "30,173", "-0.154", "2.474", "p = 0.013"),
    "vowel": ("0.222", "0.219", "0.00300", "31,016", "0.118", "-1.632", "p = 0.103"),
}
# No effect is shown only by an interval within this share of the homophones' excess.
NEGLIGIBLE = 0.1


def state_claims(
    *,
    probit: pd.DataFrame,
    calibrated: pd.DataFrame,
    sensitivity: pd.DataFrame,
    confounds: pd.DataFrame,
    target_tests: pd.DataFrame,
    source: str,
    data: str,
    alpha: float,
    smallest_effect: float,
) -> Outputs:
    """Verdicts rest on `control: components`: a shared written part is not a shared sound."""
    strict = calibrated[calibrated["control"] == "components"]
    yardstick = find(strict, relation="homophone")["excess"]
    exclusive, claims = sensitivity[sensitivity["variant"] == "without stricter relations"], []
    for fit in probit.itertuples():
        printed, test = PUBLISHED[fit.relation], find(strict, relation=fit.relation)
        shown, evidence = effect(test, 4), "calibrated"
        rest = find(exclusive, relation=fit.relation, control="components")
        if rest is not None:
            shown += f"; without the stricter relations, {effect(rest, 4)}"
        # Homophones share their initial and final too, and would decide these two claims.
        if fit.relation in ("initial", "vowel") and rest is not None:
            test, evidence = rest, "sensitivity"
            if pd.notna(test["p_adjusted"]):
                shown += f"; for a deficit, {p_equals(test['p_below_adjusted'])}"
        published = f"difference {printed[2]}, {printed[6]}"
        replicated = f"difference {number(fit.difference, 4)}, {p_equals(fit.p)}"
        claim, judged = (
            CLAIMS[fit.relation],
            _judge(fit.relation, test, yardstick, alpha, smallest_effect),
        )
        claims.append(Claim("claim", claim, published, replicated, shown, judged, evidence))
    rows = [
        *claims,
        *_cluster_rows(target_tests, alpha, smallest_effect),
        *_figures(probit, confounds),
    ]
    lines = [f"{row.claim}: {row.verdict}." for row in claims]
    lines.append(could_have_found(strict, smallest_effect, "relation", "more characters"))
    accounting = []
    if pd.notna(yardstick):
        loose = find(calibrated, relation="homophone", control="frequency")["excess"]
        accounting.append(
            f"The homophones' excess cosine is {loose:.4f}, and "
            f"{yardstick:.4f} without pairs that share a written component."
        )
    return summarise("homophones", source, data, PAPER_DATA, rows, lines, accounting=accounting)


def _judge(
    relation: str, test: Any, yardstick: float, alpha: float, smallest_effect: float
) -> Verdict:
    if pd.isna(test["p_adjusted"]):
        return verdict(test, alpha)
    pairs = f"{test['n_pairs']:,} pairs"
    if relation == "initial":
        return _less_alike(test, pairs, alpha, smallest_effect)
    if relation == "vowel":
        return _no_difference(test, pairs, NEGLIGIBLE * yardstick, alpha, smallest_effect)
    finding = f"{pairs} with no written component in common are more alike than matched characters"
    return verdict(test, alpha, finding=finding, smallest_effect=smallest_effect)


def _less_alike(test: Any, pairs: str, alpha: float, smallest_effect: float) -> Verdict:
    below = test["p_below_adjusted"]
    deficit = test.copy()
    deficit["p_adjusted"], deficit["significant"] = below, below <= alpha
    finding = f"the {pairs} are less alike than matched characters"
    judged = verdict(
        deficit, alpha, finding=finding, smallest_effect=smallest_effect, direction="below"
    )
    if judged == NOT_SUPPORTED and test["significant"]:
        return judged.because(
            f"They are more alike, not less: over {pairs}, their cosine is {test['excess']:.4f} "
            f"above that of matched characters ({adjusted_p(test['p_adjusted'], alpha)})."
        )
    return judged


def _no_difference(
    test: Any, pairs: str, limit: float, alpha: float, smallest_effect: float
) -> Verdict:
    above, below = test["p_adjusted"], test["p_below_adjusted"]
    if min(above, below) <= alpha / 2:
        reason = (
            f"It does make one: the {pairs} are {'more' if above < below else 'less'} alike than "
            f"matched characters, by d = {abs(test['d']):.2f} "
            f"({adjusted_p(min(above, below), alpha)})."
        )
        return Verdict(NOT_SUPPORTED, reason, test)
    found = f"No difference was found in {pairs}"
    if pd.isna(test["ci_low"]) or not limit > 0:
        lacking = "an interval" if pd.isna(test["ci_low"]) else "an effect of homophones to go by"
        return Verdict(NOT_ENOUGH, f"{found}, but without {lacking} none can be ruled out.", test)
    interval = f"anywhere from {test['ci_low']:.4f} to {test['ci_high']:.4f}"
    negligible = f"within ±{limit:.4f}, which is {NEGLIGIBLE:.0%} of the homophones' excess"
    if max(-test["ci_low"], test["ci_high"]) < limit:
        if not max(-test["d_low"], test["d_high"]) < smallest_effect:
            remains = what_remains(test, smallest_effect, "either")
            return Verdict(NOT_ENOUGH, f"{found}. {remains}", test)
        return Verdict(SUPPORTED, f"{found}, and its whole interval lies {negligible}.", test)
    reason = (
        f"{found}, but that does not show that there is none. The pairs reuse the same "
        f"characters, so they say less than their number suggests: the excess could be {interval}. "
        f"To count as no difference it must lie {negligible}."
    )
    return Verdict(NOT_ENOUGH, reason, test)


def _cluster_rows(
    target_tests: pd.DataFrame, alpha: float, smallest_effect: float
) -> Iterator[Claim]:
    for _, test in target_tests.iterrows():
        published = "in UMAP, not in t-SNE" if test["target"] == "为" else None
        finding = f"its {test['n_homophones']} homophones are more alike than matched characters"
        yield Claim(
            "claim" if published else "question",
            f"The homophones of {test['target']} form a cluster",
            published,
            f"silhouette {test['silhouette_umap']:.2f} in UMAP, "
            f"{test['silhouette_tsne']:.2f} in t-SNE",
            f"{effect(test, 4)} (frequency control only)",
            verdict(test, alpha, finding=finding, smallest_effect=smallest_effect),
            "target_tests",
        )


def _figures(probit: pd.DataFrame, confounds: pd.DataFrame) -> Iterator[Claim]:
    yield Claim("figure", "Characters", "9,074", f"{probit['n_characters'].iloc[0]:,}")
    for fit in probit.itertuples():
        target, baseline, _, count, coefficient, z, _ = PUBLISHED[fit.relation]
        name = f"Table 2, {fit.relation}: target and baseline similarity"
        ours = f"{number(fit.target_similarity, 4)}, {number(fit.baseline_similarity, 4)}"
        yield Claim("figure", name, f"{target}, {baseline}", ours)
        theirs = f"n = {count}, coefficient {coefficient}, z = {z}"
        ours = f"coefficient {number(fit.coefficient)}, z = {number(fit.z, 1)}"
        name = f"Table 3, {fit.relation}: probit"
        yield Claim("figure", name, theirs, f"{fit.n_pairs:,} pairs, {ours}")
    for row in confounds[confounds["kind"] != "neither"].dropna().itertuples():
        name = f"Share of the homophone effect from {row.kind} (script: {row.script})"
        yield Claim("figure", name, None, f"{row.share:.0%}, from {row.n_pairs:,} pairs")
