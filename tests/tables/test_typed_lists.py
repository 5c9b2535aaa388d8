"""Word, frequency and lemma lists."""

import pytest
from openpyxl import Workbook

from phonosem.errors import UserError
from phonosem.lexicon.knowledge.lemma_lists import read_lemmas
from phonosem.tables.frequency_lists import read_frequencies
from phonosem.tables.word_lists import read_pairs, read_segmentation, read_word_list


@pytest.fixture
def typed(tmp_path):
    def save(content):
        if isinstance(content, str):
            (tmp_path / "list.txt").write_bytes(content.encode())
            return tmp_path / "list.txt"
        book = Workbook()
        for row in content:
            book.active.append(row)
        book.save(tmp_path / "list.xlsx")
        return tmp_path / "list.xlsx"

    return save


def read_pos(path):
    return read_pairs(path, "pos")


@pytest.mark.parametrize(
    "content",
    [
        "Glow\nword\nnull\nGlow\n",
        "\ufeff# my list\r\n Glow \r\n\r\n\r\nword\r\n\r\nnull",
        "Word\nGlow\nword\nnull\n",
        "My stimuli\n\nword\nGlow\nword\nnull\n",
        "```\nword\nGlow\nword\nnull\n```\n",
        "id;word\n1;Glow\n2;word\n3;null\n",
        '"Glow",\n"word",\n"null",\n',
        [[None, "Glow"], [None, "word"], [None, "null"]],
    ],
)
def test_word_list(typed, content):
    assert read_word_list(typed(content)) == ["Glow", "word", "null"]


@pytest.mark.parametrize(
    "content",
    [
        "null\tadj\nword\tproper noun\nnull\tadj\n",
        "null adj\nword proper noun\n",
        "POS;n;Word\nadj;1;null\nproper noun;2;word\n",
        [["null", None, "adj"], ["word", None, "proper noun"]],
    ],
)
def test_pairs(typed, content):
    assert read_pos(typed(content)) == {"null": "adj", "word": "proper noun"}


@pytest.mark.parametrize(
    "content",
    [
        "word,segmentation\nundoing,un+do+ing\nglow,glow\n",
        "undoing\tun do ing\nglow\tglow\n",
        "undoing;un-do|ing\nglow;glow\n",
        "undoing un + do + ing\nglow glow\n",
        "# Output of a model\n12 un + do + ing\n3 glow\n",
        "12 un/PRE + do/STM + ing/SUF\n3 glow/STM\n",
    ],
)
def test_segmentation(typed, content):
    assert read_segmentation(typed(content)) == {"undoing": ("un", "do", "ing"), "glow": ("glow",)}


@pytest.mark.parametrize(
    "content",
    [
        "Rank,Word,Freq\n1,word,1234567\n2,007,1500\n3,nan,2\n4,nan,3\n",
        "word,count\nword,1234567\n007,1500\nnan,5\nTotal,1236072\n",
        "word;1.234.567\n007;1.500\nnan;5\n",
        "word 1,234,567\n007 1,500\nnan 5\n",
        "1,234,567 word\n  1,500 007\n      5 nan\n",
        "1234567\tword\n1500\t007\n5\tnan\n",
        "9 !!WHOLE_CORPUS !!ANY 4\n1234567 word nn1 4\n1500 007 crd 2\n3 nan nn1 1\n2 nan np0 1\n",
        [["word", 1234567], ["007", 1500], ["nan", 5]],
    ],
)
def test_frequencies(typed, content):
    assert read_frequencies(typed(content)) == {"word": 1234567, "007": 1500, "nan": 5}


def test_quotation_marks_and_total_are_words_too(typed):
    path = typed('the\t9\n"\t7\n,\t5\n"\t1\ntotal\t2\n')
    assert read_frequencies(path) == {"the": 9, '"': 8, ",": 5, "total": 2}


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff[a list, in lines]\r\nglow -> glows,glowed\r\nnull -> nulls\r\n",
        "glow\t->\tglows\tglowed\nnull\t->\tnull\tnulls\n",
        "glow\tglows,glowed\nnull\tnulls\n",
        "; lemma word\nglow/15 -> glows,glowed\nnull -> nulls\n",
        "lemma,word\nGlow,Glows\nglow,glowed\nnull,nulls\n",
    ],
)
def test_lemma_lists(typed, content):
    glow = dict.fromkeys(["glow", "glows", "glowed"], "glow")
    assert read_lemmas(typed(content)) == glow | {"null": "null", "nulls": "null"}


@pytest.mark.parametrize("order", [1, -1])
def test_the_choice_of_lemma_ignores_the_order_of_lines(typed, order):
    lines = ["axis -> axes", "axe -> axes", "see/9 -> saw", "saw/1 -> saws"]
    lines += ["leave/9 -> leaves", "leaf/5 -> leaves"]
    lemmas = read_lemmas(typed("\n".join(lines[::order])))
    assert [lemmas[form] for form in ("axes", "saw", "leaves")] == ["axe", "saw", "leave"]


def test_lemmas_are_folded_by_the_rules_of_the_language(typed):
    lemmas = read_lemmas(typed("IŞIK -> IŞIKLAR\n"), lambda word: word.replace("I", "ı").lower())
    assert lemmas == {"ışık": "ışık", "ışıklar": "ışık"}


def test_the_bnc_gives_the_commonest_lemma(tmp_path):
    tokens = [("Saw", "see", "VERB"), ("saw", "see", "VERB"), ("saw", "saw", "SUBST")]
    words = "".join(f'<w c5="X" hw="{hw}" pos="{pos}">{w} </w>' for w, hw, pos in tokens)
    (tmp_path / "A00.xml").write_text(f"<bncDoc><wtext><s>{words}</s></wtext></bncDoc>")
    assert read_lemmas(tmp_path) == {"saw": "see", "see": "see"}


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_word_list, "glow\nsnow, slow\n", "line 2: .* a row holds just: word"),
        (read_word_list, "glow\nsnow slow\n", "line 2: .* is not one word"),
        (read_word_list, "the\t9\nword\t5\nglow\t1\n", "a row holds just: word"),
        (read_word_list, "Stimuli\n\nword\nglow\n", "line 3: .* a header or an entry"),
        (read_word_list, "# nothing yet\n", "no entries"),
        (read_pos, "a,noun\nb,adj\na,verb\n", 'line 3: .*"verb" here, but "noun" further up'),
        (read_pos, "word,family\nglows,glow\n", "line 1: no column named pos"),
        (read_pos, "a,noun\nb,adj,verb\n", "a row holds just: word, pos"),
        (read_pos, "a,noun\nb\n", "line 2: the pos is blank"),
        (read_segmentation, "un+do,undo\n", "segmentation seems to come before"),
        (read_segmentation, "a,a\nb,-\n", "line 2: .* holds no morpheme"),
        (read_segmentation, "1 a + b\n1 c\nd + e\n", "line 3: .* Morfessor"),
        (read_frequencies, "word,count\na,1.234\nb,5\n", "line 2: .* may be a decimal"),
        (read_frequencies, "a\t5\nb\t-2\n", "line 2: .* negative"),
        (read_frequencies, "a\t5\nb\t\n", "line 2: the count is blank"),
        (read_frequencies, "1\t5\n2\t7\n", "Which column holds the counts"),
        (read_frequencies, "1 the at0 90\n2 of prf 70\n", "line 1"),
        (read_frequencies, "9 a at0 3\n8 b nn1 2\nc\n", "line 3: .* not a number"),
        (read_frequencies, "a\t\nb\t5\nc\t2\n", "line 1: the count is blank"),
        (read_pos, "a,\nb,adj\n", "line 1: the pos is blank"),
        (read_lemmas, "glow\tglows\n", "no column named word or lemma"),
        (read_lemmas, "glow -> glows\nsnow snows\n", "line 2: .* not in the form"),
    ],
)
def test_faults_name_the_file_the_line_and_the_cause(typed, read, content, message):
    with pytest.raises(UserError, match=rf"list\.txt.*{message}"):
        read(typed(content))
