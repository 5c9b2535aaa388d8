import html

import lxml.html
import numpy as np
import pandas as pd
import pytest

from phonosem.declaration import ResultTable
from phonosem.report import typefaces
from phonosem.report.exports import Export, export_tables
from phonosem.report.glossary import meaning
from phonosem.report.page import files
from phonosem.report.page.document import write_page
from phonosem.report.page.listings import list_table
from phonosem.report.page.rows import saveable_rows
from phonosem.studies.registry import STUDIES
from phonosem.tables.parquet import read_provenance, read_table, write_table
from runs import copy_run, snakemake


def test_the_methods_give_the_settings_of_this_run(small_run):
    page = html.unescape((small_run / "results/report.html").read_text(encoding="utf-8"))
    for text in (
        "the words beginning with bl-, gl-, sn- and tr- with",
        "vectors of those words were shuffled 999 times (seed 1)",
        "compared with 20 random sets, 2 times",
        "Gold labels came from a model-labelled table",
        "reduced by SVD to 32 dimensions",
        "(CBOW, 16 dimensions, window 5, 20 epochs, minimum count 5, subsampling 0.001), with",
        "with seeds 1 and 2",
        "20 of the 21 words occurred at least 10 times",
        "frequencies from the order of the vectors",
        "cosine distance among 300 words",
        read_provenance(small_run / "results/summary.parquet")["checksums"]["data/english.vec"],
    ):
        assert text in page
    assert "Enchant's" not in page


def test_a_study_that_is_not_configured_leaves_no_trace(awkward, page_inputs):
    summary = awkward["summary"].with_name("discovery_only.parquet")
    write_table(summary, read_table(awkward["summary"]).query("study == 'discovery'"))
    inputs = {"summary": summary, "tables": awkward["tables"], "excluded": awkward["excluded"][:0]}
    page = write_page(**page_inputs | inputs)["page"]
    assert "Discovery on english" in page and "Mantel (1967). The detection" in page
    for text in ("Phonesthemes on", "Which published claims hold", "Homophone2Vec"):
        assert text not in page
    assert "Published<" not in page and "Replicated" not in page
    exported = export_tables(**inputs, corpora=[], made_from={})["folder"]
    assert {name.split("/")[0] for name in exported if "/" in name} == {"discovery", "methods"}


def test_an_explained_row_is_kept_on_the_page_but_is_no_finding():
    table = pd.DataFrame({"significant": True, "verdict": ["not enough data"] * 2500})
    table.loc[[2200, 2300], "verdict"] = ["explained", "supported"]
    shown = list_table(ResultTable("tests", shown="significant"), table)
    assert [(row.number, row.passes) for row in shown.rows[-2:]] == [(2201, False), (2301, True)]
    assert shown.decision == "Supported" and sum(row.passes for row in shown.rows) == 1


def test_a_column_of_words_gets_their_glosses():
    table = pd.DataFrame({"control_word": ["kaa", "panda"], "label": "kaa"})
    entry = ResultTable("stimuli", shown="control_word label")
    rows = list_table(entry, table, glosses=lambda row: {"kaa": "sit"}).rows
    assert [[cell.words for cell in row.cells] for row in rows] == [
        [[("kaa", "‘sit’")], ()],
        [(), ()],
    ]


def test_numbers_are_rounded_without_misleading():
    table = pd.DataFrame(
        {
            "excess": [0.0573, -0.00001, np.nan],
            "ci_high": [0.1012, 0.002, np.nan],
            "p": [0.0, 1e-4, 0.0507],
            "n_words": [1200, 3, 0],
        }
    )
    rows = list_table(ResultTable("tests", shown="excess ci_high p n_words"), table).rows
    assert [[cell.text for cell in row.cells] for row in rows] == [
        ["0.0573", "0.1012", "<0.0001", "1,200"],
        ["0.0000", "0.0020", "0.0001", "3"],
        ["", "", "0.0507", "0"],
    ]


def test_a_long_table_keeps_its_findings_and_its_evidence():
    table = pd.DataFrame({"n_words": range(1, 3001)})
    table["significant"] = table["n_words"] == 2500
    shown = list_table(ResultTable("tests", shown="n_words significant"), table, cited={2999})
    assert [row.cells[0].text for row in shown.rows[-3:]] == ["2,000", "2,500", "2,999"]
    assert [row.number for row in shown.rows if not row.spare] == [*range(1, 31), 2500, 2999]
    assert "Of 3,000 rows" in shown.note


def test_a_stray_sign_on_the_page_fetches_no_font(monkeypatch):
    monkeypatch.setattr(typefaces, "is_ready", lambda resource: False)
    monkeypatch.setattr(typefaces, "require", pytest.fail)
    monkeypatch.setattr(typefaces, "_installed", list)
    entry, table = ResultTable("left", shown="examples"), pd.DataFrame({"examples": ["ꝛc"]})
    export = Export((), entry, table, pd.DataFrame(columns=["source", "data"]), None)
    line, values, (latex, _) = saveable_rows(export, list_table(entry, table))["rows"][1]
    assert (line, values) == ("ꝛc\r\n", ["ꝛc"]) and "U+A75B" in latex


def test_a_file_too_large_to_carry_is_only_linked(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    (tmp_path / "tables").mkdir()
    for name, size in (("big.csv", 5), ("tables.xlsx", 500)):
        (tmp_path / "tables" / name).write_bytes(np.random.default_rng(1).bytes(size))
    offered = files.Files(tmp_path / "tables")
    assert ["needs the results folder" in link.label for link in offered.table("big")] == [0, 1]
    assert set(offered.packed) == {"tables/big.csv"}


def test_every_column_that_a_study_shows_has_a_meaning():
    for study in STUDIES.values():
        for entry in study.tables:
            assert [c for c in entry.shown.split() if not meaning(study, entry, c)] == [], (
                entry.name
            )
    new = ResultTable("new", columns="`onset`; its `words`, in order")
    assert meaning(STUDIES["ratings"], new, "words") == "its words, in order"


def test_snakemakes_own_report_has_the_captions(small_run, tmp_path):
    folder = copy_run(small_run, tmp_path / "run")
    snakemake(folder, "--report", "workflow.html")
    page = (folder / "workflow.html").read_text(encoding="utf-8")
    for text in (
        "dendrogram-planted-word2vec-single",
        "Words that join further left",
        "Start here",
    ):
        assert text in page


def test_the_papers_validation_opens_to_the_words_that_it_counts(small_run):
    page = lxml.html.fromstring((small_run / "results/report.html").read_bytes())
    for name in ("validation", "calibrated"):
        place = f"phonesthemes/english/{name}"
        lists = page.get_element_by_id(place).xpath(".//dd[@data-role='member']")
        counts = read_table(small_run / f"results/{place}.parquet")["n_words"]
        assert [len(words.text_content().split(", ")) for words in lists] == list(counts)
