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
    return "n/a" if pd.isna(value) else f"{value:.{digits}f}"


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


def listing(items: Any) -> str:
    return ", ".join(items) or "none"
