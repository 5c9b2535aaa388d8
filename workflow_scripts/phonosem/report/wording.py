"""Wording that claims, figures, exports and the page share."""

from typing import Any

import pandas as pd


def source_cautions(table: pd.DataFrame) -> list[str]:
    """For a table that spans sources, of which only some may need a warning."""
    return [f"{name}: {text}" for name, own in table.groupby("source") for text in cautions(own)]


def cautions(*tables: pd.DataFrame) -> list[str]:
    """What the tables warn of, once each."""
    found = (text for table in tables if "caution" in table for text in table["caution"].dropna())
    return list(dict.fromkeys(found))


def probability(p: float) -> str:
    # 1 / 10,000 is the least p of the default test, and must not be shown as less than itself.
    return "<0.0001" if p < 0.00009999 else f"{p:.{4 if p < 0.1 else 2}f}"


def number(value: Any, digits: int = 3) -> str:
    return "n/a" if pd.isna(value) else f"{value:z.{digits}f}"


def p_equals(p: Any) -> str:
    return "p n/a" if pd.isna(p) else f"p = {probability(p)}".replace("= <", "< ")


def adjusted_p(p: float, alpha: float) -> str:
    return f"adjusted {p_equals(p)}" + (f", above {alpha:g}" if p > alpha else "")


def effect(test: Any, digits: int = 3) -> str:
    if test is None or pd.isna(test["p_adjusted"]):
        return "cannot be tested"
    low, high = number(test["ci_low"], digits), number(test["ci_high"], digits)
    interval = "" if pd.isna(test["ci_low"]) else f" [{low}, {high}]"
    adjusted = p_equals(test["p_adjusted"])
    return f"excess {number(test['excess'], digits)}{interval}, adjusted {adjusted}"


def figures_of(test: Any) -> str:
    """A test's size as d and its p, then what explains it, or what it could have found."""
    if pd.isna(test["p_adjusted"]):
        return effect(test)
    interval = f"[{number(test['d_low'], 2)}, {number(test['d_high'], 2)}]"
    text = f"d = {number(test['d'], 2)} {interval}, adjusted {p_equals(test['p_adjusted'])}"
    if test["verdict"] == "explained":
        return f"{text}; explained by {test['explained_by']}"
    if test["verdict"] == "supported" or pd.isna(test["detectable"]):
        return text
    return f"{text}; detectable d = {test['detectable']:.2f}"


def listing(items: Any) -> str:
    return ", ".join(items) or "none"


def counted(count: int, one: str, several: str = "") -> str:
    """1 unit, 1,200 units. Give `several` if it is not `one` with an s: family, families."""
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def passing(passed: int, tested: int, noun: str, nouns: str = "") -> str:
    """1 of 82 units passes; 2 of 82 units pass; 0 of 1 unit passes."""
    verb = "passes" if 1 in (passed, tested) else "pass"
    return f"{passed:,} of {counted(tested, noun, nouns)} {verb}"


def unit_key(position: str, spelling: str, notation: str = "") -> str:
    """A unit's name that no spreadsheet takes for a formula, as final -ump -/ʌmp/.

    It is therefore the same in Parquet, on the page and in a CSV.
    """
    return " ".join(dict.fromkeys(filter(None, [position, spelling, notation])))
