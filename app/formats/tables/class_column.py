"""Guess which column is the class."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.document import limits
from app.document.groups import EDGE_COLUMNS
from app.formats.tables.columns import Column
from app.formats.tables.labels import read_labels
from app.formats.tables.roles import AXES, names_rows
from app.formats.tables.table import Table
from app.text import meanings
from app.text.names import folded
from fisher_core.arrays import Floats

_MOST_NUMBERED_CLASSES = 30
_FEW_CLASSES = 10
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}|\d{1,2}:\d\d")
# How likely a column is to be the class.
_UNLIKELY, _NUMBERS, _FIRST, _TEXT, _LAST, _OUTCOME, _USUAL_NAME = range(7)


class Candidate(NamedTuple):
    column: Column
    rank: int
    classes: int
    numbered: bool


def guess_label(table: Table, taken: set[Column]) -> tuple[Column | None, list[Column]]:
    """Return the likeliest class column and, if that is in doubt, all the likely ones."""
    layout = table.layout
    declared = layout.marks.label if layout.marks else layout.declared.label
    free = [column for column in table.columns if column not in taken]
    for column in free:
        if column.place == declared:
            return column, []
    first, last = _edge(table, table.columns), _edge(table, table.columns[::-1])
    found = [candidate for column in free if (candidate := _candidate(table, column, first, last))]
    if not found:
        return None, []
    ends = last, table.columns[-1]

    def merit(candidate: Candidate) -> tuple[int, ...]:
        is_hinted, is_few = meanings.hints_at_class(candidate.column.heading), candidate.classes <= _FEW_CLASSES
        return candidate.rank, candidate.classes > 1, is_hinted, candidate.column in ends, is_few

    best = max(found, key=merit)
    # A usual name has only its like for rivals. Otherwise text and both edges are likely too.
    least = _OUTCOME if best.rank >= _OUTCOME else min(best.rank, _FIRST if best.numbered else _TEXT)
    rivals = [other.column for other in found if other.rank >= least]
    return best.column, rivals if len(rivals) > 1 or (best.rank <= _NUMBERS and best.column is not last) else []


def has_class(table: Table) -> bool:
    """Tell whether some column is plainly a class."""
    first, last = _edge(table, table.columns), _edge(table, table.columns[::-1])
    found = (_candidate(table, column, first, last) for column in (last, first, *table.columns) if column)
    return table.layout.declared.label is not None or any(
        c and c.rank >= _FIRST and 1 < c.classes < len(table.ids) for c in found
    )


def _edge(table: Table, columns: Sequence[Column]) -> Column | None:
    """Return the first of the columns, past ids, dates, remarks and those that are mostly empty."""
    for column in columns:
        reading = table.readings[column]
        filled = reading.count + int(np.count_nonzero(reading.strays))
        if 2 * filled >= len(table.ids) and not _is_aside(table, column):
            return column
    return None


def _is_aside(table: Table, column: Column) -> bool:
    return (
        column.place in table.layout.declared.set_aside
        or meanings.means_remark(column.heading)
        or names_rows(table, column)
    )


def _candidate(table: Table, column: Column, first: Column | None, last: Column | None) -> Candidate | None:
    reading, rows = table.readings[column], len(table.ids)
    usual = meanings.means_class(column.heading) and column.place not in table.layout.declared.set_aside
    numbered = reading.is_numeric and column.place not in table.layout.declared.unused
    if numbered and not usual and table.layout.is_inner(column.place):
        return None
    hinted = meanings.hints_at_class(column.heading) or folded(column.heading) == "y"
    if numbered and len(table.columns) > EDGE_COLUMNS and not (usual or hinted or column in (first, last)):
        return None
    if numbered and (len(table.columns) == 1 or not _could_number_classes(reading.values, usual)):
        return None
    labels = read_labels(column)
    if labels is None:
        return Candidate(column, _USUAL_NAME, limits.MAX_CLASSES + 1, False) if usual and not numbered else None
    classes, labelled = len(labels.names), int(np.count_nonzero(labels.codes >= 0))
    few = classes <= _FEW_CLASSES and not (numbered and meanings.means_count(column.heading))
    if usual:
        # A class column with one name, or none, is still the class column of a plain x, y, class table.
        rank = _USUAL_NAME if classes > 1 else _UNLIKELY if len(table.columns) > 3 else _TEXT
    elif classes < 2 or (2 * classes > labelled and (numbered or classes > 3) and (classes == labelled or rows > 12)):
        return None
    elif numbered and folded(column.heading) in AXES and {folded(c.heading) for c in table.columns} >= set(AXES):
        if len(table.columns) > 2 or 4 * classes >= rows:
            return None
        rank = _UNLIKELY
    elif _is_aside(table, column) or (2 * labelled < rows and numbered) or any(map(_DATE.match, labels.names[:3])):
        rank = _NUMBERS if few and meanings.means_remark(column.heading) else _UNLIKELY
    elif few and meanings.means_outcome(column.heading):
        rank = _OUTCOME
    elif few and column is last and (not numbered or hinted or _ends_in_classes(table, column, classes)):
        rank = _LAST
    elif (hinted and (few or column is last)) or (not numbered and 2 * labelled >= rows):
        rank = _TEXT
    else:
        rank = _FIRST if few and column is first and not _is_like(table, column, 1) else _NUMBERS
    return Candidate(column, rank, classes, numbered)


def _ends_in_classes(table: Table, last: Column, classes: int) -> bool:
    """Tell whether a last column of a few numbers is more than a small count, or one more rating like its neighbour."""
    return classes == 2 or (3 * classes <= len(table.ids) and not _is_like(table, last, -1))


def _is_like(table: Table, column: Column, side: int) -> bool:
    """Tell whether the two columns beside it have the same range of whole numbers."""
    place = table.columns.index(column)
    readings = [table.readings[other] for other in table.columns[place::side][:3]]
    if len(readings) < 3 or not all(found.is_numeric and not (found.values % 1 > 0).any() for found in readings):
        return False
    return len({(np.nanmin(found.values), np.nanmax(found.values)) for found in readings}) == 1


def _could_number_classes(values: Floats, usual_name: bool) -> bool:
    """Tell whether they are a few whole numbers. Under a name such as "group", more will do, or doses like 0.5."""
    most = limits.MAX_CLASSES if usual_name else _MOST_NUMBERED_CLASSES
    most_fractions = min(len(values) // 4, 10) if usual_name else 0
    for some in (values[:1000], values[:: len(values) // 10_000 + 1]):  # samples, for speed
        distinct = np.unique(some[~np.isnan(some)])
        if len(distinct) > most or ((distinct % 1).any() and len(distinct) > most_fractions):
            return False
    return True
