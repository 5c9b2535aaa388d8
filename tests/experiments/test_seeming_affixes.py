"""Pseudowords carry nothing that a rater would take for an affix, or for another finding."""

import pandas as pd

from phonosem.experiments.affixes import AffixEdges
from phonosem.experiments.design import Request, design_experiment
from phonosem.experiments.places import may_stand_in
from phonosem.sounds.spelling import spell
from phonosem.sounds.units import Unit
from phonosem.studies.ratings.experiment import _vocabulary


def test_the_ends_of_a_languages_suffixes_are_seen():
    words = pd.DataFrame({"word": ["cat"], "prefix": "", "ending": ""})
    edges = AffixEdges.of(words, "en", None)
    seen = [edges.seem_in(spell(word, "en")) for word in ("tilless", "tillom", "gless")]
    assert seen == [True, False, False]


def test_the_affixes_of_the_sheet_are_seen():
    rows = [(f"ba{first}olik", "ba", "lik") for first in "ptkmn"]
    edges = AffixEdges.of(pd.DataFrame(rows, columns=["word", "prefix", "ending"]), "qaa", None)
    seen = [edges.seem_in(spell(word, "qaa")) for word in ("sumik", "basum", "sumak")]
    assert seen == [True, True, False]


def test_a_letter_of_no_fixed_sound_may_be_of_any_class_of_consonants():
    unit = Unit.parse("[voiceless obstruent]-", "nl")
    seen = [may_stand_in(unit, spell(word, "nl")) for word in ("curel", "durel", "durec")]
    assert seen == [True, False, False]


def test_a_sheet_of_mostly_derived_words_gets_pairs_for_a_cluster():
    roots = ["klam", "zwak", "fris", "dof"] * 100
    derived = [
        f"{a}{b}{c}elig" for a in "bdfghklmnprstvwz" for b in "aeiou" for c in "bdfgklmnprstvz"
    ]
    words = pd.DataFrame({"word": roots + derived, "ending": [""] * 400 + ["ig"] * len(derived)})
    real = _vocabulary(words.assign(prefix="", language="nl", spoken=False), None, None)
    made = design_experiment([Request(Unit.parse("kl-", "nl"), [])], lambda: real, 10, 2, 0.05, 1)
    coined = made["pseudowords"]["pseudoword"]
    assert len(coined) == 10 and not coined.str.endswith("elig").any()
