"""Judge from a table's first rows where its header and data are."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from app.document import limits
from app.document.groups import EDGE_COLUMNS
from app.errors import UserError
from app.formats.export_marks import ExportMarks, find_marks, restored
from app.formats.tables.files.orange import read_orange_header
from app.formats.tables.numbers import Cell, is_blank, is_missing, is_number, is_unit, parse, written
from app.formats.tables.source import Declared, Row, Source
from app.text.i18n import _
from app.text.meanings import means_class, means_identifier
from app.text.names import tidy_name

_COMMENT = ("#", "%", "//")
_MARKED_NAME = re.compile(r"""#\s*(["'])(.*)\1""")
_SPARE_COLUMNS = 20
FEWEST_TEXT_ROWS = 10

Item = TypeVar("Item")


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # one for each column; empty where the header gives none
    header_row: int  # 0 if there is none
    start: int  # the number of the first row of data
    numeric: Collection[int]  # the columns that begin with numbers
    passed_over: tuple[int, ...]  # titles, units and the like above the data
    declared: Declared
    marks: ExportMarks | None

    def is_inner(self, place: int) -> bool:
        """Say whether a column is far from both ends of a wide table, where nobody puts an id or a counter."""
        return EDGE_COLUMNS < place < len(self.names) - EDGE_COLUMNS


def is_comment(row: Row) -> bool:
    return bool(row) and isinstance(row[0], str) and row[0].lstrip().startswith(_COMMENT) and not is_missing(row[0])


def is_rule(row: Row) -> bool:
    """Tell whether a row is a line of dashes."""
    return all(isinstance(cell, str) and not cell.strip(" -=_+|") for cell in row)


def header_names(row: Row) -> list[str]:
    """Return a row's cells as names, without the empty cells at its end."""
    return [restored(tidy_name(written(cell))) for cell in row[: filled_length(row)]]


def fitted(row: Row, width: int, separator: str | None) -> Row | None:
    """Return the row with exactly ``width`` cells, or None if there is no telling which cell belongs where."""
    if len(row) <= width:
        return None if separator == " " and len(row) < width else [*row, *[""] * (width - len(row))]
    if filled_length(row) <= width:
        return row[:width]
    filled = [cell for cell in row if not is_blank(cell)]
    return filled if separator == "\t" and len(filled) == width else None


def find_layout(source: Source, header_row: int | None, known: Sequence[str]) -> Layout:
    """Find the header and the data. Column names that are ``known`` are taken as they stand."""
    head = source.head
    _check_head(head, None if source.declared.names else header_row)
    if given := source.declared.names:
        numeric = _numeric_columns(list(head.values()), len(given))
        return Layout(given, 0, min(head), numeric, (), source.declared, None)
    if header_row is None and find_marks(header_names(head[min(head)])):
        header_row = min(head)
    body = {number: row for number, row in head.items() if number != header_row}
    if not body or (len(head) == 1 and not any(map(is_number, head[min(head)]))):
        raise UserError(_("The table has a header, but no rows under it."))
    width = _usual_width(list(body.values()), source.separator)
    body = {number: fitted(row, width, source.separator) or row for number, row in body.items()}
    numeric = _numeric_columns(list(body.values()), width)
    start = next((number for number, row in body.items() if _is_data(row, numeric, width)), None)
    if start is None and not numeric and width > 1 and len(body) > FEWEST_TEXT_ROWS:
        return _text_layout(source, header_row, body, width, known)
    if start is None:
        raise UserError(_("No column of numbers was found. Check the separator and the header row."))
    if header_row is None:
        header_row, start = _find_header(body, start, numeric, width, source.separator == " ")
    between = [number for number in body if header_row < number < start]
    declared, type_rows = _declarations(source, header_row, between[:2], width, known)
    marks = find_marks(declared.names)
    for number in reversed(between[type_rows:]):
        if not marks and not _belongs(body[number], numeric, body, start):
            break
        start = number
    names = _aligned(list(declared.names), [row for number, row in body.items() if number >= start], width)
    passed_over = (number for number in body if number < start and number not in (header_row, *between[:type_rows]))
    return Layout(tuple(names), header_row, start, numeric, tuple(passed_over), declared, marks)


def _text_layout(
    source: Source, header_row: int | None, body: dict[int, Row], width: int, known: Sequence[str]
) -> Layout:
    """In a table without numbers, the first row is the header unless its words come again below."""
    if header_row is None:
        first, *below = body.values()
        repeats = sum(any(cell in row[place : place + 1] for row in below) for place, cell in enumerate(first))
        header_row = 0 if 2 * repeats >= width else min(body)
    under = [number for number in body if number > header_row]
    declared, type_rows = _declarations(source, header_row, under[:2], width, known)
    return Layout(
        (*declared.names, *[""] * (width - len(declared.names))), header_row, under[type_rows], (), (), declared, None
    )


def _check_head(head: dict[int, Row], header_row: int | None) -> None:
    if header_row and header_row not in head:
        raise UserError(_("Row {row} cannot be the header: it is empty, or not in the table.").format(row=header_row))
    if not head:
        raise UserError(_("The table is empty."))
    limits.check_size(columns=max(map(filled_length, head.values())))


def _declarations(
    source: Source, header_row: int, under: list[int], width: int, known: Sequence[str]
) -> tuple[Declared, int]:
    """Return what the file says of its columns, and how many of the rows under the header that took."""
    if not header_row:
        return source.declared, 0
    names = header_names(source.head[header_row])
    if find_marks(names) or (known and names == list(known)):
        return Declared(tuple(names)), 0
    header = _header(source.head[header_row], source.separator, width)
    return read_orange_header(header, [source.head[row] for row in under])


def filled_length(row: Row) -> int:
    length = len(row)
    while length and is_blank(row[length - 1]):
        length -= 1
    return length


def _usual_width(rows: list[Row], separator: str | None) -> int:
    rows = [row for row in rows if any(map(is_number, row))] or rows
    rows = [row for row in rows if not is_comment(row)] or rows
    lengths = Counter(map(len, rows))
    width = max(lengths, key=lambda length: (lengths[length], length))
    if separator == "\t" and len(lengths) > 1:
        filled = {sum(not is_blank(cell) for cell in row) for row in rows}
        if len(filled) == 1:  # tabs were doubled to line the cells up
            return filled.pop()
    longest = max(map(filled_length, rows))
    return longest if width > longest + _SPARE_COLUMNS else width


def _numeric_columns(rows: list[Row], width: int) -> Collection[int]:
    """Find the columns that hold mostly numbers, from their first number down."""
    counts = {}
    for place in range(width):
        if width > 2 * EDGE_COLUMNS and all(place < len(row) and is_number(row[place]) for row in rows[-2:]):
            counts[place] = 2
            continue
        cells = [row[place] for row in rows if place < len(row) and not is_missing(row[place])]
        kinds = list(itertools.dropwhile(lambda number: not number, map(is_number, cells)))
        if kinds and 2 * sum(kinds) >= len(kinds) and 4 * sum(kinds) >= min(len(cells), len(rows) - 10):
            counts[place] = sum(kinds)
    return counts.keys()  # in order, and quick to search


def _tally(row: Row, numeric: Collection[int]) -> tuple[int, int]:
    """Count the numbers, and the other words, that the row has in the numeric columns that are judged."""
    cells = [row[place] for place in _ends(list(numeric)) if place < len(row) and not is_missing(row[place])]
    numbers = sum(map(is_number, cells))
    return numbers, len(cells) - numbers


def _is_data(row: Row, numeric: Collection[int], width: int) -> bool:
    numbers, words = _tally(row, numeric)
    full = len(row) == width and 2 * sum(not is_blank(cell) for cell in row) > min(width, len(numeric) + 1)
    return full and numbers > 0 and numbers >= words and not (is_comment(row) and words)


def _belongs(row: Row, numeric: Collection[int], body: dict[int, Row], start: int) -> bool:
    """Tell whether a row above the first full one is data with gaps or slips, and not units or a note."""
    numbers, words = _tally(row, numeric)
    if is_comment(row) or is_rule(row):
        return False
    texts = [place for place, cell in enumerate(row) if place not in numeric and not is_missing(cell)]
    below = [other for number, other in body.items() if number >= start]
    known = any(place < len(other) and other[place] == row[place] for place in texts for other in below)
    return bool(numbers) or known or (not words and sum(not is_blank(cell) for cell in row) > 1)


def _find_header(
    body: dict[int, Row], start: int, numeric: Collection[int], width: int, spaced: bool
) -> tuple[int, int]:
    """Return the header's row, or 0, and the first row of data."""
    merits = {number: _merit(row, numeric, width) for number, row in body.items() if number < start}
    # Names come before their units, but a title of as many words comes before the names.
    best = max(reversed(merits) if spaced else merits, key=merits.__getitem__, default=0)
    named = bool(best) and merits[best][0] >= max(min(2, width), width / 2)
    later, judged = [number for number in body if number > start], len(_ends(list(numeric)))
    # A row of numbers that ends a block of notes, such as "Samples, 150", is followed by the real header.
    for number in later[:10]:
        row = body[number]
        if _tally(row, numeric) == (0, judged) and _merit(row, numeric, width)[0] == width > 1:
            following = [other for other in later if other > number and _is_data(body[other], numeric, width)]
            if not named and len(following) > number:
                return number, following[0]
    complete = named and merits[best][0] >= width - 1
    if later and not complete and _is_numbered_header(body[start], [body[number] for number in later], numeric):
        return start, later[0]
    return (best if named else 0), start


def _merit(row: Row, numeric: Collection[int], width: int) -> tuple[int, bool, bool, int]:
    """Rate a header by its distinct names. Between equals, a usual name wins, and comments, numbers and units lose."""
    names = [name for name in header_names(row) if name != "#"]
    count = len({name for name in names if name and name != "-" and not name.startswith(("(", "[", "（"))})
    usual = any(map(means_class, _ends(names)))
    if not _tally(row, numeric)[1] and len(row) >= width and not usual:
        count = 0
    elif len(names) > width and _tally(row, numeric)[0] + is_comment(row):
        count = min(count, width) - 1
    wordy = not is_comment(row) and len(names) <= width and not any(map(is_number, _ends(row)))
    return min(count, width), usual, wordy, -sum(is_unit(name) for name in _ends(names) if len(name) > 1)


def _ends(cells: Sequence[Item]) -> Sequence[Item]:
    """Return enough of a very long row to judge it by."""
    return cells if len(cells) <= 2 * EDGE_COLUMNS else [*cells[:EDGE_COLUMNS], *cells[-EDGE_COLUMNS:]]


def _is_numbered_header(row: Row, below: list[Row], numeric: Collection[int]) -> bool:
    """Say whether a row that has numbers names the columns all the same: years, wavelengths, or 0, 1, 2."""
    words = {place: cell for place, cell in enumerate(row) if not is_number(cell) and not is_missing(cell)}
    if any(place < len(other) and other[place] == cell for place, cell in words.items() for other in below):
        return False
    if any(place in numeric or means_class(str(cell)) or means_identifier(str(cell)) for place, cell in words.items()):
        return True
    places = [place for place in numeric if is_number(row[place])][:EDGE_COLUMNS]
    values = [_value(row[place]) for place in places]
    rest = [[_value(other[place]) for place in places] for other in below if len(other) == len(row)]
    if len(values) < 3 or not rest:
        return False
    steps = {round(after - before, 6) for before, after in itertools.pairwise(values)}
    if len(steps) == 1 and min(steps) > 0 and any(value % 1 for other in rest for value in other):
        return bool(words) or (values[0] == 0 and steps == {1}) or _is_scale(values, rest, len(places) < len(row))
    return _is_scale(values, rest, len(places) < len(row))


def _is_scale(values: list[float], rest: list[list[float]], named_or_empty_cell: bool) -> bool:
    """Tell whether a first row is unlike the rest, as wavelengths are: in order, or far from their columns' values."""
    ranges = [(min(column), max(column)) for column in zip(*rest, strict=True)]
    far = sum(not 2 * low - high <= value <= 2 * high - low for value, (low, high) in zip(values, ranges, strict=True))
    all_far = len(rest) >= 8 and far > 0.8 * len(values)
    alone_in_order = len(rest) >= 8 and len(values) >= 6 and not any(map(_is_in_order, rest))
    if _is_in_order(values):
        return all_far or (named_or_empty_cell and alone_in_order)
    return all_far and named_or_empty_cell and len(set(values)) == len(values)


def _is_in_order(values: list[float]) -> bool:
    return sorted(set(values)) in (values, values[::-1])


def _value(cell: Cell) -> float:
    if not isinstance(cell, str):
        return cell
    number = parse(cell, ".") or parse(cell, ",")
    return number.value if number else 0.0


def _header(row: Row, separator: str | None, width: int) -> list[str]:
    names = header_names(row)
    if len(names) > width and separator == "\t" and len(filled := list(filter(None, names))) == width:
        names = filled
    if len(names) > width and names[0] == "#":  # as numpy.savetxt writes it
        return names[1:]
    if len(names) > width and separator == " ":
        raise UserError(
            _("The header has {names} words for {columns} columns. Put names that hold spaces in quotation marks, or "
              "read the table without a header (--header-row 0).").format(names=len(names), columns=width)
        )  # fmt: skip
    if names and (marked := _MARKED_NAME.fullmatch(names[0])):
        names[0] = marked[2]
    elif names and names[0].startswith("# ") and not names[0].startswith("# of "):
        names[0] = names[0][2:]
    # Empty cells at its end show that it is not one field short.
    return names + [""] * (min(len(row), width) - len(names))


def _aligned(header: list[str], rows: list[Row], width: int) -> list[str]:
    """Return a name, or an empty one, for each column. R gives its row names no heading at all."""
    used = max(map(filled_length, rows))
    row_names = len({row[0] for row in rows}) == len(rows) and not any(_value(row[0]) % 1 for row in rows)
    if header and len(header) == min(width, used) - 1 and row_names:
        header = ["", *header]
    return header + [""] * (width - len(header))
