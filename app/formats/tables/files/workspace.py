"""Find the tables among the variables of an R or MATLAB file."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

import numpy as np

from app.document import limits
from app.errors import UserError
from app.formats.tables.files.frames import frame_source
from app.formats.tables.source import Book, Source, choose_sheet
from app.text.i18n import _
from app.text.names import name_list

Columns = list[tuple[str, np.ndarray]]


class Matrix(NamedTuple):
    cells: np.ndarray  # two axes, of numbers or of str objects; a vector has one of length 1
    row_names: np.ndarray | None = None
    column_names: np.ndarray | None = None

    def transposed(self) -> "Matrix":
        return Matrix(self.cells.T, self.column_names, self.row_names)

    def columns(self, name: str = "") -> Columns:
        limits.check_size(*self.cells.shape)
        numbered = (name and f"{name}{place + 1}" for place in range(self.cells.shape[1]))
        names = numbered if self.column_names is None else self.column_names
        return list(zip(names, self.cells.T, strict=True))


class Frame(NamedTuple):
    columns: Columns


# A dict is a list or a struct of further variables. None is anything that cannot be part of a table.
Variable: TypeAlias = "Matrix | Frame | dict[str, Variable] | None"


class _Found(NamedTuple):
    main: Matrix | Frame
    name: str
    vectors: Columns

    def source(self) -> Source:
        if isinstance(self.main, Frame):
            return frame_source(self.main.columns + self.vectors)
        row_names = [] if self.main.row_names is None else [("", self.main.row_names)]
        return frame_source(row_names + self.main.columns() + self.vectors)


def open_workspace(variables: dict[str, Variable], sheet: str | None, command: str) -> Source:
    """Open one of the tables. ``command`` is how the file's own program saves a table as CSV."""
    tables = dict(_tables(variables, ""))
    if not tables:
        message = _(
            "The file holds no data frame or matrix that Fisher Lab can read. To save a table as CSV: {command}"
        )
        raise UserError(message.format(command=command))
    source = choose_sheet(Book(tuple(tables), tuple(tables), lambda name: tables[name].source()), sheet)
    source.unread = tuple(name for name, variable in variables.items() if variable is None)
    return source


def _tables(variables: dict[str, Variable], prefix: str) -> Iterator[tuple[str, _Found]]:
    """Yield data frames, and each matrix with the vectors that have an entry for each of its rows or columns."""
    vectors = {name: cells for name, found in variables.items() if (cells := _as_vector(found)) is not None}
    mains = {
        name: found for name, found in variables.items() if isinstance(found, Matrix | Frame) and name not in vectors
    }
    lengths = {len(cells) for cells in vectors.values()}
    for name, main in mains.items():
        if isinstance(main, Matrix) and main.cells.shape[0] not in lengths and main.cells.shape[1] in lengths:
            others = (cells for cells in vectors.values() if len(cells) == main.cells.shape[1])
            if any(len(np.unique(cells)) < len(cells) for cells in others):  # classes, not names or wavelengths
                mains[name] = main.transposed()
    joined: dict[str, Columns] = {name: [] for name in mains}
    loose: dict[int, Columns] = {}
    for name, cells in vectors.items():
        fitting = [other for other, main in mains.items() if _takes(main, cells)]
        likeness = {
            other: SequenceMatcher(None, name.lower(), other.lower()).find_longest_match().size for other in fitting
        }
        for other in fitting:  # y_test goes with X_test, not with an X_train of the same length
            if likeness[other] + 1 >= max(likeness.values()):
                joined[other].append((name, cells))
        if not fitting:
            loose.setdefault(len(cells), []).append((name, cells))
    found = [_Found(main, name, joined[name]) for name, main in mains.items()]
    found += [
        _Found(Frame(some), name_list([name for name, _cells in some], 3), []) for some in loose.values() if some[1:]
    ]
    for table in sorted(found, key=lambda table: not (table.vectors or isinstance(table.main, Frame))):
        yield prefix + table.name, table
    for name, inner in variables.items():
        if isinstance(inner, dict):
            yield from _tables(inner, f"{prefix}{name}.")


def _as_vector(variable: Variable) -> np.ndarray | None:
    """Return a vector's cells, or the class numbers of a matrix with a single 1 for each case."""
    if not isinstance(variable, Matrix):
        return None
    cells = variable.cells if variable.cells.shape[0] >= variable.cells.shape[1] else variable.cells.T
    if cells.shape[1] == 1:
        return cells[:, 0]
    if cells.dtype != object and cells.size and ((cells == 0) | (cells == 1)).all() and (cells.sum(axis=1) == 1).all():
        return np.asarray(cells.argmax(axis=1) + 1)
    return None


def _takes(main: Matrix | Frame, vector: np.ndarray) -> bool:
    """Tell whether a vector may be this table's class. A data frame with categories has its own."""
    if isinstance(main, Matrix):
        return len(main.cells) == len(vector)
    return all(len(cells) == len(vector) and (cells.dtype != object or not name) for name, cells in main.columns)
