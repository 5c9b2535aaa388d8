"""The formats that dictionaries are kept in."""

import gzip
import shutil

import pytest

from dictionaries.samples import (
    ENTRIES,
    EXPECTED,
    LIFT,
    SENSES,
    TABLE,
    TEI,
    TOOLBOX,
    form,
    lift,
    lift_entry,
    lift_sense,
    read,
    saved,
    tei,
    tei_entry,
    write_cldf,
)
from phonosem.errors import UserError
from phonosem.tables.declared import DeclaredTable

# LIFT's relation also says what the word is made of.
IN_LIFT = EXPECTED | {"patani": (["plain"], EXPECTED["patani"][1] | {"root": "pata"})}
SAMPLES = {"csv": (TABLE, EXPECTED), "db": (TOOLBOX, EXPECTED), "tei": (TEI, EXPECTED)}
SAMPLES["lift"] = (LIFT, IN_LIFT)


@pytest.mark.parametrize("suffix", SAMPLES)
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_each_format_gives_the_same_entries_however_it_is_saved(tmp_path, suffix, save):
    text, expected = SAMPLES[suffix]
    (tmp_path / "words").write_bytes(save(text))
    assert read(tmp_path / "words") == expected


def test_cldf_is_read_from_its_metadata_its_folder_or_a_zip(tmp_path):
    metadata = write_cldf(tmp_path / "release" / "cldf")
    packed = shutil.make_archive(tmp_path / "packed", "zip", tmp_path / "release")
    for path in (metadata, metadata.parent, tmp_path / "release", DeclaredTable(packed)):
        assert read(path) == EXPECTED


def test_the_folder_that_flex_exports_is_read_as_its_lift_file(tmp_path):
    (folder := tmp_path / "export").mkdir()
    saved(folder, "<lift-ranges/>", "mine.lift-ranges")
    saved(folder, "notes", "notes.txt")
    saved(folder, LIFT, "mine.lift")
    assert (
        read(folder) == read(DeclaredTable(shutil.make_archive(folder, "zip", folder))) == IN_LIFT
    )
    saved(folder, LIFT, "older.lift")
    with pytest.raises(UserError, match=r"any of mine\.lift, older\.lift"):
        read(folder)


def test_columns_name_other_fields_of_cldf(tmp_path):
    columns = {"root": "pronunciation", "gloss": "ALT_TRANSLATION1"}
    found = read(DeclaredTable(write_cldf(tmp_path / "cldf"), columns=columns))
    assert found["pata"] == (["datar", "lebar"], {"pos": "adjective", "root": "ˈpata"})


@pytest.mark.parametrize(
    ("entries", "senses", "message"),
    [
        (ENTRIES, SENSES + "s7,lost,e9,\n", "the entry e9, which is missing"),
        (ENTRIES + "e6,y,tam,noun,,,\n", SENSES, r"several languages \(x, y\)"),
        (ENTRIES + "e1,x,tam,noun,,,\n", SENSES, "two entries have the ID e1"),
        (ENTRIES.replace("Lemma", "Other"), SENSES, "not a valid CLDF Dictionary"),
    ],
)
def test_a_faulty_cldf_dictionary_is_refused(tmp_path, entries, senses, message):
    with pytest.raises(UserError, match=message):
        read(write_cldf(tmp_path / "cldf", entries, senses))


def test_mdf_has_citation_forms_wrapped_lines_and_morphology(tmp_path):
    text = (
        "\\lx -piga\n\\lc kupiga\n\\ps v\n\\ge hit\n\\de to hit |fv{ngoma}\nwith a stick\n\n"
        "\\lx mpigo\n\\mr m- piga -o\n\\ps n\n\\ge beat\n\\ps v\n\\ge throb\n\\de\n\n"
        "\\lx pigha\n\\mn -piga\n"
    )
    assert read(saved(tmp_path, text)) == {
        "kupiga": (["to hit ngoma with a stick"], {"pos": "v", "root": "piga"}),
        "mpigo": (["beat", "throb"], {"pos": "n", "root": "piga", "main_entry": "piga"}),
    }


def test_in_mdfs_alternate_hierarchy_a_sense_after_a_subentry_is_the_records(tmp_path):
    text = "\\lx pata\n\\sn 1\n\\ge flat\n\\se patani\n\\ge plain\n\\sn 2\n\\ge wide\n"
    found = read(saved(tmp_path, text))
    assert (found["pata"][0], found["patani"][0]) == (["flat", "wide"], ["plain"])


def test_flex_writes_its_own_markers(tmp_path):
    text = (
        "\\lx *ep\n\\hm 2\n\\sn 1\n\\ps_Eng Noun\n\\g_Eng back\n\\se epkon\n\\cet comp.\n\n"
        "\\lx epkon\n\\ct comp. of\n\\mn *ep2\n\\mn kon\n\\mn -un\n"
        "\\esl &lt; Dutch\n\\g_Eng spine\n"
    )
    facts = {"entry_kind": "compound", "main_entry": "ep ; kon", "origin": "Dutch"}
    expected = {"ep": (["back"], {"pos": "noun"}), "epkon": (["spine"], facts)}
    assert read(saved(tmp_path, text)) == expected


def test_a_projects_own_markers_are_declared(tmp_path):
    text = "\\id mine\n\\w sat\n\\cit saima\n\\m pull\n\\lg C\n\n\\w dal\n\\m lentils\n\\lg N\n"
    with pytest.raises(UserError, match=r"no marker for glosses.* id, w, cit, m, lg"):
        read(saved(tmp_path, text))
    assert read(saved(tmp_path, text, word="\\cit", gloss="m", origin="lg")) == {
        "saima": (["pull"], {"root": "sat", "origin": "C"}),
        "dal": (["lentils"], {"origin": "N"}),
    }
    with pytest.raises(UserError, match="declares st as the root, but no entry has"):
        read(saved(tmp_path, text, gloss="m", root="st"))
    with pytest.raises(UserError, match="declares m, but the columns to declare are word"):
        read(saved(tmp_path, text, m="gloss"))


def test_toolbox_in_an_older_encoding_needs_the_key(tmp_path):
    (path := tmp_path / "old.db").write_bytes(
        "\\lx a\n\\ge yes\n\\lx añu\n\\ge year\n".encode("cp1252")
    )
    with pytest.raises(UserError, match=r"line 3: .*`encoding`"):
        read(path)
    assert list(read(path, encoding="cp1252")) == ["a", "añu"]


def related(word, trait, value):
    trait = f'<trait name="{trait}" value="{value}"/>'
    return f'<relation type="_component-lexeme" ref="{word}_1">{trait}</relation>'


def test_lift_has_variants_complex_forms_subsenses_and_deleted_entries(tmp_path):
    subsense = lift_sense("", "flame").replace("sense>", "subsense>")
    compound = [related(each, "complex-form-type", "Compound") for each in ("mi", "lap")]
    text = lift(
        lift_entry("mi", lift_sense("n", "fire", more=subsense)),
        lift_entry(
            "lap", f"<citation>{form('lapma')}</citation>", lift_sense("v", "fl<span>y</span>")
        ),
        lift_entry("milap", *compound, lift_sense("n", "spark")),
        lift_entry(
            "me", related("mi", "variant-type", "Dialectal Variant"), lift_sense("n", "fire")
        ),
        lift_entry("mici", related("mi", "variant-type", "Plural"), lift_sense("n", "fires")),
        lift_entry(
            "-tam", '<trait name="morph-type" value="bound root"/>', lift_sense("x", "past")
        ),
        lift_entry("gone", lift_sense("n", "ash"), attributes='dateDeleted="2020-01-01"'),
    )
    found = read(saved(tmp_path, text))
    assert found.pop("milap")[1]["entry_kind"] == "compound"
    assert found == {
        "mi": (["fire", "flame"], {"pos": "n"}),
        "lapma": (["fly"], {"pos": "v", "root": "lap"}),
        "me": (["fire"], {"pos": "n", "entry_kind": "variant", "main_entry": "mi"}),
        "mici": (["fires"], {"pos": "n", "entry_kind": "inflected", "main_entry": "mi"}),
        "tam": (["past"], {"pos": "x"}),
    }


def origins(folder, *etymologies):
    entries = (
        lift_entry("ba" * n, each, lift_sense("n", "x")) for n, each in enumerate(etymologies, 1)
    )
    return [facts.get("origin", "") for _, facts in read(saved(folder, lift(*entries))).values()]


def test_a_lift_etymology_is_an_origin_only_if_it_tells_of_a_loan(tmp_path):
    bare = '<etymology type="borrowed" source=""/>'
    flex = '<etymology type="proto" source=""><trait name="languages" value="Dutch"/></etymology>'
    inherited = f'<etymology type="proto" source="PAN">{form("*mata")}</etymology>'
    assert origins(tmp_path, bare, flex, inherited, "", "") == ["borrowed", "Dutch", "", "", ""]
    # A type that most entries have says nothing.
    said = bare.replace("/>", '><gloss lang="en"><text>Malay loan</text></gloss></etymology>')
    assert origins(tmp_path, bare, bare, said) == ["", "", "Malay loan"]


def test_tei_lex_0_has_its_own_names_and_examples_are_no_glosses(tmp_path):
    text = tei(
        """<entry xml:lang="de"><form type="inflected"><orth>Häuser</orth></form>
        <form type="lemma"><orth>haus</orth></form>
        <gramGrp><gram type="pos" norm="NOUN">Subst.</gram></gramGrp>
        <etym><lang>Gothic</lang></etym>
        <sense><sense><def>Gebäude</def>
          <cit type="translationEquivalent" xml:lang="en"><form><orth>house</orth></form></cit>
          <cit type="example"><quote>zu Hause</quote>
            <cit type="translation" xml:lang="en"><quote>at home</quote></cit></cit></sense></sense>
        <entry type="homonymicEntry"><sense><def xml:lang="en">dynasty</def></sense></entry>
        </entry>"""
    )
    assert read(saved(tmp_path, text)) == {"haus": (["house", "dynasty"], {"pos": "noun"})}


def test_xml_expands_its_own_entities_and_reads_no_other_file(tmp_path):
    text = tei(tei_entry("kiri", "adjective", "&word;&mdash;"))
    own = f'<!DOCTYPE TEI [<!ENTITY word "sharp">]>\n{text}'
    assert read(saved(tmp_path, own))["kiri"][0] == ["sharp—"]
    other = saved(tmp_path, "sharp", "other.txt")
    with pytest.raises(UserError, match="not valid XML"):
        read(saved(tmp_path, own.replace('"sharp"', f'SYSTEM "{other}"')))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LIFT[:-30], r"line \d+: not valid XML"),
        (lift(), "no entries"),
        (tei(), "no entries"),
        ('<?xml version="1.0"?><document/>', "its XML is <document>"),
    ],
)
def test_xml_that_holds_no_dictionary_is_refused(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(saved(tmp_path, text))
