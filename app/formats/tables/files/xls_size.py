"""Check that an old .xls workbook stays within its format's 65,536 rows and 256 columns.

A damaged one can claim far more, and the reader ends the process when it cannot set that much memory aside.
The records are those of Microsoft's [MS-XLS].
"""

import io
import struct

import olefile

from app.errors import Progress
from app.formats.tables.files.faults import damaged, faults_of, other_archive
from app.formats.tables.files.xlsx_size import Survey

_ROWS, _COLUMNS = 65_536, 256
_DIMENSIONS, _SHARED_TEXTS, _ENCRYPTED, _SHEET, _ROW = 0x200, 0xFC, 0x2F, 0x85, 0x208
_CELLS = {0x6, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}
_HIDDEN = 0x20


def survey_xls(data: bytes, progress: Progress) -> list[Survey]:
    """Return a survey of each sheet, in the workbook's order."""
    with faults_of("Excel", TypeError, AttributeError):
        return _survey_records(_workbook_stream(data), progress)


def _workbook_stream(data: bytes) -> bytes:
    shift, *counts = struct.unpack_from("<H8x2I16xI4xI", data, 30)
    if shift not in (9, 12) or max(counts) > len(data) >> shift:  # both readers trust these counts of sectors
        raise damaged("Excel")
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):  # an .xlsx with a password, which the reader will say
            return b""
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        if name is None:
            raise other_archive([path[0] for path in container.listdir()], is_zip=False)
        if max(container.get_size(name), container.root.size) > len(data):
            raise damaged("Excel")
        return bytes(container.openstream(name).read())


def _survey_records(stream: bytes, progress: Progress) -> list[Survey]:
    sheets: dict[int, Survey] = {}  # by where their records begin
    sheet, at, count = Survey(), 0, 0
    while at + 12 <= len(stream):
        kind, size, row, column = struct.unpack_from("<4H", stream, at)
        sheet = sheets.get(at, sheet)
        if kind == _ENCRYPTED:
            break
        if kind == _SHEET:
            sheets[row + (column << 16)] = Survey()
        if kind == _ROW and stream[at + 16] & _HIDDEN:
            sheet.hidden.add(row + 1)
        if kind in _CELLS and column >= _COLUMNS:
            raise damaged("Excel")
        if kind == _DIMENSIONS:
            top, bottom, left, right = struct.unpack_from("<2I2H" if size == 14 else "<4H", stream, at + 4)
            if bottom > _ROWS or right > _COLUMNS + 1 or (bottom and right and (top >= bottom or left >= right)):
                raise damaged("Excel")
        if kind == _SHARED_TEXTS and struct.unpack_from("<I", stream, at + 8)[0] > len(stream):
            raise damaged("Excel")
        at += 4 + size
        count += 1
        if not count % 50_000:
            progress(at / len(stream))
    return list(sheets.values())
