"""Forms with notes, synonyms and keyboard signs, and CLDF in each form that its spec allows."""

import pytest
from pycldf import Wordlist

from phonosem.studies.universals.reading import read_wordlist
from phonosem.studies.universals.study import WordlistSettings
from studies.universals.cases import world

AUTO = {"transcription": None, "glottolog": None, "families": "auto", "min_concepts": 5}


def first_tongue(path):
    data = read_wordlist(path=path, **AUTO)
    words = data["words"].query("list == 'L0.0' and concept == 'tongue'")
    return sorted(words["sounds"]), data["dropped"].to_string()


def typed(folder, form, others=lambda form: form):
    table = world(families=6).query("family != 'F1'")
    table["form"] = table["form"].map(others)
    table.loc[table.index[0], "form"] = form
    table.to_csv(folder / "lists.csv", index=False)
    return first_tongue(folder / "lists.csv")


@pytest.mark.parametrize(
    ("form", "sounds"),
    [
        ("mata (pl. mataki)", ["m a t a"]),
        ("mata(pl. mataki)", ["m a t a"]),
        ("mata [rare, old]; ki {n}", ["k i", "m a t a"]),
        ("(ki) mata", ["m a t a"]),
        ("ma(t)a", ["m a t a"]),
        ("[mata], [ki]", ["k i", "m a t a"]),
        ("/mata/", ["m a t a"]),
        ("tanu/kiwi", ["k i w i", "t a n u"]),
        ("tanu~kiwi", ["k i w i", "t a n u"]),
        ("tanu or kiwi", ["k i w i", "t a n u"]),
        ("k'ati", ["kʼ a t i"]),
        ("k’ati", ["kʼ a t i"]),
        ("'kati", ["k a t i"]),
        ("|ami", ["ǀ a m i"]),
        ("||ami", ["ǁ a m i"]),
        ("g!ami", ["g͡ǃ a m i"]),
    ],
)
def test_a_form_as_it_is_typed(tmp_path, form, sounds):
    assert typed(tmp_path, form)[0] == sounds


@pytest.mark.parametrize("form", ["ka'a", "'ati", "ka|ti"])
def test_a_sign_that_could_be_several_things_is_counted(tmp_path, form):
    sounds, dropped = typed(tmp_path, form)
    assert sounds == [] and "could be several sounds" in dropped


def test_an_apostrophe_is_stress_in_a_list_that_marks_it(tmp_path):
    assert typed(tmp_path, "ka'ti", "'{}".format)[0] == ["k a t i"]


def test_a_slash_in_a_token_parts_the_spelling_from_the_sound(tmp_path):
    assert typed(tmp_path, "y/j a ⁵⁵/⁵¹ + k a", " ".join)[0] == ["j a k a"]


@pytest.fixture
def cldf(tmp_path):
    table = world(families=6).query("family != 'F1'").reset_index()
    dataset = Wordlist.in_dir(tmp_path / "cldf")
    dataset.add_component("LanguageTable", "Family")
    dataset.add_component("BorrowingTable")
    ids = table["language"].str.replace(".", "_")
    lists = table.assign(ID=ids, Name=table["language"], Family=table["family"])
    forms = table.assign(
        ID=table.index.astype(str),
        Language_ID=ids,
        Parameter_ID=table["concept"].str.replace(" ", ""),
        Form=table["form"],
        Segments=table["form"].map(list),
    )
    tables = {
        "FormTable": forms.to_dict("records"),
        "LanguageTable": lists.drop_duplicates("ID").to_dict("records"),
        "BorrowingTable": [],
    }
    tables["FormTable"][0]["Segments"] = ["m", "a"]
    return dataset, tables


def test_a_form_may_have_several_concepts(cldf):
    dataset, tables = cldf
    dataset["FormTable", "Parameter_ID"].separator = ";"
    for form in tables["FormTable"]:
        form["Parameter_ID"] = [form["Parameter_ID"]]
    tables["FormTable"][1] |= {"Parameter_ID": ["dog", "tongue"], "Segments": ["k", "u"]}
    assert first_tongue(dataset.write(**tables))[0] == ["k u", "m a"]


def test_a_loan_may_be_marked_only_in_the_table_of_borrowings(cldf):
    dataset, tables = cldf
    tables["BorrowingTable"] = [{"ID": "1", "Target_Form_ID": "0"}]
    assert first_tongue(dataset.write(**tables))[0] == []


def test_the_markers_of_clts_are_no_sounds(cldf):
    dataset, tables = cldf
    tables["FormTable"][0]["Segments"] = ["m", "a", "∼", "◦", "k", "→", "u", "←", "i"]
    assert first_tongue(dataset.write(**tables))[0] == ["m a k u i"]


def test_cldf_without_metadata(cldf):
    dataset, tables = cldf
    dataset.write(**tables).unlink()
    forms = dataset.directory / "forms.csv"
    assert first_tongue(dataset.directory)[0] == first_tongue(forms)[0] == ["m a"]
    assert "_languages.csv" in WordlistSettings(path=forms).reading()
