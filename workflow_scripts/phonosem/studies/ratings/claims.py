"""The ratings study's part of the summary. It replicates no paper."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from phonosem.report.wording import cautions, effect, listing, p_equals
from phonosem.studies.verdicts import SUPPORTED, Claim, Verdict, summarise, verdict, verdict_on_any
from phonosem.tables.parquet import Outputs

SHOWN = 5
# An affix is named beside a sound if it supplies the sound in this share of the words.
AFFIX_SHARE = 0.25


def state_claims(
    *,
    sounds: pd.DataFrame,
    prediction: pd.DataFrame,
    scales: pd.DataFrame,
    named: bool,
    source: str,
    data: str,
    alpha: float,
) -> Outputs:
    claims, lines = [], cautions(sounds)
    for scale in scales.itertuples():
        own = sounds[sounds["scale"] == scale.scale]
        found, title = own[own["significant"]], _title(scale)
        count = f"{len(found)} of {own['p'].count()} sounds pass the family-wise test"
        sizes = listing(f"{row.unit} {row.excess:+.3g}" for row in found[:SHOWN].itertuples())
        line = f"{title}, {scale.n_words:,} families: {count}"
        lines.append(f"{line}, led by {sizes}." if len(found) else f"{line}.")
        if len(scales) <= 3:
            lines += _only_usual(own)
        if named:
            claims += [_named(test, title, alpha) for _, test in own.iterrows()]
        else:
            passing = own["usual_significant"].sum()
            usual = f"{passing} pass by the usual regression"
            question, result = f"Some sounds go with {title}", f"{count}: {sizes}"
            finding = "sounds could be shown to go with a higher or lower rating"
            judged = verdict_on_any(own, alpha, "unit", finding)
            judged = _against_usual(judged, f"finds {passing}", bool(passing))
            claims.append(Claim("question", question, None, usual, result, judged, "sounds"))
    for _, test in prediction.iterrows():
        question = f"Sound predicts {test['scale']} in held-out families"
        result = f"r = {test['r']:.2f}, adjusted {p_equals(test['p_adjusted'])}"
        finding = "sounds help to predict the ratings of words that the model has not seen"
        judged = verdict(test, alpha, finding=finding)
        claims.append(Claim("question", question, None, None, result, judged, "prediction"))
    predicted = prediction[prediction["significant"]].itertuples()
    shown = listing(f"{row.scale} (r = {row.r:.2f})" for row in predicted)
    lines.append(f"Scales that sound predicts in held-out families: {shown}.")
    return summarise("ratings", source, data, None, claims, lines)


def _title(scale: Any) -> str:
    return f"{scale.scale} (higher is {scale.higher})" if scale.higher else scale.scale


def _named(test: pd.Series, title: str, alpha: float) -> Claim:
    way = "differently from"
    if test["significant"]:
        way = f"{abs(test['excess']):.3g} {'higher' if test['excess'] > 0 else 'lower'} than"
    finding = f"its {test['n_words']:,} words are rated {way} matched words"
    judged = verdict(test, alpha, finding=finding)
    judged = _against_usual(judged, "finds a difference", test["usual_significant"])
    question = f"Words with {test['unit']} differ in {title}"
    return Claim("question", question, None, _usual(test), effect(test), judged, "sounds")


def _against_usual(judged: Verdict, finds: str, passes: bool) -> Verdict:
    if judged == SUPPORTED or not passes:
        return judged
    why = f"The usual regression {finds}, but it counts affixes and related words as evidence."
    return judged.because(judged.reason, why)


def _usual(test: pd.Series) -> str | None:
    if pd.isna(test["p_usual"]):
        return None
    adjusted = p_equals(test["p_usual_adjusted"])
    return f"usual regression: {test['usual_excess']:.3f}, adjusted {adjusted}"


def _only_usual(tests: pd.DataFrame) -> Iterator[str]:
    lost = tests[tests["usual_significant"] & ~tests["significant"]]
    # Single sounds say more than the classes that they drag along.
    lost = lost.assign(single=~lost["sound"].str.startswith("["), size=lost["usual_t"].abs())
    named = [
        f"{row.unit} (t = {row.usual_t:.1f}"
        + f"; {row.in_affix:.0%} from possible affixes such as {row.affixes}"
        * (row.in_affix >= AFFIX_SHARE and bool(row.affixes))
        + ")"
        for row in lost.sort_values(["single", "size"], ascending=False)[:SHOWN].itertuples()
    ]
    if named:
        yield (
            f"The usual regression on all words would have found {len(lost)} more, such as "
            f"{listing(named)}."
        )
