import datetime
import gzip
import zipfile

import pytest
from openpyxl import Workbook

from phonosem.errors import UserError
from phonosem.tables import typed_text
from phonosem.tables.declared import DeclaredTable
from phonosem.tables.sheets import read_sheet

CLEAN = "prefix,label\ngl,shine\nsn,café\n"
ROWS = [["gl", "shine"], ["sn", "café"]]
LABELS = ["prefix", "label"]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "表 1.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


SAVED_FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "full-width commas": CLEAN.replace(",", "，"),
    "aligned": CLEAN.replace(",", "   "),
    "declared": "sep=;\n" + CLEAN.replace(",", ";"),
    "bom": CLEAN.encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "cr": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "header": " Prefix ,LABEL\u00a0\ngl,shine\nsn,café",
    "columns": 'note,label,,prefix\n"a, b\nc",shine,,gl\n,café,,sn\n',
    "empty": ",,\n,prefix,label\n\n,gl,shine,\n,,\n,sn,café\n\n",
    "title": 'The "label of each prefix\nMay, 2020\n\n' + CLEAN,
    "quotes": '"prefix","label"\n"gl", "shine"\n“sn”,="café"\n',
    "spaces": "prefix,label\n\u3000ｇｌ ,shi\u200bne\nsn,cafe\u0301\u00a0\n",
    "comment": CLEAN + '# ask "why, later\n',
    "pasted": f"```csv\n{CLEAN}```\n",
    "joined": "prefix,label\ngl,shine\n\ufeffPrefix,Label\nsn,café\n",
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_give_one_table(saved, form):
    table = read_sheet(saved(SAVED_FORMS[form]), LABELS)
    assert table[LABELS].to_numpy().tolist() == ROWS


def test_lines_count_titles_gaps_and_cells_of_several_lines(saved):
    path = saved('Labels\n\nprefix,label,note\ngl,shine,"a\nb"\n\nsn,nose,\n')
    assert read_sheet(path, LABELS)["line"].tolist() == [4, 7]


def test_words_stay_text_and_only_widths_are_folded(saved):
    words = ["null", "nan", "NA", "None", "true", "007", "pʰ", "a\u2028b", "##ing"]
    path = saved("\n".join(["word", *words, "ﾋﾟｶﾋﾟｶ", "か\u3099"]))
    assert read_sheet(path, ["word"])["word"].tolist() == [*words, "ピカピカ", "が"]


def test_fill_down_and_optional_columns(saved):
    path = saved("group,word,note\nlight,a,x\n,b,\nsound,c,\n")
    table = read_sheet(path, ["group", "word"], optional=["note", "set"], fill_down=["group"])
    assert table.to_dict("list") == {
        "group": ["light", "light", "sound"],
        "word": ["a", "b", "c"],
        "note": ["x", "", ""],
        "line": [2, 3, 4],
    }
    with pytest.raises(UserError, match="line 2: the group is blank"):
        read_sheet(saved("group,word\n,a\n"), ["group", "word"], fill_down=["group"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("prefix,label\n", "line 1: there are no rows"),
        ("Title\nprefix;lable\ngl;x\n", 'line 2: no column named label among "prefix, lable"'),
        ("prefix,label,Label\na,b,c\n", "line 1: two columns are named label"),
        (CLEAN + "tw,\n", "line 4: the label is blank"),
        (CLEAN + "tw,turn,twist\n", "line 4: 3 cells, but the table has 2"),
        (CLEAN + '"tw" ,turn\n', "line 4: a quotation mark .* text follows"),
        (CLEAN + 'tw,"turn\nsw,swing\n', "line 4: a quotation mark is not closed"),
        (CLEAN + 'tw,"turn\nsw,swing"\n', "line 4: .* a line break"),
        (CLEAN + "tw\tturn,x\n", "line 4: .* holds a tab"),
        (CLEAN + "#NAME?,lump\n", "line 4: .*NAME.* spreadsheet error"),
        (CLEAN + "label,prefix\nturn,tw\n", "line 4: a second header"),
        (CLEAN.encode("cp1252"), 'line 3: the text is not UTF-8.*"CSV UTF-8"'),
        ("prefix,label".encode("utf-16-le"), 'line 1: .*"CSV UTF-8"'),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "cut off"),
        (b"PK\x03\x04 cut off", "not a workbook"),
        (CLEAN + "a" * 100_001, "line 4: longer than the limit"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_faults_name_the_file_the_line_and_the_cause(saved, content, message):
    with pytest.raises(UserError, match=f"表 1.csv.*{message}"):
        read_sheet(saved(content), LABELS)


def test_missing_and_oversized_files(saved, tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r"absent\.csv: cannot be read"):
        read_sheet(tmp_path / "absent.csv", LABELS)
    monkeypatch.setattr(typed_text, "MAX_FILE_BYTES", 200)
    for content in (CLEAN * 20, gzip.compress(CLEAN.encode() * 20)):
        with pytest.raises(UserError, match="larger than"):
            read_sheet(saved(content), LABELS)


def ratings(saved, cells, delimiter=";"):
    lines = [f"prefix{delimiter}rating", *(f"gl{delimiter}{cell}" for cell in cells)]
    return read_sheet(saved("\n".join(lines)), ["prefix", "rating"], numbers=["rating"])


@pytest.mark.parametrize(
    ("cells", "delimiter", "expected"),
    [
        (["3,5", "1,234", "−2"], ";", [3.5, 1.234, -2]),
        (["3.5", "1,234"], ";", [3.5, 1234]),
        (["1.234", "1.234.567"], ";", [1234, 1234567]),
        (["1\u202f234,5", "1'000", "1,5E-03"], ";", [1234.5, 1000, 0.0015]),
        (["0,125", "1,250"], "\t", [0.125, 1.25]),
        (["3.125", "4"], ",", [3.125, 4]),
        (['"3,5"', "4"], ",", [3.5, 4]),
    ],
)
def test_numbers_are_read_over_the_column(saved, cells, delimiter, expected):
    assert ratings(saved, cells, delimiter)["rating"].tolist() == expected


@pytest.mark.parametrize(
    ("cells", "delimiter", "message"),
    [
        (["2", "1,234"], ";", "line 3: the rating .1,234. may be a decimal or 1234"),
        (["1.234"], ";", "line 2: the rating .1.234. may be a decimal or 1234"),
        (["3,5", "4.5"], ";", "line 3: .* another decimal mark"),
        (["3,5"], ",", "line 2: 3 cells"),
        (["nan"], ";", 'line 2: the rating "nan" is not a number'),
        (["1e999"], ";", "is not a number"),
        (["1", ""], ";", "line 3: the rating is blank"),
    ],
)
def test_doubtful_numbers_are_refused(saved, cells, delimiter, message):
    with pytest.raises(UserError, match=message):
        ratings(saved, cells, delimiter)


def test_a_total_row_is_left_out(saved):
    path = saved("prefix,rating\ngl,4.5\nsn,3\nTotal,7.5\n")
    table = read_sheet(path, ["prefix", "rating"], numbers=["rating"])
    assert table["prefix"].tolist() == ["gl", "sn"]


def test_workbook_cells_and_rows(workbook):
    rows = [[], [None, "My ratings"], [None, "Word", "Rating", "When"]]
    rows += [[None, True, 1.234, datetime.date(2020, 1, 2)], [], [None, 7, "2.5"], [None, "007", 3]]
    table = read_sheet(workbook(Notes=[["x"]], Data=rows), ["word", "rating"], numbers=["rating"])
    assert table.to_dict("list") == {
        "word": ["true", "7", "007"],
        "rating": [1.234, 2.5, 3],
        "line": [4, 6, 7],
    }


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": [LABELS, ["gl", datetime.date(2020, 3, 1)]]}, 'sheet "A", row 2: .* is a date'),
        ({"A": [LABELS, ["#NAME?", "lump"]]}, "row 2: .* spreadsheet error"),
        ({"A": [LABELS, *ROWS], "B": [LABELS, *ROWS]}, '"A", "B". Keep one, or declare'),
        ({"A": [["prefix"], ["gl"]]}, "row 1: no column named label"),
    ],
)
def test_workbook_faults(workbook, sheets, message):
    with pytest.raises(UserError, match=message):
        read_sheet(workbook(**sheets), LABELS)


def test_a_stored_decimal_is_never_taken_for_a_thousand(workbook):
    path = workbook(A=[["word", "rating"], ["a", 1.234], ["b", "2,5"]])
    with pytest.raises(UserError, match=r"row 3: .* another decimal mark"):
        read_sheet(path, ["word", "rating"], numbers=["rating"])


def test_other_columns_come_under_their_own_names(saved):
    path = saved("Word,all.A,all.a,POS\nNA,4.125,NA,noun\nglow,,1,\nsnow,2,0,NA\n")
    sheet = read_sheet(path, ["word"], others=True).fillna(-1)
    assert sheet.to_dict("list") == {
        "word": ["NA", "glow", "snow"],
        "all.A": [4.125, -1, 2],
        "all.a": [-1, 1, 0],
        "POS": ["noun", "", "NA"],
        "line": [2, 3, 4],
    }
    with pytest.raises(UserError, match='line 4: the Size "3x" is not a number'):
        read_sheet(saved("word,Size\na,1\nb,2\nc,3x\n"), ["word"], others=True)


def test_other_columns_without_a_header(saved):
    path = DeclaredTable(saved("glow\t2\nsnow\t-1\n"), columns={"word": 1})
    assert list(read_sheet(path, ["word"], others=True)["column 2"]) == [2, -1]


def test_open_document(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [LABELS, *ROWS]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    with zipfile.ZipFile(tmp_path / "labels.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert read_sheet(tmp_path / "labels.ods", LABELS)[LABELS].to_numpy().tolist() == ROWS


def test_a_line_break_in_a_cell_or_a_heading_is_a_space(tmp_path):
    path = tmp_path / "glosses.csv"
    path.write_text('word,"short\nnote",gloss\npata,,"flat, level\nwide, broad"\nkiri,x,sharp\n')
    assert len(read_sheet(path, ["word", "gloss"])) == 2
    sheet = read_sheet(path, ["word"], others=True)
    assert list(sheet) == ["word", "short note", "gloss", "line"]
    assert list(sheet["gloss"]) == ["flat, level wide, broad", "sharp"]
    assert list(sheet["line"]) == [3, 5]
