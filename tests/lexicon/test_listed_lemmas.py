import pandas as pd

from phonosem.lexicon.crude_lemmas import lemmatise


def test_a_lemma_list_is_folded_by_the_rules_of_the_language(tmp_path):
    (path := tmp_path / "lemmas.txt").write_text("IŞIK -> IŞIKLAR\n", encoding="utf-8")
    lexicon = pd.DataFrame({"word": ["ışıklar"]})
    table = lemmatise(lexicon=lexicon, language="tr", lemmas=path, wordnet=None)["table"]
    assert table["lemma"].tolist() == ["ışık"]
