"""Write the report as an Excel workbook, with numbers at full precision. It prints on A4 or Letter."""

import io
from collections.abc import Sequence
from itertools import count
from typing import Any

import xlsxwriter

from app.errors import Progress
from app.figures.roc_corners import corners
from app.report.printing import text_width
from app.report.sections import Cell, Coefficient, Curve, Report, Table
from app.report.workbook_sheet import ACCENT, Formats, ReportSheet
from app.text.i18n import _
from fisher_core.progress import steps

_QUIET = "#8a93a0"
_MOST_COLUMNS, _MOST_ROWS = 6, 30  # a larger table gets a sheet of its own, whose headings every page repeats
_NAME_WIDTHS = 26, 44


def report_workbook(report: Report, progress: Progress) -> bytes:
    output = io.BytesIO()
    book = xlsxwriter.Workbook(output, {"in_memory": True})
    formats = Formats(book)
    small = [section.table for section in report.sections if section.table and _is_small(section.table)]
    sheet = ReportSheet(book.add_worksheet(_("Report")), formats, _widths(small, _MOST_COLUMNS))
    _add_opening(sheet, report)
    large = count(1)
    for section, _own in steps(report.sections, progress):
        sheet.line(section.title, "heading")
        sheet.line(section.explanation, "note")
        if section.table and _is_small(section.table):
            sheet.table(section.table)
        elif section.table:
            name = _("Table {number}").format(number=next(large))
            sheet.link(_("See the sheet {name}.").format(name=name), name)
            _add_large_table(book.add_worksheet(name), formats, section.title, section.table)
        for remark in section.remarks:
            sheet.line(remark, "name")
        sheet.end_block()
        if section.curves:
            _add_curves(book, formats, section.curves)
    book.close()
    return output.getvalue()


def _is_small(table: Table) -> bool:
    return len(table.headers) <= _MOST_COLUMNS and len(table.rows) <= _MOST_ROWS


def _widths(tables: Sequence[Table], columns: int) -> list[int]:
    names = max((text_width(str(row[0])) + 2 for table in tables for row in table.rows), default=0)
    digits = [cell.digits for table in tables for cell in table.rows[0] if isinstance(cell, Coefficient)]
    values = 10 if len(tables) == 1 and tables[0].confusion else max([5, *digits]) + 8
    return [min(max(names, _NAME_WIDTHS[0]), _NAME_WIDTHS[1]), *[values] * (columns - 1)]


def _add_opening(sheet: ReportSheet, report: Report) -> None:
    sheet.line(report.title, "title")
    sheet.line(report.headline, "heading")
    for sentence in report.summary:
        sheet.line(sentence, "name")
    sheet.end_block()
    for passage in report.passages:
        sheet.line(passage.title, "heading")
        sheet.line(passage.text, "name")
        sheet.end_block()
    sheet.line(_("The data"), "heading")
    for note in report.notes:
        sheet.line(note, "note")
    sheet.end_block()


def _add_large_table(cells: Any, formats: Formats, title: str, table: Table) -> None:
    sheet = ReportSheet(cells, formats, _widths([table], len(table.headers)))
    cells.set_header(f"&L&B{title}")
    cells.repeat_rows(0)
    cells.freeze_panes(1, 1)
    sheet.table(table)


def _add_curves(book: Any, formats: Formats, curves: Sequence[Curve]) -> None:
    sheet = ReportSheet(book.add_worksheet("ROC"), formats, [24, 20, 20])
    chart = book.add_chart({"type": "scatter", "subtype": "straight"})
    across, up = _("False positive rate"), _("True positive rate")
    rows: list[list[Cell]] = []
    for curve, colour in zip(curves, (ACCENT, _QUIET), strict=False):
        first = len(rows) + 1
        rows += [[curve.name, *point] for point in corners(curve.roc).tolist()]
        x, y = (["ROC", first, column, len(rows), column] for column in (1, 2))
        line = {"color": colour, "width": 1.5}
        chart.add_series({"name": ["ROC", first, 0], "categories": x, "values": y, "line": line})
    sheet.table(Table([_("Estimate"), across, up], rows))
    chart.set_x_axis({"name": across, "min": 0, "max": 1})
    chart.set_y_axis({"name": up, "min": 0, "max": 1})
    chart.set_legend({"position": "bottom"})
    chart.set_size({"width": 440, "height": 460})
    sheet.cells.insert_chart("E2", chart)
    sheet.cells.print_area("E1:K26")  # the chart, and not its hundreds of points
