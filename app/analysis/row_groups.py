"""Find what part each row plays in the result, and what has been done to it since the import."""

from typing import NamedTuple

import numpy as np

from app.analysis.inputs import Inputs, usable_rows
from app.document.classes import UNLABELLED
from app.document.conditions import RowSet
from app.document.document import Document
from app.document.held_back import test_file_column
from app.document.rows import ADDED, MOVED, NO_IDS, RELABELLED, Chunk
from fisher_core.arrays import Flags, Integers


class RowGroups(NamedTuple):
    """Every row's id is in exactly one of these."""

    fitted: Integers
    unknown: Integers  # to be classified
    tested: Integers
    unscored: Integers  # test rows of a class that is not fitted
    skipped: Integers  # for a value that is missing, or has no logarithm
    filtered: Integers
    excluded: Integers


class RowChanges(NamedTuple):
    """These are the ids of the rows that were changed since the import."""

    added: Integers
    moved: Integers
    relabelled: Integers
    removed: Integers


def row_groups(document: Document) -> RowGroups:
    inputs, study, chunks = Inputs.of(document), document.study, document.rows.chunks
    usable = {chunk: _usable(document, inputs, chunk) for chunk in chunks}
    is_fitted = np.zeros(len(study.classes) + 1, dtype=bool)  # by label
    for chunk in chunks if study.test_rows else ():
        is_fitted[document.roles(chunk).labels[usable[chunk]]] = True
    is_fitted[UNLABELLED] = False

    def parted(chunk: Chunk) -> list[Integers]:
        roles, complete, excluded = document.roles(chunk), usable[chunk], study.excluded.holds(chunk.ids)
        fitted = complete & (roles.labels != UNLABELLED)
        tested = complete & roles.tested & ~np.isnan(chunk.values[:, study.class_column])
        scored = tested & is_fitted[roles.classes] if study.test_rows else tested
        parts = fitted, complete & ~fitted & ~tested, scored, tested & ~scored, roles.included & ~complete
        return [chunk.ids[which] for which in (*parts, ~roles.included & ~excluded, excluded)]

    return RowGroups(*map(np.concatenate, zip(*map(parted, chunks), [NO_IDS] * len(RowGroups._fields), strict=True)))


def count_sharing_groups(document: Document, ids: Integers, others: Integers) -> int:
    """Count the rows that are in the same group as one of the others."""
    if (column := document.study.group) is None or not len(ids):
        return 0
    own, theirs = (document.rows.take(some).values[:, column] for some in (ids, others))
    return int(np.isin(own, theirs).sum())


def row_changes(document: Document) -> RowChanges:
    """Find what was done to an imported table. A test file's rows are no change to it."""
    assert document.provenance is not None
    imported, test_file, rows_where = document.provenance.ids, test_file_column(document), document.rows.ids_where

    def added(chunk: Chunk) -> Flags:
        return chunk.flagged(ADDED) & ~document.roles(chunk).tested if test_file else chunk.flagged(ADDED)

    kept = rows_where(lambda chunk: ~chunk.flagged(ADDED))
    return RowChanges(
        rows_where(added),
        rows_where(lambda chunk: chunk.flags & (ADDED | MOVED) == MOVED),
        rows_where(lambda chunk: chunk.flags & (ADDED | RELABELLED) == RELABELLED),
        NO_IDS if len(kept) == len(imported) else imported[~RowSet(kept).holds(imported)],
    )


def _usable(document: Document, inputs: Inputs, chunk: Chunk) -> Flags:
    """Flag the rows that have every input. A row to fit that has no logarithm is not skipped: it stops the fit."""
    rows = usable_rows(document, inputs, chunk)
    if document.recipe.transform:
        rows = rows.select((rows.labels != UNLABELLED) | ~inputs.lacks_logarithm(rows.X))
    return document.roles(chunk).included if len(rows) == len(chunk) else RowSet(rows.ids).holds(chunk.ids)
