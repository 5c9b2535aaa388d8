"""Headers of two rows, as in published norms: AROU over M, SD and N."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest

from phonosem.tables.cells import NO_NUMBER, mostly_numbers, one_line, readings
from phonosem.tables.headers import Placement, filled
from phonosem.tables.table_files import TOP_ROWS


def with_second_header(found: Placement, required: Sequence[str]) -> Placement:
    """Join the header with a second one below or above it, if there is one."""
    if not found.header:
        return found
    rows = [row for row in islice(found.grid.rows(found.start), TOP_ROWS) if row[0] > found.start]
    keys = [found.positions[name] for name in required]
    if len(rows) > 1 and _heads(rows[0][1], [cells for _, cells in rows[1:]], found.header, keys):
        line, below = rows[0]
        names = _joined(found.header, below)
        return found._replace(start=line, header=names, width=found.width and len(names))
    above = [cells for line, cells in found.grid.top() if line == found.start - 1]
    if above and len(set(filled(found.header))) < len(filled(found.header)):
        return found._replace(header=_joined(above[0], found.header))
    return found


def _heads(
    row: Sequence[str], data: list[list[str]], header: Sequence[str], keys: Sequence[int]
) -> bool:
    """Whether a row has labels where the rows under it have numbers, and is no entry itself."""
    if any(map(readings, row)):
        return False
    columns = zip(row, zip_longest(*data, fillvalue=""), strict=False)
    labels = [cell for cell, under in columns if mostly_numbers(under)]
    if not any(label.upper() not in NO_NUMBER for label in labels):
        return False
    return all(at < len(row) and row[at].casefold() in ("", header[at].casefold()) for at in keys)


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A blank upper cell belongs to the name on its left, as merged cells are saved."""
    groups, names = [""], []
    pairs = list(zip_longest(map(one_line, upper), map(one_line, lower), fillvalue=""))
    for above, below in pairs:
        groups.append(above or (groups[-1] if below else ""))
    sizes = Counter(groups[1:])
    for group, (_, below) in zip(groups[1:], pairs, strict=True):
        # Under a name of its own, the second row only describes the column.
        alone = group and sizes[group] == 1
        names.append(group if alone else " ".join(filled([group, below])))
    return names
