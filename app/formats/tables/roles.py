"""Guess which columns name the rows, and which are features."""

from collections.abc import Sequence

import numpy as np

from app.document.classes import UNLABELLED
from app.document.groups import numbers_specimens, repeats_evenly
from app.formats.tables.columns import Column
from app.formats.tables.table import Table
from app.text import meanings
from app.text.names import column_places, folded
from fisher_core.arrays import Floats, Integers

AXES = ("x", "y")
_NEARLY_ALL = 0.8
_SAMPLED_ROWS = 10_000
_MOST_BATCHES = 12
_ID_COLUMNS = 3


def columns_named(table: Table, wanted: Sequence[str]) -> list[Column]:
    """Find each by its name or, failing that, by its number."""
    names, numbers = [column.name for column in table.columns], [column.place + 1 for column in table.columns]
    return [table.columns[place] for place in column_places(wanted, names, numbers)]


def names_rows(table: Table, column: Column) -> bool:
    """Say whether the heading says that the column is an id or a date."""
    if not column.heading:
        others = table.columns if table.layout.header_row else table.columns[:2]
        return column is table.columns[0] and any(other.heading for other in others)
    if meanings.means_class(column.heading):
        return False
    if folded(column.heading) in ("no", "index") or meanings.means_specimen(column.heading):  # NO is also a gas
        return not (table.readings[column].values[:1000] % 1 > 0).any()
    if meanings.means_calendar(column.heading) or meanings.means_identifier(column.heading):
        return True
    if not meanings.hints_at_identifier(column.heading):
        return False
    counts = _whole_value_counts(table, column)
    return len(counts) > 0 and (len(counts) >= _NEARLY_ALL * counts.sum() or repeats_evenly(counts))


def default_features(table: Table, numeric: Sequence[Column], labels: Integers) -> list[Column]:
    allowed = [column for column in numeric if column.place not in table.layout.declared.unused]
    named = [column for column in allowed if table.layout.is_inner(column.place) or not names_rows(table, column)]
    filled = [column for column in named if 2 * table.readings[column].count >= len(table.ids)] or named
    return [column for column in filled if _is_measurement(table, column, labels)] or filled


def _is_measurement(table: Table, column: Column, labels: Integers) -> bool:
    if folded(column.heading) in AXES:  # typed by hand, x may well be 1, 2, 3, 4
        return True
    values, first = table.readings[column].values, column is table.columns[0]
    if _is_partly_words(table, column):
        return False
    if values[0] % 1 > 0 and abs(values[-1] - values[0]) > 0:
        return True
    if table.readings[column].count < len(values):
        present = ~np.isnan(values)
        values, labels = values[present], labels[present]
    if not len(values) or values.min() == values.max():
        return False
    if table.layout.is_inner(column.place) or len(values) < (4 if first else 6):
        return True
    if abs(values).max() > 2**53 or (values != np.floor(values)).any():
        return True
    if meanings.means_remark(column.heading) and len(np.unique(values[:_SAMPLED_ROWS])) <= _MOST_BATCHES:
        return False
    if _codes_the_class(column, values, labels):
        return False
    is_serial = len(values) >= 20 and _is_serial(values, column, first)
    return not (is_serial or _counts_rows(values, labels) or _counts_specimens(values, column, labels))


def _whole_value_counts(table: Table, column: Column) -> Integers:
    """Count how often each number comes in the first rows. There are no counts unless all are whole."""
    some = table.readings[column].values[:1000]
    some = some[~np.isnan(some)]
    return np.unique(some[:0] if (some % 1).any() else some, return_counts=True)[1]


def _codes_the_class(column: Column, values: Floats, labels: Integers) -> bool:
    """Tell whether a column such as "species code" only repeats the class, which would make every result perfect."""
    if not (meanings.hints_at_class(column.heading) or meanings.hints_at_identifier(column.heading)):
        return False
    known = labels != UNLABELLED
    codes = np.zeros(labels.max() + 1)
    codes[labels[known]] = values[known]
    return bool(known.any() and (codes[labels[known]] == values[known]).all())


def _is_partly_words(table: Table, column: Column) -> bool:
    """Tell ticket numbers such as "PC 17599" from measurements with a few kinds of remark, such as "<0.1"."""
    reading = table.readings[column]
    if reading.count == len(table.ids):
        return False
    strays = np.flatnonzero(reading.strays)
    words = {column.cell(place) for place in strays[:100].tolist()}
    return 10 * len(strays) > len(table.ids) and 2 * len(words) > max(len(strays[:100]), 20)


def _counts_rows(values: Floats, labels: Integers) -> bool:
    """Tell whether it goes 1, 2, 3 and so on, perhaps afresh in each class and, in a longer table, with gaps."""
    least = 1 if len(values) < 20 else 0.5
    if (values[1:] > values[:-1]).all() and (np.diff(values) == 1).mean() >= least:
        return True
    values, labels = values[:_SAMPLED_ROWS], labels[:_SAMPLED_ROWS]
    order = np.argsort(labels, kind="stable")
    steps = np.diff(values[order])[np.diff(labels[order]) == 0]
    return bool(4 * len(steps) >= 3 * len(values) and (steps > 0).all() and (steps == 1).mean() >= least)


def _counts_specimens(values: Floats, column: Column, labels: Integers) -> bool:
    """Tell whether one of the first columns numbers specimens, each of which has one class."""
    if column.place >= _ID_COLUMNS or not numbers_specimens(values):
        return False
    return bool(np.diff(values)[np.diff(labels) != 0].all())


def _is_serial(values: Floats, column: Column, first: bool) -> bool:
    """Tell whether whole numbers are a counter with gaps, a shuffled one, or long case numbers without a heading."""
    if first and (np.diff(values) > 0).all():
        return True
    if first and not column.heading and np.median(some := values[:1000]) >= 100_000:
        return len(np.unique(some)) > _NEARLY_ALL * len(some)
    return bool(np.ptp(values) == len(values) - 1 and np.bincount((values - values.min()).astype(int)).all())
