"""Find the rows of means, totals and the like that people put under each class.

Average can be a grade and SD a strain of rat, so a word is not enough: the numbers must be those of the rows above.
"""

import itertools
from collections.abc import Mapping

import numpy as np

from app.formats.tables.columns import Column, Reading
from app.formats.tables.numbers import last_place
from app.text.meanings import hints_at_statistic
from fisher_core.arrays import Flags, Floats

_MOST_ROWS = 5000  # in a sheet that was laid out by hand
_MOST_COLUMNS = 10
_FEWEST_SUMMED = 3


def summary_rows(readings: Mapping[Column, Reading], rows: int) -> Flags:
    """Flag each run of rows that are named as statistics, if one of them is the mean or the sum of the rows above."""
    found = np.zeros(rows, dtype=bool)
    numbers = [reading.values for reading in readings.values() if reading.is_numeric][:_MOST_COLUMNS]
    if rows > _MOST_ROWS or not numbers:
        return found
    worded = (column for column in readings if any(part.words is not None for part in column.parts))
    for column in itertools.islice(worded, _MOST_COLUMNS):
        if (named := _named_as_statistics(column)).any():
            found |= _confirmed(named, np.column_stack(numbers))
    return found


def _named_as_statistics(column: Column) -> Flags:
    """Flag the cells. A word that ever fills two neighbouring cells is an ordinary value."""
    if not (words := set(filter(hints_at_statistic, set(column.words())))):
        return np.zeros(0, dtype=bool)
    cells = [part.cell(place) for part in column.parts for place in range(len(part))]
    ordinary = {cell for cell, below in itertools.pairwise(cells) if cell == below}
    return np.array([cell in words and cell not in ordinary for cell in cells])


def _confirmed(named: Flags, values: Floats) -> Flags:
    """Keep the runs whose numbers bear them out. If under half do, that is chance."""
    edges = np.flatnonzero(np.diff(named, prepend=False, append=False)).tolist()
    found, runs = np.zeros_like(named), 0
    for top, start, stop in zip([0, *edges[1::2]], edges[::2], edges[1::2], strict=False):
        blocks = values[top:start], values[:start][~named[:start]]
        if any(_sums_up(row, block) for row in values[start:stop][:_MOST_COLUMNS] for block in blocks):
            found[start:stop], runs = True, runs + 1
    return found & (4 * runs >= len(edges))


def _sums_up(row: Floats, block: Floats) -> bool:
    """Say whether most of a row's numbers are the block's means or sums, as far as they are written."""
    if len(block) < _FEWEST_SUMMED or not (filled := np.isfinite(row) & (abs(row) < 1e15)).any():
        return False
    row, block = row[filled], block[:, filled]
    sums = np.nansum(block, axis=0)
    means = sums / np.maximum(np.isfinite(block).sum(axis=0), 1)
    allowed = np.array([0.501 * last_place(value) for value in row[:, None]]) + 1e-9 * abs(row)
    return any(2 * (abs(row - result) <= allowed).sum() > len(row) for result in (means, sums))
