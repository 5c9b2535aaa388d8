"""Doubled and extended forms are one root, and a dictionary keeps its words."""

import numpy as np
import pytest

from phonosem.errors import UserError
from studies.glossaries import TERMS, glossed, selected
from studies.made_up import analyse, spell

KANA = spell("か き こ が ぎ ご ぱ ぴ ば び す ど", "た ら さ し く ち る")
LATIN = spell("k g p b t d s", "a i o", "l m r", "a u")


def roots(selection):
    return sorted(selection.loc[selection["reason"] == "", "stem"])


def test_kana_forms_are_one_root(tmp_path):
    def forms(at, root):
        # A fifth of the roots are never said twice.
        extended = [f"{root}っ", f"{root}り", f"{root}ん", f"{root[0]}っ{root[1]}り", f"{root}ーん"]
        return extended + [root * 2, f"{root}り{root}り"] * (at % 5 > 0)

    families = [forms(at, root) for at, root in enumerate(KANA)]
    families += [["どんどん", "どっ", "どーん", "どどど"], ["おどおど"], ["くりくり", "くりっ"]]
    selection = selected(tmp_path, glossed(families), "ja")
    assert roots(selection) == sorted([*KANA, "ど", "おど", "くり"])
    assert len(selection.loc["きらきら", "form_rows"]) == 7


def test_another_language_has_other_extensions(tmp_path):
    families = [[f"{r}-{r}", f"{r} {r} {r}", f"{r}ngo", r + r[-1] * 2, r[:2] + r] for r in LATIN]
    assert roots(selected(tmp_path, glossed(families))) == sorted(LATIN)


def test_an_ending_is_no_extension_if_its_words_mean_other_things(tmp_path):
    families = [[root * 2] for root in LATIN[:60]] + [[f"{root}ngo"] for root in LATIN[:90]]
    selection = selected(tmp_path, glossed(families))
    assert all(len(rows) == 1 for rows in selection["form_rows"])
    # Nor is it cut from the words that have no doubled form.
    assert selection.loc[f"{LATIN[80]}ngo", "stem"] == f"{LATIN[80]}ngo"


def test_a_corpus_pools_only_the_forms_that_mean_like_their_root(tmp_path):
    words = [*(root * 2 for root in LATIN), *(f"{root}ngo" for root in LATIN)]
    rng = np.random.default_rng(0)
    vectors = np.tile(rng.normal(size=(len(LATIN), 50)), (2, 1))
    vectors[-1] *= -1
    selection = analyse(tmp_path, words, vectors + 0.3 * rng.normal(size=vectors.shape))
    assert roots(selection) == sorted(LATIN)
    assert selection["form_rows"].map(len)[: len(LATIN)].tolist() == [2] * (len(LATIN) - 1) + [1]


def test_a_dictionary_keeps_words_that_no_lemmatiser_knows_and_pairs_that_mean_alike(tmp_path):
    pairs = [[f"k{rest}", f"g{rest}"] for rest in spell("a i o u", "l m r t s", "a u o")]
    selection = selected(tmp_path, glossed(pairs), "de")
    assert set(selection["reason"]) <= {"", "a relative of a tested word"}
    assert all(selection["family"][pair].is_unique for pair in pairs)


def test_the_dictionary_s_own_columns_decide(tmp_path):
    rows = ["pala,,v,pala", "zumbi,pala,v,", "kiru,,n,ʃiru", "ta,,pron.,ta", "Bongo,,n,boŋo"]
    rows = [f"{row},{term}" for row, term in zip(rows, TERMS, strict=False)]
    lines = ["word,family,POS,IPA,gloss", *(row.replace("pron.", "pronoun") for row in rows)]
    selection = selected(tmp_path, lines)
    assert roots(selection) == ["kiru", "pala"] and "bongo" not in selection.index
    assert selection.loc["zumbi", "family"] == "pala"
    assert list(selection.loc["kiru", "symbols"]) == ["ʃ", "i", "r", "u"]
    assert selection.loc["kiru", "pos"] == "n"
    with pytest.raises(UserError, match=r"^the dictionary's pronunciations: .*pala.* no sound"):
        selected(tmp_path, ["word,gloss,ipa", f"pala,{TERMS[0]},//", f"ku,{TERMS[1]},ku"])


def test_a_variant_with_copied_glosses_counts_once(tmp_path):
    glosses = dict.fromkeys(["yoisho", "oisho", "krampu"], TERMS[0]) | {"poisho": TERMS[1]}
    selection = selected(tmp_path, ["word,gloss", *map(",".join, glosses.items())])
    assert roots(selection) == ["krampu", "oisho", "poisho"]
