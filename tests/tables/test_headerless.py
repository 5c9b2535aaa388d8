import pytest

from phonosem.tables.sheets import read_sheet
from phonosem.tables.word_lists import read_entries


@pytest.mark.parametrize(
    "top", ["", "Title\t\n", "My pronunciations\n", ";;; a, b\n", "Title\nWord\tIPA\n"]
)
def test_entries_keep_repeats_below_a_title(tmp_path, top):
    path = tmp_path / "list.txt"
    path.write_text(top + "Glow\t/ɡloʊ/\nGlow\t/ɡlo/\n", encoding="utf-8")
    first = top.count("\n") + 1
    assert read_entries(path, "pronunciation", lambda text: "/" in text) == [
        (f"{path}, line {first}", "Glow", "/ɡloʊ/"),
        (f"{path}, line {first + 1}", "Glow", "/ɡlo/"),
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("gl-\n-ump\n", {"unit": ["gl-", "-ump"]}),
        ("gl,initial\nump,final\n", {"unit": ["gl", "ump"], "position": ["initial", "final"]}),
    ],
)
def test_units_need_no_header(tmp_path, content, expected):
    (tmp_path / "units.csv").write_text(content)
    sheet = read_sheet(
        tmp_path / "units.csv", ["unit"], optional=["position"], header_optional=True
    )
    assert sheet.to_dict("list") == expected | {"line": [1, 2]}
