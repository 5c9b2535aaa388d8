"""The claims. They have their own module, so that rewording one does not rerun the test."""

import pandas as pd

from phonosem.report.wording import effect
from phonosem.studies.verdicts import Claim, summarise, verdict


def state_claims(*, onsets: pd.DataFrame, source: str, data: str, alpha: float):
    claims = []
    for _, row in onsets.iterrows():
        claim, judged = f"{row.onset}- words are long", verdict(row, alpha)
        claims.append(Claim("question", claim, None, None, effect(row), judged, "onsets"))
    lines = [f"{onsets['significant'].sum()} of {len(onsets)} onsets begin long words."]
    return summarise("lengths", source, data, None, claims, lines)
