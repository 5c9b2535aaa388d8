"""Sheets as surveys and experiments give them: codes, raters and two header rows."""

import numpy as np
import pandas as pd
import pytest

from phonosem.errors import UserError
from phonosem.studies.ratings.missing import seeming_codes
from phonosem.studies.ratings.norms import read_norms

RNG = np.random.default_rng(1)
LIKERT, SLIDER = RNG.integers(1, 8, 300), RNG.integers(0, 101, 300)
CODED = "participant,word,size\n1,ant,1\n1,cow,6\n1,elk,99\n2,ant,2\n2,cow,7\n2,elk,-99\n3,elk,5\n"


@pytest.fixture
def read(tmp_path):
    def read(text, **keys):
        (tmp_path / "norms.csv").write_text(text, encoding="utf-8")
        given = {"language": "en", "scales": None, "match": [], "missing": None} | keys
        return read_norms(path=tmp_path / "norms.csv", **given)

    return read


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (LIKERT, [-99, 99, 999]),
        (LIKERT, [9]),
        (LIKERT, [-1, 77]),
        (LIKERT - 4, [-9, 98]),
        (SLIDER, [-9, 999]),
        (RNG.uniform(1, 7, 300), [99]),
    ],
)
def test_codes_off_the_scale_are_seen(values, codes):
    assert seeming_codes(values) == []
    assert seeming_codes(np.append(values, codes)) == codes


@pytest.mark.parametrize(
    "values",
    [
        np.append(RNG.lognormal(2, 1.3, 300).round(1), [999, 1000]),
        np.append(LIKERT, 4000),
        np.repeat([1, 3, 5, 7, 9], 20),
        np.repeat([-1, 0, 1], 20),
        np.repeat([0, 25, 50, 75, 100], 20),
    ],
)
def test_true_outliers_and_the_ends_of_scales_stay(values):
    assert seeming_codes(values) == []


def test_codes_are_refused_until_each_is_declared(read):
    with pytest.raises(UserError, match=r"from 1 to 7, but also has -99, 99.*missing: \[-99, 99\]"):
        read(CODED)
    with pytest.raises(UserError, match=r"also has -99\."):
        read(CODED, missing=[99])
    made = read(CODED + "3,cow,?\n", missing=[99, -99, "?"])
    assert list(made["ratings"]["scale:size"]) == pytest.approx([1.5, 6.5, 5])
    assert made["dropped"]["n_dropped"][made["dropped"]["examples"] == "99, -99"].item() == 2
    assert len(read(CODED, missing=[])["answers"]) == 7


def test_columns_about_raters_and_trials_are_no_scales(read):
    rows = (f"{r},{20 + r},{t},{w},{t + r}" for r in (1, 2, 3) for t, w in enumerate("abc"))
    made = read("\n".join(["Subject ID,age,trial,word,size", *rows]))
    assert list(made["scales"]["scale"]) == ["size"]


def test_a_word_does_not_gain_from_a_generous_rater(read):
    made = read("rater,word,size\nann,ant,1\nann,bee,2\nbo,bee,6\nbo,cow,5\n")
    assert list(made["ratings"]["scale:size"]) == pytest.approx([3, 4, 3])


def test_raters_with_no_word_in_common_are_matched_on(read):
    made = read("rater,word,size\nann,ant,1\nann,bee,2\nbo,cow,6\nbo,doe,5\n")
    assert list(made["ratings"]["match:group of raters"]) == ["0", "0", "1", "1"]


def test_an_experiments_file_needs_no_tidying(read):
    rows = ",,p1,1,x\nant,1,p1,2,3\nbee,None,p1,y,4\ncow,7,p1,4,5\n"
    made = read(f"word,slider.response,participant,key,key\n{rows}", scales=["slider.response"])
    assert list(made["ratings"]["word"]) == ["ant", "cow"]


@pytest.mark.parametrize(
    "header",
    [
        "Word,Length,AROU,,SIZE,\n,,M,SD,M,SD",
        "My norms\nWord,Length,AROU,AROU,SIZE,SIZE\nword,letters,M,SD,M,SD",
        ",,AROU,,SIZE,\nWord,Length,M,SD,M,SD",
    ],
)
def test_two_header_rows_are_read_as_one(read, header):
    rows = "\nant,3,1.5,0.2,1,0.1\nbeetle,6,2.5,0.3,2,0.3\nhorse,5,3,0.1,6,0.2\n"
    plain = read("Word,Length,AROU M,AROU SD,SIZE M,SIZE SD" + rows)
    pd.testing.assert_frame_equal(read(header + rows)["ratings"], plain["ratings"])


def test_pairs_survive_practice_words_and_decimal_points(read):
    rows = "a,1,gla,1\nb,1.0,pla,2\na,2,pli,3\nb,2,gli,4\nb,,gla,3\na,,try,5\n"
    ratings = read(f"rater,pair,word,size\n{rows}")["ratings"]
    assert dict(ratings[["word", "pair"]].values) == {
        "gla": "1",
        "gli": "2",
        "pla": "1",
        "pli": "2",
    }
    assert "pair" not in read("pair,word,size\n1,a,1\n1,b,2\n1,c,3\n")["ratings"]
