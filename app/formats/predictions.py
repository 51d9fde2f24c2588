"""Write rows with their predictions to a file, or plain for the clipboard."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.predictions import predict
from app.analysis.row_checks import prepare_row_checks, row_checks
from app.document.document import Document
from app.document.rows import Chunk
from app.document.table import category_places
from app.errors import Progress, no_progress
from app.formats.delimited import Block, Texts
from app.formats.export_marks import result_headings
from app.formats.table_writing import Sheet, delimited_parts, write_sheet
from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.progress import part

_BATCH_CELLS = 1 << 20


def write_predictions(path: Path, analysis: Analysis, progress: Progress = no_progress) -> None:
    """Write every column, then the predictions and their checks: a workbook for .xlsx, and otherwise CSV."""
    document, order = analysis.document, column_order(analysis.document)
    if analysis.fit:
        prepare_row_checks(analysis, part(progress, 0, 0.2))
    header = [*(document.columns[column] for column in order), *result_headings(analysis)]
    blocks = ([*table_cells(document, chunk, order), *_results(analysis, chunk)] for chunk in document.rows.chunks)
    write_sheet(path, Sheet(header, len(document.rows), blocks), part(progress, 0.2, 1))


def copied_lines(document: Document, ids: Integers, progress: Progress = no_progress) -> Iterator[bytes]:
    """Yield these rows in UTF-8 under their columns' names, with the class first and tabs between the cells."""
    order = sorted(range(len(document.columns)), key=document.study.class_column.__ne__)
    batches = np.array_split(np.sort(ids), len(ids) * len(order) // _BATCH_CELLS + 1)
    blocks = (table_cells(document, document.rows.take(batch), order) for batch in batches)
    return delimited_parts(Sheet([document.columns[c] for c in order], len(ids), blocks), b"\t", b"\n", progress)


def column_order(document: Document) -> list[int]:
    """Put text first, then the other columns that are not in use, the features and the class."""
    features, label = set(document.features), document.study.class_column
    return sorted(
        range(len(document.columns)),
        key=lambda c: (c == label, c in features, c in features or not document.table.is_text(c)),
    )


def table_cells(document: Document, chunk: Chunk, order: Sequence[int]) -> Block:
    names, values = document.table.categories, chunk.values
    return [Texts(names[c], category_places(values[:, c])) if c in names else values[:, c] for c in order]


def class_names(document: Document, labels: Integers) -> Texts:
    return Texts([style.name for style in document.classes], labels)


def misfit_cells(typicality: Floats, fits_no_class: Flags) -> Floats:
    """Return 1 or 0 for each row, and NaN for one that has no typicality."""
    return np.where(np.isnan(typicality), np.nan, fits_no_class)


def _results(analysis: Analysis, chunk: Chunk) -> Block:
    document, found = analysis.document, predict(analysis, chunk)

    def for_every_class(posterior: Floats) -> Floats:
        columns = np.full((len(document.classes), len(chunk)), np.nan)
        if analysis.fit:
            columns[analysis.fit.classes] = posterior.T
        return columns

    block: Block = [class_names(document, found.labels), *for_every_class(found.posterior), *found.scores.T]
    if analysis.fit:
        checks = row_checks(analysis, chunk)
        block += [checks.typicality, class_names(document, checks.held_out_labels)]
        block += [*for_every_class(checks.held_out_posterior), misfit_cells(checks.typicality, checks.fits_no_class)]
    if len(document.study.excluded):
        block.append(document.study.excluded.holds(chunk.ids).astype(float))
    return block
