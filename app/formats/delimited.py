"""Write rows as lines of delimited text, with each number in its shortest exact form and no text as a formula."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from app.formats.export_marks import neutralised
from fisher_core.arrays import Floats, Integers

_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_ERASED = b"\0"
_FIELD = b"%--b"  # "%b" with idle flags, which make it as long as the "null" that it replaces


@dataclass(frozen=True, eq=False)
class Texts:
    """These cells of text are given by their places among some names. The place -1 is an empty cell."""

    names: Sequence[str] | np.ndarray
    places: Integers

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, rows: slice) -> "Texts":
        return Texts(self.names, self.places[rows])

    def each(self, write: Callable[[str], object] = str) -> np.ndarray:
        """Write every cell. Where the names are few, each is written only once."""
        if len(self.names) < len(self):
            return np.array([*map(write, self.names), write("")], dtype=object).take(self.places)
        return np.array([write(self.names[k] if k >= 0 else "") for k in self.places.tolist()], dtype=object)


Block = list[Texts | Floats]  # some rows, column by column


def delimited_text(text: str) -> str:
    """Make a cell that is no formula. Quote a semicolon or a tab too, where some spreadsheets would start another."""
    text = neutralised(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def delimited_lines(block: Block, separator: bytes, ending: bytes) -> bytes:
    columns = [column for column in block if isinstance(column, Texts)]
    cells = np.empty((len(block[0]), len(columns)), dtype=object)
    for place, column in enumerate(columns):
        cells[:, place] = column.each(lambda text: delimited_text(text).encode())
    return _template(block, separator).replace(b"\n", ending) % tuple(cells.ravel().tolist())


def _template(block: Block, separator: bytes) -> bytes:
    """Write the numbers, with a field for each text.

    orjson writes one list of them ten times as fast as ``repr`` would. Its bytes are then changed in place, since
    cutting them into cells and joining those takes longer than writing them.
    """
    import orjson

    gap = np.full(len(block[0]), np.nan)
    columns = np.array([gap if isinstance(column, Texts) else column for column in block], dtype=float)
    cells = np.add(columns.T, 0, order="C").ravel()  # adding 0 turns -0 into 0
    text = bytearray(memoryview(orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY))[1:])
    letters = np.frombuffer(text, np.uint8)
    letters[-1] = ord(",")
    ends = np.flatnonzero(letters == ord(",")).reshape(-1, len(block)).T  # of the cells, column by column
    if separator != b",":
        letters[ends] = ord(separator)
    letters[ends[-1]] = ord("\n")
    is_text = np.array([isinstance(column, Texts) for column in block])
    _overwrite(letters, ends[is_text], _FIELD)
    has_fraction = np.floor(columns) < columns  # neither whole nor missing
    others = ~(is_text | has_fraction.all(axis=1))
    values, ends = columns[others], ends[others]
    _overwrite(letters, ends[~has_fraction[others] & (abs(values) < 1e15)], _ERASED * len(".0"))
    _overwrite(letters, ends[~np.isfinite(values)], _ERASED * len("null"))
    return bytes(text).replace(_ERASED, b"")


def _overwrite(letters: np.ndarray, ends: Integers, new: bytes) -> None:
    for back, letter in enumerate(reversed(new), 1):
        letters[ends - back] = letter
