import pytest

from corpus_steps import write, zipped
from phonosem.corpora.bnc import read_bnc_words
from phonosem.errors import UserError

DOCUMENT = """<bncDoc><teiHeader><title>Lamps</title></teiHeader><wtext><s n="1">
<w c5="NN2" hw="glow" pos="SUBST">GLOWS </w><hi><w c5="VVZ" hw="glow" pos="VERB">glows</w></hi>
<c c5="PUN">, </c><mw><corr><w c5="VVZ" hw="glow" pos="VERB">Glows </w></corr></mw>
<w c5="AJ0" hw="null" pos="ADJ">null</w></s></wtext></bncDoc>"""


def test_words_are_counted_over_files(tmp_path):
    path = write(tmp_path / "bnc.zip", zipped({"A/A0.xml": DOCUMENT, "B/B0.xml": DOCUMENT}))
    assert read_bnc_words(path).to_dict("list") == {
        "word": ["glows", "null"],
        "lemma": ["glow", "null"],
        "count": [6, 2],
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [("<a>glow</a>", "holds no BNC XML"), ("<w>glow</w>", "lacks"), ("glow", "not valid XML")],
)
def test_other_files_are_refused(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read_bnc_words(write(tmp_path / "a.xml", content))
