"""Find what the rows of a table are called."""

import numpy as np

from app.document.document import Document
from app.document.rows import Chunk
from app.text.names import short
from fisher_core.arrays import Integers

_MOST_REPEATS = 5  # rows with one name


def name_column(document: Document) -> int | None:
    """Find the column that names the rows: a text that mostly differs between them, or else names their specimens."""
    study, rows = document.study, len(document.rows)
    sizes = {column: len(texts) for column, texts in sorted(document.table.categories.items())}
    candidates = [
        *(column for column, size in sizes.items() if 2 * size > rows),
        *(column for column in sizes if column == study.group),
        *(column for column, size in sizes.items() if size >= max(rows / _MOST_REPEATS, _MOST_REPEATS)),
    ]
    return next((column for column in candidates if column != study.class_column), None)


def row_heading(document: Document, names: int | None, rows: Chunk, place: int) -> str:
    """Write the number of one of these rows, and then its name if there is a column of names."""
    number = int(rows.ids[place])
    if names is None or np.isnan(cell := rows.values[place, names]):
        return str(number)
    return f"{number}  {short(str(document.table.categories[names][int(cell)]))}"


def row_names(document: Document, ids: Integers) -> list[str]:
    """Name some rows, by their numbers where they have no names."""
    rows, column = document.rows.take(ids), name_column(document)
    names = [""] * len(rows) if column is None else document.table.texts(column, rows).tolist()
    return [short(name) or str(row) for name, row in zip(names, rows.ids.tolist(), strict=True)]
