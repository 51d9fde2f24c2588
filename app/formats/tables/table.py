"""Gather a file or pasted text into named columns, before any meaning is given to them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from app.document import limits
from app.document.document import Document
from app.errors import Progress, UserError
from app.formats.export_marks import restored
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Column, Part, Reading, make_part
from app.formats.tables.decimals import Evidence
from app.formats.tables.layout import Layout, find_layout, fitted, header_names, is_comment, is_rule
from app.formats.tables.numbers import is_blank, is_code, is_missing, is_number
from app.formats.tables.source import ColumnBlock, Row, RowBlock, Source, is_blank_row
from app.formats.tables.summary_rows import summary_rows
from app.text import meanings
from app.text.i18n import _
from app.text.names import distinct
from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.progress import part

_MOST_CLOSING_ROWS = 30
_ENOUGH_VOTES = 200
_MOST_VOTING_COLUMNS = 500


class Question(NamedTuple):
    """A question is what the content cannot settle, with the options that answer it."""

    doubt: str
    likely: str
    otherwise: str
    stops_report: bool = True  # False where the likely reading is safe enough to take and state


@dataclass(eq=False)
class Table:
    source: Source
    layout: Layout
    columns: list[Column]
    ids: Integers = field(default_factory=lambda: np.empty(0, dtype=np.int64))  # the rows' numbers in the file
    readings: dict[Column, Reading] = field(default_factory=dict)
    known_classes: frozenset[str] = frozenset()
    decimal: str = "."
    doubtful_cell: str = ""  # a number that can be read two ways
    notes: list[int] = field(default_factory=list)  # rows of comments, repeated headers and footnotes
    totals: list[int] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)  # rows with the wrong number of cells; they are kept, empty
    hidden: list[int] = field(default_factory=list)
    evidence: Evidence = field(default_factory=Evidence)
    hidden_used: bool = False
    transposed: bool = False
    stacked: tuple[str, ...] = ()  # the titles of its sheets or blocks
    missing: tuple[float, ...] = ()  # the codes that were taken for missing values
    rescaled: list[tuple[int, list[Column]]] = field(default_factory=list)  # wholes and their rounded parts
    questions: list[Question] = field(default_factory=list)

    @property
    def offers(self) -> frozenset[str]:
        """Return the choices of form that mean something for this file."""
        return self.source.offers | ({"hidden"} if self.hidden else set())

    def values(self, columns: Sequence[Column | None]) -> Floats:
        """Return the numbers of these columns, and NaN in place of None."""
        values = np.empty((len(self.ids), len(columns)), order="F")
        for place, column in enumerate(columns):
            values[:, place] = np.nan if column is None else self.readings[column].values
        if max(np.fmax.reduce(values, None, initial=0), -np.fmin.reduce(values, None, initial=0)) > limits.MAX_VALUE:
            row, place = np.argwhere(abs(values) > limits.MAX_VALUE)[0]
            message = _("The value in row {row} of {column} is too large: Fisher Lab takes up to {limit:g}.")
            name = [column and column.name for column in columns][place]
            raise UserError(message.format(row=self.ids[row], column=name, limit=limits.MAX_VALUE))
        return values


def load_table(source: Source, choices: Choices, progress: Progress, into: Document | None = None) -> Table:
    """Gather and read the cells. Names in the document that they go ``into`` are never totals or comments."""
    table = gather_table(source, choices, part(progress, 0, 0.8), into)
    read_numbers(table, choices, part(progress, 0.8, 1))
    is_free_form = not (table.layout.marks or source.declared.names)
    if is_free_form and (found := summary_rows(table.readings, len(table.ids))).any():
        table.totals = sorted([*table.totals, *table.ids[found].tolist()])
        _drop_rows(table, found)
        read_numbers(table, choices, part(progress, 1, 1))
    return table


def gather_table(source: Source, choices: Choices, progress: Progress, into: Document | None = None) -> Table:
    """Return the table with its cells in columns, but not yet read as numbers."""
    if choices.decimal not in (None, ".", ","):
        raise UserError(_("The decimal mark must be a point or a comma."))
    layout = find_layout(source, choices.header_row, into.columns if into else ())
    limits.check_size(columns=len(layout.names))
    table = Table(source, layout, [Column(place, heading) for place, heading in enumerate(layout.names)])
    table.known_classes = frozenset(style.name for style in into.classes) if into else frozenset()
    head = [row for number, row in source.head.items() if number >= layout.start]
    evidence = table.evidence
    for place in itertools.islice(layout.numeric, _MOST_VOTING_COLUMNS):
        evidence.add(cell for row in head if place < len(row) and isinstance(cell := row[place], str))
    pointed = (choices.decimal or evidence.mark or ("." if source.separator == "," else None)) == "."
    plain = [pointed and _is_plain(column, head, layout, choices) for column in table.columns]
    table.hidden_used = choices.hidden == "use"
    _gather(table, plain, progress)
    if not layout.marks and not source.declared.names:
        _drop_closing_rows(table)
    limits.check_size(len(table.ids), len(table.columns))
    if not len(table.ids):
        raise UserError(_("The table has a header, but no rows under it."))
    _name_columns(table)
    return table


def read_numbers(table: Table, choices: Choices, progress: Progress) -> None:
    source, evidence = table.source, table.evidence
    if choices.decimal is None:
        _add_later_evidence(table, evidence, progress)
        table.doubtful_cell = evidence.doubtful_cell(source.separator)
    table.decimal = choices.decimal or evidence.likely_mark(source.separator)
    for done, column in enumerate(table.columns):
        share = part(progress, done / len(table.columns), (done + 1) / len(table.columns))
        table.readings[column] = column.read(table.decimal, share)


def _is_plain(column: Column, head: list[Row], layout: Layout, choices: Choices) -> bool:
    """Say whether the column's spelling can be forgotten once its numbers are read."""
    marks = layout.marks
    if column.place not in layout.numeric or column.heading == choices.label or (marks and column.place == marks.label):
        return False
    cells = (row[column.place] for row in head if column.place < len(row))
    return layout.is_inner(column.place) or not (meanings.means_class(column.heading) or any(map(is_code, cells)))


def _gather(table: Table, plain: list[bool], progress: Progress) -> None:
    numbers, count = [table.ids], 0
    ids: Integers
    for block in table.source.blocks(table.layout.start, plain, progress):
        if isinstance(block, ColumnBlock):
            ids, parts = np.arange(block.first, block.first + len(block.parts[0])), block.parts
        else:
            ids, parts = _row_parts(table, block, plain)
        if len(ids):
            count += len(ids)
            limits.check_size(count - _MOST_CLOSING_ROWS, len(plain))
            numbers.append(ids)
            for column, own in zip(table.columns, parts, strict=True):
                column.parts.append(own)
    table.ids = np.concatenate(numbers)


def _row_parts(table: Table, block: RowBlock, plain: list[bool]) -> tuple[Integers, list[Part]]:
    width, probe = len(plain), next(iter(table.layout.numeric), 0)
    ids, rows, hidden = [], [], table.source.hidden
    for number, row in enumerate(block.rows, block.first):
        # Nearly every row has the right width and a digit where one is expected.
        if len(row) == width and (not isinstance(cell := row[probe], str) or cell.lstrip("-")[:1].isdigit()):
            kept: Row | None = row
        else:
            kept = _irregular_row(table, number, row)
        if kept is not None and number in hidden:
            table.hidden.append(number)
        if kept is not None and (table.hidden_used or number not in hidden):
            ids.append(number)
            rows.append(kept)
    columns = zip(*rows, strict=True)
    return np.array(ids, dtype=np.int64), list(map(make_part, columns, plain))


def _irregular_row(table: Table, number: int, row: Row) -> Row | None:
    """Return the row at the table's width, or None if it is not data."""
    if is_blank_row(row):
        return None
    width = len(table.layout.names)
    cells = fitted(row, width, table.source.separator)
    if _is_note(table, row, cells):
        table.notes.append(number)
        return None
    if cells is None:
        table.misfits.append(number)
        return [""] * width
    return cells


def _is_note(table: Table, row: Row, cells: Row | None) -> bool:
    """Tell whether a row is a comment, a line of dashes, a sentence, or the header again."""
    layout = table.layout
    header = table.source.head.get(layout.header_row, ())
    if row[:1] == header[:1] and header_names(row) == header_names(header):
        return True
    if cells is None:
        return is_comment(row) or not any(map(is_number, row))
    has_numbers = any(is_number(cells[place]) for place in layout.numeric)
    return not has_numbers and not layout.marks and (is_comment(row) or is_rule(row))


def _drop_closing_rows(table: Table) -> None:
    """Drop the totals, averages and footnotes under the data."""
    for _row in range(min(_MOST_CLOSING_ROWS, len(table.ids) - 1)):
        number = int(table.ids[-1])
        filled = {column: cell for column in table.columns if not is_blank(cell := column.parts[-1].cell(-1))}
        words = {column: cell for column, cell in filled.items() if isinstance(cell, str) and not is_number(cell)}
        if any(restored(word) in table.known_classes for word in words.values()):
            return
        if any(meanings.means_total(word) and column.occurrences(word) == 1 for column, word in words.items()):
            table.totals.insert(0, number)
        elif len(words) == len(filled) and _is_footnote(table, words):
            table.notes.append(number)
        else:
            return
        _drop_rows(table, table.ids == number)


def _drop_rows(table: Table, rows: Flags) -> None:
    table.ids = table.ids[~rows]
    for column in table.columns:
        column.drop(rows)


def _is_footnote(table: Table, words: dict[Column, str]) -> bool:
    """Say whether a closing row without numbers is a remark, and not a case whose measurements are missing."""
    if any(is_missing(word) or column.occurrences(word) > 1 for column, word in words.items()):
        return False
    return len(words) == 1 or any(column.place in table.layout.numeric for column in words)


def _name_columns(table: Table) -> None:
    """Drop the empty columns that have no heading, and give the others distinct names."""
    table.columns = [column for column in table.columns if column.heading or not column.is_blank()]
    wanted = (
        " ".join(column.heading.splitlines()) or _("Column {number}").format(number=column.place + 1)
        for column in table.columns
    )
    for column, name in zip(table.columns, distinct(wanted), strict=True):
        column.name = name


def _add_later_evidence(table: Table, evidence: Evidence, progress: Progress) -> None:
    """Count votes further down, since the first rows may hold only whole numbers, or only such as 1,234."""
    if evidence.mark is None and table.source.separator == ",":
        taken = (own.numbers for column in table.columns for own in column.parts if own.numbers is not None)
        if any((numbers > np.floor(numbers)).any() for numbers in taken):
            evidence.votes["."] = _ENOUGH_VOTES
    for column in table.columns:
        words = column.words()
        while evidence.votes.total() < _ENOUGH_VOTES and (some := list(itertools.islice(words, 2000))):
            progress(0)
            if 2 * sum(map(is_number, some[:20])) >= len(some[:20]) or column.place in table.layout.numeric:
                evidence.add(some)
