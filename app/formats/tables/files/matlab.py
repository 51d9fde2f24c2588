"""Read MATLAB's level 5 files (save -v6 and -v7), after MathWorks' "MAT-File Format".

The libraries that read what MATLAB itself writes need scipy, or have no builds for macOS.
"""

import struct
import zlib
from collections.abc import Iterator

import numpy as np

from app.document import limits
from app.errors import Progress
from app.formats.opening import check_bytes
from app.formats.tables.choices import Choices
from app.formats.tables.files.faults import faults_of
from app.formats.tables.files.frames import doubles
from app.formats.tables.files.workspace import Frame, Matrix, Variable, open_workspace
from app.formats.tables.numbers import written
from app.formats.tables.source import Source

_NUMBERS = {
    1: "i1",
    2: "u1",
    3: "i2",
    4: "u2",
    5: "i4",
    6: "u4",
    7: "f4",
    9: "f8",
    12: "i8",
    13: "u8",
    17: "u2",
    18: "u4",
}
_COMPRESSED, _UTF8 = 15, 16
_CELL, _STRUCT, _CHAR, _SPARSE, _OPAQUE = 1, 2, 4, 5, 17
_NUMERIC = range(6, 16)
_COMPLEX = 0x800

Element = tuple[int, memoryview]  # its type and its bytes


def open_matlab(data: bytes, choices: Choices, progress: Progress) -> Source:
    with faults_of("MATLAB", StopIteration):
        variables = dict(_Reader(data, progress).variables())
    variables.pop("", None)  # the objects' own store
    return open_workspace(variables, choices.sheet, 'writetable(T, "table.csv")')


class _Reader:
    def __init__(self, data: bytes, progress: Progress) -> None:
        self._data, self._progress = memoryview(data), progress
        self._order = {b"IM": "<", b"MI": ">"}[data[126:128]]
        self._unpacked = 0

    def variables(self) -> Iterator[tuple[str, Variable]]:
        for kind, body in self._elements(self._data[128:]):
            self._progress(0)
            if kind == _COMPRESSED:
                unpacked = zlib.decompressobj().decompress(body, limits.MAX_FILE_BYTES - self._unpacked + 1)
                self._count(len(unpacked))
                body = next(self._elements(memoryview(unpacked)))[1]
            yield self._variable(body)

    def _count(self, size: int) -> None:
        self._unpacked += size
        check_bytes(self._unpacked)

    def _elements(self, data: memoryview) -> Iterator[Element]:
        at = 0
        while at + 8 <= len(data):
            kind, size = struct.unpack_from(self._order + "2I", data, at)
            if kind >> 16:  # a small element shares its tag's eight bytes
                yield kind & 0xFFFF, data[at + 4 : at + 4 + (kind >> 16)]
                at += 8
                continue
            if not kind or at + 8 + size > len(data):
                raise EOFError
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size + (0 if kind == _COMPRESSED else -size % 8)

    def _numbers(self, element: Element) -> np.ndarray:
        return np.frombuffer(element[1], self._order + _NUMBERS[element[0]])

    def _variable(self, body: memoryview) -> tuple[str, Variable]:
        if not body:
            return "", None
        elements = self._elements(body)
        flags = int(self._numbers(next(elements))[0])
        kind = flags & 0xFF
        shape = () if kind == _OPAQUE else tuple(map(int, self._numbers(next(elements))))
        name = _name(next(elements)[1])
        if len(shape) != 2 or min(shape) < 1 or flags & _COMPLEX:
            return name, None
        if kind in _NUMERIC:
            return name, Matrix(self._numbers(next(elements)).reshape(shape, order="F"))
        read = {_CHAR: self._text, _SPARSE: self._sparse, _CELL: self._cell, _STRUCT: self._struct}.get(kind)
        return name, read(elements, shape) if read else None

    def _text(self, elements: Iterator[Element], shape: tuple[int, ...]) -> Variable:
        kind, body = element = next(elements)
        if not body:
            return None
        codes = (
            np.frombuffer(str(body, "utf-8", "replace").encode("utf-16-le"), "<u2")
            if kind == _UTF8
            else self._numbers(element)
        )
        if codes.size != shape[0] * shape[1]:  # some writers count a character beyond 16 bits as one
            codes = np.frombuffer(str(body, "utf-8").encode("utf-32-le"), "<u4")
        codec, unit = ("utf-32-le", "<u4") if codes.itemsize == 4 else ("utf-16-le", "<u2")
        rows = (row.astype(unit).tobytes().decode(codec, "replace") for row in codes.reshape(shape, order="F"))
        return Matrix(np.array([[row.strip("\0 ")] for row in rows], dtype=object))

    def _sparse(self, elements: Iterator[Element], shape: tuple[int, ...]) -> Variable:
        limits.check_size(max(shape), min(shape))
        self._count(8 * shape[0] * shape[1])
        rows, starts, stored = self._numbers(next(elements)), self._numbers(next(elements)), next(elements)
        cells, count = np.zeros(shape), min(int(starts[-1]), len(rows))
        # MATLAB gives truth values a byte each, whatever type it states.
        values = np.frombuffer(stored[1], "u1") if len(stored[1]) < 2 * count else self._numbers(stored)
        cells[rows[:count], np.searchsorted(starts, np.arange(count), "right") - 1] = values[:count]
        return Matrix(cells)

    def _cell(self, elements: Iterator[Element], shape: tuple[int, ...]) -> Variable:
        items = [self._variable(body)[1] for _kind, body in elements]
        cells = _single_values(items)
        if cells is None:
            return {str(number): item for number, item in enumerate(items, 1)}
        return Matrix(cells.reshape(shape, order="F"))

    def _struct(self, elements: Iterator[Element], shape: tuple[int, ...]) -> Variable:
        length, packed = int(self._numbers(next(elements))[0]), next(elements)[1]
        names = [_name(packed[at : at + length]) for at in range(0, len(packed), length)]
        items = [self._variable(body)[1] for _kind, body in elements]
        if len(items) != len(names) * shape[0] * shape[1]:
            raise EOFError
        if shape == (1, 1):
            return dict(zip(names, items, strict=True))
        fields = ((name, _single_values(items[place :: len(names)])) for place, name in enumerate(names))
        return Frame([(name, cells) for name, cells in fields if cells is not None])


def _name(stored: memoryview) -> str:
    return bytes(stored).partition(b"\0")[0].decode("utf-8", "replace")


def _single_values(items: list[Variable]) -> np.ndarray | None:
    """Return the items as one array, if each is one number, one text or empty."""
    cells: list[str | float] = []
    for item in items:
        if item is None:
            cells.append(np.nan)
        elif isinstance(item, Matrix) and item.cells.size == 1:
            cells.append(item.cells.item() if item.cells.dtype == object else doubles(item.cells).item())
        else:
            return None
    return np.array(list(map(written, cells)), dtype=object) if str in map(type, cells) else np.array(cells)
