"""Measure an OpenDocument spreadsheet before it is opened. A few bytes can repeat a cell a billion times."""

import zipfile
from xml.parsers import expat

from app.errors import Progress
from app.formats.opening import check_bytes
from app.formats.tables.files.faults import faults_of
from app.formats.tables.files.xlsx_size import Survey, check_extent

_PIECE = 1 << 20


def survey_ods(archive: zipfile.ZipFile, progress: Progress) -> dict[str, Survey]:
    walk, parser, size = _Walk(), expat.ParserCreate(), archive.getinfo("content.xml").file_size
    parser.StartElementHandler, parser.CharacterDataHandler = walk.element, walk.text
    with faults_of("OpenDocument", expat.ExpatError), archive.open("content.xml") as member:
        while piece := member.read(_PIECE):
            progress(member.tell() / size)
            parser.Parse(piece)
        parser.Parse(b"", True)
    return walk.sheets


class _Walk:
    def __init__(self) -> None:
        self.sheets: dict[str, Survey] = {}
        self._sheet, self._hidden = Survey(), False
        self._top = self._rows = self._column = self._width = self._copies = self._characters = self._cells = 0
        self._cells_before = 0

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        def count(name: str) -> int:
            return abs(int(attributes.get(name, 1)))

        if tag in ("table:table-cell", "table:covered-table-cell"):
            left, columns = self._column, count("table:number-columns-repeated")
            self._column += columns
            self._copies = columns * (self._rows - self._top)
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self._filled()
            if (down := count("table:number-rows-spanned")) > 1 and count("table:number-columns-spanned") == 1:
                self._sheet.merged.append(((self._top, left), (self._top + down - 1, left)))
        elif tag == "table:table-row":
            self._top, self._column = self._rows, 0
            self._rows += count("table:number-rows-repeated")
            self._hidden = attributes.get("table:visibility", "visible") != "visible"
        elif tag == "table:table":
            self._sheet = self.sheets[attributes.get("table:name", "")] = Survey()
            self._rows = self._width = 0
            self._cells_before = self._cells
        elif tag == "text:s":
            self._grow(count("text:c"))

    def text(self, characters: str) -> None:
        self._grow(len(characters))

    def _grow(self, characters: int) -> None:
        self._characters += characters * self._copies
        check_bytes(self._characters)

    def _filled(self) -> None:
        self._width = max(self._width, self._column)
        check_extent(self._rows, self._width)
        self._cells = self._cells_before + self._rows * self._width
        check_bytes(8 * self._cells)  # the reader holds all the sheets at once
        if self._hidden:
            self._sheet.hidden.update(range(self._top + 1, self._rows + 1))
            self._hidden = False
