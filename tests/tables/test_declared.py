import copy
import pickle

import pytest
from openpyxl import Workbook

from phonosem.errors import UserError
from phonosem.lexicon.knowledge.lemma_lists import read_lemmas
from phonosem.tables.declared import DeclaredTable
from phonosem.tables.sheets import read_sheet
from phonosem.tables.word_lists import read_pairs, read_word_list

GLOSSES = "Mimetics\nhiragana\tword\ttranslation\nきらきら\tx\tglitter\n"


@pytest.fixture
def declared(tmp_path):
    def save(text, **columns):
        (tmp_path / "t.txt").write_text(text, encoding="utf-8")
        return DeclaredTable(tmp_path / "t.txt", columns=columns)

    return save


@pytest.mark.parametrize("word", ["Hiragana", 1])
def test_declared_columns_come_before_our_names(declared, word):
    path = declared(GLOSSES, word=word, gloss="translation")
    assert read_pairs(path, "gloss") == {"きらきら": "glitter"}


def test_numbers_need_no_header(declared):
    assert read_lemmas(declared("go\tv\twent\n", lemma=1, word=3)) == {"went": "go", "go": "go"}
    assert read_word_list(declared("1,glow\n2,snow\n", word=2)) == ["glow", "snow"]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, r'gloss among "hiragana, word, translation".*columns: \{gloss: COLUMN\}'),
        ({"gloss": "meaning"}, "no column named meaning among"),
        ({"word": 1, "gloss": 4}, "no column named 1 or 4"),
        ({"translation": "gloss"}, "declares translation, but .* word, gloss"),
    ],
)
def test_an_absent_column_is_explained(declared, columns, message):
    with pytest.raises(UserError, match=message):
        read_sheet(declared(GLOSSES, **columns), ["word", "gloss"])


def test_a_declaration_is_never_replaced_by_a_guess(declared):
    with pytest.raises(UserError, match="no column named word or tag"):
        read_pairs(declared("glow,verb\n", pos="tag"), "pos")


def test_a_sheet_is_picked_by_name(tmp_path):
    book = Workbook()
    for name in ("glow", "snow"):
        book.create_sheet(name.upper()).append([name])
    book.save(path := tmp_path / "book.xlsx")
    assert read_word_list(DeclaredTable(path, sheet="SNOW")) == ["snow"]
    with pytest.raises(UserError, match="no sheet named X among Sheet, GLOW, SNOW"):
        read_word_list(DeclaredTable(path, sheet="X"))


def test_it_is_a_value():
    table = DeclaredTable("a.csv", columns={"word": 2}, sheet="A")
    assert pickle.loads(pickle.dumps(table)) == copy.deepcopy(table) == table
    assert table != DeclaredTable("a.csv", columns={"word": 1}, sheet="A")
    assert table.with_suffix(".aff").name == "a.aff"
