import lzma

import pytest

from corpus_steps import Corpus, write, zipped
from phonosem.corpora import xml_files
from phonosem.errors import UserError


def tei(body, prologue=""):
    return (
        f'{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="de">'
        f"<teiHeader><p>Kopf</p></teiHeader><text><body><div>{body}</div></body></text></TEI>"
    )


@pytest.fixture
def corpus(tmp_path):
    return lambda body, **keys: Corpus(write(tmp_path / "a.xml", tei(body)), "tei", **keys)


@pytest.mark.parametrize(
    ("body", "sentences"),
    [
        ("<head>Eins</head><p>Es <hi>b</hi>litzt\n hell. Ja</p>", ["eins", "es blitzt hell", "ja"]),
        ("<p>Der Blitz<note><p>Anm</p></note> kam<!-- x --></p>", ["der blitz kam"]),
        ("<p>Er <foreign>très</foreign> und <q xml:lang='fr'>bon</q> da</p>", ["er und da"]),
        ("<div xml:lang='la'><p>lux</p></div><p xml:lang='deu'>Licht</p>", ["licht"]),
        (
            "<p><choice><sic>Bliz</sic> <corr>Blitz</corr></choice> <sic>kam</sic></p>",
            ["blitz kam"],
        ),
        ("<p><app><rdg>matt</rdg><lem>hell</lem></app> <del>x</del><add>da</add></p>", ["hell da"]),
        (
            "<p>glit-\n <lb break='no'/>\n zern<lb/>und fun¬\n<lb/>keln</p>",
            ["glitzern und funkeln"],
        ),
        ("<p>Wind<space/>weht&mdash;gr&uuml;n &amp;c</p>", ["wind weht grün c"]),
        ("<p>d<choice><am>ꝯ</am><ex>er</ex></choice> Wind</p>", ["der wind"]),
        ("<p><expan><abbr>v<am>ꝯ</am></abbr><ex>on</ex></expan> da</p>", ["von da"]),
        ("<p>Bl<subst> <del>a</del> <add>i</add> </subst>tz</p>", ["blitz"]),
        ("<p>B<unclear>l</unclear>i<supplied>t</supplied>z</p>", ["blitz"]),
        ("<p>ein<gap unit='word'/>Blitz <gap/> kam</p>", ["ein blitz kam"]),
        ("<l>es <w part='I'>glit-</w></l><l><w part='F'>zert</w> da</l>", ["es", "glitzert da"]),
        ("<p><w part='I'>ge</w><w part='M'>wit</w> <w part='F'>ter</w></p>", ["gewitter"]),
        ("<p>Ge<pb n='2'/>witter und Don-<pb/>ner</p>", ["gewitter und donner"]),
        (
            "<lg><l>eins</l><l>zwei</l></lg>lose<p>drei</p><p>vier</p>",
            ["drei", "eins", "lose", "vier", "zwei"],
        ),
    ],
)
def test_only_the_authors_words_are_read(corpus, body, sentences):
    assert sorted(corpus(body).sentences("de")) == sorted(sentences)


def test_what_is_left_out_is_counted(corpus):
    assert corpus("<p>a <note>b</note><foreign>c</foreign></p>").dropped == {
        "headers, notes and editorial matter": 2,
        "passages in another language": 1,
    }


@pytest.mark.parametrize("tokens", ["auto", "mecab"])
@pytest.mark.parametrize(
    ("damaged", "count"),
    [
        ("sl<gap extent='1 letter'><desc>•</desc></gap>ther <gap/>lump", 2),
        ("<hi>gl</hi><unclear/>zer<gap/>", 1),
        ("gl<gap/>-\n<lb/>zern fun<lb break='no'/>k<gap/>", 2),
        ("<w lemma='x'>gl<gap/>zern</w>", 1),
        ("<w part='I'>gli</w> <gap/> <w part='F'>keln</w>", 2),
        ("<w part='Y'>itz</w> <w part='I'>gli</w>", 2),
    ],
)
def test_damaged_words_are_left_out_and_counted(corpus, damaged, count, tokens):
    read = corpus(f"<p>der {damaged} Wind</p>", tokens=tokens)
    assert read.sentences("de") == ["der wind"]
    assert read.dropped["damaged or incomplete words"] == count


EDITION, TRANSLATION = "<div xml:lang='de'><p>der Wind</p></div>", "<div><p>the wind</p></div>"


@pytest.mark.parametrize(
    ("text", "language", "sentences"),
    [
        (f"<text>{EDITION}{TRANSLATION}</text>", "de", ["der wind"]),
        (f"<text>{TRANSLATION}{EDITION}</text>", "de", ["der wind"]),
        (f"<text xml:lang='en'>{TRANSLATION}{EDITION}</text>", "deu", ["der wind"]),
        (f"<text>{TRANSLATION}{EDITION}</text>", "en", ["the wind"]),
        ("<text><lg><l>the wind</l><l xml:lang='de'>der Wind</l></lg></text>", "de", ["der wind"]),
        # Only the header is English here.
        ("<text><p>der Wind <q xml:lang='fr'>vent</q></p></text>", "de", ["der wind"]),
        ("<text xml:lang='German'><p>der Wind</p></text>", "de", ["der wind"]),
        ("<text xml:lang='nb'><p>en vind</p></text>", "no", ["en vind"]),
        ("<text xml:lang='x-a'><p>ka ta <q xml:lang='en'>so</q></p></text>", "qaa", ["ka ta"]),
    ],
)
def test_the_text_in_the_corpus_language_is_read(tmp_path, text, language, sentences):
    path = write(tmp_path / "a.xml", f"<TEI xml:lang='en'><teiHeader/>{text}</TEI>")
    assert Corpus(path, "tei", language=language).sentences(language) == sentences


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize(
    "doctype",
    [
        'SYSTEM "tei.dtd" [<!ENTITY own "ü"><!ENTITY pi "Blitz">]',
        '[<!ENTITY own "&uuml;"> <!ENTITY pi "<hi>Blitz</hi>">]',
        '[<!ENTITY own "ü"><!ENTITY pi "Blitz"><!ENTITY % iso SYSTEM "iso.ent"> %iso;]',
    ],
)
def test_entities_are_the_files_own_or_the_standard_ones(tmp_path, doctype, encoding):
    text = tei("<p>gr&own;n&mdash;&pi; sch&ouml;n</p>", f"<!DOCTYPE TEI {doctype}>")
    corpus = Corpus(write(tmp_path / "a.xml", text), "tei", encoding)
    assert corpus.sentences("de") == ["grün blitz schön"]


def test_an_entity_may_lie_across_two_blocks(corpus, monkeypatch):
    monkeypatch.setattr(xml_files, "BLOCK_CHARACTERS", 3)
    assert corpus("<p>sch&ouml;n gr&uuml;n</p>").sentences("de") == ["schön grün"]


def test_tokens_and_names(corpus):
    body = """<s><w lemma="Wolf" pos="NE">Wolf</w> <w lemma="sehen" pos="VVFIN">sah</w>
        <placeName><w lemma="Ulm" pos="NN">Ulm</w></placeName> <pc>.</pc></s>
        <p>Dort war <persName>Anna <hi>Blume</hi></persName>. Gut</p>"""
    tokens = corpus(body).tokens("de")
    assert tokens["word"] == ["wolf", "sah", "ulm", "dort", "war", "anna", "blume", "gut"]
    assert tokens["lemma"][:3] == ["wolf", "sehen", "ulm"]
    assert tokens["pos"][:4] == ["NE", "VVFIN", "NN", ""]
    assert tokens["proper"] == [1, 0, 1, 0, 0, 1, 1, 0]
    assert tokens["dotted"] == [0, 0, 1, 0, 0, 0, 1, 0]
    assert tokens["start"] == [1, 0, 0, 1, 0, 0, 0, 1]
    assert set(corpus(body, tokens="mecab").tokens("de")["pos"]) == {""}


def test_japanese_running_text_goes_through_mecab(corpus):
    tokens = corpus("<p><name>雨</name>とナイフがぎら\n  ぎら光った</p>").tokens()
    assert tokens["lemma"] == ["雨", "と", "ナイフ", "が", "ぎらぎら", "光る", "た"]
    assert tokens["proper"] == tokens["start"] == [1, 0, 0, 0, 0, 0, 0]


def test_a_file_is_read_in_the_encoding_that_it_declares(tmp_path):
    text = tei("<p>Glück</p>", '<?xml version="1.0" encoding="ISO-8859-1"?>').encode("latin-1")
    files = {"a.xml.xz": lzma.compress(text), "schema.xml": "<grammar><p>no</p></grammar>"}
    for encoding in (None, "cp1252"):
        corpus = Corpus(write(tmp_path / "a.zip", zipped(files)), "tei", encoding)
        assert corpus.sentences("de") == ["glück"]
        assert corpus.dropped["XML files that are not TEI"] == 1


@pytest.mark.parametrize(
    ("content", "format", "message"),
    [
        (tei("<p>a</p>"), "text", "`format` to tei"),
        (tei("<p>a"), "tei", "line 1: not valid XML"),
        (tei("<p>a&x;b</p>"), "tei", "'x' not defined"),
        (tei("<p>a&x;b</p>", '<!DOCTYPE TEI SYSTEM "tei.dtd">'), "tei", "'x' not defined"),
        (tei("<p>&x;</p>", '<!DOCTYPE TEI [<!ENTITY x SYSTEM "a.xml">]>'), "tei", "'x' not def"),
        (tei("<p xml:lang='gmh'>a</p>"), "tei", "`language` is the text's xml:lang"),
        (tei("<p>Glück</p>").encode("latin-1"), "tei", "a.xml is not .*`encoding`"),
    ],
)
def test_faults_are_named(tmp_path, content, format, message):
    with pytest.raises(UserError, match=message):
        Corpus(write(tmp_path / "a.xml", content), format)


def test_a_folder_of_tei_is_not_plain_text(tmp_path):
    write(tmp_path / "books/a.xml", tei("<p>a</p>"))
    with pytest.raises(UserError, match="Set `format` to tei"):
        Corpus(tmp_path / "books")
