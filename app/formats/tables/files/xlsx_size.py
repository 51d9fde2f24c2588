"""Measure an .xlsx workbook before it is opened.

The reader sets aside memory for the whole rectangle out to a sheet's farthest cell, however few are filled.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree

from app.document import limits
from app.errors import Progress, UserError
from app.formats.opening import check_bytes
from app.formats.tables.files.faults import damaged
from app.text.i18n import _

_PIECE = 1 << 19
_FILLED_CELL = re.compile(rb"""r\s*=\s*["']([A-Za-z]+)([0-9]+)["'][^<>]*+(?<!/)>""")
_ROW = re.compile(rb"""row\s(?:[^<>]*\s)?r\s*=\s*["']([0-9]+)""")
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_SHARED_END = re.compile(rb"</(?:\w+:)?si>")
_UNIQUE_COUNT = re.compile(rb"""uniqueCount\s*=\s*["']([0-9]{1,30})""")
_HIDDEN_ROW = re.compile(rb"""row\s(?=[^<>]*\bhidden\s*=\s*["'](?:1|true))(?:[^<>]*\s)?r\s*=\s*["']([0-9]+)""")
_ORDINARY_TEXT = 1000


@dataclass
class Survey:
    """A survey holds what the reader does not tell about a sheet."""

    hidden: set[int] = field(default_factory=set)  # row numbers
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)  # corners, counted from 0


def check_extent(rows: int, columns: int) -> None:
    try:
        limits.check_size(rows - 1, columns)
    except UserError as fault:
        message = _("{limit} A sheet reaches row {row:,} and column {column:,}.")
        raise UserError(message.format(limit=fault, row=rows, column=columns)) from fault


def survey_xlsx(archive: zipfile.ZipFile, progress: Progress) -> dict[str, Survey]:
    entries = archive.infolist()
    total = sum(entry.file_size for entry in entries)
    hidden: dict[str, set[int]] = {}  # by the member's name
    done = longest = shared_cells = 0
    for entry in entries:
        extent = _Extent()
        with archive.open(entry) as member:
            for piece in _pieces(member) if entry.filename.lower().endswith(".xml") else ():
                done += len(piece)
                progress(min(done / total, 1))
                if "sharedstrings" in entry.filename.lower():
                    longest = max(longest, *map(len, _SHARED_END.split(piece)))
                    if any(int(count) > limits.MAX_CELLS for count in _UNIQUE_COUNT.findall(piece)):
                        raise damaged("Excel")
                else:
                    shared_cells += piece.count(b't="s"')
                    extent.include(piece)
                    if b"hidden" in piece and (rows := _HIDDEN_ROW.findall(piece)):
                        hidden.setdefault(entry.filename, set()).update(map(int, rows))
    if longest > _ORDINARY_TEXT:  # each cell gets its own copy of a text that the file holds once
        check_bytes(longest * shared_cells // 2)
    return (
        {name: Survey(hidden[member]) for name, member in _sheet_members(archive) if member in hidden} if hidden else {}
    )


def _sheet_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    """Yield each sheet's name, and the member that holds its cells."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        yield sheet.attrib["name"], "xl/" + targets[link]


def _pieces(member: IO[bytes]) -> Iterator[bytes]:
    """Yield the XML, cut after the end of a row or of a shared text where there is one."""
    rest = b""
    while piece := member.read(_PIECE):
        text = rest + piece
        cut = max(text.rfind(b"row>") + 4, text.rfind(b"si>") + 3)
        cut = cut if cut > 4 else 0 if len(text) < 8 * _PIECE else len(text)
        yield text[:cut]
        rest = text[cut:]
    yield rest


class _Extent:
    """The extent is the rectangle from A1 to a sheet's farthest filled cell."""

    def __init__(self) -> None:
        self.rows = self.columns = self._rows_seen = 0

    def include(self, piece: bytes) -> None:
        cells = _FILLED_CELL.findall(piece)
        if cells:
            letters, numbers = zip(*cells, strict=True)
            self.columns = max(self.columns, *map(_column_number, set(letters)))
            self.rows = max(self.rows, *map(int, set(numbers)))
        self._rows_seen += piece.count(b"row>")
        if piece.count(b"c>") > len(cells) and len(_CELL_END.findall(piece)) > len(cells):
            # Cells without addresses follow one another.
            self.columns = max(self.columns, *(row.count(b"c>") // 2 for row in _ROW_END.split(piece)))
            self.rows = max(self.rows, self._rows_seen // 2, *map(int, _ROW.findall(piece)))
        check_extent(self.rows, self.columns)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + letter - ord("A") + 1
    return number
