"""The associations that the report and the terminal lead with."""

import pandas as pd

from phonosem.report.lead import Finding

FEW_FORMS = 3


def findings(associations: pd.DataFrame, examples: pd.DataFrame) -> list[Finding]:
    """The words of an avoided sound are words that lack it."""
    shown = examples.groupby(["concept", "sound"]).head(FEW_FORMS)
    forms: dict[tuple[str, str], list[str]] = {}
    for word in shown.itertuples():
        forms.setdefault((word.concept, word.sound), []).append(f"{word.form} ({word.family})")
    return [
        Finding(
            row.sound if row.z > 0 else f"{row.sound} avoided",
            row.concept,
            ", ".join(forms.get((row.concept, row.sound), [])),
            "associations",
            row.Index + 1,
        )
        for row in associations[associations["verdict"] == "supported"].itertuples()
    ]
