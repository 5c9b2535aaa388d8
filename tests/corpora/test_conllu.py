import pytest

from corpus_steps import Corpus, write
from phonosem.corpora.usage import word_usage
from phonosem.errors import UserError

CONLLU = """\
# newdoc id = one
# text = L’eau du Saint-Laurent brille.
1 L’ le DET _ _ 2 det _ SpaceAfter=No
2 eau eau NOUN _ _ 6 nsubj _ _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 Saint-Laurent Saint-Laurent PROPN _ _ 2 nmod _ _
5.1 coule couler VERB _ _ _ _ _ _
6 brille briller VERB _ _ 0 root _ SpaceAfter=No
7 . . PUNCT _ _ 6 punct _ _

1 Oui _ _ UH _ 0 root _ _
"""
CONLLU = "".join(x if x[0] == "#" else x.replace(" ", "\t") for x in CONLLU.splitlines(True))


def test_words_are_as_written_with_their_lemmas_and_tags(tmp_path):
    corpus = Corpus(write(tmp_path / "a.conllu", CONLLU.replace("\n", "\r\n")), "conllu")
    assert corpus.sentences("fr") == ["l' eau du saint laurent brille", "oui"]
    tokens = corpus.tokens("fr")
    assert tokens["lemma"] == ["le", "eau", "de", "saint", "laurent", "briller", "oui"]
    assert tokens["lemmatised"] == [1, 1, 1, 0, 0, 1, 0]
    assert tokens["pos"] == ["DET", "NOUN", "ADP", "", "", "VERB", "UH"]
    assert tokens["proper"] == [0, 0, 0, 1, 1, 0, 0]
    assert tokens["dotted"] == [0, 0, 0, 0, 0, 1, 0]
    assert (corpus.documents, corpus.dropped) == (["a.conllu/one"], {"empty nodes": 1})


def rows(*lines):
    """From the number, form, lemma, tag and head of each word."""
    fields = (line.split() for line in lines)
    return "".join("\t".join([*each[:4], "_", "_", each[4], "_", "_", "_\n"]) for each in fields)


@pytest.mark.parametrize(
    ("parts", "lemma", "tag"),
    [
        (["1 wa wa CCONJ _", "2 kitab kitab NOUN _", "3 hum hum PRON _"], "kitab", "NOUN"),
        (["1 wa wa CCONJ 9", "2 bi bi ADP 9", "3 hum hum PRON 2"], "bi", "ADP"),
        (["1 wa wa _ _", "2 kitab kitab _ _", "3 hum hum _ _"], "kitab", ""),
        (["1 wa wa CCONJ 3", "2 kitab kitab NOUN 3", "3 hum hum PRON 0"], "hum", "PRON"),
    ],
)
def test_a_multiword_token_is_its_head_or_its_content_word(tmp_path, parts, lemma, tag):
    path = write(tmp_path / "a.conllu", rows("1-3 wakitabhum _ _ _", *parts))
    tokens = Corpus(path, "conllu").tokens("qaa")
    assert (tokens["word"], tokens["lemma"], tokens["pos"]) == (["wakitabhum"], [lemma], [tag])


@pytest.mark.parametrize(
    ("word", "given", "lemma", "members"),
    [
        ("kalakirjassa", "kala#kirja", "kalakirja", "kala kirja"),
        ("kalakirjassa", "kala|kirja", "kalakirja", "kala kirja"),
        ("raudteel", "raud_tee", "raudtee", "raud tee"),
        ("kalakese", "kala=ke", "kalake", ""),
        ("státu", "stát-1", "stát", ""),
        ("fällt", "fallen|fällen", "fallen", ""),
        ("학교에", "학교+에", "학교", ""),
    ],
)
def test_the_signs_in_a_lemma_are_no_letters(tmp_path, word, given, lemma, members):
    path = write(tmp_path / "a.conllu", rows(f"1 {word} {given} NOUN 0"))
    usage = word_usage(Corpus(path, "conllu").shards("qaa"), [word])
    assert usage.loc[0, ["lemma", "members"]].tolist() == [lemma, members]


def test_the_text_can_be_read_anew(tmp_path):
    corpus = Corpus(write(tmp_path / "a.conllu", CONLLU), "conllu", tokens="mecab")
    assert corpus.text == "L’eau du Saint-Laurent brille. \nOui \n"


def test_tokens_of_a_script_without_spaces_are_not_cut_again(tmp_path):
    path = write(tmp_path / "a.conllu", "1\tการเปลี่ยนแปลง" + "\t_" * 8)
    assert Corpus(path, "conllu").sentences("th") == ["การเปลี่ยนแปลง"]


@pytest.mark.parametrize(
    ("content", "format", "message"),
    [(CONLLU, "text", "`format` to conllu"), (CONLLU + "2\tnon", "conllu", "line 14: expected")],
)
def test_faults_are_named(tmp_path, content, format, message):
    with pytest.raises(UserError, match=message):
        Corpus(write(tmp_path / "a.conllu", content), format)
