"""Every kind of file gives numbered rows of cells, and may hold several tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from app.errors import Progress, UserError
from app.formats.tables.columns import Part
from app.formats.tables.numbers import Cell, is_blank, is_number
from app.text.i18n import _
from app.text.names import name_list

Row = Sequence[Cell]

# The head ends once it has this many rows and this many cells.
_ENOUGH_HEAD = ((300, 0), (30, 20_000), (6, 200_000))
_ROWS_OF_A_TABLE = 3


class RowBlock(NamedTuple):
    first: int  # the number of the first row; the others follow
    rows: Sequence[Row]


class ColumnBlock(NamedTuple):
    """These rows all have the table's width, and are known to be data."""

    first: int
    parts: list[Part]


@dataclass(frozen=True)
class Declared:
    """This is what a format such as ARFF or Orange's says about its columns, by their places."""

    names: tuple[str, ...] = ()
    label: int | None = None
    unused: frozenset[int] = frozenset()  # categories and notes, even if they are written as numbers
    set_aside: frozenset[int] = frozenset()  # not the class either
    weighted: bool = False  # the file gives its rows weights


class Book(NamedTuple):
    """A book holds a workbook's sheets, or the tables of an R or MATLAB file."""

    names: tuple[str, ...]
    shown: tuple[str, ...]
    open: Callable[[str], "Source"]


@dataclass(kw_only=True)
class Source(ABC):
    head: dict[int, Row] = field(default_factory=dict)  # the first rows that are not blank, by row number
    offers: frozenset[str] = frozenset()  # the choices of form that mean something for this file
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    book: Book | None = None
    rival_sheets: tuple[str, ...] = ()  # all that hold a table, if the sheet was a guess among several
    hidden: frozenset[int] = frozenset()  # row numbers
    declared: Declared = field(default_factory=Declared)
    doubts: list[str] = field(default_factory=list)
    unread: tuple[str, ...] = ()  # variables of an R or MATLAB file that are no tables

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.book.names if self.book else ()

    def form(self, **changes: object) -> dict[str, Any]:
        """Return what a source made from this one keeps of it."""
        kept = (known.name for known in fields(Source) if known.name not in ("head", "hidden"))
        return {name: getattr(self, name) for name in kept} | changes

    @abstractmethod
    def rows(self, start: int, progress: Progress) -> Iterator[RowBlock]:
        """Yield the rows from number ``start`` on."""

    def blocks(self, start: int, plain: Sequence[bool], progress: Progress) -> Iterator[RowBlock | ColumnBlock]:
        """Yield the same by the quickest way. ``plain`` tells which columns may be taken straight as floats."""
        return self.rows(start, progress)


def numbered_rows(blocks: Iterable[RowBlock]) -> Iterator[tuple[int, Row]]:
    """Yield each row that is not blank, with its number."""
    for block in blocks:
        yield from ((number, row) for number, row in enumerate(block.rows, block.first) if not is_blank_row(row))


def take_head(blocks: Iterable[RowBlock], header_row: int | None = None) -> dict[int, Row]:
    """Return enough rows to see the table's layout, from the header if the user has named it."""
    head: dict[int, Row] = {}
    cells = 0
    for number, row in numbered_rows(blocks):
        if number >= (header_row or 0):
            head[number] = row
            cells += len(row)
            if any(len(head) >= rows and cells >= least for rows, least in _ENOUGH_HEAD):
                break
    return head


def is_blank_row(row: Row) -> bool:
    return row.count("") == len(row) or all(map(is_blank, row))


def choose_sheet(book: Book, wanted: str | None) -> Source:
    """Open the sheet of this name or number, or else the first that holds a table."""
    best, tables = None, []
    for name in book.shown if wanted is None else [_sheet_named(wanted, book.names)]:
        source = book.open(name)
        source.sheet, source.book = name, book
        if holds_table(source):
            tables.append(name)
        if best is None or _data_rows(source) > _data_rows(best):
            best = source
    if best is None:
        raise UserError(_("The workbook has no sheet of cells."))
    best.rival_sheets = tuple(tables) if len(tables) > 1 else ()
    return best


def holds_table(source: Source) -> bool:
    return _data_rows(source) == _ROWS_OF_A_TABLE


def _data_rows(source: Source) -> int:
    """Count the rows that look like data, up to as many as make a table."""
    rows = (row for row in source.head.values() if len(row) - row.count("") > 1)
    return min(sum(any(map(is_number, row)) for row in rows), _ROWS_OF_A_TABLE)


def _sheet_named(name: str, names: tuple[str, ...]) -> str:
    numbered = {str(number): sheet for number, sheet in enumerate(names, 1)}
    if name not in names and name not in numbered:
        message = _("There is no sheet named {name}. The sheets are {names}.")
        raise UserError(message.format(name=name, names=name_list(names)))
    return name if name in names else numbered[name]
