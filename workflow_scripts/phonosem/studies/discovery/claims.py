"""The discovery study's part of the summary. It replicates no paper."""

from collections.abc import Iterator, Sequence

import pandas as pd

from phonosem.lexicon.account import losses, morphology
from phonosem.report.wording import cautions, effect, listing
from phonosem.studies.verdicts import NOT_ENOUGH, Claim, Verdict, summarise, verdict, verdict_on_any
from phonosem.tables.parquet import Outputs

SHOWN, SHOWN_LABELS = 12, 3
CONTRASTS = "One feature of a sound shifts meaning the same way across minimal pairs"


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
        lines.append("No usable gloss: " + _first(words, "the space's table unglossed"))
    lines += [losses(selection), morphology(selection)]
    for _, test in mantel.iterrows():
        closer = f"words with closer {test['symbols']} are closer in meaning"
        judged = verdict(test, alpha, finding=closer)
        size = (
            f"The correlation is {test['observed']:.3f} on a scale up to 1, where chance gives "
            f"{test['expected']:.3f}."
        )
        claim = f"Words with similar {test['symbols']} have similar meanings, lexicon-wide"
        observed = f"Mantel r = {test['observed']:.3f} on {test['n_words']:,} words"
        judged = judged.because(judged.reason, size if pd.notna(test["observed"]) else "")
        rows.append(Claim("question", claim, None, observed, effect(test), judged, "mantel"))
        sizes = f"r = {test['observed']:.3f}; by chance, {test['expected']:.3f}"
        lines.append(f"{claim}: {judged} ({sizes}).")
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
        yield "Named but not tested: " + _first(named, "the table untested")


def _first(names: Sequence[str], place: str) -> str:
    more = f", and {len(names) - SHOWN:,} more in {place}" if len(names) > SHOWN else ""
    return f"{listing(names[:SHOWN])}{more}."


def contrast_claim(contrasts: pd.DataFrame, alpha: float) -> tuple[Claim, list[str]]:
    """Its row of the summary, and its lines."""
    if contrasts.empty:
        reason = "No contrast has enough minimal pairs to be tested."
        return Claim("question", CONTRASTS, None, None, None, Verdict(NOT_ENOUGH, reason)), [reason]
    table = contrasts.assign(name=contrasts["contrast"] + " (" + contrasts["position"] + ")")
    found = table[table["significant"]]
    count = f"{len(found)} of {len(table)} contrasts in minimal pairs pass the family-wise test"
    lines = [f"{count}."] + [
        f"{row.name}, {row.n_pairs} pairs: {listing(row.labels[:SHOWN_LABELS])} against "
        f"{listing(row.opposite_labels[:SHOWN_LABELS])}."
        for row in found.itertuples()
    ]
    judged = verdict_on_any(table, alpha, "name", "contrasts could be shown to shift meaning")
    tested = f"{count}: {listing(found['name'])}"
    return Claim("question", CONTRASTS, None, None, tested, judged, "contrasts"), lines
