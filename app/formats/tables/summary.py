"""Say what was done with a table."""

from collections.abc import Iterator, Sequence

import numpy as np

from app.formats.tables.columns import Column
from app.formats.tables.numbers import written
from app.formats.tables.table import Table
from app.text.i18n import _, ngettext
from app.text.names import name_list, row_list

_MOST_LISTED = 12
_MOST_STRAY_COLUMNS = 5


def column_list(columns: Sequence[Column], most: int = _MOST_LISTED) -> str:
    return name_list([column.name for column in columns], most)


def stray_sentences(table: Table, columns: Sequence[Column]) -> list[str]:
    """Tell of text among the numbers of these columns, and about their units."""
    found = []
    spoilt = [c for c in columns if table.readings[c].count < len(table.ids) and table.readings[c].strays.any()]
    for column in spoilt[:_MOST_STRAY_COLUMNS]:
        places = np.flatnonzero(table.readings[column].strays)
        message = ngettext(
            "In {column}, “{text}” is not a number and counts as missing (row {rows}).",
            "In {column}, text such as “{text}” is not a number and counts as missing (rows {rows}).",
            len(places),
        )
        text = " ".join(written(column.cell(int(places[0]))).split())[:40]
        found.append(message.format(column=column.name, text=text, rows=row_list(table.ids[places])))
    if others := spoilt[_MOST_STRAY_COLUMNS:]:
        found.append(_("There is also text among the numbers of {names}.").format(names=column_list(others)))
    if units := [f"{column.name} ({unit})" for column in columns if (unit := _dropped_unit(table, column))]:
        found.append(_("Numbers were read without their units in {names}.").format(names=name_list(units)))
    if percents := [column for column in columns if table.readings[column].percents is not None]:
        found.append(
            _("Percentages were read as fractions (56% is 0.56) in {names}.").format(names=column_list(percents))
        )
    return found


def _dropped_unit(table: Table, column: Column) -> str:
    reading = table.readings[column]
    return reading.unit if reading.percents is None else ""


def half_numeric_sentences(table: Table, columns: Sequence[Column]) -> list[str]:
    """Name the columns that look like numbers but could not be read as such."""
    spoilt = [
        column
        for column in columns
        if not table.readings[column].is_numeric and column.place in table.layout.numeric and not column.is_blank()
    ]
    message = _("Too many cells of {names} are not numbers with this decimal mark, so they are kept as text.")
    return [message.format(names=column_list(spoilt))] if spoilt else []


def misfit_sentences(table: Table) -> list[str]:
    message = ngettext(
        "Row {rows} does not have one cell for each of the {count} columns, so its cells were not read.",
        "Rows {rows} do not have one cell for each of the {count} columns, so their cells were not read.",
        len(table.misfits),
    )
    return [message.format(rows=row_list(table.misfits), count=len(table.layout.names))] if table.misfits else []


def reading_sentences(table: Table) -> list[str]:
    """Tell of the rows that are not data, and whatever was unusual in the file's form."""
    source, layout, found = table.source, table.layout, misfit_sentences(table)
    if table.totals:
        message = ngettext(
            "Row {rows} is a total or an average, and was left out.",
            "Rows {rows} are totals or averages, and were left out.",
            len(table.totals),
        )
        found.append(message.format(rows=row_list(table.totals)))
    if notes := sorted([*layout.passed_over, *table.notes]):
        message = ngettext(
            "Row {rows} is a title or a note, and was left out.",
            "Rows {rows} are titles or notes, and were left out.",
            len(notes),
        )
        found.append(message.format(rows=row_list(notes)))
    found += _settled_sentences(table)
    if source.unread:
        found.append(_("Variables that could not be read as tables: {names}.").format(names=name_list(source.unread)))
    if source.declared.weighted or layout.declared.weighted:
        found.append(_("The file gives its rows weights. They are not used: each row counts once."))
    if layout.header_row > 1:
        found.append(_("The column names are from row {row}.").format(row=layout.header_row))
    if len(source.sheets) > 1 and not table.stacked:
        found.append(_("Sheet: {name}.").format(name=source.sheet))
    if source.encoding and not source.encoding.lower().startswith("utf"):
        found.append(_("Encoding: {name}.").format(name=source.encoding))
    if table.decimal == ",":
        found.append(_("The decimal mark is a comma."))
    return found


def _settled_sentences(table: Table) -> Iterator[str]:
    """Say what was done where the content alone could not tell."""
    if table.transposed:
        yield _("The table was transposed: each column is a sample, and keeps its number.")
    if table.stacked:
        message = _("{names} were stacked, and their rows are numbered on from one to the next.")
        yield message.format(names=name_list(table.stacked))
    if table.hidden:
        message = (
            _("Hidden rows that were read: {count:,} ({rows}).")
            if table.hidden_used
            else _("Hidden rows that were left out: {count:,} ({rows}).")
        )
        yield message.format(count=len(table.hidden), rows=row_list(table.hidden))
    if coded := [column for column in table.columns if column.blanks]:
        codes = name_list(list(map(written, table.missing)))
        yield _("{codes} counts as missing in {names}.").format(codes=codes, names=column_list(coded))
    for whole, parts in table.rescaled:
        yield _("{names} were rescaled to sum to exactly {whole}.").format(names=column_list(parts), whole=whole)


def two_ways_sentence(table: Table) -> str:
    message = _("Numbers such as {number} can be read two ways: as decimals or as thousands.")
    return message.format(number=table.doubtful_cell)
