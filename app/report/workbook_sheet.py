"""Write one sheet of the report's workbook downwards, and set it up for printing."""

import math
from collections.abc import Sequence
from typing import Any

from app.formats.table_writing import write_text
from app.report.printing import printable, text_width
from app.report.sections import Cell, Coefficient, PValue, Share, Table, cell_text, exact_number
from app.report.wording import made_with

ACCENT = "#7b3fc4"
_MUTED = "#5d6776"
_WRAPPED = {"text_wrap": True, "valign": "top"}
_FORMATS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16, **_WRAPPED},
    "heading": {"bold": True, "font_size": 12, "font_color": ACCENT, **_WRAPPED},
    "note": {"font_color": _MUTED, **_WRAPPED},
    "link": {"font_color": ACCENT, "underline": 1},
    "corner": {"bold": True, "top": 1, "bottom": 1, "text_wrap": True},
    "header": {"bold": True, "top": 1, "bottom": 1, "align": "right", "text_wrap": True},
    "name": _WRAPPED,
    "value": {"align": "right", **_WRAPPED},
    "share": {"num_format": "0.0#%", "valign": "top"},
    "quiet": {"align": "right", "font_color": _MUTED, **_WRAPPED},
    "right": {"bold": True, "bg_color": "#e4f4e9", "valign": "top"},
    "wrong": {"bg_color": "#fdeae7", "valign": "top"},
}
# Widths are in digits of the workbook's font, and heights in points.
_LINE, _MOST_LINES = 15, 25  # Excel's tallest row is 409 points
_LETTER_WIDTH, _LETTER_HEIGHT = 100, 660  # inside the margins; A4 is narrower and longer, so it holds more lines
_WIDEST_UPRIGHT, _WIDEST_TURNED = 120, 190  # a page is shrunk to hold this much, and more runs on to other pages


class Formats:
    """This makes each of a workbook's formats once."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self.of_role = {role: book.add_format(style) for role, style in _FORMATS.items()}
        self._of_code: dict[str, Any] = {}

    def of_coefficient(self, cell: Coefficient) -> Any:
        """Return a format with the cell's digits, where Excel's General would show as many as it has room for."""
        power = int(f"{cell.value:.{cell.digits - 1}e}".partition("e")[2])
        plain = -5 < power < cell.digits - 1
        code = "0." + "0" * (cell.digits - 1 - power) if plain else "0." + "0" * (cell.digits - 1) + "E+00"
        if code not in self._of_code:
            self._of_code[code] = self._book.add_format({"num_format": code, "align": "right", "valign": "top"})
        return self._of_code[code]


class ReportSheet:
    """Text goes through `write_text` alone, so that a name never becomes a formula."""

    def __init__(self, cells: Any, formats: Formats, widths: Sequence[int]) -> None:
        self.cells, self.row, self._formats, self._widths = cells, 0, formats, widths
        self._block_row, self._block_height, self._page_height = 0, 0.0, 0.0
        self._breaks: list[int] = []
        for column, width in enumerate(widths):
            cells.set_column(column, column, width)
        cells.hide_gridlines(2)
        cells.set_margins(0.6, 0.6, 0.7, 0.8)
        cells.set_footer(f"&L&9 {made_with()}&R&9&A  &P / &N")
        if sum(widths) > _WIDEST_UPRIGHT and len(widths) > 6:
            cells.set_landscape()
        if sum(widths) <= _WIDEST_TURNED:
            cells.fit_to_pages(1, 0)
        else:
            cells.set_print_scale(70)
            cells.repeat_columns(0)

    def line(self, text: str, role: str) -> None:
        """Write a paragraph across the first columns. Excel does not fit a merged row's height by itself."""
        text, style = printable(text), self._formats.of_role[role]
        span, scale = self._widths[:6], _FORMATS[role].get("font_size", 11) / 11
        room = int(sum(span) / scale * (1 if text.isascii() else 0.9))
        step = len(text) if text_width(text) <= room * _MOST_LINES else room * _MOST_LINES // 2
        for piece in (text[start : start + step] for start in range(0, len(text), step or 1)):
            height = math.ceil(text_width(piece) / room) * _LINE * scale + 2
            self.cells.merge_range(self.row, 0, self.row, len(span) - 1, "", style)
            write_text(self.cells, self.row, 0, piece, style)
            self.cells.set_row(self.row, height)
            self._advance(height)

    def link(self, text: str, sheet_name: str) -> None:
        self.cells.write_url(self.row, 0, f"internal:'{sheet_name}'!A1", self._formats.of_role["link"], text)
        self._advance(_LINE)

    def table(self, table: Table) -> None:
        for column, header in enumerate(table.headers):
            self._put(column, header, "header" if column else "corner")
        self._end_row(table.headers)
        for index, row in enumerate(table.rows):
            for column, (cell, role) in enumerate(zip(row, table.roles(index), strict=True)):
                self._put(column, cell, "share" if isinstance(cell, Share) else role)
            self._end_row(row)

    def end_block(self) -> None:
        """Leave a blank row, and start a new page if the rows since the last one would be split."""
        self._advance(_LINE)
        room = _LETTER_HEIGHT * max(sum(self._widths) / _LETTER_WIDTH, 1)
        self._page_height += self._block_height
        if self._page_height > room and self._block_row:
            self._breaks.append(self._block_row)
            self.cells.set_h_pagebreaks(self._breaks)
            self._page_height = self._block_height
        self._block_row, self._block_height = self.row, 0

    def _advance(self, height: float) -> None:
        self.row += 1
        self._block_height += height

    def _end_row(self, row: Sequence[Cell]) -> None:
        texts = ((cell, width) for cell, width in zip(row, self._widths, strict=False) if isinstance(cell, str))
        lines = min(max(text_width(text) * 9 // (8 * (width + 1)) + 1 for text, width in texts), _MOST_LINES)
        if lines > 1:
            self.cells.set_row(self.row, lines * _LINE)
        self._advance(lines * _LINE)

    def _put(self, column: int, cell: Cell, role: str) -> None:
        style = self._formats.of_role[role]
        if type(cell) in (float, PValue) and (value := exact_number(cell)) and value != float(f"{value:.5g}"):
            cell = Coefficient(value, 3 if isinstance(cell, PValue) else 5)
        if isinstance(cell, Coefficient):
            style = self._formats.of_coefficient(cell)
        if (value := exact_number(cell)) is None:
            write_text(self.cells, self.row, column, printable(cell_text(cell)), style)
        else:
            self.cells.write_number(self.row, column, value, style)
