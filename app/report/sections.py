"""Hold a report as data, and put its cells in words."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from app.text.i18n import N_, _
from app.text.numbers import coefficient, number, percent
from fisher_core import Undefined
from fisher_core.arrays import Floats
from fisher_core.validation import Roc, TwoClass

SMALLEST_P = 1e-300

_SHORT_REASONS = {
    Undefined.NO_SPREAD: N_("no spread"),
    Undefined.CONSTANT: N_("constant"),
    Undefined.TOO_FEW_ROWS: N_("too few rows"),
    Undefined.SINGULAR_CLASS: N_("singular"),
}


class Share(float):
    """This fraction is shown as a percentage."""


class PValue(float):
    """This probability may be too small for a float."""


class Interval(str):
    """This text of a range keeps its exact ends."""

    ends: tuple[float, float]

    def __new__(cls, low: float, high: float, written: Callable[[float], str]) -> Self:
        interval = super().__new__(cls, f"{written(low)}–{written(high)}")
        interval.ends = low, high
        return interval


@dataclass(frozen=True, slots=True)
class Coefficient:
    """People will calculate with this number. Every rendering shows it to these significant figures."""

    value: float
    digits: int


Cell = str | int | float | Coefficient | Undefined


@dataclass(frozen=True)
class Table:
    """The first cell of each row names it."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    confusion: bool = False  # all but the last column hold counts, and the right answers are on the diagonal

    def roles(self, row: int) -> list[str]:
        """Say how each cell of a row is styled: name, right, wrong, quiet or value."""
        cells = self.rows[row]
        found = ["name", *("quiet" if isinstance(cell, Undefined) else "value" for cell in cells[1:])]
        if self.confusion:
            for column, count in enumerate(cells[1 : len(self.headers) - 1], 1):
                found[column] = "right" if column == row + 1 else "wrong" if count else "quiet"
        return found


@dataclass(frozen=True)
class Curve:
    name: str
    roc: Roc
    measures: TwoClass
    positive: str  # the name of the positive class


@dataclass(frozen=True)
class Section:
    title: str
    explanation: str
    table: Table | None = None
    remarks: Sequence[str] = ()
    curves: Sequence[Curve] = ()
    figure: str = ""  # the kind of figure that goes with it in an exported report


@dataclass(frozen=True)
class Passage:
    """A passage is a paragraph to paste into a paper."""

    title: str
    text: str


@dataclass(frozen=True)
class Picture:
    png: bytes  # empty if the figure could not be drawn, and then the caption says why
    width_mm: float
    caption: str


@dataclass(frozen=True)
class Report:
    title: str
    headline: str  # the honest error, or why there is no discriminant
    summary: Sequence[str]  # the sentences that qualify it
    notes: Sequence[str]  # on the data
    sections: Sequence[Section]
    passages: Sequence[Passage] = ()


def labelled_table(headers: Sequence[str], names: Sequence[str], rows: Iterable[Iterable[Cell]]) -> Table:
    return Table(headers, [[name, *row] for name, row in zip(names, rows, strict=True)])


def array_table(
    headers: Sequence[str], names: Sequence[str], values: Floats, cell: Callable[[float], Cell] = float
) -> Table:
    """Make a table whose cells are made when they are read. The Report tab reads only the first few."""
    return Table(headers, _ArrayRows(names, values, cell))


@dataclass(frozen=True, eq=False)
class _ArrayRows(Sequence[Sequence[Cell]]):
    names: Sequence[str]
    values: Floats
    cell: Callable[[float], Cell]

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[index] for index in range(len(self))[place]]
        return [self.names[place], *map(self.cell, self.values[place].tolist())]


def exact_number(cell: Cell) -> float | None:
    """Return the number that a spreadsheet can hold for a cell, if there is one."""
    value = cell.value if isinstance(cell, Coefficient) else cell
    underflowed = isinstance(value, PValue) and value < SMALLEST_P
    return value + 0 if isinstance(value, int | float) and math.isfinite(value) and not underflowed else None


def cell_text(cell: Cell, digits: int = 5) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, Undefined):
        return _(_SHORT_REASONS[cell])
    if isinstance(cell, Coefficient):
        return coefficient(cell.value, cell.digits)
    if isinstance(cell, Share):
        return percent(cell)
    if isinstance(cell, PValue):
        return "<" + number(SMALLEST_P) if cell < SMALLEST_P else number(cell, 3)
    return f"{cell:,}" if isinstance(cell, int) else number(cell, digits)
