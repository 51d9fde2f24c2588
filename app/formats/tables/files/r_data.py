"""Read R's .rda, .RData and .rds files, after "Serialization Formats" in R Internals. Code in them is passed over.

The libraries for them need pandas, are under the AGPL, or have no builds for Windows.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from app.errors import Progress
from app.formats.opening import check_bytes
from app.formats.tables.choices import Choices
from app.formats.tables.files.decoding import codec_named
from app.formats.tables.files.faults import WRITE_CSV, faults_of
from app.formats.tables.files.workspace import Columns, Frame, Matrix, Variable, open_workspace
from app.formats.tables.numbers import written
from app.formats.tables.source import Source
from app.text.i18n import _

_SYMBOL, _ENVIRONMENT, _CHARACTERS, _LOGICAL, _INTEGER, _REAL, _STRINGS, _BYTECODE = 1, 4, 9, 10, 13, 14, 16, 21
_S4, _ALTREP, _REPEAT, _FIRST_OF_REPEATS, _REFERENCE = 25, 238, 243, 244, 255
_PAIRS, _LISTS, _CALLS, _CALLS_WITH_ATTRIBUTES = {2, 3, 5, 6, 17}, {19, 20}, {2, 6}, {239, 240}
_CONSTANTS, _NAMESPACES = {241, 242, 250, 251, 252, 253, 254}, {247, 248, 249}
_SKIPPED_BYTES = {7: 1, 8: 1, 15: 16, 24: 1}  # for each entry of a built-in's name, a complex or a raw vector
_POINTER_ITEMS = {22: 2, 23: 0}
_HAS_ATTRIBUTES, _HAS_TAG, _LATIN1, _UTF8 = 1 << 9, 1 << 10, 1 << 14, 1 << 15
_NA = -(2**31)


@dataclass
class _Object:
    value: Any = None  # an array, a str, or a list of objects; a pair list's is of (name, object)
    attributes: dict[str, "_Object"] = field(default_factory=dict)
    kind: int = 0

    def attribute(self, name: str) -> Any:
        return self.attributes[name].value if name in self.attributes else None


def open_r_data(data: bytes, choices: Choices, progress: Progress) -> Source:
    with faults_of("R", TypeError, AttributeError), np.errstate(all="ignore"):
        reader = _Reader(data, choices.encoding and codec_named(choices.encoding), progress)
        top = reader.item()
        named = (top.value or []) if data.startswith(b"RD") else [("x", top)]
        variables = {str(name): _variable(found) for name, found in named}
    source = open_workspace(variables, choices.sheet, WRITE_CSV)
    source.offers, source.encoding = frozenset({"encoding"}), choices.encoding
    if reader.garbled:
        source.doubts.append(_("Some names could not be read. Choose their encoding (--encoding)."))
    return source


class _Reader:
    def __init__(self, data: bytes, codec: str | None, progress: Progress) -> None:
        self._data, self._at, self._progress = memoryview(data), data.index(b"X\n") + 2, progress
        self._seen: list[_Object] = []
        self._size, self.garbled = len(data), False
        version = self._integer()
        self._take(8)
        native = str(self._take(self._integer()), "ascii") if version == 3 else ""
        self._codec = codec or (native if re.fullmatch(r"CP(9\d\d|125\d)|ISO-?8859-\d|EUC-JP", native) else "utf-8")

    def _take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self._data) - self._at:
            raise EOFError
        self._at += size
        return self._data[self._at - size : self._at]

    def _integer(self) -> int:
        return int.from_bytes(self._take(4), signed=True)

    def _items(self, count: int) -> list[_Object]:
        return [self.item() for _item in range(count)]

    def item(self, flags: int | None = None) -> _Object:
        flags = self._integer() if flags is None else flags
        found = _Object(kind=(kind := flags & 0xFF))
        if kind == _CHARACTERS:
            found.value = self._characters(flags)
        elif kind == _REFERENCE:
            return self._seen[(flags >> 8 or self._integer()) - 1]
        elif kind in _PAIRS:
            found.value = self._pairs(flags)
        elif kind == _ALTREP:
            return self._expanded(*self._items(3))
        elif kind in (_SYMBOL, _ENVIRONMENT, *_NAMESPACES):
            self._seen.append(found)
            if kind == _SYMBOL:
                found.value = self.item().value
            else:
                self._integer()
                self._items(4 if kind == _ENVIRONMENT else self._integer())
        elif kind not in _CONSTANTS:
            self._progress(self._at / len(self._data))
            found.value = self._content(found)
            found.attributes = dict(self.item().value or ()) if flags & _HAS_ATTRIBUTES else {}
        return found

    def _characters(self, flags: int) -> str:
        size = self._integer()
        codec = "utf-8" if flags & _UTF8 else "cp1252" if flags & _LATIN1 else self._codec
        text = "" if size == -1 else str(self._take(size), codec, "replace")
        self.garbled |= "\ufffd" in text
        return text

    def _pairs(self, flags: int) -> list[tuple[str, _Object]]:
        pairs = []
        while flags & 0xFF in _PAIRS:
            self._items(bool(flags & _HAS_ATTRIBUTES))
            pairs.append((self.item().value if flags & _HAS_TAG else "", self.item()))
            flags = self._integer()
        self.item(flags)
        return pairs

    def _content(self, found: _Object) -> Any:
        kind = found.kind
        if kind in (_LOGICAL, _INTEGER):
            whole = np.frombuffer(self._take(4 * self._integer()), ">i4")
            return np.where(whole == _NA, np.nan, whole)
        if kind == _REAL:
            numbers = np.frombuffer(self._take(8 * self._integer()), ">f8")
            return np.where(np.isnan(numbers), np.nan, numbers)  # NA is a signalling NaN, of which numpy would warn
        if kind == _STRINGS:
            return np.array([self._characters(self._integer()) for _item in range(self._integer())], dtype=object)
        if kind in _LISTS:
            return self._items(self._integer())
        if kind in _POINTER_ITEMS:
            self._seen.append(found)
            self._items(_POINTER_ITEMS[kind])
        elif kind == _BYTECODE:
            self._integer()
            self._skip_code(_BYTECODE)
        elif kind != _S4:
            self._take(_SKIPPED_BYTES[kind] * self._integer())
        return None

    def _skip_code(self, kind: int) -> None:
        if kind == _FIRST_OF_REPEATS:
            self._integer()
            kind = self._integer()
        if kind == _REPEAT:
            self._integer()
            return
        self._items(2 if kind in _CALLS_WITH_ATTRIBUTES else 1)
        for _part in range(self._integer() if kind == _BYTECODE else 2 * (kind in _CALLS | _CALLS_WITH_ATTRIBUTES)):
            self._skip_code(self._integer())

    def _expanded(self, about: _Object, state: _Object, attributes: _Object) -> _Object:
        """Return a vector that R keeps in a short form, such as 1:150."""
        form, found = about.value[0][1].value, _Object(attributes=dict(attributes.value or ()))
        if form in ("compact_intseq", "compact_realseq"):
            count, start, step = state.value
            self._size += 8 * max(int(count), 0)
            check_bytes(self._size)
            found.value = start + step * np.arange(int(count))
        elif form == "deferred_string" or form.startswith("wrap_"):
            inner = state.value[0][1] if state.kind in _PAIRS else state.value[0]
            found.value, found.kind = _texts(inner.value) if form == "deferred_string" else inner.value, inner.kind
        return found


def _texts(cells: np.ndarray) -> np.ndarray:
    return np.array(list(map(written, cells.tolist())), dtype=object)


def _variable(found: _Object) -> Variable:
    classes = [] if found.attribute("class") is None else list(found.attribute("class"))
    if isinstance(found.value, np.ndarray):
        shape = (len(found.value), 1) if found.attribute("dim") is None else tuple(map(int, found.attribute("dim")))
        if len(shape) != 2 or not found.value.size:
            return None
        names = [side.value for side in found.attribute("dimnames") or ()]
        if any(
            side is not None and (side.dtype != object or len(side) != size)
            for side, size in zip(names, shape, strict=False)
        ):
            raise ValueError
        return Matrix(_cells(found, classes).reshape(shape, order="F"), *names)
    if found.kind not in _LISTS or (classes and "data.frame" not in classes):  # a fitted model is no table
        return None
    keys = range(1, len(found.value) + 1) if found.attribute("names") is None else found.attribute("names")
    members = [(str(name), _variable(item)) for name, item in zip(keys, found.value, strict=True)]
    return _frame(members, found.attribute("row.names")) if classes else dict(members)


def _cells(found: _Object, classes: list[str]) -> Any:
    """Return a vector's cells as R shows them."""
    cells: np.ndarray = found.value
    if cells.dtype == object:
        return cells
    if "factor" in classes:
        return np.asarray(["", *_texts(found.attribute("levels"))], dtype=object)[np.nan_to_num(cells).astype(int)]
    if found.kind == _LOGICAL:
        return np.array(["", "FALSE", "TRUE"], dtype=object)[np.where(np.isnan(cells), 0, 1 + (cells != 0))]
    if "Date" in classes or "POSIXct" in classes:
        times = np.where(abs(cells) < 1e11, cells, np.nan).astype("M8[D]" if "Date" in classes else "M8[s]")
        return np.where(np.isnat(times), "", times.astype(str)).astype(object)
    return cells


def _frame(members: list[tuple[str, Variable]], row_names: np.ndarray | None) -> Frame:
    columns: Columns = [("", row_names)] if row_names is not None and row_names.dtype == object else []
    for name, member in members:
        if isinstance(member, Matrix):
            columns += member.columns(name) if member.cells.shape[1] > 1 else [(name, member.cells[:, 0])]
        elif isinstance(member, Frame):
            columns += member.columns
    if len({len(cells) for _name, cells in columns}) > 1:
        raise ValueError
    return Frame(columns)
