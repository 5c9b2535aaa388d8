"""The box that looks up a word or a unit in the whole run."""

import pytest
from playwright.sync_api import expect

from phonosem.tables.parquet import read_table

DISCOVERY = "discovery/english"


@pytest.fixture(scope="module")
def table(awkward):
    return lambda place: read_table(awkward["summary"].parent / f"{place}.parquet")


def ask(page, text: str, source: str = DISCOVERY):
    page.locator("#asked").fill(text)
    expect(page.locator("#answers")).to_have_attribute("data-query", text.strip())
    return page.locator(f'#answers [data-source="{source}"]')


def units_named(answer) -> list[str]:
    return answer.locator("li > a:first-child").all_text_contents()


@pytest.mark.parametrize(
    "text", ["-ash", "–ASH", "ash", "/æʃ/", "-/æʃ/", "/-æʃ/", " -æʃ ", "'-ash"]
)
def test_a_unit_is_found_however_it_is_written(page, text):
    assert units_named(ask(page, text))[0] == "-ash /æʃ/"


def test_a_unit_comes_with_its_verdict_and_its_size(page, table):
    for unit in table(f"{DISCOVERY}/units").drop_duplicates("verdict").itertuples():
        assert (
            f"{unit.verdict} {unit.n_words} words, d = " in ask(page, unit.notation).text_content()
        )


def test_letters_find_the_sounds_that_they_spell(page, table):
    assert "cr- /kɹ/" in units_named(ask(page, "kr"))
    assert units_named(ask(page, "kr-")) == units_named(ask(page, "kɹ-")) == ["cr- /kɹ/"]
    assert "cr- /kɹ/" not in units_named(ask(page, "-kr"))
    (rime,) = table(f"{DISCOVERY}/units").query("unit == 'aɪt'").itertuples()
    for spelling in ("-ight", "-ite", "/aɪt/"):
        link = ask(page, spelling).locator(f'a[href="#{DISCOVERY}/units/{rime.Index + 1}"]')
        assert link.count() == 1, spelling


def test_a_word_is_a_member_or_a_label_of_just_the_units_that_list_it(page, table):
    units = table(f"{DISCOVERY}/units")
    members = units["words"].explode()
    labels = units["labels"].explode()
    word = next(each for each in labels if each in set(members))
    answer = ask(page, word.upper())
    for role, lists in (("member", members), ("label", labels)):
        line = answer.locator("li", has_text=f"It is a {role} of")
        links = line.locator(f'a[href^="#{DISCOVERY}/units/"]').evaluate_all(
            "all => all.map(a => a.hash)"
        )
        assert {int(link.split("/")[-1]) - 1 for link in links} == set(lists.index[lists == word])
    assert "was tested" in answer.text_content()


def test_a_word_is_found_by_its_sounds_even_in_a_study_of_letters(page):
    assert "crash /kɹæʃ/" in ask(page, "/kræʃ/").text_content()
    assert "crash" in ask(page, "/kɹæʃ/", "phonesthemes/english").locator("li").first.inner_text()


def test_what_was_not_tested_says_why(page, table):
    dropped = table(f"{DISCOVERY}/selection").query("reason != ''").drop_duplicates("reason")
    assert len(dropped) > 2
    for row in dropped.itertuples():
        assert f"was not tested: {row.reason}." in ask(page, row.word).text_content()
    unit = table(f"{DISCOVERY}/untested").iloc[0]
    assert f"not tested {unit['reason']}" in ask(page, unit["notation"]).text_content()
    assert "No unit here is spelt so" in ask(page, "wr-").text_content()
    assert "zzzz is not in the lexicon" in ask(page, "zzzz").text_content()
    assert "No unit or word here is written -zzzz" in ask(page, "-zzzz").text_content()


def test_every_study_answers(page, table, awkward):
    summary = read_table(awkward["summary"])
    ask(page, "zzzz")
    answering = page.locator("#answers [data-source]").evaluate_all(
        "all => all.map(each => each.dataset.source)"
    )
    assert set(answering) == set(summary["study"] + "/" + summary["source"])
    places = {place.split("/")[0]: place for place in answering}
    assert "しとしと was tested" in ask(page, "シトシト", places["onomatopoeia"]).text_content()
    for study, name, column in [
        ("homophones", "characters", "character"),
        ("ratings", "tested", "word"),
        ("universals", "words", "form"),
    ]:
        word = table(f"{places[study]}/{name}")[column].iloc[0]
        assert "was tested" in ask(page, word, places[study]).text_content(), study


def test_an_answer_leads_to_its_row_though_no_verdict_cites_it(page, table):
    unit = table(f"{DISCOVERY}/untested").iloc[3]
    ask(page, unit["notation"]).locator(f'a[href="#{DISCOVERY}/untested/4"]').click()
    reached = page.locator("[data-table=untested] tbody.reached")
    expect(reached).to_be_in_viewport()
    assert unit["notation"] in reached.locator("td").all_text_contents()


def test_a_gloss_goes_with_its_word_and_finds_it_but_is_no_member(page):
    assert "‘<i>loud</i> noise’ was tested" in ask(page, "glue").text_content()
    assert "loud is in the gloss of glue" in ask(page, "loud").text_content()
    listing = page.locator("#discovery-english [data-table=units]")
    listing.get_by_role("searchbox").fill("noise gl-")
    assert "gloss: noise" in listing.locator(".hits").inner_text()
    assert listing.locator(".hits [data-role=member]").count() == 0
    assert (
        "glue ‘<i>loud</i> noise’" in listing.locator("tbody:not([hidden]) dd").first.text_content()
    )


@pytest.mark.parametrize("text", ["<img src=x>", "(", "\\", "-", "/", "constructor", "__proto__"])
def test_anything_that_is_typed_stays_text(page, text):
    ask(page, text)
    assert page.locator("#answers img, #answers li").count() == 0
