import pytest
import simplemma
import stopwordsiso
import wordfreq

from phonosem.lookups.frequencies import as_listed, commonest, has_frequencies, zipf_of
from phonosem.lookups.lemmas import look_up
from phonosem.lookups.stop_words import stop_words


@pytest.mark.parametrize(
    ("language", "code", "words"),
    [
        ("de", "de", "groß straße Fuß haus"),
        ("el", "el", "κόσμος μικρός νερό"),
        ("zh", "zh", "電腦 學習 电脑"),
        ("ko", "ko", "먹었다 학교에서 사람"),
        ("tr", "tr", "Işık İstanbul"),
        ("ar", "ar", "كِتَاب"),
        ("he", "he", "שָׁלוֹם"),
        ("sr", "sh", "вода voda"),
        ("tl", "fil", "tubig"),
        ("nn", "nb", "hus"),
    ],
)
def test_a_frequency_is_wordfreqs_own(language, code, words):
    expected = [wordfreq.zipf_frequency(word, code, "small") for word in words.split()]
    assert min(expected) > 0
    assert list(zipf_of(words.split(), language, "small")) == pytest.approx(expected, abs=0.011)


def test_an_unknown_word_or_language_has_no_frequency():
    assert list(zipf_of(["zzqzz"], "en", "small")) == [0]
    assert list(zipf_of(["のがをには"], "ja", "small")) == [0]
    # wordfreq itself would answer for Luxembourgish from its German.
    assert not has_frequencies("lb") and list(zipf_of(["haus"], "lb")) == [0]


def test_a_word_can_be_found_among_the_commonest():
    assert as_listed("μικρός", "el") in commonest("el", 5000)


@pytest.mark.parametrize(("language", "word"), [("grc", "θεὸς"), ("he", "שָׁלוֹם"), ("ar", "كِتَاب")])
def test_the_lemmatiser_knows_what_its_library_knows(language, word):
    assert simplemma.is_known(word, language)
    assert look_up(word, False, language)


@pytest.mark.parametrize(("language", "code"), [("tl", "tl"), ("nb", "no"), ("nn", "no")])
def test_stop_words_are_found_under_each_code(language, code):
    assert stop_words(language) == stopwordsiso.stopwords(code) != set()
