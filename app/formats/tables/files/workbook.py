"""Read rows from an Excel or OpenDocument workbook."""

import datetime
import io
import itertools
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from app.document import limits
from app.errors import Progress, UserError, no_progress
from app.formats.opening import check_bytes
from app.formats.tables.choices import Choices
from app.formats.tables.files.faults import damaged, faults_of, other_archive
from app.formats.tables.files.ods_size import survey_ods
from app.formats.tables.files.xlsx_size import Survey, survey_xlsx
from app.formats.tables.numbers import Cell
from app.formats.tables.source import Book, Row, RowBlock, Source, choose_sheet, take_head
from app.text.i18n import _

_BLOCK_CELLS = 1 << 15
_FEWEST_BLOCK_ROWS = 100
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"


@dataclass(kw_only=True)
class SheetSource(Source):
    cells: CalamineSheet
    survey: Survey
    kind: str

    def rows(self, start: int, progress: Progress) -> Iterator[RowBlock]:
        if self.cells.end is None:
            return
        height, size = self.cells.end[0] + 1, max(_BLOCK_CELLS // self.cells.width, _FEWEST_BLOCK_ROWS)
        with _library_faults(self.kind):
            rows = itertools.islice(self._rows(), start - 1, None)
            while block := list(itertools.islice(rows, size)):
                progress(min(start / height, 1))
                yield RowBlock(start, block)
                start += len(block)

    def _rows(self) -> Iterator[Row]:
        """Yield the rows from the first. A name in cells merged down a column belongs to each of their rows."""
        left = self.cells.start[1] if self.cells.start else 0
        merges: dict[int, list[tuple[int, int]]] = {}
        for (top, column), (bottom, right) in self.survey.merged:
            if column == right and 0 <= column - left < self.cells.width:
                merges.setdefault(top, []).append((column - left, bottom))
        running: dict[int, tuple[int, Cell]] = {}
        for index, found in enumerate(self.cells.iter_rows()):
            row: list[Any] = [cell if type(cell) in (float, str) else _as_cell(cell) for cell in found]
            running.update((place, (bottom, row[place])) for place, bottom in merges.get(index, ()))
            for place, (bottom, cell) in running.items():
                if index <= bottom:
                    row[place] = cell
            yield row


def _as_cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int):
        return float(value)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime.datetime) else str(value)


def open_workbook(data: bytes, choices: Choices, progress: Progress) -> Source:
    if data.startswith(b"PK"):
        kind, surveys = _survey_archive(data, progress)
    else:
        from app.formats.tables.files.xls_size import survey_xls

        kind, surveys = "Excel", dict(enumerate(survey_xls(data, progress)))
    with _library_faults(kind):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    shown = tuple(sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible) or names

    def open_sheet(name: str) -> Source:
        survey = surveys.get(name) or surveys.get(book.sheet_names.index(name)) or Survey()
        with _library_faults(kind):
            cells = book.get_sheet_by_name(name, load_merged_cells=kind == "Excel")
            if kind == "Excel":
                survey.merged = cells.merged_cell_ranges
        limits.check_size(columns=cells.width)
        source = SheetSource(cells=cells, survey=survey, kind=kind, hidden=frozenset(survey.hidden))
        source.offers = frozenset({"header_row", "decimal"})
        source.head = take_head(source.rows(1, no_progress), choices.header_row)
        return source

    return choose_sheet(Book(names, shown, open_sheet), choices.sheet)


def _survey_archive(data: bytes, progress: Progress) -> tuple[str, dict[Any, Survey]]:
    """Return the workbook's kind, and its sheets' surveys by their names."""
    kind = "OpenDocument" if _ODS in data[:200] else "Excel"
    with faults_of(kind, zipfile.BadZipFile, ParseError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.namelist()
        if "mimetype" in members and archive.open("mimetype").read(len(_ODS)) == _ODS:
            kind = "OpenDocument"
        elif not any(member.lower().endswith("workbook.xml") for member in members):
            raise other_archive(members, is_zip=True)
        check_bytes(sum(entry.file_size for entry in archive.infolist()))
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
            raise damaged(kind)
        if kind == "Excel":
            return kind, survey_xlsx(archive, progress)
        if "encrypted-package" in members or b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise _has_password()
        return kind, survey_ods(archive, progress)


def _has_password() -> UserError:
    return UserError(_("The workbook has a password. Save a copy without one."))


@contextmanager
def _library_faults(kind: str) -> Iterator[None]:
    try:
        with faults_of(kind):
            yield
    except PasswordError as fault:
        raise _has_password() from fault
    except BaseException as fault:
        # Rust's panic has no class to import.
        if isinstance(fault, CalamineError) or type(fault).__name__ == "PanicException":
            raise damaged(kind) from fault
        raise
