"""Find parts of a whole, whose sum is constant but for the rounding of their cells.

A fit on the cells as they stand would find a direction in the rounding errors.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from app.formats.tables.columns import Column
from app.formats.tables.numbers import last_place
from app.formats.tables.summary import column_list
from app.formats.tables.table import Question, Table
from app.text.i18n import _
from fisher_core.arrays import Floats

_WHOLES = (100, 1)
_FEWEST_ROWS, _SAMPLED_ROWS = 8, 30
_WIDEST_ROUNDING = 0.05  # as a share of the whole


def with_exact_sums(table: Table, features: list[Column], chosen: bool | None) -> tuple[Table, bool | None]:
    """Rescale each row of rounded parts to its whole, unless that was declined.

    Return a new table, and whether they were rescaled, which is None if there are no such parts.
    """
    found = [] if table.layout.marks else list(_rounded_parts(table, features))
    if not found or chosen is False:
        return table, False if found else None
    table = replace(table, readings=dict(table.readings), questions=list(table.questions), rescaled=found)
    for whole, parts in found:
        scale = whole / np.nan_to_num(table.values(parts).sum(axis=1), nan=whole)
        table.readings |= {c: replace(table.readings[c], values=table.readings[c].values * scale) for c in parts}
        if chosen is None:
            doubt = _("{names} sum to {whole} but for rounding, which a fit would take for information.")
            doubt = doubt.format(names=column_list(parts), whole=whole)
            table.questions.append(Question(doubt, "--exact-sum", "--no-exact-sum", stops_report=False))
    return table, True


def _rounded_parts(table: Table, features: list[Column]) -> Iterator[tuple[int, list[Column]]]:
    """Yield runs of neighbouring features. A few rows show which runs are worth a look at all of them."""
    if len(features) < 2:
        return
    sample = np.array([table.readings[column].values[:_SAMPLED_ROWS] for column in features]).T
    sample = sample[~np.isnan(sample).any(axis=1)]
    if len(sample) < _FEWEST_ROWS:
        return
    # A column that cannot be a part counts as two wholes, which ends every run.
    sample = np.where((sample >= 0) & (sample <= 2 * _WHOLES[0]), sample, 2 * _WHOLES[0])
    running = np.pad(sample.cumsum(axis=1), ((0, 0), (1, 0)))
    means, starts, taken = running.mean(axis=0), np.arange(len(features)), np.zeros(len(features), dtype=bool)
    for whole in _WHOLES:
        stops = np.searchsorted((means[1:] + means[:-1]) / 2, means[:-1] + whole)
        misses = abs(running[:, stops] - running[:, starts] - whole).max(axis=0)
        near = np.flatnonzero((misses <= _WIDEST_ROUNDING * whole) & (stops - starts > 1))
        for start in sorted(near, key=misses.__getitem__)[:_SAMPLED_ROWS]:
            run = slice(start, stops[start])
            if not taken[run].any():
                taken[run] = misses[start] <= 1e-12 * whole
                if _is_rounded(table.values(features[run]), whole):
                    taken[run] = True
                    yield whole, features[run]


def _is_rounded(parts: Floats, whole: int) -> bool:
    parts = parts[~np.isnan(parts).any(axis=1)]
    sums = parts.sum(axis=1)
    miss, allowed = abs(sums - whole).max(), min(sum(map(last_place, parts[:1000].T)) / 2, _WIDEST_ROUNDING * whole)
    # The sum must vary far less than it would if the columns were unrelated.
    return bool(1e-12 * whole < miss <= allowed * (1 + 1e-6) and 0 < 16 * sums.var() < parts.var(axis=0).sum())
