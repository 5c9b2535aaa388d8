"""A table's rows as CSV, Excel and LaTeX hold them, so that the page can save any choice of them.

Every cell is written here, by the code that writes the exported files. saving.js only picks the
rows and joins them.
"""

from typing import Any

from phonosem.report.exports import Export
from phonosem.report.page.listings import Listing
from phonosem.tables.spreadsheet_export import csv_records, rows_of, xlsx_value

# Stands in the note of the LaTeX table until saving.js knows which rows were chosen.
WHICH_ROWS = "WHICHROWS"


def saveable_rows(export: Export, listing: Listing) -> dict[str, Any]:
    """The `header`, and by its number each row of the listing, as [CSV, Excel, LaTeX]."""
    numbers = [row.number for row in listing.rows]
    table = export.table.iloc[[number - 1 for number in numbers]]
    # The exports have fetched the fonts of the language. A stray sign is not worth a download.
    latex = export.typeset(table, WHICH_ROWS, fetch_fonts=False)
    values = ([xlsx_value(value) for value in row] for row in rows_of(table))
    header, *rows = zip(csv_records(table), values, [None, *latex.rows], strict=True)
    return {
        "name": "-".join([*export.place, export.entry.name]),
        "sheet": export.entry.name[:31],
        "total": listing.n_rows,
        "header": header,
        "rows": dict(zip(numbers, rows, strict=True)),
        "latex": vars(latex) | {"rows": None, "which": WHICH_ROWS},
    }
