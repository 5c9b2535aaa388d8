"""The discovery study's part of the summary. It replicates no paper."""

from collections.abc import Iterator

import pandas as pd

from phonosem.lexicon.account import losses, morphology
from phonosem.report.wording import cautions
from phonosem.studies.discovery.contrast_claims import contrast_claim
from phonosem.studies.verdicts import Claim, effect, listing, summarise, verdict, verdict_on_any
from phonosem.tables.parquet import Outputs

SHOWN = 12


def state_claims(
    *,
    units: pd.DataFrame,
    untested: pd.DataFrame,
    selection: pd.DataFrame,
    mantel: pd.DataFrame,
    source: str,
    data: str,
    alpha: float,
    contrasts: pd.DataFrame | None = None,
    unglossed: pd.DataFrame | None = None,
) -> Outputs:
    found = units[units["significant"]]
    names = listing(found["spelling"].drop_duplicates()[:SHOWN])
    count = f"{len(found)} of {len(units)} units pass the family-wise test"
    finding = "units could be shown to have words that are more alike than matched words"
    judged = verdict_on_any(units, alpha, "spelling", finding)
    claim, result = "Some units carry meaning", f"{count}: {names}"
    rows = [Claim("question", claim, None, None, result, judged, "units")]
    lines = [*cautions(units), f"{count}{', led by ' + names if len(found) else ''}."]
    lines += _evidence(units, untested)
    if contrasts is not None:
        row, told = contrast_claim(contrasts, alpha)
        rows, lines = [*rows, row], lines + told
    if unglossed is not None and len(words := unglossed["word"].unique()):
        more = f", and {len(words) - SHOWN:,} more in the space's table unglossed"
        lines.append(f"No usable gloss: {listing(words[:SHOWN])}{more * (len(words) > SHOWN)}.")
    lines += [losses(selection), morphology(selection)]
    for _, test in mantel.iterrows():
        closer = f"words with closer {test['symbols']} are closer in meaning"
        judged = verdict(test, alpha, finding=closer)
        size = (
            f"The correlation is {test['observed']:.3f} on a scale up to 1, where chance gives "
            f"{test['expected']:.3f}."
        )
        row = Claim(
            "question",
            f"Words with similar {test['symbols']} have similar meanings, lexicon-wide",
            None,
            f"Mantel r = {test['observed']:.3f} on {test['n_words']:,} words",
            effect(test),
            judged.because(judged.reason, size if pd.notna(test["observed"]) else ""),
            "mantel",
        )
        rows.append(row)
        sizes = f"r = {test['observed']:.3f}; by chance, {test['expected']:.3f}"
        lines.append(f"{row.claim}: {row.verdict} ({sizes}).")
    return summarise("discovery", source, data, None, rows, lines)


def _evidence(units: pd.DataFrame, untested: pd.DataFrame) -> Iterator[str]:
    found = units[units["significant"]]
    if len(found):
        text = f"Without their three most typical words, {found['survives'].sum()} would still pass"
        if (asked := (found["confirmed_in"] + found["not_confirmed_in"] != "").sum()) > 0:
            confirmed = (found["confirmed_in"] != "").sum()
            text += f", and another space confirms {confirmed} of the {asked} that it could test"
        yield f"{text}."
    if len(echoes := units[units["repeats"] != ""][:SHOWN]):
        pairs = listing(echoes["spelling"] + " (" + echoes["repeats"] + ")")
        yield f"These only repeat a stronger unit: {pairs}."
    if (units["kind"] == "listed").all() and len(untested):
        named = untested["notation"] + " (" + untested["reason"] + ")"
        more = (
            f", and {len(named) - SHOWN} more in the table untested" if len(named) > SHOWN else ""
        )
        yield f"Named but not tested: {listing(named[:SHOWN])}{more}."
