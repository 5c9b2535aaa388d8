import pytest

from corpus_steps import Corpus, write, zipped
from phonosem.errors import UserError

WORDS = [
    ("B", "　", "　", "空白"),
    ("I", "夏休み", "夏休み", "名詞-普通名詞-一般"),
    ("I", "だ", "だ", "助動詞"),
    ("B", "晴れ", "晴れる", "動詞-一般"),
    ("I", "た", "た", "助動詞"),
]
TEXT = "　夏休みだ\n晴れた\n"


def table(width, columns, sample, words, first):
    lines = []
    for serial, word in enumerate(words, first):
        cells = dict(zip(columns, (sample, str(serial * 10), *word), strict=True))
        lines.append("\t".join(cells.get(column, "x") for column in range(width)) + "\r\n")
    return "".join(lines)


def suw(sample="PN1", words=WORDS, first=1):
    return table(25, (1, 4, 9, 22, 12, 16), sample, words, first)


def luw(sample="PN1"):
    return table(23, (1, 19, 22, 16, 8, 11), sample, WORDS, 1)


def merged(sample="PN1"):
    units = [
        f'<LUW l_lemma="x">\n <SUW lemma="{lemma}" pos="{pos}">{surface}</SUW></LUW>\n'
        for _, surface, lemma, pos in WORDS
    ]
    body = f"<sentence>{''.join(units[:3])}</sentence><sentence>{''.join(units[3:])}</sentence>"
    body = body.replace(">晴れ<", '><ruby rubyText="は">晴</ruby>れ<')
    return f'<?xml version="1.0"?>\n<mergedSample sampleID="{sample}">{body}</mergedSample>'


def characters(sample="PN1", length="variable"):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<sample sampleID="{sample}" '
        f'type="{length}Length">\n<paragraph>\n<sentence>　夏<quote><sentence>休み</sentence>'
        '</quote>だ</sentence>\n<br/>\n<sentence><ruby rubyText="は">晴</ruby>れた</sentence>\n'
        "</paragraph>\n</sample>\n"
    )


@pytest.mark.parametrize("make", [suw, luw, merged, characters])
def test_every_format_gives_the_same_text(tmp_path, make):
    corpus = Corpus(write(tmp_path / "sample", make()), "bccwj")
    assert (corpus.text, corpus.documents) == (TEXT, ["PN1"])


@pytest.mark.parametrize("make", [suw, luw, merged])
def test_own_tokens(tmp_path, make):
    tokens = Corpus(write(tmp_path / "sample", make()), "bccwj", tokens="own").tokens()
    assert tokens["word"] == ["夏休み", "だ", "晴れ", "た"]
    assert tokens["lemma"] == ["夏休み", "だ", "晴れる", "た"]
    assert tokens["pos"] == ["名詞", "助動詞", "動詞", "助動詞"]
    assert tokens["start"] == [True, False, True, False]


def test_each_sample_counts_once(tmp_path):
    files = {
        "C-XML/FIXED/PN.zip": zipped({f"{n}.xml": characters(f"PN{n}", "fixed") for n in (4, 5)}),
        "C-XML/VARIABLE/PN.zip": zipped({f"{n}.xml": characters(f"PN{n}") for n in (1, 4)}),
        "M-XML/1.xml": merged("PN1"),
        "M-XML/3.xml": merged("PN3"),
        "TSV_LUW/PN.txt": luw("PN1") + luw("PN3"),
        "TSV_SUW_NT/PN.zip": zipped({"PN.txt": suw("PN1") + suw("PN2")}),
        "TSV_SUW_OT/PN.zip": zipped({"PN.txt": suw("PN1") + suw("PN2")}),
        "DOC/list.txt": "書誌\t題名".encode("cp932"),
    }
    corpus = Corpus(write(tmp_path / "discs.zip", zipped(files)), "bccwj")
    assert corpus.documents == ["PN1", "PN2", "PN3", "PN4", "PN5"]
    assert corpus.text == TEXT * 5
    again = "samples already read, met again as "
    assert corpus.dropped == {
        "files that are not BCCWJ text": 1,
        again + "SUW TSV": 2,
        again + "M-XML": 1,
        again + "LUW TSV": 2,
        again + "variable-length C-XML": 1,
        again + "fixed-length C-XML": 1,
    }


def test_a_sample_may_go_on_in_the_next_file(tmp_path):
    files = {"LB1.txt": suw(words=WORDS[:3]), "LB2.txt": suw(words=WORDS[3:], first=4)}
    assert Corpus(write(tmp_path / "LB.zip", zipped(files)), "bccwj").text == TEXT


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": suw() + "PN\tPN1\t10\n"}, "a.txt, line 6: expected the 25 columns"),
        ({"a.txt": suw() + suw()}, "a.txt, line 6: sample PN1 is repeated"),
        ({"a.txt": suw().encode("cp932")}, "a.txt is not .*`encoding`"),
        ({"a.txt": suw(), "b.xml": merged().encode("utf-16")}, "b.xml is not .*`encoding`"),
        ({"a.txt": suw(), "b.txt": luw("PN2")}, "PN2 has only long units"),
        ({"a.xml": characters()}, "C-XML has no tokens"),
        ({"a.xml": merged()[:-20]}, r"a.xml, line \d+: not valid XML"),
        (
            {"a.xml": merged().replace("</", "&rain;</", 1)},
            "not valid XML .*'rain' not defined",
        ),
    ],
)
def test_faults_are_named(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        Corpus(write(tmp_path / "discs.zip", zipped(files)), "bccwj", tokens="own")
