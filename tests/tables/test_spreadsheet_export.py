import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from phonosem.sounds.units import Unit, read_units
from phonosem.tables.sheets import read_sheet
from phonosem.tables.spreadsheet_export import to_csv, to_xlsx

WORDS = ["=1+1", "+x", "@x", "-ump", "'-ump", "'tis", "#N/A", "#", "# x", "“x”", '="x"', "007"]
WORDS += ["true", "null", "a,b;c", '"', "きらきら", "pʰ"]


def test_csv_bytes():
    table = pd.DataFrame(
        {
            "unit": ["-ump", "光"],
            "z": [-1.5, np.nan],
            "n": [-3, 4],
            "words": [np.array(["=a", "b"]), []],
        }
    )
    expected = '\ufeffunit,z,n,words\r\n–ump,-1.5,-3,"\'=a, b"\r\n光,,4,\r\n'
    assert to_csv(table) == expected.encode()


def test_csv_is_read_back_unchanged(tmp_path):
    table = pd.DataFrame({"word": WORDS, "z": -3.125})
    (tmp_path / "export").write_bytes(to_csv(table))
    back = read_sheet(tmp_path / "export", ["word", "z"], numbers=["z"])
    assert back[["word", "z"]].to_dict("list") == table.to_dict("list")


UNITS = ["gl-", "-ump", "-/ʌmp/", "-[high vowel]-", "-/ɔ ɹ t s/", "-i-", "[nasal]-"]


def test_our_notation_needs_no_escape_and_is_a_unit_again(tmp_path):
    (tmp_path / "units.csv").write_bytes(to_csv(pd.DataFrame({"unit": UNITS})))
    arrived = list(pd.read_csv(tmp_path / "units.csv")["unit"])
    assert arrived[:4] == ["gl-", "–ump", "–/ʌmp/", "–[high vowel]–"]
    assert not any(text[0] in "'-=+@" for text in arrived)
    units = [Unit.parse(text, "en") for text in UNITS]
    assert [Unit.parse(text, "en") for text in arrived] == units
    assert read_units(tmp_path / "units.csv", "en", None) == units


def test_units_that_were_exported_with_an_apostrophe_are_still_read(tmp_path):
    (tmp_path / "old.csv").write_bytes("\ufeffunit,z\r\n'-ump,1\r\n'-i-,2\r\n".encode())
    assert list(map(str, read_units(tmp_path / "old.csv", "en", None))) == ["-ump", "-i-"]


@pytest.mark.parametrize("text", ["=1+1", "-1+1", "--1", "-", " -1", "+a, -b", "@x"])
def test_no_formula_gets_through_a_column_of_notation(text):
    cell = pd.read_csv(io.BytesIO(to_csv(pd.DataFrame({"examples": [text]})))).iloc[0, 0]
    assert cell.strip()[0] in "'–"


def test_xlsx_types():
    table = pd.DataFrame({"word": ["=1+1", "007", "true"], "z": [-1.5, np.nan, np.inf]})
    book = load_workbook(io.BytesIO(to_xlsx({"words": table})))
    assert [cell.data_type for cell in book.active["A"]] == ["s"] * 4
    assert list(book.active.values)[1:] == [("=1+1", -1.5), ("007", None), ("true", "inf")]


def test_xlsx_does_not_record_when_it_was_written():
    with zipfile.ZipFile(io.BytesIO(to_xlsx({"a": pd.DataFrame({"n": [1]})}))) as book:
        assert {member.date_time[0] for member in book.infolist()} == {1980}
        assert book.read("docProps/core.xml").count(b"2000-01-01T") == 2
