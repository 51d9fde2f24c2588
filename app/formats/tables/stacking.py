"""Stack a table that has a sheet or a block of cells for each class."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from app.document import limits
from app.errors import Progress, UserError, no_progress
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Column, text_part
from app.formats.tables.layout import find_layout, header_names, is_comment, is_rule
from app.formats.tables.numbers import is_missing, is_number
from app.formats.tables.source import Row, RowBlock, Source, holds_table, numbered_rows, take_head
from app.formats.tables.table import Question, Table, gather_table, read_numbers
from app.text.i18n import _
from app.text.names import distinct, folded, name_list


class Piece(NamedTuple):
    title: str  # empty if the block has none
    source: Source
    header_row: int | None


@dataclass(kw_only=True)
class _Block(Source):
    whole: Source
    numbers: range
    columns: slice

    def rows(self, start: int, progress: Progress) -> Iterator[RowBlock]:
        for first, rows in self.whole.rows(max(start, self.numbers.start), progress):
            if first >= self.numbers.stop:
                return
            yield RowBlock(first, [row[self.columns] for row in rows[: self.numbers.stop - first]])


def find_pieces(table: Table, choices: Choices, classless: bool, progress: Progress) -> list[Piece]:
    """Return the blocks or sheets that have the same columns, if there are several."""
    wanted = classless or bool(choices.stack)
    found = _side_by_side(table, wanted)
    if wanted and not found and table.layout.passed_over:
        found = _one_under_another(table, progress)
    if not found and (choices.stack or (classless and table.source.rival_sheets)):
        found = _sheets(table.source, choices.header_row)
    return found if 1 < len(found) <= limits.MAX_CLASSES else []


def _block(title: str, source: Source, header_row: int, numbers: range, columns: slice) -> Piece:
    block = _Block(whole=source, numbers=numbers, columns=columns, separator=source.separator, hidden=source.hidden)
    block.head = {header_row: source.head[header_row][columns]} if header_row else {}
    block.head |= take_head(block.rows(numbers.start, no_progress))
    return Piece(title, block, header_row)


def _side_by_side(table: Table, wanted: bool) -> list[Piece]:
    """Find blocks by a header that repeats its names. Unless they are ``wanted``, they must take up every column."""
    source, above = table.source, list[str]()
    for number in itertools.takewhile(lambda number: number < table.layout.start, source.head):
        header = header_names(source.head[number])
        last = header[-1]
        ends = [place + 1 for place, name in enumerate(header) if name == last]
        starts = [next(place for place in range(end, len(header)) if header[place]) for end in ends[:-1]]
        if starts and (width := ends[1] - starts[0]) > 1 and ends[0] >= width:
            blocks = [slice(start, end) for start, end in zip([ends[0] - width, *starts], ends, strict=True)]
            inside = {place for block in blocks for place in range(block.start, block.stop)}
            whole = all(column.place in inside for column in table.columns)
            if all(header[block] == header[blocks[0]] for block in blocks) and (wanted or whole):
                below = range(number + 1, int(table.ids[-1]) + 1)  # the word Average may stand outside the blocks
                return [_block(next(filter(None, above[block]), ""), source, number, below, block) for block in blocks]
        above = header
    return []


def _one_under_another(table: Table, progress: Progress) -> list[Piece]:
    """Find blocks that each have a title, alone in its row, and then rows of numbers."""
    source, titles = table.source, dict[int, str]()
    waiting: tuple[int, str] | None = None
    for number, row in numbered_rows(source.rows(min(source.head), progress)):
        if title := _lone_text(row):
            waiting = number, title
        elif waiting and any(map(is_number, row)):
            titles[waiting[0]], waiting = waiting[1], None
    if not 1 < len(set(titles.values())) == len(titles) <= limits.MAX_CLASSES:
        return []
    header_row, spans = table.layout.header_row, itertools.pairwise([*titles, 3 * limits.MAX_ROWS])
    return [
        _block(titles[top], source, header_row, range(max(top, header_row) + 1, end), slice(None)) for top, end in spans
    ]


def _lone_text(row: Row) -> str:
    filled = list(filter(None, header_names(row)))
    is_title = len(filled) == 1 and not (
        is_number(filled[0]) or is_missing(filled[0]) or is_comment(row) or is_rule(row)
    )
    return filled[0] if is_title else ""


def _sheets(first: Source, header_row: int | None) -> list[Piece]:
    alike: dict[tuple[str, ...], list[Piece]] = {}
    for name in first.book.shown if first.book else ():
        source = first if name == first.sheet or not first.book else first.book.open(name)
        with suppress(UserError):  # a sheet of notes
            headings = find_layout(source, header_row, ()).names
            key = sorted(map(folded, filter(None, headings))) or headings
            if holds_table(source) or tuple(key) in alike:
                alike.setdefault(tuple(key), []).append(Piece(name, source, header_row))
    return max(alike.values(), key=len, default=[])


def stacked(whole: Table, pieces: list[Piece], choices: Choices, progress: Progress) -> Table:
    """Return the pieces one under another, with a last column that tells which each row is from."""
    if not pieces:
        raise UserError(_("There is nothing to stack: no two sheets or blocks have the same columns."))
    titles = [piece.title or _("Block {number}").format(number=number) for number, piece in enumerate(pieces, 1)]
    tables: list[Table] = []
    for piece in pieces:
        tables.append(gather_table(piece.source, replace(choices, header_row=piece.header_row), progress))
        limits.check_size(sum(len(table.ids) for table in tables), len(tables[0].columns) + 1)
    parts = [text_part([title] * len(table.ids)) for title, table in zip(titles, tables, strict=True)]
    joined = _joined(tables)
    titled = all(piece.title for piece in pieces)
    name = distinct([_("class") if titled else _("block")], (column.name for column in joined.columns))[0]
    joined.columns.append(label := Column(len(joined.layout.names), name, name, parts))
    declared = replace(
        joined.layout.declared,
        label=label.place if titled else None,
        unused=joined.layout.declared.unused | {label.place},
    )
    joined.layout = replace(joined.layout, declared=declared)
    if not joined.totals and all(isinstance(piece.source, _Block) for piece in pieces):
        joined.totals = whole.totals
    joined.source, joined.stacked = whole.source, tuple(titles)
    if choices.stack is None:
        doubt = _("{names} have the same columns, so each seems to be a class.").format(names=name_list(titles))
        joined.questions.append(Question(doubt, "--stack", "--no-stack"))
    read_numbers(joined, choices, progress)
    return joined


def _joined(tables: list[Table]) -> Table:
    joined, *others = tables
    for table in others:
        last = int(joined.ids[-1])
        offset = last if table.ids[0] <= last else 0
        joined.ids = np.concatenate([joined.ids, table.ids + offset])
        for listed in ("notes", "totals", "misfits", "hidden"):
            getattr(joined, listed).extend(number + offset for number in getattr(table, listed))
        theirs = {folded(column.name): column.parts for column in table.columns}
        for column in joined.columns:
            column.parts += theirs.get(folded(column.name)) or [text_part([""] * len(table.ids))]
    return joined
