"""From a practical spelling to sounds."""

import pandas as pd
import pytest

from dictionaries.samples import saved
from phonosem.dictionaries.orthography import transcribe
from phonosem.errors import UserError
from phonosem.tables.tally import Tally
from studies.glossaries import TERMS, embedded

PROFILE = {"a": "a", "aa": "aː", "n": "n", "g": "ɡ", "ng": "ŋ", "’": "ʔ", "ng’": "ŋ ʔ", "h": "NULL"}


def profile(folder, rows, mark="\t"):
    lines = [("Grapheme", "IPA"), *rows.items()]
    return saved(folder, "\n".join(map(mark.join, lines)), "profile.tsv")


def sounds(path, *words, tally=None):
    return transcribe(pd.Index(words), path, "qaa", tally or Tally(""))


@pytest.mark.parametrize("mark", "\t,;")
def test_the_longest_grapheme_wins_and_an_apostrophe_is_a_sound(tmp_path, mark):
    found = sounds(profile(tmp_path, PROFILE, mark), "ngaan", "'ang'a", "Han-ga")
    assert found == ["ŋ aː n", "ʔ a ŋ ʔ a", "a n ɡ a"]


def test_a_grapheme_may_be_an_accent_or_tied_to_an_edge(tmp_path):
    path = profile(tmp_path, PROFILE | {"\u0303": "\u0303", "^h": "x", "g$": "k"})
    assert sounds(path, "hãhag") == ["x ã a k"]


def test_words_with_other_letters_are_counted_or_refused(tmp_path):
    path, tally = profile(tmp_path, PROFILE), Tally("")
    assert sounds(path, "na", "ga", "za", tally=tally) == ["n a", "ɡ a", ""]
    assert list(tally.examples.values()) == [["za"]]
    with pytest.raises(UserError, match=r"2 of 3 words.*lacks: z, o"):
        sounds(path, "na", "zo", "za")


def test_two_rows_for_one_grapheme_are_refused(tmp_path):
    with pytest.raises(UserError, match='line 10: "N" has other sounds'):
        sounds(profile(tmp_path, PROFILE | {"N": "ŋ"}), "na")


def test_the_profile_gives_the_space_its_pronunciations(tmp_path):
    lines = ["word,gloss,ipa", f"nga,{TERMS[0]},old", f"'aa,{TERMS[1]},old"]
    made = embedded(tmp_path, lines, orthography=profile(tmp_path, PROFILE))
    assert made["vectors"]["pronunciation"].to_pylist() == ["ŋ a", "ʔ aː"]
