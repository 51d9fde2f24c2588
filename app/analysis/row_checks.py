"""Find how far each row's prediction can be trusted: what a fit without the row says, and how typical the row is."""

from dataclasses import dataclass

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.checking import check
from app.document.classes import UNLABELLED
from app.document.conditions import RowSet
from app.document.rows import Chunk
from app.errors import Progress, no_progress
from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.classifiers.protocol import softmax
from fisher_core.progress import part


@dataclass(frozen=True, eq=False)
class RowChecks:
    """These follow a chunk's rows. Where a row has no such result, there is NaN, False or UNLABELLED."""

    typicality: Floats  # (n,) of every row that is classified
    fits_no_class: Flags  # (n,)
    held_out_labels: Integers  # (n,) of the fitted rows only
    held_out_posterior: Floats  # (n, K) in the order of the fit's classes


def prepare_row_checks(analysis: Analysis, progress: Progress = no_progress, for_picture: bool = False) -> None:
    """Do the slow work behind `row_checks`, and that of drawing the rows held out if asked. There must be a fit."""
    check(analysis, part(progress, 0, 0.6)).held_out.measure(part(progress, 0.6, 1), scores=for_picture)


def row_checks(analysis: Analysis, chunk: Chunk) -> RowChecks:
    checked, count = check(analysis), len(chunk)
    held_out, rows = checked.held_out, analysis.rows(chunk)
    found = RowChecks(
        np.full(count, np.nan),
        np.zeros(count, dtype=bool),
        np.full(count, UNLABELLED, dtype=np.int16),
        np.full((count, len(held_out.classes)), np.nan),
    )
    start = int(checked.ids.searchsorted(chunk.ids[0])) if count else 0
    places: Integers | slice = slice(None)
    own: Integers | slice = slice(start, start + count)
    is_fitted = np.ones(len(rows), dtype=bool)
    if not np.array_equal(checked.ids[own], chunk.ids):  # most chunks are fitted whole, and need no search
        is_fitted = RowSet(checked.ids).holds(rows.ids)
        places, own = chunk.ids.searchsorted(rows.ids[is_fitted]), checked.ids.searchsorted(rows.ids[is_fitted])
    found.typicality[places], found.fits_no_class[places] = held_out.typicality[own], held_out.fits_no_class[own]
    found.held_out_labels[places] = held_out.classes.take(held_out.chosen[own])
    if held_out.fit.has_probabilities:  # for these rows only, since `posterior` would be kept for all
        found.held_out_posterior[places] = softmax(held_out.scores[own])
    if len(new := rows.select(~is_fitted)):
        places = chunk.ids.searchsorted(new.ids)
        found.typicality[places], found.fits_no_class[places] = held_out.typicality_of(new.X)
    return found


def misfit_ids(analysis: Analysis) -> Integers:
    """Return the rows, fitted or not, that fit no class."""
    return analysis.document.rows.ids_where(lambda chunk: row_checks(analysis, chunk).fits_no_class)
