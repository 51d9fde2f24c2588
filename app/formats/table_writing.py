"""Write columns of text and numbers as CSV or as a workbook, with every digit and no formula."""

import codecs
import io
import math
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from app.errors import Progress, UserError, no_progress
from app.formats.atomic import replacing
from app.formats.export_marks import neutralised
from app.text.i18n import _
from fisher_core.arrays import Floats

_EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
_BLOCK_CELLS = 1 << 15
_FEWEST_ROWS = 32  # in a block, since each of its columns has a cost of its own
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')

# Some rows, column by column: a list of texts or an array of numbers.
Block = list[list[str] | Floats]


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
            stream.writelines(_encoded_parts(sheet, b",", b"\r\n", progress))


def text_parts(sheet: Sheet, separator: str, progress: Progress = no_progress) -> Iterator[str]:
    """Yield the header's line, and then the rows' lines a few at a time."""
    return map(bytes.decode, _encoded_parts(sheet, separator.encode(), b"\n", progress))


def _encoded_parts(sheet: Sheet, separator: bytes, ending: bytes, progress: Progress) -> Iterator[bytes]:
    yield separator.join(delimited_text(name).encode() for name in sheet.header) + ending
    for block in _small_blocks(sheet, progress):
        yield _delimited(block, separator, ending)


def _small_blocks(sheet: Sheet, progress: Progress) -> Iterator[Block]:
    done, step = 0, max(_BLOCK_CELLS // len(sheet.header), _FEWEST_ROWS)
    for block in sheet.blocks:
        for start in range(0, len(block[0]), step):
            progress((done + start) / sheet.rows)
            yield [column[start : start + step] for column in block]
        done += len(block[0])


def _delimited(block: Block, separator: bytes, ending: bytes) -> bytes:
    runs: list[list[bytes]] = []  # for each row, a cell of text or neighbouring cells of numbers
    for kind, group in groupby(block, _kind):
        columns = [*group]
        runs += map(_text_cells, columns) if kind is str else [_number_cells(np.array(columns, kind).T, separator)]
    return ending.join([*map(separator.join, zip(*runs, strict=True)), b""])


def _kind(column: list[str] | Floats) -> type:
    if isinstance(column, list):
        return str
    is_whole = float(column[0]).is_integer() and abs(column).max() < 1e15 and (column == np.trunc(column)).all()
    return np.int64 if is_whole else np.float64


def _text_cells(texts: Any) -> list[bytes]:
    cells = {text: delimited_text(text).encode() for text in set(texts)}
    return list(map(cells.__getitem__, texts))


def delimited_text(text: str) -> str:
    """Make a cell that is no formula. Quote a semicolon or a tab too, where some spreadsheets would start another."""
    text = neutralised(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _number_cells(values: Floats, separator: bytes) -> list[bytes]:
    """Write each row's numbers in their shortest exact form, which orjson does ten times as fast as ``repr``."""
    import orjson

    text = orjson.dumps(np.add(values, 0, order="C"), option=orjson.OPT_SERIALIZE_NUMPY)  # adding 0 turns -0 into 0
    if not np.isfinite(values).all():
        text = text.replace(b"null", b"")
    if values.dtype.kind == "f" and (values == np.trunc(values)).any():
        text = text.replace(b".0,", b",").replace(b".0]", b"]")
    if separator != b",":
        text = text.replace(b",", separator)
    return text[2:-2].split(b"]" + separator + b"[")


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
        writers: list[Callable[..., None]] = [put_text if isinstance(c, list) else write_number for c in block]
        for cells in zip(*(c if isinstance(c, list) else c.tolist() for c in block), strict=True):
            row += 1
            for column, (write, cell) in enumerate(zip(writers, cells, strict=True)):
                write(row, column, cell)
