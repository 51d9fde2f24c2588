"""Find the column that tells which rows are repeated measurements of one specimen."""

import numpy as np

from app.document.classes import UNLABELLED
from app.document.document import Document
from app.text import meanings
from fisher_core import validation
from fisher_core.arrays import Floats, Integers

_MOST_TRIED = 20
_FEWEST_SPECIMENS = 8
EDGE_COLUMNS = 200  # nobody puts the specimen's number further than this from both ends of a table


def guess_group(document: Document) -> int | None:
    """Return a column of text or ids that names groups. One that is named as a specimen comes first."""
    study, names = document.study, document.columns
    edges = [*range(len(names))[:EDGE_COLUMNS], *range(len(names))[-EDGE_COLUMNS:]]
    free = {*document.table.categories, *edges} - {study.class_column, *study.features}
    found = [column for column in sorted(free) if _could_name_specimens(document, column)]
    found.sort(key=lambda column: not meanings.means_specimen(names[column]))
    return next((column for column in found[:_MOST_TRIED] if _names_groups(document, column)), None)


def numbers_specimens(values: Floats) -> bool:
    """Say whether numbers count specimens, as 1, 1, 2, 2, 3, 3 do. If they start elsewhere, they must repeat evenly."""
    if not np.isin(np.diff(values), (0, 1)).all():
        return False
    counts = np.unique(values, return_counts=True)[1]
    return bool(len(counts) >= _FEWEST_SPECIMENS and counts.mean() > 1 and (values[0] == 1 or repeats_evenly(counts)))


def repeats_evenly(counts: Integers) -> bool:
    """Say whether many values each come the same few times, as the ids of specimens do and measurements do not."""
    usual = np.median(counts)
    return bool(len(counts) >= _FEWEST_SPECIMENS and usual > 1 and (counts == usual).mean() >= 0.8)


def _could_name_specimens(document: Document, column: int) -> bool:
    name = document.columns[column]
    if meanings.means_calendar(name):
        return False
    if document.table.is_text(column):
        return meanings.means_specimen(name) or len(document.table.categories[column]) >= 2 * len(document.classes)
    values = document.table.cells(column)
    is_named = meanings.means_specimen(name) or meanings.means_identifier(name) or meanings.hints_at_identifier(name)
    return not (values[:1000] % 1 > 0).any() and (is_named or numbers_specimens(values[~np.isnan(values)]))


def _names_groups(document: Document, column: int) -> bool:
    values = document.table.cells(column)
    if (np.diff(values) > 0).all():  # as most ids are, which spares sorting them
        return False
    labels = np.concatenate([document.roles(chunk).labels for chunk in document.rows.chunks])
    values = np.where(np.isnan(values), -0.5 - np.arange(len(values)), values)  # a row without a value is alone
    fitted, is_named = labels != UNLABELLED, meanings.means_specimen(document.columns[column])
    return bool(fitted.any()) and validation.names_groups(values[fitted], labels[fitted], is_named)
