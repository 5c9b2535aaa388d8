"""Word lists in each of their forms, and those that are refused."""

import gzip
import hashlib
import json
import shutil
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest
from pycldf import Wordlist

from phonosem.errors import UserError
from phonosem.runner.code_hash import settings_of
from phonosem.studies.universals import reading
from phonosem.studies.universals.study import WordlistSettings
from phonosem.studies.universals.transcriptions import counts_as, sounds_of
from studies.universals.cases import world

GLOTTOLOG = """ID,Name,Macroarea,Latitude,Longitude,ISO639P3code,Level,Family_ID,Language_ID
fami1234,Family,,,,,family,,
pidg1258,Pidgin,,,,,family,,
aaaa1234,A,Africa,0,20,aaa,language,fami1234,
bbbb1234,B,Eurasia,50,20,bbb,language,fami1234,
cccc1234,C,Eurasia,50,90,ccc,language,,
cccc1235,North C,,,,,dialect,cccc1234,cccc1234
pppp1234,P,Africa,1,21,ppp,language,pidg1258,
"""
CONCEPTS = {1: "I", 3: "we", 12: "two", 44: "tongue", 75: "water", 82: "fire"}


def asjp_list(heading, iso="", north=0.0, lines=None):
    place = f" 1{north:8.2f}{20:8.2f}{100:12}   xyz   {iso}"
    return [heading, place, *(lines or (f"{n} {name}\tpa //" for n, name in CONCEPTS.items()))]


FIRST = ["1 I\tn*a, %yo // \x91loan\x92", "3 we\tXXX //", "75 two\tth~u", "12 water\tndy$a ka //"]
FIRST += ['44 tongue\tk"a /', "082 fire\tfi //", "99 dry\tsi //"]
ASJP = "\r\n".join(
    [
        "     2    40  1700",
        *(f"{number:4}{'':20}{name}" for number, name in CONCEPTS.items()),
        *asjp_list("FIRST{X.ONE|Old,Tree}", "aaa", lines=FIRST),
        *asjp_list("SECOND{Y.TWO}", "bbb"),
        *asjp_list("UNCODED{Y.TWO|}", north=49),
        *asjp_list("TOK{Cre.ENGLISH_BASED|}"),
        *asjp_list("IDO{ARTIFICIAL.ARTIFICIAL|}"),
        *asjp_list("PROTO_X{X.ONE|}"),
        *asjp_list("SHORT{X.ONE|}", lines=["1 I\tna //"]),
        *(line for n in range(4) for line in asjp_list(f"L{n}{{F{n}.G|}}")),
    ]
).encode("latin-1")


@pytest.fixture(autouse=True)
def unreachable(monkeypatch, tmp_path, server):
    """Downloads can reach only this test's own server, which has nothing until a test adds it."""
    monkeypatch.setenv("PHONOSEM_CACHE", str(tmp_path / "cache"))
    for name, content in (("ASJP", ASJP), ("GLOTTOLOG", GLOTTOLOG.encode())):
        file = getattr(reading, name).files[0][0]
        files = ((file, f"{server.url}/{file}", hashlib.sha256(content).hexdigest()),)
        monkeypatch.setattr(reading, name, replace(getattr(reading, name), files=files))


@pytest.fixture
def server(tmp_path):
    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            httpd.asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as httpd:
        httpd.asked, httpd.url = [], f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


def read(path=None, **keys):
    entry = WordlistSettings(path=path, **keys)
    settings = dict(entry) | entry.reading()
    named = settings_of("studies.universals.reading:read_wordlist")
    return reading.read_wordlist(**{name: settings[name] for name in named})


def dropped(data):
    return data["dropped"].query("n_dropped > 0").set_index("reason")["n_dropped"].to_dict()


def saved(table, folder, **options):
    table.to_csv(folder / "table.csv", index=False, **options)
    return folder / "table.csv"


def test_modifiers_belong_to_their_sounds():
    assert sounds_of('th~a*k"w~ ndy$i', "asjp") == 'th~ a* k"w~ ndy$ i'
    assert sounds_of("~a", "asjp") is None and sounds_of("ʃa", "asjp") is None
    assert sounds_of("ˈtʰãː˥.ŋa", "ipa") == "tʰ ãː ŋ a"
    assert {"b", "[voiced stop]", "[labial]"} <= set(counts_as("b", "ipa"))
    assert counts_as("b", "asjp") == ["b"]


def test_asjp_text_with_its_own_families(tmp_path, server):
    (tmp_path / "lists.gz").write_bytes(gzip.compress(ASJP))
    data = read(tmp_path / "lists.gz")
    first = data["words"].query("list == 'FIRST'").set_index("concept")["sounds"].to_dict()
    assert first == {"I": "n* a", "two": "th~ u", "water": "ndy$ a k a", "tongue": 'k" a'} | {
        "fire": "f i"
    }
    assert list(dropped(data).values()) == [1] * 7 and "loans" in dropped(data)
    assert data["lists"]["family"].tolist() == ["X", "F0", "F1", "F2", "F3", "Y", "Y"]
    assert not server.asked


def test_the_built_in_lists_are_fetched_verified_and_placed_by_glottolog(tmp_path):
    (tmp_path / "lists.txt").write_bytes(ASJP + b" ")
    (tmp_path / "languages.csv").write_text(GLOTTOLOG)
    with pytest.raises(UserError, match="sha256"):
        read()
    (tmp_path / "lists.txt").write_bytes(ASJP)
    lists = read()["lists"].set_index("list").loc[["FIRST", "SECOND", "UNCODED"]]
    assert set(lists["family"]) == {"Family"}
    assert lists["area"].tolist() == ["Africa", "Eurasia", "Eurasia"]
    assert set(read(families="own")["lists"]["family"]) >= {"X", "Y"}
    assert WordlistSettings().downloads("asjp") == ["asjp", "glottolog"]
    assert WordlistSettings(path="lists.txt").downloads("asjp") == []


def test_isolates_and_languages_that_only_glottolog_knows(tmp_path):
    named = [("a", "Mine", "aaaa1234"), ("b", "", "bbbb1234"), ("c", "", "cccc1234")]
    named += [("north c", "", "cccc1235"), ("p", "", "pppp1234"), ("q", "", "")]
    named += [("r", "isolate", ""), ("s", "Isolate", ""), ("t", "Language isolate", "")]
    rows = [(*each, concept, "pa") for each in named for concept in CONCEPTS.values()]
    table = pd.DataFrame(rows, columns=["language", "family", "glottocode", "concept", "form"])
    (tmp_path / "g.csv").write_text(GLOTTOLOG)
    data = read(saved(table, tmp_path), glottolog=tmp_path / "g.csv")
    assert data["lists"]["family"].tolist() == ["Mine", "Mine", "C", "C", "r", "s", "t"]
    assert data["lists"]["language"].nunique() == 6 and len(dropped(data)) == 2
    (tmp_path / "languages.csv").write_text(GLOTTOLOG)
    with pytest.raises(UserError, match="of 2 families"):
        read(saved(table.drop(columns="family"), tmp_path))


def test_a_table_as_people_type_it(tmp_path):
    table = world(families=8)
    clean = read(saved(table, tmp_path))
    typed = table.rename(columns={"form": "IPA", "area": "Macroarea", "language": "Language"})
    typed.loc[25, "concept"] = typed.loc[25, "concept"].upper()
    typed.loc[typed["Language"].duplicated(), ["Language", "family"]] = ""
    data = read(saved(typed, tmp_path, sep=";", decimal=","), columns={"form": "IPA"})
    assert data["lists"].equals(clean["lists"]) and data["words"].equals(clean["words"])
    table.loc[:2, "form"] = ["pa, ti", "", "ku"]
    data = read(saved(table.assign(loan=table.index == 2), tmp_path))
    assert dropped(data) == {"entries with no form": 1, "loans": 1}
    assert data["words"].query("list == 'L0.0' and concept == 'tongue'").shape[0] == 2


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda t: t.assign(form=""), "has no forms"),
        (lambda t: t.drop(columns="form"), "no column is named form"),
        (lambda t: t.assign(family="One"), "of 1 family"),
        (lambda t: t.drop(columns="family"), "no language has a family"),
        (lambda t: t.assign(form="вода"), "100% of the forms are not in the IPA"),
        (lambda t: t.assign(family=t["concept"]), "more than one family"),
        (lambda t: t.assign(loan="perhaps"), "line 2: loan should be"),
        (lambda t: t[t["concept"] == "dog"], "lists with fewer than 5 concepts"),
    ],
)
def test_an_unsuitable_table_gets_one_line(tmp_path, edit, message):
    with pytest.raises(UserError, match=message) as caught:
        read(saved(edit(world(families=8)), tmp_path))
    assert "\n" not in str(caught.value)


@pytest.fixture
def cldf(tmp_path):
    (tmp_path / "set").mkdir()
    table, dataset = world(families=8), Wordlist.in_dir(tmp_path / "set/cldf")
    dataset.add_component("LanguageTable", "Family")
    dataset.add_component("ParameterTable")
    languages, concepts = (pd.factorize(table[name]) for name in ("language", "concept"))
    dataset.write(
        FormTable=[
            {"ID": n, "Language_ID": f"l{a}", "Parameter_ID": f"c{b}", "Form": "Spelt"}
            | {"Segments": [f"c/{form[0]}", "+", *form[1:]]}
            for n, (a, b, form) in enumerate(
                zip(languages[0], concepts[0], table["form"], strict=True)
            )
        ],
        LanguageTable=[
            {"ID": f"l{n}", "Name": row.language, "Family": row.family, "Macroarea": row.area}
            for n, row in enumerate(table.drop_duplicates("language").itertuples())
        ],
        ParameterTable=[{"ID": f"c{n}", "Name": name} for n, name in enumerate(concepts[1])],
    )
    return tmp_path / "set/cldf/Wordlist-metadata.json"


def test_cldf_as_folder_metadata_or_zip_is_the_same_as_a_table(cldf, tmp_path, server):
    plain = read(saved(world(families=8), tmp_path))
    for path in (
        cldf,
        tmp_path / "set",
        shutil.make_archive(tmp_path / "z", "zip", tmp_path / "set"),
    ):
        data = read(path)
        for name, columns in (
            ("words", ["list", "concept", "sounds"]),
            ("lists", ["family", "area"]),
        ):
            assert (
                data[name][columns].to_numpy().tolist() == plain[name][columns].to_numpy().tolist()
            )
    assert cldf.with_name("forms.csv") in WordlistSettings(path=cldf).reading().values()
    assert not server.asked
    cldf.with_name("forms.csv").unlink()
    with pytest.raises(UserError, match="not whole"):
        read(cldf)
    cldf.unlink()
    with pytest.raises(UserError, match="no metadata"):
        read(tmp_path / "set")


@pytest.mark.parametrize("key", ["url", "tableSchema", "dialect", "@base"])
def test_nothing_that_cldf_metadata_names_is_fetched(cldf, server, key):
    metadata = json.loads(cldf.read_text())
    if key == "@base":
        metadata["@context"] = ["http://www.w3.org/ns/csvw", {key: f"{server.url}/"}]
    else:
        metadata["tables"][0][key] = f"{server.url}/set/cldf/forms.csv"
    cldf.write_text(json.dumps(metadata))
    with pytest.raises(UserError, match="not fetched"):
        read(cldf.parent)
    assert not server.asked
