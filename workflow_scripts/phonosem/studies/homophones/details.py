"""What the page's lookup says of a character, and of a syllable."""

import pandas as pd

from phonosem.report.details import Entry, Lookup
from phonosem.report.results import Results
from phonosem.report.wording import counted

ABSENT = "is no character with a vector and a reading"


def lookup(results: Results) -> Lookup:
    characters = results.table("characters")
    included = characters["included"]
    words = pd.DataFrame({"word": characters["character"], "sounds": characters["reading"]})
    words["status"] = "was tested"
    words.loc[~included, "status"] = "was not tested: it is not of the script that was chosen"
    simplified = characters["simplified"]
    words["see"] = simplified.where(~included & (simplified != characters["character"]), "")

    tests = results.table("calibrated")
    row = int(tests.index[tests["relation"] == "homophone"][-1]) + 1
    entries = []
    for (reading, syllable), own in characters[included].groupby(["reading", "syllable"]):
        about = f"{counted(len(own), 'character')}; all readings were tested together"
        members = own["character"].tolist()
        entries.append(
            Entry(
                reading,
                [reading, syllable],
                "no test of its own",
                about,
                "calibrated",
                row,
                members,
            )
        )
    return Lookup(words, entries, ABSENT)
