"""From a file or pasted text to named columns, before any meaning is given to them."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from app.formats.opening import check_bytes, check_text_cells, reading
from app.formats.tables import names
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Column, Part, Reading, make_part, text_part
from app.formats.tables.decimals import Evidence
from app.formats.tables.layout import Layout, find_layout, fitted, header_names, is_comment
from app.formats.tables.numbers import is_blank, is_number
from app.formats.tables.source import RecordBlock, Row, RowBlock, Source, is_blank_row
from app.formats.tables.text import open_text
from app.i18n import _
from app.model import limits
from app.model.errors import Progress, UserError
from fisher_core.arrays import Floats, Integers

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PADDED = re.compile(r"\s*(0[0-9]+|\+[0-9]+|[0-9]{16,})\s*")  # 007, +1 and long codes are not kept by a float
_MOST_CLOSING_ROWS = 30
_ENOUGH_VOTES = 200


@dataclass(eq=False)
class Table:
    source: Source
    layout: Layout
    columns: list[Column]
    ids: Integers = field(default_factory=lambda: np.empty(0, dtype=np.int64))  # the rows' numbers in the file
    readings: dict[Column, Reading] = field(default_factory=dict)
    decimal: str = "."
    doubtful_cell: str = ""  # a number that can be read two ways
    notes: list[int] = field(default_factory=list)  # rows of comments, repeated headers and footnotes
    totals: list[int] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)  # rows with the wrong number of cells; they are kept, empty

    def values(self, columns: Sequence[Column | None]) -> Floats:
        """The numbers of these columns, and NaN in place of None."""
        values = np.empty((len(self.ids), len(columns)), order="F")
        for place, column in enumerate(columns):
            values[:, place] = np.nan if column is None else self.readings[column].values
            if column and len(large := self.ids[abs(values[:, place]) > limits.MAX_VALUE]):
                message = _("The value in row {row} of {column} is too large: Fisher Lab takes up to {limit:g}.")
                raise UserError(message.format(row=large[0], column=column.name, limit=limits.MAX_VALUE))
        return values


def stage(progress: Progress, start: float, stop: float) -> Progress:
    return lambda done: progress(start + (stop - start) * done)


def text_cells(columns: Sequence[Column], ids: Integers, progress: Progress) -> list[np.ndarray]:
    """Each column's cells as text, indexed by these ids."""
    check_text_cells(len(columns) * (int(ids[-1]) + 1))
    found = []
    for done, column in enumerate(columns):
        cells, at = np.zeros(int(ids[-1]) + 1, dtype=np.dtypes.StringDType()), 0
        for block in column.texts(stage(progress, done / len(columns), (done + 1) / len(columns))):
            cells[ids[at : at + len(block)]] = block
            at += len(block)
        found.append(cells)
    return found


def open_source(origin: Path | str, choices: Choices, progress: Progress) -> Source:
    if isinstance(origin, str):
        check_bytes(len(origin))
        return open_text(origin, choices)
    with reading(origin) as stream:
        data = stream.read()
    if not data.startswith(_WORKBOOK_SIGNATURES):
        return open_text(data, choices)
    from app.formats.tables.workbook import open_workbook

    return open_workbook(data, choices, progress)


def load_table(source: Source, choices: Choices, progress: Progress) -> Table:
    if choices.decimal not in (None, ".", ","):
        raise UserError(_("The decimal mark must be a point or a comma."))
    layout = find_layout(source, choices.header_row)
    limits.check_size(columns=len(layout.names))
    table = Table(source, layout, [Column(place, heading) for place, heading in enumerate(layout.names)])
    head = [row for number, row in source.head.items() if number >= layout.start]
    evidence = Evidence()
    for row in head:
        evidence.add(row[place] for place in layout.numeric if place < len(row) and isinstance(row[place], str))  # type: ignore[misc]
    pointed = (choices.decimal or evidence.mark or ("." if source.separator == "," else None)) == "."
    plain = [pointed and _is_plain(column, head, layout, choices) for column in table.columns]
    _gather(table, plain, stage(progress, 0, 0.8))
    if not layout.marks:
        _drop_closing_rows(table)
    limits.check_size(len(table.ids), len(table.columns))
    if not len(table.ids):
        raise UserError(_("The table has a header, but no rows under it."))
    _name_columns(table)
    if choices.decimal is None:
        _add_later_evidence(table, evidence, progress)
        table.doubtful_cell = evidence.doubtful_cell(source.separator)
    table.decimal = choices.decimal or evidence.likely_mark(source.separator)
    for done, column in enumerate(table.columns):
        share = 0.2 / len(table.columns)
        table.readings[column] = column.read(table.decimal, stage(progress, 0.8 + done * share, 0.8 + done * share))
    return table


def _is_plain(column: Column, head: list[Row], layout: Layout, choices: Choices) -> bool:
    """Whether the column's spelling can be forgotten once its numbers are read."""
    marks = layout.marks
    if column.place not in layout.numeric or column.heading == choices.label or (marks and column.place == marks.label):
        return False
    cells = (row[column.place] for row in head if column.place < len(row))
    return not names.means_class(column.heading) and not any(isinstance(c, str) and _PADDED.fullmatch(c) for c in cells)


def _gather(table: Table, plain: list[bool], progress: Progress) -> None:
    numbers, count = [table.ids], 0
    for block in table.source.blocks(table.layout.start, plain, progress):
        ids, parts = _record_parts(block) if isinstance(block, RecordBlock) else _row_parts(table, block, plain)
        if len(ids):
            count += len(ids)
            limits.check_size(count - _MOST_CLOSING_ROWS, len(plain))
            numbers.append(ids)
            for column, part in zip(table.columns, parts, strict=True):
                column.parts.append(part)
    table.ids = np.concatenate(numbers)


def _record_parts(block: RecordBlock) -> tuple[Integers, list[Part]]:
    fields = (block.records[name] for name in block.records.dtype.names or ())
    parts = [text_part(cells.tolist()) if cells.dtype == object else Part(cells.copy()) for cells in fields]
    return np.arange(block.first, block.first + len(block.records)), parts


def _row_parts(table: Table, block: RowBlock, plain: list[bool]) -> tuple[Integers, list[Part]]:
    width, probe = len(plain), table.layout.numeric[0]
    ids, rows = [], []
    for number, row in enumerate(block.rows, block.first):
        # Nearly every row has the right width and a digit where one is expected.
        if len(row) == width and (not isinstance(cell := row[probe], str) or cell[-1:].isdigit()):
            kept: Row | None = row
        else:
            kept = _irregular_row(table, number, row)
        if kept is not None:
            ids.append(number)
            rows.append(kept)
    columns = zip(*rows, strict=True)
    return np.array(ids, dtype=np.int64), list(map(make_part, columns, plain))


def _irregular_row(table: Table, number: int, row: Row) -> Row | None:
    """The row at the table's width, or None if it is not data."""
    if is_blank_row(row):
        return None
    layout, width = table.layout, len(table.layout.names)
    cells = fitted(row, width, table.source.separator)
    if cells is None or not any(is_number(cells[place]) for place in layout.numeric):
        if is_comment(row) and not layout.marks:
            table.notes.append(number)
            return None
    if layout.header_row and row[:1] == (header := table.source.head[layout.header_row])[:1]:
        if header_names(row) == header_names(header):
            table.notes.append(number)
            return None
    if cells is None:
        table.misfits.append(number)
        return [""] * width
    return cells


def _drop_closing_rows(table: Table) -> None:
    """Totals, averages and footnotes under the data."""
    for _row in range(min(_MOST_CLOSING_ROWS, len(table.ids) - 1)):
        number = int(table.ids[-1])
        filled = {column: cell for column in table.columns if not is_blank(cell := column.parts[-1].cell(-1))}
        words = {column: cell for column, cell in filled.items() if isinstance(cell, str) and not is_number(cell)}
        if any(names.means_total(word) and column.occurrences(word) == 1 for column, word in words.items()):
            table.totals.insert(0, number)
        elif len(words) == len(filled) == 1 and all(column.occurrences(word) == 1 for column, word in words.items()):
            table.notes.append(number)
        else:
            return
        table.ids = table.ids[:-1]
        for column in table.columns:
            column.drop_last()


def _name_columns(table: Table) -> None:
    """Empty columns without a heading go. The others get distinct names."""
    table.columns = [column for column in table.columns if column.heading or not column.is_blank()]
    wanted = (
        " ".join(column.heading.splitlines()) or _("Column {number}").format(number=column.place + 1)
        for column in table.columns
    )
    for column, name in zip(table.columns, names.distinct(wanted), strict=True):
        column.name = name


def _add_later_evidence(table: Table, evidence: Evidence, progress: Progress) -> None:
    """The first rows may hold only whole numbers, or only numbers such as 1,234."""
    for column in table.columns:
        words = column.words()
        while evidence.votes.total() < _ENOUGH_VOTES and (some := list(itertools.islice(words, 2000))):
            progress(0.8)
            if 2 * sum(map(is_number, some[:20])) >= len(some[:20]) or column.place in table.layout.numeric:
                evidence.add(some)
