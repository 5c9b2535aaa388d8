"""What the page saves, beside the rows that it shows and the table that they came from."""

import csv
import io
import re

import pandas as pd
import pytest
from openpyxl import load_workbook

from phonosem.report.exports import list_exports
from phonosem.report.results import Run
from phonosem.tables.parquet import read_table
from phonosem.tables.spreadsheet_export import rows_of

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")
UNITS = "#discovery-english [data-table=units]"
ON_SCREEN = """table => [...table.querySelectorAll("tbody")].filter(body => body.checkVisibility())
    .map(body => [...body.rows[0].cells].map(cell => cell.textContent))"""


@pytest.fixture(scope="module")
def exports(awkward):
    run = Run(awkward["summary"], awkward["tables"])
    return {export.stem: export for export in list_exports(run, awkward["excluded"])}


def save(page, listing, label: str, which: str = "the rows shown") -> bytes:
    with page.expect_download() as download:
        listing.locator(f'button[aria-label^="{label}: {which}"]').click()
    return download.value.path().read_bytes()


def records(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def latex_rows(latex: str) -> list[str]:
    bodies = re.findall(r"\\midrule\n(.*?)\\bottomrule", latex, re.DOTALL)
    return [row for body in bodies for row in body.splitlines()]


@pytest.mark.parametrize(("query", "only"), [("", True), ("initial", False), ("-*", False)])
def test_each_format_has_the_rows_on_screen_after_a_sort_and_a_filter(page, exports, query, only):
    export, listing = exports["discovery/english/units"], page.locator(UNITS)
    listing.get_by_role("searchbox").fill(query)
    listing.get_by_role("checkbox").set_checked(only)
    # The table comes by falling z, so this turns it round.
    listing.get_by_role("button", name=re.compile("^z")).click()
    if listing.locator("[aria-sort=descending]").count():
        listing.get_by_role("button", name=re.compile("^z")).click()
    names = export.entry.shown.split()
    screen = [dict(zip(names, row, strict=True)) for row in listing.evaluate(ON_SCREEN)]
    keys = [row["key"] for row in screen]
    unsorted = [key for key in export.table["key"] if key in keys]
    assert 1 < len(keys) < len(export.table) and keys != unsorted
    expected = export.table.set_index("key", drop=False).loc[keys]

    saved = records(save(page, listing, "CSV"))
    assert [row["key"] for row in saved] == keys
    assert [row["verdict"] for row in saved] == [row["verdict"] for row in screen]
    assert [float(row["z"]) for row in saved] == list(expected["z"])

    # Two readers, since a workbook that is not quite valid may suit one of them.
    workbook = save(page, listing, "Excel")
    sheet = load_workbook(io.BytesIO(workbook)).active
    assert list(map(list, sheet.values)) == list(rows_of(expected))
    spellings = pd.read_excel(io.BytesIO(workbook), engine="calamine")["spelling"]
    assert list(spellings) == [row["spelling"] for row in screen]

    latex = save(page, listing, "LaTeX").decode()
    assert latex_rows(latex) == latex_rows(export.typeset(expected, "").latex())
    words = [row.split(" & ")[names.index("n_words")] for row in latex_rows(latex)]
    assert words == [f"${row['n_words']}$" for row in screen]
    assert f"A selection: {len(keys)} of {len(export.table)} rows." in latex


def test_the_whole_table_is_the_exported_one_whatever_is_filtered(page, exports, page_inputs):
    export, listing = exports["discovery/english/units"], page.locator(UNITS)
    listing.get_by_role("searchbox").fill("gl-")
    listing.get_by_role("button", name=re.compile("^Excess")).click()
    exported = page_inputs["exports"] / "discovery/english/units.csv"
    assert save(page, listing, "CSV", "all") == exported.read_bytes()
    sheet = load_workbook(io.BytesIO(save(page, listing, "Excel", "all"))).active
    assert list(map(list, sheet.values)) == list(rows_of(export.table))
    assert save(page, listing, "LaTeX", "all").decode() == export.typeset(export.table, "").latex()


def test_a_long_table_is_cut_into_floats_as_the_exported_one_is(page, exports):
    export = exports["phonesthemes/english/labels"]
    listing = page.locator('[id="phonesthemes/english/labels"]')
    listing.locator("> summary").click()
    latex = save(page, listing, "LaTeX").decode()
    assert latex == export.typeset(export.table, "").latex() and ", continued" in latex


def test_saved_words_stay_text(page):
    coverage = page.locator("[data-table=coverage]")
    cells = {cell for row in records(save(page, coverage, "CSV")) for cell in row.values()}
    assert "'=1+1" in cells and not any(cell.startswith("=") for cell in cells)
    sheet = load_workbook(io.BytesIO(save(page, coverage, "Excel"))).active
    kinds = {cell.value: cell.data_type for row in sheet.rows for cell in row}
    assert kinds["=1+1"] == kinds["<script>"] == kinds["しとしと"] == "s"
    assert r"\textless{}script\textgreater{} & =1+1" in save(page, coverage, "LaTeX").decode()


def test_the_key_is_the_same_in_parquet_on_the_page_and_in_the_csv(page, awkward, page_inputs):
    units = read_table(awkward["summary"].parent / "discovery/english/units.parquet")
    exported = records((page_inputs["exports"] / "discovery/english/units.csv").read_bytes())
    shown = {row[-1] for row in page.locator(UNITS).evaluate(ON_SCREEN)}
    assert [row["key"] for row in exported] == list(units["key"]) and shown == set(units["key"])
    assert units["key"].is_unique and "final -st -/st/" in shown
    assert all(row["key"][0].isalpha() for row in exported)


def test_figures_and_the_verdicts_are_saved_as_they_were_exported(page, page_inputs):
    root = page_inputs["exports"].parent
    links = [page.locator("figure").last.get_by_role("link", name=kind) for kind in ("PDF", "SVG")]
    for link in [*links, *page.locator("#verdicts [data-file]").all()]:
        with page.expect_download() as download:
            link.click()
        assert (
            download.value.path().read_bytes() == (root / link.get_attribute("href")).read_bytes()
        )


def test_every_table_can_be_saved_as_shown_and_whole(page):
    offered = page.locator(".listing:has(table)").evaluate_all(
        """all => all.map(each => [each.id, each.dataset.rows in carried.packed,
            ...[...each.querySelectorAll(".saving")].map(line => line.children.length)])"""
    )
    assert len(offered) > 40
    for place, is_carried, shown, whole in offered:
        assert is_carried and shown == 3 and whole >= 2, place
