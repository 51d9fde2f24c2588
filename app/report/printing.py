"""Fit a table to a page. Widths are in digits, so that each format can turn them into its own units."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import chain

from app.report.sections import Table, cell_text
from app.text.numbers import MINUS

KEPT_WHOLE = 25  # rows; a longer table may run on to the next page

_PADDING = 3
_LONGEST_TEXT, _LONGEST_HEADER = 30, 13  # longer ones are wrapped
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Part:
    """A part holds as many of a table's columns as fit across a page. The column of names is in every part."""

    places: Sequence[int]  # of the columns in the table
    widths: Sequence[int]
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


def printable(text: str) -> str:
    """Blank the characters that would break a line, steer a terminal or make XML invalid."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def text_width(text: str) -> int:
    """Count the columns that a text takes. Japanese characters take two."""
    if text.replace(MINUS, "").isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(mark) in "WF") for mark in text)


def column_texts(table: Table, digits: int) -> list[list[str]]:
    """Write a table's cells, column by column."""
    return [[printable(cell_text(cell, digits)) for cell in column] for column in zip(*table.rows, strict=True)]


def parts(table: Table, room: int) -> Iterator[Part]:
    """Split a table into the fewest parts that are each at most ``room`` wide, and about as wide as each other."""
    headers, columns = [*map(printable, table.headers)], column_texts(table, 5)
    widths = [_width(header, column) for header, column in zip(headers, columns, strict=True)]
    room -= widths[0]
    groups = _grouped(widths, room)
    while room > max(widths[1:]) and len(narrower := _grouped(widths, room - 1)) == len(groups) > 1:
        groups, room = narrower, room - 1
    for group in groups:
        places = [0, *group]
        rows = list(zip(*(columns[place] for place in places), strict=True))
        yield Part(places, [widths[place] for place in places], [headers[place] for place in places], rows)


def _width(header: str, texts: Sequence[str]) -> int:
    words = ((_lettered_width(word) * 9 + 4) // 8 for word in header.split())  # they are bold
    widest = nlargest(20, texts, key=text_width)
    longest = max(chain(words, map(_lettered_width, widest), [min(text_width(header) * 9 // 8, _LONGEST_HEADER)]))
    return min(longest, _LONGEST_TEXT) + _PADDING


def _lettered_width(text: str) -> int:
    """Measure a text in digits, allowing for capitals and the few small letters that are wider."""
    return text_width(text) + sum(mark.isupper() + (mark in "mwMW") for mark in text) // 3


def _grouped(widths: Sequence[int], room: int) -> list[list[int]]:
    groups: list[list[int]] = []
    left = 0
    for place, width in enumerate(widths[1:], 1):
        if width > left:
            groups.append([])
            left = room
        groups[-1].append(place)
        left -= width
    return groups
