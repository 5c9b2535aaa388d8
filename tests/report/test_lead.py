"""What the page's first screen and the terminal say."""

import pandas as pd
import pytest

from phonosem.report.lead import Finding, lead
from phonosem.report.wording import counted, passing
from phonosem.studies.discovery.lead import findings


def test_the_terminals_paragraph_has_the_findings_and_not_the_accounting():
    found = [
        Finding("gl-", "shine, eye", "gleam, glint", "units", 1),
        Finding("きら-", "light", "x" * 40_000, "units", 4),
    ]
    made = lead(
        "discovery", "mine", "my corpus", ["2 of 9 pass.", "So."], found, ["9 were tested."]
    )
    first, second = made["findings"].split("\n\n")
    assert first.splitlines() == [
        "Discovery on mine (my corpus): results/discovery/mine/",
        "  2 of 9 pass.",
        "    gl-    shine, eye  gleam, glint",
        f"    きら-  light       {'x' * 76}…",
        "  So.",
    ]
    assert second == "What was tested\n  9 were tested.\n"
    kinds = ["headline", "headline", "finding", "finding", "accounting"]
    assert list(made["headlines"]["kind"]) == kinds


def test_an_explained_unit_is_no_finding_and_a_dictionarys_words_have_glosses():
    units = pd.DataFrame({"spelling": ["ki-", "-ump"], "unit": ["ki", "ʌmp"], "significant": True})
    units["verdict"] = ["explained", "supported"]
    units["words"], units["labels"] = [["kian"], ["lump", "hump"]], [["wife"], ["round"]]
    selection = pd.DataFrame({"word": ["lump", "hump"], "gloss": ["a mass", ""]})
    assert findings(units, None, selection) == [
        Finding("-ump /ʌmp/", "round", "lump ‘a mass’, hump", "units", 2)
    ]


@pytest.mark.parametrize(
    ("passed", "tested", "text"),
    [
        (1, 82, "1 of 82 units passes"),
        (2, 1200, "2 of 1,200 units pass"),
        (0, 1, "0 of 1 unit passes"),
    ],
)
def test_a_verb_agrees_with_its_count(passed, tested, text):
    assert passing(passed, tested, "unit") == text
    assert counted(passed, "family", "families").endswith("y") == (passed == 1)
