import base64
import io
import re

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from phonosem.tables.parquet import read_table

UNITS = "#discovery-english [data-table=units]"


@pytest.fixture(scope="module")
def units(awkward):
    return read_table(awkward["summary"].parent / "discovery/english/units.parquet")


def shown(page, column: int) -> list[str]:
    cells = f"{UNITS} tbody:not([hidden]) tr:first-child td:nth-child({column})"
    return page.locator(cells).all_text_contents()


def search(page, text: str) -> list[str]:
    page.locator(UNITS).get_by_role("searchbox").fill(text)
    return shown(page, 2)


def test_the_first_screen_has_findings_and_one_figure_and_no_accounting(page, awkward, units):
    lines = awkward["headlines"]
    found = lines.query("kind == 'finding' and study == 'discovery'")
    supported = units[units["verdict"] == "supported"]
    assert list(found.query("evidence == 'units'")["evidence_row"]) == list(supported.index + 1)
    rows = page.locator("#findings .found tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    )
    expected = lines.query("kind == 'finding'")[["sound", "meaning", "words", "verdict"]]
    assert sorted(rows) == sorted(expected.to_numpy().tolist()) and len(found) >= 2
    expect(page.locator("#findings .found tbody tr").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#overview figure")).to_be_in_viewport()
    accounting = lines.query("kind == 'accounting' and study == 'discovery'")["text"]
    assert len(accounting) > 1
    for line in accounting:
        assert line not in page.locator("#overview").text_content()
        assert line in page.locator("#discovery-english .accounting").text_content()


def test_each_published_claim_has_its_verdicts_and_names_the_data(page, awkward):
    claims = read_table(awkward["summary"]).query("kind == 'claim'")
    rows = page.locator("#verdicts tbody tr:first-child").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )
    expected = claims.groupby("claim")["verdict"].agg(list).to_dict()
    assert {claim: verdicts for claim, *verdicts in rows} == expected
    assert expected["gl- is a phonestheme"] == ["supported", "supported"]
    data = "The paper used BCCWJ. This run used the corpus stories."
    assert data in page.locator("#verdicts").inner_text()
    assert "english: Subword" in page.locator("#overview").inner_text()
    borders = page.locator("#key .verdict").evaluate_all(
        "all => all.map(each => getComputedStyle(each).borderStyle)"
    )
    assert borders == ["solid", "double", "solid", "dashed"]


def test_sorting_goes_by_value_in_both_directions(page, units):
    header = page.locator(UNITS).get_by_role("button", name=re.compile("^Excess"))
    ascending = list(units.sort_values("excess")["unit"])
    header.click()
    assert shown(page, 2) == ascending
    assert shown(page, header.evaluate("each => each.parentNode.cellIndex + 1"))[0].startswith("−")
    header.click()
    assert shown(page, 2) == ascending[::-1]


def test_every_verdict_has_its_reason_and_a_link_that_leads_somewhere(page, awkward):
    judged = read_table(awkward["summary"]).dropna(subset="verdict")
    reasons = [text.strip() for text in page.locator(".sides .why").all_text_contents()]
    assert len(reasons) == len(judged) and judged["reason"].str.endswith(".").all()
    for reason in judged["reason"]:
        assert any(text.startswith(f"Why. {reason}") for text in reasons), reason
    assert page.locator(".sides .why a").count() >= judged["calibrated"].count()
    lost = page.locator('a[href^="#"]:not([download])').evaluate_all(
        "all => all.map(a => a.getAttribute('href').slice(1))"
        ".filter(id => !document.getElementById(id))"
    )
    assert lost == []
    for reason in judged.query("kind == 'claim' and verdict != 'supported'")["reason"]:
        assert reason in page.locator("#verdicts").text_content()


def test_the_keyboard_leads_from_a_verdict_to_its_row_though_that_is_filtered_out(page):
    table = page.locator("#phonesthemes-english [data-table=calibrated]")
    table.get_by_role("searchbox").fill("sn")
    table.locator("> summary").press("Enter")
    claim = page.locator("#verdicts tbody", has_text="gl- is a phonestheme")
    claim.get_by_role("link").first.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    reached = table.locator("tbody.reached:focus")
    assert reached.locator("td").first.inner_text() == "gl-"
    expect(reached).to_be_in_viewport()
    expect(page.locator("nav")).to_be_in_viewport()
    expect(page.locator("nav [aria-current]")).to_have_accessible_name("Phonesthemes on english")
    assert table.get_by_role("searchbox").input_value() == ""
    page.go_back()
    expect(table.get_by_role("searchbox", include_hidden=True)).to_have_value("sn")
    rows = table.locator("tbody:not([hidden]) tr:first-child td:first-child")
    assert rows.all_text_contents() == ["sn-"]


def test_every_column_is_explained_at_its_table_and_in_the_terms(page):
    tables = page.locator(".listing:has(table)").evaluate_all(
        """all => all.map(each => [each.id, ...["thead th", ".terms dt", ".terms dd"].map(
            part => [...each.querySelectorAll(part)].map(found => found.textContent))])"""
    )
    glossary = page.locator("#terms").text_content()
    assert len(tables) > 40 and "Phonestheme" in glossary
    for place, headings, terms, meanings in tables:
        assert headings == terms and all(meanings), place
        assert place.startswith("tables/") or all(each in glossary for each in meanings), place


def test_search_finds_whole_words_and_tells_members_from_labels(page, units):
    def having(column, word):
        return list(units.loc[units[column].map(lambda words: word in list(words)), "unit"])

    # A word that is a member of one unit and only a label of another.
    word = next(each for each in units["labels"].explode() if having("words", each))
    members, labels = having("words", word), having("labels", word)
    assert sorted(search(page, word.upper())) == sorted(members + labels)
    for role, expected in (("member", members), ("label", labels)):
        hits = page.locator(f"{UNITS} tbody", has=page.locator(f".hits [data-role={role}]"))
        named = hits.locator("tr:first-child td:nth-child(2)").all_text_contents()
        assert sorted(named) == sorted(expected)
        assert hits.first.locator(".hits").inner_text().strip() == f"{role}: {word}"
        assert f"as a {role} in {len(expected)}" in page.locator(f"{UNITS} output").inner_text()
    assert "gl" in search(page, "glance") and "gl" in search(page, "glan*")
    assert search(page, "glan") == search(page, "*+?\\") == []
    assert "st" in search(page, "–st")


def test_the_filter_keeps_the_supported_rows_and_back_restores_it(page, units):
    listing, found = page.locator(UNITS), units[units["verdict"] == "supported"]
    listing.get_by_role("checkbox", name="Supported only").press("Space")
    assert sorted(shown(page, 2)) == sorted(found["unit"]) and 0 < len(found) < len(units)
    rows = search(page, "gl-")
    assert len(rows) == 1
    page.goto("about:blank")
    page.go_back()
    expect(listing.locator("output")).to_contain_text(f"1 of {len(units)} rows")
    assert listing.get_by_role("searchbox").input_value() == "gl-"
    assert listing.get_by_role("checkbox").is_checked() and shown(page, 2) == rows
    assert sorted(search(page, "")) == sorted(found["unit"])


def test_a_studys_methods_are_copied_in_one_piece(page, page_inputs):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    methods = page.locator('[id="methods/discovery"]')
    methods.get_by_role("button", name="Copy").press("Enter")
    expect(methods.locator("output")).to_have_text("Copied.")
    text = (page_inputs["exports"] / "methods/discovery.txt").read_text(encoding="utf-8")
    assert page.evaluate("navigator.clipboard.readText()") == text and "Mantel (1967)" in text


def test_search_finds_a_unit_by_its_word_and_the_unit_opens(page, units):
    listing = page.locator(UNITS)
    listing.get_by_role("searchbox").fill("GLUE gl-")
    assert shown(page, 1) == ["gl-"]
    assert listing.locator("output").inner_text().startswith(f"1 of {len(units)} rows")
    lists = listing.locator(".opened dd:visible")
    assert lists.count() == 0
    listing.get_by_role("button", name="gl-").click()
    unit = units[units["unit"] == "gl"].iloc[0]
    words = ", ".join(unit["words"]).replace("glue", "glue ‘<i>loud</i> noise’")
    assert [text.strip() for text in lists.all_inner_texts()] == [words, ", ".join(unit["labels"])]
    listing.get_by_role("searchbox").fill("")
    assert len(shown(page, 1)) == len(units)


def test_awkward_words_stay_text_and_a_word_opens_to_its_sentences(page):
    coverage = page.locator("[data-table=coverage]")
    assert {"<script>", "=1+1", "$x$", "a_b"} <= set(coverage.locator("td").all_text_contents())
    assert "</td><script>document.title='broken'</script>" in page.locator(UNITS).text_content()
    assert page.locator("script").count() == 2 and page.title() != "broken"
    coverage.get_by_role("button", name="しとしと").click()
    assert coverage.locator("mark:visible").all_inner_texts() == ["しとしと"] * 5


def test_nothing_scrolls_sideways_on_a_phone_and_every_figure_loads(page):
    page.set_viewport_size({"width": 320, "height": 740})
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    page.locator("figure img").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    cut_off = page.locator("#overview .verdict, #verdicts .verdict, .sides .verdict").evaluate_all(
        "all => all.filter(each => each.getBoundingClientRect().right > 320).length"
    )
    assert cut_off == 0
    frame = page.locator(f"{UNITS} .scroll")
    frame.evaluate("each => { each.scrollLeft = 400 }")
    first, second = (frame.locator("tbody td").nth(at).bounding_box()["x"] for at in (0, 1))
    assert first == frame.bounding_box()["x"] and second < 0
    page.locator("nav").get_by_role("link", name="Terms").click()
    bar, heading = page.locator("nav").bounding_box(), page.locator("#terms h2").bounding_box()
    assert bar["y"] == 0 and bar["height"] <= heading["y"] < 100
    widths = page.locator("figure img").evaluate_all("all => all.map(each => each.naturalWidth)")
    assert len(widths) > 30 and min(widths) > 600


def test_the_page_carries_a_glyph_for_each_unusual_character(report):
    text = report.read_text(encoding="utf-8")
    glyphs = set()
    for font in re.findall(r"font/sfnt;base64,([^)]+)", text):
        glyphs |= set(map(chr, TTFont(io.BytesIO(base64.b64decode(font))).getBestCmap()))
    assert set("是しʃ") <= {character for character in text if not character.isascii()} <= glyphs
    assert len(glyphs) < 500
