"""Each list's language, family and area: as the data says, or else as Glottolog does."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from phonosem.studies.universals.wordlist import COORDINATES, one_spelling
from phonosem.tables.sheets import read_sheet
from phonosem.tables.tally import Tally

# What ASJP, WALS and Glottolog put in the place of a family.
NO_DESCENT = {
    "lists of artificial languages": r"artificial( language)?|constructed( language)?|fake|oth"
    r"|other|speech register|sign languages?",
    "lists of pidgins, creoles and mixed languages": r"(pidgin|creole)s?( and \w+)?"
    r"|mixed( language)?",
}
UNKNOWN = r"unclassifi(ed|able)|unattested|bookkeeping|unknown|"
ISOLATE = r"\(?(language )?isol(ate[ds]?)?\)?"


def read_glottolog(path: Path) -> pd.DataFrame:
    """Glottolog's cldf/languages.csv, by Glottocode and by ISO code."""
    optional = ["Macroarea", "Latitude", "Longitude", "ISO639P3code", "Family_ID", "Language_ID"]
    sheet = read_sheet(path, ["ID", "Name", "Level"], optional=optional, numbers=optional[1:3])
    sheet = sheet.set_index("ID").reindex(columns=["Name", *optional])
    sheet = sheet.mask(sheet == "")
    language = sheet["Language_ID"].fillna(sheet.index.to_series())
    # An isolate has no family, and its dialects have it as theirs.
    top = sheet["Family_ID"].fillna(language)
    table = pd.DataFrame({"language": language, "family": top.map(sheet["Name"])})
    for ours, theirs in zip(["area", *COORDINATES], optional, strict=False):
        table[ours] = sheet[theirs].fillna(language.map(sheet[theirs]))
    table["area"] = table["area"].mask(table["area"].astype(str).str.contains(";"))
    coded = sheet["ISO639P3code"].dropna().drop_duplicates()
    return pd.concat([table, table.loc[coded.index].set_axis(coded)])


def place_lists(
    lists: pd.DataFrame, glottolog: pd.DataFrame | None, own: bool, tally: Tally
) -> pd.DataFrame:
    """Lists with one code are one `language`. Those that have no place in a family are left out.

    With `own`, the data's families come before Glottolog's.
    """
    lists = lists.mask(lists == "")
    codes = {name: lists[name].str.lower() for name in ("glottocode", "iso")}
    code = codes["glottocode"].fillna(codes["iso"])
    family = lists["family"].astype(object)
    family = family.mask(_is(family, UNKNOWN))
    listed = pd.DataFrame(index=lists.index, columns=["language", "family"], dtype=object)
    if glottolog is not None:
        code = code.where(code.isin(glottolog.index), codes["iso"].fillna(code))
        listed = glottolog.reindex(code).set_axis(lists.index)
        lists[COORDINATES] = lists[COORDINATES].fillna(listed[COORDINATES])
        # Areas of the data's own are kept apart from Glottolog's, which may overlap them.
        if set(lists["area"].dropna()) <= set(glottolog["area"]):
            area = lists["area"].astype(object).fillna(listed["area"])
            lists["area"] = area.fillna(_nearest_area(lists, glottolog))
    lists["language"] = listed["language"].astype(object).fillna(code).fillna(lists["list"])
    own_name = lists.groupby("language")["list"].transform("first")
    family = family.mask(_is(family, ISOLATE), own_name)
    theirs = listed["family"].astype(object).mask(_is(listed["family"], UNKNOWN))
    reasons = {why: _is(family, names) | _is(theirs, names) for why, names in NO_DESCENT.items()}
    # Two names for one family would make two witnesses of it, so a list that only the other
    # classification knows goes with its relatives.
    first, second = (family, theirs) if own else (theirs, family)
    family = first.fillna(_commonest(first, lists["genus"])).fillna(_commonest(first, second))
    family = family.fillna(second)
    lists["family"] = one_spelling(family.fillna(""))
    reasons["lists of reconstructed languages"] = _is(lists["list"], r"proto[-_ ].*")
    reasons["lists with no family (for an isolate, write isolate)"] = family.isna()
    for reason, applies in reasons.items():
        tally.add_all(reason, lists["list"][applies[lists.index]])
        lists = lists[~applies[lists.index]]
    area = lists["area"].astype(object)
    area = area.fillna(_commonest(area, lists["family"])).fillna("")
    columns = ["list", "language", "family", "area", *COORDINATES]
    return lists.assign(area=one_spelling(area))[columns].astype(dict.fromkeys(columns[:4], str))


def _is(names: pd.Series, pattern: str) -> pd.Series:
    return names.astype("string").str.fullmatch(pattern, case=False).fillna(False).astype(bool)


def _commonest(values: pd.Series, groups: pd.Series) -> pd.Series:
    """For each row, the commonest known value in its group."""
    counts = values.groupby(groups).value_counts().sort_index()
    ranked = counts.sort_values(kind="stable").index
    return groups.map(dict(list(ranked))).astype(object)


def _nearest_area(lists: pd.DataFrame, glottolog: pd.DataFrame) -> pd.Series:
    """The area of Glottolog's nearest language, for lists that have a place but no known code."""

    def on_globe(table: pd.DataFrame) -> np.ndarray:
        north, east = np.radians(table[COORDINATES].to_numpy(dtype=float)).T
        across = np.cos(north)
        return np.column_stack([across * np.cos(east), across * np.sin(east), np.sin(north)])

    known = glottolog.dropna(subset=["area", *COORDINATES])
    placed = lists.dropna(subset=COORDINATES)
    if known.empty or placed.empty:
        return lists["area"]
    nearest = KDTree(on_globe(known)).query(on_globe(placed))[1]
    return known["area"].iloc[nearest].set_axis(placed.index)
