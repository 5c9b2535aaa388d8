"""Gather what the page shows, and fill its template."""

import base64
import json
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from phonosem.declaration import ResultTable
from phonosem.report import glossary
from phonosem.report.page.files import Files, Offer
from phonosem.report.page.fonts import font_faces
from phonosem.report.page.listings import Listing, list_table
from phonosem.report.results import Results, Run
from phonosem.tables.parquet import Outputs

# Each file is named here so that the code hash covers it.
TEMPLATES = {
    "page": "page.html",
    "parts": "parts.html",
    "css": ["page.css", "print.css"],
    "scripts": ["tables.js", "places.js", "saving.js"],
}
EXCLUDED = ResultTable(
    "excluded",
    title="What each filter left out",
    shown="where stage reason n_dropped examples",
    note="A count is of words, unless the reason names something else. Filters that dropped "
    "nothing are not listed.",
)


@dataclass(frozen=True)
class PageTable:
    """`place` is its path below tables/, and its anchor."""

    place: str
    listing: Listing
    links: list[Offer]


def write_page(
    *,
    summary: Path,
    headlines: pd.DataFrame,
    excluded: pd.DataFrame,
    resources: pd.DataFrame,
    provenance: pd.DataFrame,
    tables: list[Path],
    figures: list[Path],
    exports: Path,
) -> Outputs:
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    run, files = Run(summary, tables), Files(exports)
    left_out = list_table(EXCLUDED, excluded[excluded["n_dropped"] > 0])
    records = list(_provenance(provenance, files))
    studies = [_study(run, headlines, figures, files, name) for name in run.studies]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template(str(TEMPLATES["page"])).render(
        templates=TEMPLATES,
        studies=studies,
        summary_links=files.table("summary"),
        excluded=PageTable("tables/excluded", left_out, files.table("excluded")),
        resources=_records(resources),
        records=records,
        terms=list(_terms(studies)),
        packed=files.packed,
    )
    # The fonts follow from the finished text. Escaping keeps a user's words from matching this tag.
    return {"page": page.replace("</head>", f"<style>{font_faces(page)}</style>\n</head>", 1)}


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _table(place: str, table: pd.DataFrame, shown: Listing, files: Files) -> PageTable:
    rows = table.iloc[[row.number - 1 for row in shown.rows]]
    return PageTable(place, shown, files.table(place, rows))


def _study(
    run: Run, headlines: pd.DataFrame, folders: list[Path], files: Files, name: str
) -> dict[str, Any]:
    study = run.studies[name][0].study
    sources = [_source(each, headlines, folders, files) for each in run.studies[name]]
    verdicts: dict[str, dict[str, dict[str, Any]]] = {}
    for source in sources:
        for row in source["claims"]:
            verdicts.setdefault(row["claim"], {})[source["name"]] = row
    return {
        "name": name,
        "question": study.question,
        "paper": study.paper,
        "words": glossary.words(study),
        "sources": sources,
        "verdicts": verdicts,
        "figures": _figures(folders, [f"robustness/{name}"], files),
        "tables": [
            _table(f"{name}/{entry.name}", table, list_table(entry, table, study), files)
            for entry, table in run.spanning(name)
        ],
        "methods": files.methods(name),
    }


def _source(
    results: Results, headlines: pd.DataFrame, folders: list[Path], files: Files
) -> dict[str, Any]:
    study, source = results.study, results.source
    place = f"{study.name}/{source}"
    rows, cautions = _records(results.claims), results.cautions()
    describe, tables = study.details(results), {}
    for entry, table in results.main_tables():
        cited = {row["evidence_row"] for row in rows if row["evidence"] == entry.name} - {None}
        shown = list_table(entry, table, study, describe.get(entry.name), cited)
        tables[entry.name] = _table(f"{place}/{entry.name}", table, shown, files)
    for number, row in enumerate(rows, start=1):
        row |= {"anchor": f"{place}/claims/{number}", "link": _evidence(row, place, tables)}
    claims = [row for row in rows if row["kind"] == "claim"]
    own = headlines[(headlines["study"] == study.name) & (headlines["source"] == source)]
    first, *others = (line for line in own["text"] if line not in cautions)
    # The table of verdicts stands beside the headlines, so they need not repeat it all.
    beside = {f"{row['claim']}: {row['verdict']}." for row in claims}
    return {
        "name": source,
        "place": place,
        "data": rows[0]["data"],
        "paper_data": rows[0]["paper_data"],
        "cautions": cautions,
        "proviso": results.proviso(),
        "headlines": [first, *(line for line in others if line not in beside)],
        "claims": claims,
        "questions": [row for row in rows if row["kind"] == "question"],
        "numbers": [row for row in rows if row["kind"] == "figure"],
        "figures": _figures(folders, [f"{place}/{part}" for part in study.figures], files),
        "tables": list(tables.values()),
    }


def _evidence(
    row: dict[str, Any], place: str, tables: dict[str, PageTable]
) -> tuple[str, str] | None:
    """The anchor and title of what a verdict rests on: a row, a table, or the source's tables."""
    if table := tables.get(row["evidence"]):
        within = f"/{int(row['evidence_row'])}" if row["evidence_row"] else ""
        return table.place + within, table.listing.title
    return (f"{place}/tables", "The study's tables") if row["calibrated"] else None


def _figures(drawn: list[Path], places: list[str], files: Files) -> list[dict[str, Any]]:
    figures = []
    for folder in (path for place in places if (path := files.root / "figures" / place) in drawn):
        for figure in json.loads((folder / "figures.json").read_bytes()):
            if name := figure["name"]:
                svg = folder / f"{name}.svg"
                figure["svg"] = base64.b64encode(svg.read_bytes()).decode()
                # The SVG is saved from the picture itself, so the page holds it only once.
                figure["links"] = [
                    files.offer("PDF", folder / f"{name}.pdf"),
                    Offer("SVG", svg.relative_to(files.root).as_posix()),
                ]
            figures.append(figure)
    return figures


def _provenance(provenance: pd.DataFrame, files: Files) -> Iterator[PageTable]:
    for kind, title, columns in (
        ("version", "Software versions", "name value"),
        ("checksum", "Checksums of the inputs", "name value"),
        ("setting", "Every setting of every step", "step name value"),
    ):
        name, table = f"{kind}s", provenance.loc[provenance["kind"] == kind, columns.split()]
        shown = list_table(ResultTable(name, title=title, shown=columns), table)
        yield PageTable(f"tables/{name}", shown, files.unexported(name, title, table))


def _terms(studies: list[dict[str, Any]]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """The glossary of this run. What several studies use stands once, before the rest."""
    used = {}
    for study in studies:
        tables = [table for each in (*study["sources"], study) for table in each["tables"]]
        columns = (column for table in tables for column in table.listing.columns)
        used[study["name"]] = {(each.heading, each.meaning) for each in columns if each.meaning}
    every = [term for terms in used.values() for term in terms]
    shared = {term for term in every if every.count(term) > 1}
    sections = [("In every study", shared, glossary.words(None))]
    sections += [(s["name"].capitalize(), used[s["name"]] - shared, s["words"]) for s in studies]
    for title, terms, words in sections:
        if listed := sorted({*terms, *words.items()}, key=lambda term: (term[0].lower(), term)):
            yield title, listed
