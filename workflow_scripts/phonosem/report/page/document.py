"""Gather what the page shows, and fill its template."""

import base64
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from phonosem.declaration import ResultTable
from phonosem.report import glossary
from phonosem.report.credits import wordnets
from phonosem.report.exports import Export, list_exports
from phonosem.report.glosses import gloss_of, split_cited
from phonosem.report.latex import NEEDS
from phonosem.report.latex_text import MACROS
from phonosem.report.lead import ACCOUNTING, FINDING, HEADLINE
from phonosem.report.page.files import Files, Offer
from phonosem.report.page.fonts import font_faces
from phonosem.report.page.index import Index
from phonosem.report.page.listings import Listing, list_table
from phonosem.report.page.rows import saveable_rows
from phonosem.report.results import Results, Run
from phonosem.report.shortening import shorten
from phonosem.report.wording import counted
from phonosem.tables.parquet import Outputs

# Each file is named here so that the code hash covers it.
TEMPLATES = {
    "page": "page.html",
    "parts": "parts.html",
    "css": ["page.css", "print.css"],
    "scripts": ["packed.js", "tables.js", "places.js", "workbook.js", "saving.js", "lookup.js"],
}
EXCLUDED = ResultTable(
    "excluded",
    title="What each filter left out",
    shown="where stage reason n_dropped examples",
    note="A count is of words, unless the reason names something else. Filters that dropped "
    "nothing are not listed.",
)
RECORDS = {
    "version": ResultTable("versions", title="Software versions", shown="name value"),
    "checksum": ResultTable("checksums", title="Checksums of the inputs", shown="name value"),
    "setting": ResultTable(
        "settings", title="Every setting of every step", shown="step name value"
    ),
}


@dataclass(frozen=True)
class PageTable:
    """`place` is its anchor, and `rows` names its packed rows.

    If the page has only some of the rows, `links` lead to the exported files with all of them.
    """

    place: str
    listing: Listing
    rows: str
    links: list[Offer]
    glosses: Mapping[str, str]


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
    run, files = Run(summary, tables), Files(exports)
    content = Content(run, files, headlines, excluded, figures)
    studies = [content.study(name) for name in run.studies]
    # The study that found most comes first.
    leading = sorted(studies, key=lambda s: -max(len(each["findings"]) for each in s["sources"]))
    every = [results for sources in run.studies.values() for results in sources]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, gloss=gloss_of, shorten=shorten, split=split_cited)
    page = environment.get_template(str(TEMPLATES["page"])).render(
        templates=TEMPLATES,
        studies=studies,
        leading=leading,
        lead_figure=_lead_figure(leading),
        summary_links=files.summary(),
        excluded=content.exclusions(),
        records=list(content.records(provenance)),
        resources=_records(resources),
        wordnets=list(dict.fromkeys(each for results in every for each in wordnets(results))),
        terms=list(_terms(studies)),
        carried={"index": content.index.carry(), "needs": NEEDS, "macros": MACROS},
        packed=files.packed,
    )
    # The fonts follow from the finished text. Escaping keeps a user's words from matching this tag.
    return {"page": page.replace("</head>", f"<style>{font_faces(page)}</style>\n</head>", 1)}


class Content:
    """Makes the page's sections. Each leaves its files in `files`, and its words in `index`."""

    def __init__(
        self,
        run: Run,
        files: Files,
        headlines: pd.DataFrame,
        excluded: pd.DataFrame,
        figures: list[Path],
    ) -> None:
        self.run, self.files, self.index = run, files, Index(files)
        self._headlines, self._drawn = headlines, figures
        self._exports = {export.stem: export for export in list_exports(run, excluded)}
        # By the folder of a study's source, and by that of its data set.
        self._glosses: dict[str, Mapping[str, str]] = {}

    def study(self, name: str) -> dict[str, Any]:
        study = self.run.studies[name][0].study
        sources = list(map(self._source, self.run.studies[name]))
        verdicts: dict[str, dict[str, dict[str, Any]]] = {}
        for source in sources:
            for row in source["claims"]:
                verdicts.setdefault(row["claim"], {})[source["name"]] = row
        spanning = (export for export in self._exports.values() if export.place == (name,))
        return {
            "name": name,
            "question": study.question,
            "paper": study.paper,
            "words": glossary.words(study),
            "sources": sources,
            "verdicts": verdicts,
            "figures": self._figures([f"robustness/{name}"]),
            "tables": [
                self._table(each, list_table(each.entry, each.table, study)) for each in spanning
            ],
            "methods": self.files.methods(name),
        }

    def _source(self, results: Results) -> dict[str, Any]:
        study, source = results.study, results.source
        place, rows = f"{study.name}/{source}", _records(results.claims)
        lookup = study.lookup(results)
        if lookup:
            self.index.add(place, f"{study.name.capitalize()} ({rows[0]['data']})", lookup)
        glosses = lookup.glosses if lookup else {}
        self._glosses |= dict.fromkeys([place, f"{study.runs_on.SECTION}/{source}"], glosses)

        lines = self._headlines
        lines = lines[(lines["study"] == study.name) & (lines["source"] == source)]
        findings = _records(lines[lines["kind"] == FINDING])
        describe, tables = study.details(results), {}
        for entry, table in results.main_tables():
            citing = (row for row in (*rows, *findings) if row["evidence"] == entry.name)
            cited = {row["evidence_row"] for row in citing} - {None}
            shown = list_table(
                entry, table, study, describe.get(entry.name), cited, lambda _: glosses
            )
            tables[entry.name] = self._table(self._exports[f"{place}/{entry.name}"], shown, glosses)
        for number, row in enumerate(rows, start=1):
            row |= {"anchor": f"{place}/claims/{number}", "link": _evidence(row, place, tables)}
        cautions = results.cautions()
        said = lines.loc[(lines["kind"] == HEADLINE) & ~lines["text"].isin(cautions), "text"]
        # A headline that only gives a claim's verdict is shown with that verdict's badge.
        judged = {f"{row['claim']}: {row['verdict']}.": row for row in rows}
        return {
            "name": source,
            "place": place,
            "data": rows[0]["data"],
            "paper_data": rows[0]["paper_data"],
            "cautions": cautions,
            "proviso": results.proviso(),
            "headlines": [(line, judged.get(line)) for line in said],
            "findings": findings,
            "accounting": lines.loc[lines["kind"] == ACCOUNTING, "text"].tolist(),
            "claims": [row for row in rows if row["kind"] == "claim"],
            "questions": [row for row in rows if row["kind"] == "question"],
            "numbers": [row for row in rows if row["kind"] == "figure"],
            "figures": self._figures([f"{place}/{part}" for part in study.figures]),
            "tables": list(tables.values()),
        }

    def exclusions(self) -> PageTable:
        """Call it after the studies, which supply the glosses of its examples."""
        whole = self._exports[EXCLUDED.name]
        export = replace(whole, entry=EXCLUDED, table=whole.table[whole.table["n_dropped"] > 0])
        shown = list_table(
            EXCLUDED, export.table, glosses=lambda row: self._glosses.get(row.where, {})
        )
        return replace(self._table(export, shown), place="tables/excluded")

    def records(self, provenance: pd.DataFrame) -> Iterator[PageTable]:
        """These tables are not exported, so the page has all their rows."""
        for kind, entry in RECORDS.items():
            table = provenance.loc[provenance["kind"] == kind, entry.shown.split()]
            export = Export((), entry, table, self.run.summary, None)
            shown = list_table(entry, table, most_rows=len(table))
            yield replace(self._table(export, shown), place=f"tables/{entry.name}")

    def _table(
        self, export: Export, shown: Listing, glosses: Mapping[str, str] | None = None
    ) -> PageTable:
        rows = self.files.carry(saveable_rows(export, shown)) if shown.rows else ""
        links = self.files.table(export.stem) if len(shown.rows) < shown.n_rows else []
        return PageTable(export.stem, shown, rows, links, glosses or {})

    def _figures(self, places: list[str]) -> list[dict[str, Any]]:
        figures, root = [], self.files.root
        for folder in (
            path for place in places if (path := root / "figures" / place) in self._drawn
        ):
            for figure in json.loads((folder / "figures.json").read_bytes()):
                if name := figure["name"]:
                    svg = folder / f"{name}.svg"
                    figure["svg"] = base64.b64encode(svg.read_bytes()).decode()
                    # The SVG is saved from the picture itself, so the page holds it only once.
                    figure["links"] = [
                        self.files.offer("PDF", folder / f"{name}.pdf"),
                        Offer("SVG", svg.relative_to(root).as_posix()),
                    ]
                figures.append(figure)
        return figures


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _evidence(
    row: dict[str, Any], place: str, tables: dict[str, PageTable]
) -> tuple[str, str] | None:
    """The anchor and title of what a verdict rests on: a row, a table, or the source's tables."""
    if table := tables.get(row["evidence"]):
        within = f"/{int(row['evidence_row'])}" if row["evidence_row"] else ""
        return table.place + within, table.listing.title
    return (f"{place}/tables", "The study's tables") if row["calibrated"] else None


def _lead_figure(leading: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The first figure of the first source that has one. It is shown here, and not again."""
    for source in (source for study in leading for source in study["sources"]):
        for figure in source["figures"]:
            if figure["name"]:
                figure["leads"] = True
                return figure
    return None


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
