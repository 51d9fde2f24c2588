"""Read rows from delimited text."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app.document import limits
from app.errors import Progress, UserError, no_progress
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Part, text_part
from app.formats.tables.files.arff import Arff, read_declarations
from app.formats.tables.files.decoding import Lines, detect_encoding
from app.formats.tables.files.libsvm import is_libsvm, open_libsvm
from app.formats.tables.numbers import is_number
from app.formats.tables.source import ColumnBlock, RowBlock, Source, take_head
from app.text.i18n import _

_SEPARATORS = (",", ";", "\t", " ")

_BLOCK_CHARS = 1 << 18
_CHARS_A_COLUMN = 400  # so that a wide table's blocks still hold many rows
_CLOSING_LINES = 100
_SAMPLED_LINES = 300
_SNIFFED_LINES = 40
_SNIFFED_CHARS = 20_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\W*', re.IGNORECASE)
_WIDE_GAP = re.compile(r"\s{2,}|[\t\u3000]")
_BEYOND_CSV = re.compile(r'[%\\"{\t]')
_ODD_SPACES = str.maketrans("\t\u3000", "  ")


@dataclass(kw_only=True)
class TextSource(Source):
    data: bytes
    codec: str
    delimiter: str = ","
    quote: str = '"'
    preamble: int = 0  # lines that hold no cells: Excel's sep= line, or ARFF's declarations
    arff: Arff | None = None
    wide_gaps: bool = False  # space-aligned cells that themselves hold single spaces

    def blocks(self, start: int, plain: Sequence[bool], progress: Progress) -> Iterator[RowBlock | ColumnBlock]:
        self._check_size(start, len(plain))
        record = np.dtype([("", float if number else object) for number in plain])
        quick = any(plain) and not self.wide_gaps
        return self._blocks(start, record if quick else None, max(_BLOCK_CHARS, _CHARS_A_COLUMN * len(plain)), progress)

    def rows(self, start: int, progress: Progress) -> Iterator[RowBlock]:
        return (block for block in self._blocks(start, None, _BLOCK_CHARS, progress) if isinstance(block, RowBlock))

    def _blocks(
        self, start: int, record: np.dtype | None, size: int, progress: Progress
    ) -> Iterator[RowBlock | ColumnBlock]:
        reader = Lines(self.data, self.codec)
        for _line in range(self.preamble):
            reader.line()
        number = self.preamble + 1
        while lines := reader.block(size if number > start else _BLOCK_CHARS // 16):
            progress(reader.done)
            limits.check_size(number // 3)  # blank rows are not data, but there is an end to them too
            records = self._records(lines, record) if record and number >= start else None
            if records is not None:
                fields = (records[name] for name in records.dtype.names or ())
                parts = [text_part(cells.tolist()) if cells.dtype == object else Part(cells.copy()) for cells in fields]
                yield ColumnBlock(number, parts)
                number += len(records)
            else:
                rows = self._arff_rows(self.arff, lines, number) if self.arff else self._rows(lines, reader, number)
                yield RowBlock(max(number, start), rows[max(start - number, 0) :])
                number += len(rows)

    @cached_property
    def _has_quotes(self) -> bool:
        return self.quote.encode() in self.data

    def _records(self, lines: list[str], record: np.dtype) -> np.ndarray | None:
        """Read the lines with numpy, which is several times faster than csv. Return None if they are not regular."""
        text = "".join(lines) if self.arff or self._has_quotes else ""
        spaced = self.delimiter == " "
        if not lines[0].strip() or lines[-1].count(self.quote) % 2:
            return None
        if self.arff and _BEYOND_CSV.search(text):
            return None
        if not spaced and self.quote in text and " " + self.quote in text:
            return None
        try:
            records = np.loadtxt(lines, record, None, None if spaced else self.delimiter, quotechar=self.quote, ndmin=1)
        except ValueError:
            return None
        return records if len(records) == len(lines) else None

    def _arff_rows(self, arff: Arff, lines: list[str], first: int) -> list[list[str]]:
        limits.check_size(len(lines), len(arff.zeros))  # a short sparse row is a full one here
        rows, weights = zip(*map(arff.row, lines, itertools.count(first)), strict=True)
        if any(weights):
            self.declared = replace(self.declared, weighted=True)
        return list(rows)

    def _rows(self, lines: list[str], reader: Lines, first: int) -> list[list[str]]:
        # A quoted cell may run past the block's last line, but not past the file's.
        def rest() -> Iterator[str]:
            yield from iter(reader.line, "")
            raise csv.Error

        source: Iterable[str] = itertools.chain((line + "\n" for line in lines), rest())
        if self.wide_gaps:
            source = (_WIDE_GAP.sub("\t", line.strip()) for line in source)
        elif self.delimiter == " ":
            source = (line.translate(_ODD_SPACES).strip() for line in source)
        delimiter = "\t" if self.wide_gaps else self.delimiter
        parser = csv.reader(source, delimiter=delimiter, quotechar=self.quote, skipinitialspace=True)
        rows = []
        try:
            while parser.line_num < len(lines):
                before = parser.line_num
                row = next(parser)
                if parser.line_num > before + 1 and _swallows_rows(row, delimiter):
                    raise csv.Error
                rows.append(row)
        except csv.Error as fault:
            message = _("Row {row} has a quotation mark that is never closed, or a cell that is far too long.")
            raise UserError(message.format(row=first + len(rows))) from fault
        return rows

    def _check_size(self, start: int, width: int) -> None:
        """Refuse a table that is plainly too large without reading it. The exact check comes as it is read."""
        if width > 1 and len(self.data) > limits.MAX_CELLS:
            rows = min(_count(self.data, "\n"), _count(self.data, self.delimiter) // (width - 1))
            limits.check_size(rows - start - _CLOSING_LINES, width)


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """Say whether two stray quotation marks have made one cell of the rows between them."""
    inner = (line.split(delimiter) for cell in row for line in cell.split("\n")[1:])
    return any(len(cells) >= len(row) > 1 and any(map(is_number, cells)) for cells in inner)


def _count(data: bytes, character: str) -> int:
    codes, step = np.frombuffer(data, dtype=np.uint8), 1 << 20
    code = character.encode("utf-8", "replace")[0]
    return sum(int(np.count_nonzero(codes[at : at + step] == code)) for at in range(0, len(codes), step))


def open_text(content: bytes | str, choices: Choices, progress: Progress) -> Source:
    if isinstance(content, str):
        source = TextSource(data=content.encode("utf-8", "replace"), codec="utf-8")
    else:
        codec = choices.encoding or detect_encoding(content)
        source = TextSource(data=content, codec=codec, encoding=codec)
        if not choices.encoding and not codec.startswith("utf"):
            message = _("The text is not Unicode, and was read as {encoding}. Check that the names look right.")
            source.doubts.append(message.format(encoding=codec))
    source.offers = frozenset({"encoding"} if source.encoding else ())
    lines = Lines(source.data, source.codec).block(_BLOCK_CHARS)
    if is_libsvm(lines):
        return open_libsvm(Lines(source.data, source.codec).each(progress))
    if arff := read_declarations(Lines(source.data, source.codec).each(no_progress)):
        source.arff, source.declared, source.preamble, source.quote = arff, arff.declared, arff.lines, "'"
        source.separator, source.head = ",", take_head(source.rows(1, no_progress))
        return source
    source.offers |= {"header_row", "separator", "decimal"}
    if lines and (hint := _SEPARATOR_LINE.fullmatch(lines[0])):
        source.preamble, source.delimiter = 1, hint[1]
    sample = _sample(itertools.islice(Lines(source.data, source.codec).each(no_progress), source.preamble, None))
    if choices.separator is not None:
        source.delimiter = choices.separator
    elif isinstance(content, str) and any("\t" in line for line in sample or lines[:1]):
        source.delimiter = "\t"  # as every spreadsheet copies
    elif not source.preamble:
        source.delimiter = _detect_separator(sample)
    if len(source.delimiter) != 1 or source.delimiter in source.quote + "\r\n\0":
        raise UserError(_("The separator must be one character, and not a quotation mark."))
    source.separator = source.delimiter
    source.wide_gaps = source.delimiter == " " and _has_wide_gaps(sample)
    source.head = take_head(source.rows(1, no_progress), choices.header_row)
    return source


def _sample(lines: Iterable[str]) -> list[str]:
    """Return the first lines that may hold cells."""
    filled = (line[:_SNIFFED_CHARS] for line in lines if line.strip() and not line.startswith(("# ", "% ", "//")))
    return list(itertools.islice(filled, _SAMPLED_LINES))


def _detect_separator(sample: list[str]) -> str:
    # Runs of spaces count as one, and those that pad another separator do not count.
    lines = [re.sub("[ \u3000]+", " ", line.strip(" ")) for line in sample]
    lines = [re.sub(" (?:(?=[,;|\t])|(?<=[,;|\t] ))", "", line) for line in lines]
    counts = {separator: sum(separator in line for line in lines) for separator in _SEPARATORS}
    common = [separator for separator, count in counts.items() if 2 * count > max(counts.values())]
    if sum("|" in line for line in lines) > 2 * max(counts.values()):  # beside a separator, it is part of an id
        return "|"
    if len(common) < 2:  # nothing to choose between, and the sniffer takes a tenth of a second to import
        return common[0] if common else ","
    from clevercsv import Detector

    lines = lines[-_SNIFFED_LINES:]  # past any titles and notes
    count = max(sum(length < _SNIFFED_CHARS for length in itertools.accumulate(map(len, lines))), 3)
    dialect = Detector().detect("\n".join(lines[:count]), delimiters=common)
    return str(dialect.delimiter) if dialect and dialect.delimiter else common[0]


def _has_wide_gaps(sample: list[str]) -> bool:
    """Say whether cutting only at two or more spaces gives more rows of one width than cutting at each."""
    if not sample or any('"' in line for line in sample):
        return False
    narrow = Counter(len(line.split()) for line in sample).most_common(1)[0]
    wide = Counter(len(_WIDE_GAP.split(line.strip())) for line in sample).most_common(1)[0]
    return wide[0] > 1 and wide[1] > narrow[1]
