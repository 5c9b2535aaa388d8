import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phonosem.languages import fold, is_word, language_code, regularise, word_pattern
from phonosem.settings.files import read_config
from phonosem.settings.loading import load_settings


@pytest.mark.parametrize(
    ("code", "others"),
    [
        ("de", "deu ger DE de-AT de_CH"),
        ("pt", "pt-BR por"),
        ("zh", "cmn zho chi zh-Hant"),
        ("ja", "jp jpn jp-JP"),
        ("yue", "zh-yue yue-HK"),
        ("no", "nor"),
        ("nb", "nob"),
        ("fa", "fas per pes"),
        ("xx", "XX"),
        ("qaa", "qaa-x-mine"),
        ("und", "UND"),
    ],
)
def test_codes_of_one_language(code, others):
    assert {language_code(each) for each in [code, *others.split()]} == {code}


@pytest.mark.parametrize(
    ("language", "word", "folded"),
    [
        ("tur", "IŞIK", "ışık"),
        ("tr", "I\u0307çin", "için"),
        ("en", "İt", "it"),
        ("en", "ﬂame", "flame"),
        ("en", "gli\xadtter", "glitter"),
        ("en", "ſun", "sun"),
        ("de", "Straße", "straße"),
        ("uk", "Мʼяч", "м'яч"),
        ("sw", "ng’ombe", "ng'ombe"),
        ("he", "ג'ירפה", "ג׳ירפה"),
        ("ro", "Ţară", "țară"),
        ("el", "ΦΩΣ", "φως"),
        ("th", "น้ำ", "น้ำ"),
        ("nv", "kǫʼ", "kǫ'"),
        ("haw", "ʻAi", "'ai"),
        ("eno", "rere’", "rere'"),
        ("qaa", "‘eic", "'eic"),
        ("ru", "Вода́", "вода"),
        ("ru", "водá", "вода"),
        ("ru", "трё̀хле́тний", "трёхлетний"),
        ("uk", "Украї́на", "україна"),
        ("bg", "вода̀", "вода"),
        ("bg", "ѝ", "ѝ"),
        ("mk", "ќе́рка", "ќерка"),
        ("hr", "kȕća", "kuća"),
        ("lt", "žõdį", "žodį"),
        ("grc", "θεὸς", "θεός"),
        ("he", "אוֹר֑", "אוֹר"),
        ("es", "está", "está"),
        ("yo", "ọ̀rọ̀", "ọ̀rọ̀"),
    ],
)
def test_folding(language, word, folded):
    assert fold(word, language) == folded
    assert is_word(word, language)


@pytest.mark.parametrize(
    ("language", "words", "others"),
    [
        ("fa", "می\u200cروم", "\u200c"),
        ("fr", "aujourd'hui quelqu'un l' eau", "l'eau Qu’il jusqu'à"),
        ("it", "dell' acqua", "dell'acqua c'è"),
        ("ca", "col·lecció", "l'aigua porta'l a·b"),
        ("haw", "'ai hawai'i", "' ''ai"),
        ("hi", "पानी", "'पानी पानी'"),
        ("en", "m̃a it's", "a-b b2 'tis dogs' a_b ."),
    ],
)
def test_what_a_word_is(language, words, others):
    assert all(is_word(word, language) for word in words.split())
    assert not any(is_word(other, language) for other in [*others.split(), ""])


def test_no_without_quotes_is_norwegian(tmp_path):
    (tmp_path / "a.txt").write_text("hus")
    corpus = f"{{path: {tmp_path / 'a.txt'}, language: no}}"
    (tmp_path / "c.yaml").write_text(f"corpora: {{a: {corpus}}}\nspaces: {{b: {{corpus: a}}}}")
    loaded = load_settings(read_config(tmp_path / "c.yaml"))
    assert loaded.corpora["a"].language == loaded.spaces["b"].language == "no"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text("lLaIİßſﬂ'’ʼ·\xad\u0301\u200cג׳ -1"),
    st.sampled_from(["fr", "it", "tr", "ru", "hr", "xx"]),
)
def test_every_token_is_a_word_and_folding_twice_changes_nothing(text, language):
    for token in word_pattern(language).findall(regularise(text, language)):
        folded = fold(token, language)
        assert is_word(folded, language)
        assert fold(folded, language) == folded
