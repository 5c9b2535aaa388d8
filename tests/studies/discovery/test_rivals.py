"""Planted effects of sound must stay findings, and planted confounds must not."""

import numpy as np
import pandas as pd
import pytest

from phonosem.lexicon.selection import select_words
from phonosem.studies.discovery import figures
from phonosem.studies.discovery.international import echoes_its_gloss
from phonosem.studies.discovery.weighing import (
    ANY_SOUND,
    CLOSED_SET,
    ONE_UNIT,
    ORIGIN,
    PARTS,
    RELATIVES,
    ChancePairs,
    Suspicion,
    explanation,
    weigh,
)
from studies.discovery.small_language import SELECTING, run_study
from studies.made_up import all_roots, lexicon_of, spell, step, write_space

DIMENSIONS = 150
STARTS = spell("b d g k p t f m", "a i o r l")
ENDS = spell("a e i o u", "m n l r s t k p v z", "a o")
# Each start has 24 words, and these are the rows of one.
UNIT, ROWS = "kr-", np.arange(24) + 24 * STARTS.index("kr")


def words_of(rng):
    return [start + end for start in STARTS for end in rng.choice(ENDS, 24, replace=False)]


def share_meaning(vectors, rows, cosine, rng):
    """Turn those rows towards one direction, until they have about that cosine."""
    direction = rng.normal(size=DIMENSIONS)
    vectors[rows] = np.sqrt(1 - cosine) * vectors[rows] + np.sqrt(cosine) * direction


@pytest.fixture
def language():
    rng = np.random.default_rng(0)
    words = words_of(rng)
    return words, rng.normal(size=(len(words), DIMENSIONS)), rng


def study(folder, words, vectors, columns=None, **changes):
    """`columns` are what the lexicon is to say of the words."""
    zipf = np.random.default_rng(1).uniform(3, 6, len(words))
    given = {"vectors": write_space(folder / "v.parquet", words, vectors)}
    given |= {"lexicon": lexicon_of(words, zipf), "roots": all_roots(words)}
    selection = step(select_words, **given, **SELECTING)["selection"]
    selection = selection.assign(word_class="", **columns or {})
    settings = {"final": [], "rimes": False, "min_words": 10, "mantel_words": 50} | changes
    return run_study(given["vectors"], selection, **settings)


def judged(results, unit=UNIT):
    row = results["units"].set_index("spelling").loc[unit]
    assert row["significant"]
    return row["verdict"], row["explained_by"]


@pytest.mark.parametrize(("carriers", "cosine"), [(24, 0.05), (24, 0.7), (12, 0.15), (12, 0.5)])
def test_a_true_effect_stays_a_finding_however_strong(tmp_path, language, carriers, cosine):
    words, vectors, rng = language
    # Some words without the unit have its meaning too, as its labels do.
    share_meaning(vectors, [*ROWS[:carriers], 0, 100, 200], cosine, rng)
    assert judged(study(tmp_path, words, vectors)) == ("supported", "")


def test_relatives_explain_a_unit_which_is_then_no_finding_anywhere(tmp_path, language):
    words, vectors, rng = language
    for family, root in enumerate(["krux", "krew", "kraj"]):
        rows = ROWS[6 * family : 6 * family + 6]
        share_meaning(vectors, rows, 0.5, rng)
        for row, ending in zip(rows, "aeiouy", strict=True):
            words[row] = root + ending
    share_meaning(vectors, np.arange(24), 0.15, rng)
    other = write_space(tmp_path / "other.parquet", words, vectors)
    results = study(
        tmp_path, words, vectors, other_vectors=[other], spaces=["o"], lexicons=[lexicon_of(words)]
    )

    assert judged(results) == ("explained", RELATIVES)
    for table in ("stimuli", "confirmations"):
        assert set(results[table]["spelling"]) == {"ba-"}
    assert list(results["headlines"]["sound"].dropna()) == ["ba-"]
    assert results["claims"]["calibrated"][0] == "1 of 40 units passes: ba-"
    assert f"{UNIT} (relatives)" in results["findings"]
    relatives = results["rivals"].set_index(["spelling", "rival"]).loc[(UNIT, RELATIVES), "words"]
    assert set(relatives[:18]) == {words[row] for row in ROWS[:18]}
    review = results["review"].query("spelling == @UNIT").set_index("word")
    assert set(review["verdict"]) == {"explained"} and len(review) == len(ROWS)
    assert (review["rival"][[words[row] for row in ROWS[:18]]] == RELATIVES).all()
    (chart,) = figures.draw_tests.__wrapped__(units=results["units"])
    assert [tick.get_text() for tick in chart.figure.axes[0].get_yticklabels()] == [
        "ba- (24 words)"
    ]


def test_relatives_that_mean_only_somewhat_alike_explain_a_unit(tmp_path, language):
    words, vectors, rng = language
    for root, rows in (("krux", ROWS[:8]), ("krew", ROWS[8:16]), ("kraj", ROWS[16:])):
        share_meaning(vectors, rows, 0.13, rng)
        for row, ending in zip(rows, "aeiouyäö", strict=True):
            words[row] = root + ending
    assert judged(study(tmp_path, words, vectors)) == ("explained", RELATIVES)


def test_a_unit_that_is_a_word_is_the_first_member_of_its_others(tmp_path, language):
    words, vectors, rng = language
    share_meaning(vectors, ROWS, 0.08, rng)
    for row, rest in zip(ROWS, spell("m n l r s t p v", "a i o"), strict=True):
        words[row] = "kra" + rest
    settings = {"initial": [3], "onsets": False}
    assert judged(study(tmp_path, words, vectors, **settings), "kra-") == ("supported", "")
    words[ROWS[0]] = "kra"
    assert judged(study(tmp_path, words, vectors, **settings), "kra-") == ("explained", PARTS)


def test_a_closed_set_explains_a_unit(tmp_path, language):
    words, vectors, rng = language
    for row, ending in zip(ROWS, spell("ab ec id of ug yh æj øq", "a"), strict=False):
        words[row] = "kr" + ending
    share_meaning(vectors, ROWS[:8], 0.7, rng)
    assert judged(study(tmp_path, words, vectors)) == ("explained", CLOSED_SET)


def test_compounds_of_one_word_explain_a_unit(tmp_path, language):
    words, vectors, _ = language
    words[ROWS[0]] = "kru"
    for row, member in zip(ROWS[1:13], "bcdfghjwxqñç", strict=True):
        words[row] = f"kru{member}a"
        vectors[row] += 0.7 * vectors[ROWS[0]]
    assert judged(study(tmp_path, words, vectors)) == ("explained", PARTS)


@pytest.mark.parametrize("known", [True, False])
def test_loans_explain_a_unit_if_they_are_suspected(tmp_path, language, known):
    words, vectors, rng = language
    loans = [*ROWS[:14], *range(0, len(words), 30)]
    share_meaning(vectors, loans, 0.15, rng)
    chances = 0.4 * known * np.isin(np.arange(len(words)), loans)
    verdict = judged(study(tmp_path, words, vectors, {"loan_chance": chances}))
    assert verdict == (("explained", ORIGIN) if known else ("supported", ""))


def test_loans_are_suspected_by_their_spelling_alone(tmp_path, language):
    words, vectors, rng = language
    loans = "programm produkt projekt prinsip problem profil prozent protest provins privat"
    loans += " praktik premie presens protokol professor prognose"
    rows = 24 * STARTS.index("pr") + np.arange(16)
    for row, loan in zip(rows, loans.split(), strict=True):
        words[row] = loan
    share_meaning(vectors, rows, 0.15, rng)
    # With one length for all, the loans are matched with the other words.
    results = study(tmp_path, words, vectors, {"length": 5, "nuclei": [[2, 4]] * len(words)})
    assert judged(results, "pr-") == ("explained", ORIGIN)


@pytest.mark.parametrize("known", [True, False])
def test_a_prefix_that_a_few_words_show_explains_a_unit(tmp_path, language, known):
    words, vectors, rng = language
    share_meaning(vectors, ROWS, 0.1, rng)
    prefixes = [["k", "r"] if known and row in ROWS[:5] else [] for row in range(len(words))]
    verdict = judged(study(tmp_path, words, vectors, {"prefix": prefixes}))
    assert verdict == (("explained", PARTS) if known else ("supported", ""))


def test_a_unit_must_have_more_than_all_units_have(tmp_path):
    rng = np.random.default_rng(0)
    words = [start + end for start in STARTS for end in ENDS]
    vectors = rng.normal(size=(len(words), DIMENSIONS))
    for start in range(len(STARTS)):
        cosine = 0.04 if STARTS[start] == "kr" else 0.006
        share_meaning(vectors, np.arange(len(ENDS)) + len(ENDS) * start, cosine, rng)
    units = study(tmp_path, words, vectors)["units"].set_index("spelling")
    faint = units[units["significant"]].drop(UNIT)
    assert units["found"][UNIT] and len(faint) >= 10
    assert faint["explained_by"].str.contains(ANY_SOUND).mean() > 0.8


def test_where_every_unit_means_much_all_are_findings(tmp_path, language):
    words, vectors, rng = language
    for start in range(len(STARTS)):
        share_meaning(vectors, np.arange(24) + 24 * start, 0.15, rng)
    assert study(tmp_path, words, vectors)["units"]["found"].all()


@pytest.mark.parametrize("related", [True, False])
def test_a_contrast_between_forms_of_one_root_is_explained(tmp_path, related):
    rng = np.random.default_rng(0)
    words = spell("b k m s", "i a", "l n r p t f")
    vectors = rng.normal(size=(len(words), DIMENSIONS))
    vectors[[word[1] == "i" for word in words]] += 0.5 * rng.normal(size=DIMENSIONS)
    present = [word for word in words if word[1] == "i" and related]
    links = pd.DataFrame({"word": present, "relative": [w.replace("i", "a") for w in present]})
    results = study(tmp_path, words, vectors, links=links.assign(probability=0.05), min_words=6)
    row = results["contrasts"].set_index("contrast").loc["high/low"]
    assert row["significant"] and row["explained_by"] == RELATIVES * related
    assert row["found"] != related
    assert list(results["headlines"]["sound"].dropna()).count("first vowel i/a") != related


def test_a_single_unit_explains_a_contrast(tmp_path):
    rng = np.random.default_rng(0)
    words = spell("b d g k m n p s t v z f", "i u", "lk rt mp")
    vectors = rng.normal(size=(len(words), DIMENSIONS))
    share_meaning(vectors, [word.endswith("ilk") for word in words], 0.4, rng)
    contrasts = study(tmp_path, words, vectors, final=[2])["contrasts"].query("significant")
    assert list(contrasts["explained_by"]) == [ONE_UNIT]


def test_a_word_that_sounds_like_its_gloss_may_be_a_loan():
    glosses = {"sgôr": "a score", "sgwad": "squad", "sgwrs": "chat", "sgio": "sky"}
    words = pd.DataFrame({"lemma": list(glosses), "gloss": list(glosses.values())})
    words = words.assign(loan_by="guess", language="cy")
    assert list(echoes_its_gloss(words)) == [True, True, False, False]
    assert not echoes_its_gloss(words.assign(loan_by="source")).any()


def test_shares_by_hand():
    """Of the six pairs of four words, one has an excess of 0.7 and the others have 0.1."""
    excesses = np.full((4, 4), 0.1)
    excesses[0, 1] = excesses[1, 0] = 0.7
    np.fill_diagonal(excesses, np.nan)
    chance = ChancePairs(np.array([-0.1, 0.1]), close=0.1)
    suspicions = [Suspicion(RELATIVES, excesses > 0.5)]
    table = weigh(excesses, list("abcd"), suspicions, chance, z=4, background=0.02)
    assert list(table["share"]) == pytest.approx([0.1 / 0.2, 0.02 / 0.2])
    assert list(table["words"]) == [["a", "b"], []]
    # Five pairs are left, each with the standard deviation of chance pairs, 0.1. Of those, ac and
    # bc correlate by 0.7, and so do ad and bd.
    assert table["z_left"][0] == pytest.approx(5 * 0.08 / (0.1 * np.sqrt(5 + 4 * 0.7)))
    # That is z = 1.43, or p = 0.076.
    assert explanation(table, alpha=0.1, tests=2) == RELATIVES
    assert explanation(table, alpha=0.1, tests=1) == ""
