"""Change a document's rows and clouds. Each edit is a pure function from one document to the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from app.document import limits
from app.document.conditions import NO_ROWS
from app.document.document import Cloud, Document
from app.document.rows import ADDED, ATTACHED, MOVED, RELABELLED, Chunk, Rows
from app.errors import UserError
from app.text.i18n import _
from fisher_core.arrays import Floats, Integers
from fisher_core.sampling import place_draws, standard_draws

_ALL = slice(None)


def add_rows(document: Document, cells: Floats, flags: int = ADDED) -> Document:
    """Append rows that have a stored cell, or NaN, for every column."""
    rows = document.rows
    limits.check_size(len(rows) + len(cells), len(document.columns))
    check_values(cells)
    return _with_rows(document, rows.appended(np.arange(rows.next_id, rows.next_id + len(cells)), cells, flags))


def add_points(document: Document, points: ArrayLike, labels: ArrayLike) -> Document:
    """Append points given in the features in use, with one label or one for each. Other columns are left empty."""
    return add_rows(document, _widened(document, np.asarray(points, dtype=float), document.features, labels))


def delete_rows(document: Document, ids: Integers) -> Document:
    return _without_dead_clouds(_with_rows(document, document.rows.without(ids)), ids)


def move_rows(document: Document, ids: Integers, shift: Floats) -> Document:
    """Shift rows along the features in use."""

    def move(values: Floats, places: Integers, _ids: Integers) -> None:
        for column, step in zip(document.features, shift, strict=True):
            values[:, column][places] += step
        check_values(values)

    return _written(document, ids, move, MOVED)


def set_cells(document: Document, ids: Integers, column: int, cells: Floats) -> Document:
    """Put one stored cell for each of these ascending ids into a column."""
    check_values(cells)

    def write(values: Floats, places: Integers, own_ids: Integers) -> None:
        values[places, column] = cells[ids.searchsorted(own_ids)]

    return _written(document, ids, write, RELABELLED if column == document.study.class_column else MOVED)


def set_text(document: Document, ids: Integers, column: int, text: str) -> Document:
    """Put the same text into some rows of a column of text."""
    table, cell = document.table.with_texts(column, [text])
    return set_cells(replace(document, table=table), ids, column, cell.repeat(len(ids)))


def relabel_rows(document: Document, ids: Integers, label: int) -> Document:
    """Give rows a class, or UNLABELLED. Rows that have it already are left as they are."""
    rows = document.rows.take(ids)
    ids = rows.ids[document.roles(rows).classes != label]
    return set_cells(document, ids, document.study.class_column, class_cells(document, np.full(len(ids), label)))


def clear_rows(document: Document) -> Document:
    """Remove every row, and the choices that picked among them."""
    if not len(document.rows):
        return document
    study = replace(document.study, filters=(), excluded=NO_ROWS, test_rows=None, group=None)
    return Document(replace(document.table, rows=Rows(len(document.columns))), study)


def class_cells(document: Document, labels: ArrayLike) -> Floats:
    """Return the cell of the class column that stands for each label, and NaN for UNLABELLED."""
    names = document.table.categories[document.study.class_column].tolist()
    lookup = np.array([*(names.index(style.name) for style in document.classes), np.nan])
    return np.asarray(lookup[np.asarray(labels, dtype=np.intp)])


def add_cloud(document: Document, label: int, mean: ArrayLike, shape: Floats, count: int, seed: int) -> Document:
    """Add a cloud in the two features in use. It is the last of the new document's clouds."""
    key = max((cloud.key for cloud in document.clouds), default=0) + 1
    first, second = document.features
    cloud = Cloud(key, label, (first, second), np.array(mean, dtype=float), shape, seed, 0, np.empty((0, 2)))
    return _drawn(document, cloud, count)


def reshape_cloud(document: Document, cloud: Cloud, mean: Floats, shape: Floats, part: slice = _ALL) -> Document:
    """Give a cloud a new affine map. Its attached points follow, or for a draft those of a part of its draws."""

    def follow(chunk: Chunk, places: Integers) -> Chunk:
        start, stop = int(places[0]), int(places[-1]) + 1
        first, last = (chunk.ids[[start, stop - 1]] - cloud.first_id).tolist()
        rows: slice | Integers
        if len(places) == last - first + 1 and chunk.flagged(ATTACHED)[start:stop].all():  # slices spare picking rows
            rows, draws = slice(start, stop), cloud.draws[first : last + 1]
        else:
            rows = places[chunk.flagged(ATTACHED)[places]]
            draws = cloud.draws.take(chunk.ids[rows] - cloud.first_id, axis=0)
        points, values = place_draws(draws, mean, shape), chunk.values.copy(order="F")
        check_values(points)
        for axis, column in enumerate(cloud.columns):
            values[:, column][rows] = points[:, axis]
        return Chunk(chunk.ids, values, chunk.flags)

    clouds = tuple(replace(c, mean=mean, shape=shape) if c.key == cloud.key else c for c in document.clouds)
    ids = cloud.first_id + np.arange(*part.indices(len(cloud.draws)))
    return replace(_with_rows(document, document.rows.changed(ids, follow)), clouds=clouds)


def resample_cloud(document: Document, key: int, count: int, seed: int) -> Document:
    """Draw a cloud again. Points that were detached from it stay."""
    cloud = next(cloud for cloud in document.clouds if cloud.key == key)
    return _drawn(remove_cloud(document, cloud), replace(cloud, seed=seed), count)


def remove_cloud(document: Document, cloud: Cloud) -> Document:
    members = document.rows.take(cloud.ids)
    return delete_rows(document, members.ids[members.flagged(ATTACHED)])


def check_values(values: Floats) -> None:
    if (values > limits.MAX_VALUE).any() or (values < -limits.MAX_VALUE).any():
        raise UserError(_("A value is too large: Fisher Lab takes up to {limit:g}.").format(limit=limits.MAX_VALUE))


def _drawn(document: Document, cloud: Cloud, count: int) -> Document:
    limits.check_size(len(document.rows) + count, len(document.columns))
    cloud = replace(cloud, first_id=document.rows.next_id, draws=standard_draws(count, cloud.seed))
    cells = _widened(document, place_draws(cloud.draws, cloud.mean, cloud.shape), cloud.columns, cloud.label)
    return replace(add_rows(document, cells, ADDED | ATTACHED), clouds=(*document.clouds, cloud))


def _written(
    document: Document, ids: Integers, write: Callable[[Floats, Integers, Integers], None], flag: int
) -> Document:
    """Let ``write(values, places, ids)`` change a copy of each chunk's cells. Its rows leave their clouds."""

    def change(chunk: Chunk, places: Integers) -> Chunk:
        values, flags = chunk.values.copy(order="F"), chunk.flags.copy()
        write(values, places, chunk.ids[places])
        flags[places] = flags[places] & ~np.uint8(ATTACHED) | flag
        return Chunk(chunk.ids, values, flags)

    return _without_dead_clouds(_with_rows(document, document.rows.changed(ids, change)), ids)


def _with_rows(document: Document, rows: Rows) -> Document:
    return document if rows is document.rows else replace(document, table=replace(document.table, rows=rows))


def _without_dead_clouds(document: Document, touched: Integers) -> Document:
    """Drop the clouds that have just lost their last point."""

    def lives(cloud: Cloud) -> bool:
        start, stop = cloud.first_id, cloud.first_id + len(cloud.draws)
        if not len(touched) or touched[-1] < start or touched[0] >= stop:
            return True
        chunks = (chunk for chunk in document.rows.chunks if chunk.last_id >= start)
        return any((chunk.flags[slice(*chunk.ids.searchsorted([start, stop]))] & ATTACHED).any() for chunk in chunks)

    clouds = tuple(filter(lives, document.clouds))
    return document if clouds == document.clouds else replace(document, clouds=clouds)


def _widened(document: Document, points: Floats, columns: Sequence[int], labels: ArrayLike) -> Floats:
    cells = np.full((len(points), len(document.columns)), np.nan, order="F")
    cells[:, list(columns)] = points
    cells[:, document.study.class_column] = class_cells(document, labels)
    return cells
