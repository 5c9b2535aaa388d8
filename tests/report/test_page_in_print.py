"""The page as Chromium prints it, read back from the PDF."""

import re
import unicodedata

import pypdfium2 as pdfium
import pytest

from phonosem.tables.parquet import read_table

# In points: a little less than the page's side margins.
MARGIN = 32
ROWS = """all => all.map(table => [...table.tBodies].filter(body => !body.matches(".spare"))
    .map(body => [...body.rows[0].cells].map(cell => cell.textContent)))"""


def squeezed(*texts: str) -> str:
    """Lines may break anywhere. PDFium marks a hyphen at the end of one."""
    text = unicodedata.normalize("NFKC", re.sub("[\x02\ufffe]", "-", "".join(texts)))
    return re.sub(r"[\s✓✗?]", "", text)


def printed(page, paper: str) -> list[str]:
    """The text of each sheet. Nothing may lie in a margin, and the whole must not be shrunk."""
    sheets = []
    for sheet in pdfium.PdfDocument(page.pdf(format=paper)):
        text = sheet.get_textpage()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        assert all(
            left > MARGIN and right < sheet.get_width() - MARGIN for left, _, right, _ in boxes
        )
        if not sheets:
            title, _ = text.search("Do words").get_next()
            _, bottom, _, top = text.get_charbox(title, loose=True)
            assert top - bottom > 15
        sheets.append(squeezed(text.get_text_range()))
    return sheets


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_row_prints_whole_to_its_last_column(page, awkward, paper):
    tables = page.locator("table").evaluate_all(ROWS)
    closed = page.locator("details:not([open])").count()
    # The widest table. It is open, and runs over many sheets.
    widest = page.locator("[data-table=associations]").first
    long = widest.locator("tbody tr:first-child").all_text_contents()
    heading = squeezed(widest.locator("thead").text_content())

    sheets = printed(page, paper)
    text = "".join(sheets)
    assert "Lookupaword" not in text
    assert len(tables) > 60 and closed > 40
    for rows in tables:
        assert [row for row in rows if squeezed(*row) not in text] == []
    assert len(long) > 250 and all(squeezed(row) in text for row in long)
    assert sum(heading in sheet for sheet in sheets) >= len(long) / 100
    assert page.locator("details:not([open])").count() == closed

    # The page's own text could be wrong too, so these come from the results.
    root = awkward["summary"].parent
    for row in read_table(root / "homophones/chinese/calibrated.parquet").itertuples():
        start = squeezed(row.relation, row.control, f"{row.n_pairs:,}")
        p = f"{row.p_adjusted:.{4 if row.p_adjusted < 0.1 else 2}f}"
        assert re.search(rf"{start}[−\d.]+{p}[−\d.]*{'yes' if row.significant else 'no'}", text)
    for reason in read_table(awkward["summary"])["reason"].dropna():
        assert squeezed(reason) in text
    units = read_table(root / "discovery/english/units.parquet")
    for words in units.loc[units["verdict"] == "supported", "words"]:
        assert squeezed(", ".join(words).replace("glue", "glue ‘<i>loud</i> noise’")) in text
    assert re.search(r"Only\d+rowsareprinted", text)


def test_a_filtered_table_prints_its_rows_though_it_is_collapsed(page):
    listing = page.locator("[data-table=areas]").first
    listing.locator("> summary").click()
    listing.locator("[type=search]").fill(
        listing.locator(".spare td:first-child").last.inner_text()
    )
    kept = listing.locator("tbody:not([hidden])").count()
    assert listing.locator("tbody.spare:not([hidden])").count() > 0
    listing.locator("> summary").click()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    seen = listing.locator("tbody:visible").count(), listing.locator(".shortened").is_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.emulate_media(media="null")
    assert seen == (kept, False)
