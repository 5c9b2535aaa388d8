"""Natural classes, and minimal contrasts."""

import pytest

from phonosem.sounds.chart import CHART
from phonosem.sounds.classes import CLASSES, classes_of, contrast


@pytest.mark.parametrize(
    ("symbol", "spoken", "language", "has", "lacks"),
    [
        ("g", True, "en", "voiced velar dorsal stop obstruent consonant", "sonorant"),
        ("tʃ", True, "en", "voiceless affricate sibilant coronal", "stop fricative"),
        ("ɹ", True, "en", "rhotic liquid sonorant", "lateral glide"),
        ("ɬ", True, "cy", "lateral fricative", "liquid"),
        ("w", True, "en", "glide labial dorsal", "vowel"),
        ("ʁ", True, "de", "rhotic liquid", "obstruent"),
        ("ʁ", True, "kk", "uvular fricative", "rhotic"),
        ("ⁿɗ", True, "sw", "prenasalised voiced stop", "nasal oral"),
        ("n̥", True, "is", "voiceless nasal", "voiced"),
        ("yː", True, "de", "long high front rounded vowel", "short"),
        ("ɚ", True, "en", "mid central vowel", "consonant"),
        ("ɔ̃", True, "fr", "nasalised back vowel", "nasal"),
        ("aɪ", True, "en", "low diphthong", "high"),
        ("j", False, "de", "glide", "obstruent"),
        ("j", False, "fr", "voiced fricative", "glide"),
        ("c", False, "en", "consonant", "stop fricative obstruent sonorant"),
        ("é", False, "fr", "mid front vowel", "short"),
        ("ж", False, "ru", "voiced sibilant", "voiceless"),
        ("ㅁ", False, "ko", "labial nasal", "obstruent"),
        ("ভ", False, "bn", "voiced aspirated labial stop", "voiceless"),
        ("க", False, "ta", "velar stop", "voiced voiceless"),
        ("ｇ", False, "ja", "voiced stop", "vowel"),
        ("い", False, "ja", "high front vowel", "consonant"),
    ],
)
def test_classes(symbol, spoken, language, has, lacks):
    classes = classes_of(symbol, spoken, language)
    assert set(has.split()) <= classes <= set(CLASSES) and classes.isdisjoint(lacks.split())


def test_every_symbol_of_the_chart_has_listed_classes_and_others_have_none():
    assert all(set() < classes_of(symbol, True, "xx") <= set(CLASSES) for symbol in CHART)
    assert not classes_of("M", True, "sw") and not classes_of("光", False, "zh")


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("b", "p", ("voiced", "voiceless")),
        ("tʃ", "dʒ", ("voiceless", "voiced")),
        ("m", "b", ("nasal", "oral")),
        ("a", "ã", ("oral", "nasal")),
        ("i", "ɛ", ("high", "mid")),
        ("a", "u", ("low", "high")),
        ("i", "u", ("front", "back")),
        *[(*pair.split(), None) for pair in ("m p", "b t", "b pʰ", "i o", "i y", "iː e", "p p")],
    ],
)
def test_contrasts(one, other, expected):
    assert contrast(one, other, True, "xx") == expected


@pytest.mark.parametrize(
    ("symbol", "classes"),
    [
        ("g͡ǃ", "voiced alveolar click"),
        ("k͡ǃ", "voiceless alveolar click"),
        ("ŋ͡ǀ", "voiced nasalised dental click"),
        ("ᵑǃ", "voiced nasalised click"),
        ("ᶢǃ", "voiced click"),
        ("ⁿɖʐ", "voiced prenasalised retroflex affricate"),
        ("ᵐbv", "voiced prenasalised labiodental affricate"),
        ("ⁿz", "voiced prenasalised fricative"),
        ("s̬", "voiced sibilant fricative"),
        ("β̞", "voiced bilabial approximant sonorant"),
        ("ɹ̝", "voiced fricative obstruent"),
        ("ŋ̊", "voiceless nasal"),
    ],
)
def test_clicks_prenasalised_affricates_and_diacritics(symbol, classes):
    assert set(classes.split()) <= classes_of(symbol, True, "und")
