"""Write columns of text and numbers as CSV or as a workbook, with every digit and no formula."""

import codecs
import io
import math
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from app.errors import Progress, UserError, no_progress
from app.formats.atomic import replacing
from app.formats.delimited import Block, Texts, delimited_lines, delimited_text
from app.text.i18n import _

_EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
_BLOCK_CELLS = 1 << 16
_FEWEST_ROWS = 32  # in a block, since each of its columns has a cost of its own


@dataclass(frozen=True, eq=False)
class Sheet:
    header: list[str]
    rows: int
    blocks: Iterable[Block]


def write_sheet(path: Path, sheet: Sheet, progress: Progress = no_progress) -> None:
    """Write a workbook if the name ends in .xlsx, and otherwise CSV."""
    workbook = path.suffix.lower() == ".xlsx"
    if workbook and sheet.rows >= _EXCEL_ROWS:
        message = _("An Excel sheet holds {limit:,} rows of data, and there are {count:,}. Save them as CSV instead.")
        raise UserError(message.format(limit=_EXCEL_ROWS - 1, count=sheet.rows))
    if workbook and len(sheet.header) > EXCEL_COLUMNS:
        message = _("An Excel sheet holds {limit:,} columns, and there are {count:,}. Save them as CSV instead.")
        raise UserError(message.format(limit=EXCEL_COLUMNS, count=len(sheet.header)))
    with replacing(path) as stream:
        if workbook:
            _write_workbook(stream, sheet.header, _small_blocks(sheet, progress))
        else:
            # Without the byte-order mark, Excel takes the text for the system's old code page.
            stream.write(codecs.BOM_UTF8)
            stream.writelines(delimited_parts(sheet, b",", b"\r\n", progress))


def delimited_parts(sheet: Sheet, separator: bytes, ending: bytes, progress: Progress = no_progress) -> Iterator[bytes]:
    """Yield the header's line in UTF-8, and then the rows' lines a few at a time."""
    yield separator.join(delimited_text(name).encode() for name in sheet.header) + ending
    for block in _small_blocks(sheet, progress):
        yield delimited_lines(block, separator, ending)


def _small_blocks(sheet: Sheet, progress: Progress) -> Iterator[Block]:
    done, step = 0, max(_BLOCK_CELLS // len(sheet.header), _FEWEST_ROWS)
    for block in sheet.blocks:
        for start in range(0, len(block[0]), step):
            progress((done + start) / sheet.rows)
            yield [column[start : start + step] for column in block]
        done += len(block[0])


class _Exact(float):
    """XlsxWriter formats numbers to 16 digits, and a float may need 17."""

    def __format__(self, specification: str) -> str:
        return float.__repr__(self)


def _write_workbook(stream: BinaryIO, header: list[str], blocks: Iterator[Block]) -> None:
    import xlsxwriter

    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet = book.add_worksheet(_("Predictions"))
        try:
            _fill_sheet(sheet, header, blocks, book.add_format({"bold": True}))
            book.close()
        except xlsxwriter.exceptions.FileCreateError as fault:
            raise fault.args[0] from fault  # the OSError that it wraps
        finally:
            sheet.row_data_fh.close()
    stream.write(packed.getbuffer())


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """Put a text into a cell of an XlsxWriter sheet, as it is."""
    if text.startswith("<r>") and text.endswith("</r>"):  # write_string would pass this through as XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    elif text:
        sheet.write_string(row, column, text, *style)


def _fill_sheet(sheet: Any, header: list[str], blocks: Iterator[Block], bold: Any) -> None:
    def write_number(row: int, column: int, value: float) -> None:
        if math.isfinite(value):
            sheet.write_number(row, column, _Exact(value + 0.0))

    sheet.freeze_panes(1, 0)
    for column, name in enumerate(header):
        sheet.set_column(column, column, min(max(len(name) + 3, 12), 30))
        write_text(sheet, 0, column, name, bold)
    row, put_text = 0, partial(write_text, sheet)
    for block in blocks:
        writers: list[Callable[..., None]] = [put_text if isinstance(c, Texts) else write_number for c in block]
        for cells in zip(*((c.each() if isinstance(c, Texts) else c).tolist() for c in block), strict=True):
            row += 1
            for column, (write, cell) in enumerate(zip(writers, cells, strict=True)):
                write(row, column, cell)
