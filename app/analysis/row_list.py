"""Choose which rows a list holds, and their order."""

from enum import Enum, auto

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.row_checks import prepare_row_checks
from app.analysis.row_fields import FROM_CHECK, Cells, Field, Kind
from app.document.classes import UNLABELLED
from app.document.conditions import RowSet
from app.document.document import Document
from app.document.rows import NO_IDS, Chunk
from app.document.table import category_places
from app.errors import Progress
from fisher_core.arrays import Flags, Floats, Integers

UNCERTAIN_BELOW = 0.8  # probability of the predicted class


class Only(Enum):
    ALL = auto()
    MISCLASSIFIED = auto()
    WRONG_HELD_OUT = auto()
    UNCERTAIN = auto()
    MISFITS = auto()
    NEW = auto()
    TESTED = auto()
    LEFT_OUT = auto()
    SKIPPED = auto()


def needs_check(only: Only, sort_by: Field | None) -> bool:
    return only in (Only.WRONG_HELD_OUT, Only.MISFITS) or (sort_by is not None and sort_by.kind in FROM_CHECK)


def listed_ids(analysis: Analysis, only: Only, sort_by: Field | None, descending: bool, progress: Progress) -> Integers:
    if needs_check(only, sort_by):
        if analysis.fit is None:
            return NO_IDS
        prepare_row_checks(analysis, progress)
    chunks, ids = analysis.document.rows.chunks, []
    keys: list[np.ndarray] = []
    ranks = _text_ranks(analysis.document, sort_by.index) if sort_by and sort_by.kind is Kind.TEXT else None
    for done, chunk in enumerate(chunks):
        progress(done / len(chunks))
        if only is not Only.ALL:
            chunk = chunk.select(_wanted(analysis, chunk, only))
        ids.append(chunk.ids)
        if sort_by is not None and ranks is not None:
            keys.append(ranks[category_places(chunk.values[:, sort_by.index])])
        elif sort_by is not None:
            by_class = sort_by.kind is Kind.CLASS
            keys.append(analysis.document.roles(chunk).classes if by_class else Cells(analysis, chunk).of(sort_by))
    listed = np.concatenate([NO_IDS, *ids])
    if not keys:
        return listed
    key = np.concatenate(keys)
    return listed[(-key if descending else key).argsort(kind="stable")]  # missing values come last either way


def _text_ranks(document: Document, column: int) -> Floats:
    """Give each category its place in sorted order. A last NaN stands for an empty cell."""
    texts = document.table.categories[column].copy()  # numpy lets other threads run while it sorts, but locks the array
    ranks = np.full(len(texts) + 1, np.nan)
    ranks[texts.argsort(kind="stable")] = np.arange(len(texts))
    return ranks


def _wanted(analysis: Analysis, chunk: Chunk, only: Only) -> Flags:
    roles, cells = analysis.document.roles(chunk), Cells(analysis, chunk)
    match only:
        case Only.NEW:
            return np.asarray(roles.included & (roles.classes == UNLABELLED))
        case Only.TESTED:
            return roles.included & roles.tested
        case Only.LEFT_OUT:
            return ~roles.included
        case Only.SKIPPED:
            return roles.included & ~RowSet(analysis.rows(chunk).ids).holds(chunk.ids)
        case Only.MISFITS:
            return cells.checks.fits_no_class
        case Only.UNCERTAIN:
            found = cells.predictions
            return np.asarray((found.labels != UNLABELLED) & (found.posterior.max(axis=1, initial=0) < UNCERTAIN_BELOW))
    labels = cells.checks.held_out_labels if only is Only.WRONG_HELD_OUT else cells.predictions.labels
    return np.asarray((labels != UNLABELLED) & (roles.classes != UNLABELLED) & (labels != roles.classes))
