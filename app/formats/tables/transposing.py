"""Transpose a table that has a column for each sample."""

from app.errors import Progress
from app.formats.tables.columns import make_part
from app.formats.tables.files.frames import FrameSource
from app.formats.tables.layout import filled_length, fitted, header_names, is_comment
from app.formats.tables.numbers import is_blank, is_missing, is_number, is_unit, written
from app.formats.tables.roles import names_rows
from app.formats.tables.source import Declared, Row, Source, numbered_rows
from app.formats.tables.table import Table
from app.text import meanings

_FEWEST_SAMPLES = 6


def class_row(table: Table, classless: bool) -> int | None:
    """Return the number of a row that gives each column one of a few classes."""
    head, lead, width = table.source.head, _leading_columns(table), len(table.layout.names)
    counted = 0 in table.layout.numeric and names_rows(table, table.columns[0])
    for number, row in head.items() if not table.source.declared.names else ():
        name, cells = written(row[0]).strip(), row[lead : filled_length(row)]
        usual = meanings.means_class(name) or meanings.means_outcome(name)
        if len(cells) < max(len(table.columns) - lead - 1, _FEWEST_SAMPLES):
            continue
        if usual and not classless and number == min(head):  # an ordinary header
            continue
        if not usual and (counted or not classless or any(map(is_number, cells))):
            continue
        kinds = {written(cell).strip() for cell in cells if not is_missing(cell)}
        if name in kinds and len(row) >= width:  # the header of blocks side by side
            continue
        if 2 <= len(kinds) <= len(cells) / 2 and not any(is_unit(kind.strip("()[]")) for kind in kinds if kind[1:]):
            return number
    return None


def transposed(table: Table, progress: Progress) -> Source:
    """Make a column of each row, named by its first cell. Titles and comments are left out."""
    source, layout, lead = table.source, table.layout, _leading_columns(table)
    width, first = len(layout.names), min(source.head)
    if source.declared.names:  # the names are apart from the cells, and a matrix may have no column of names
        lead = lead if 0 in source.declared.unused else 0
    rows: list[Row] = [source.declared.names] if any(source.declared.names[lead:]) else []
    headings, parts = ["" for _row in rows], [make_part(row[lead:], False) for row in rows]
    kept, left_out = set(table.ids.tolist()), {*table.totals, *table.hidden}
    for number, row in numbered_rows(source.rows(first, progress)):
        if number not in kept:
            sparse = 2 * sum(not is_blank(cell) for cell in row) < width - lead
            if sparse or number in left_out or (is_comment(row) and number != layout.header_row):
                continue
            row = ["", *row] if len(row) == width - 1 else row  # R gives its row names no heading
        cells = fitted(row, width, source.separator) or [row[0], *[""] * (width - 1)]
        headings.append("".join(header_names(cells[: min(lead, 1)])))
        parts.append(make_part(cells[lead:], table.decimal == "." and number in kept))
    return FrameSource(parts=parts, first=lead + 1, **source.form(declared=Declared(tuple(headings))))


def _leading_columns(table: Table) -> int:
    """Count the columns before the samples, which name and describe the rows."""
    return max(min(table.layout.numeric, default=1), 1)
