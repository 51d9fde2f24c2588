"""Apply a saved model to a table of new rows."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from app.analysis.inputs import Inputs
from app.analysis.predictions import Predictions
from app.document import edits
from app.document.classes import UNLABELLED, styled
from app.document.document import Document
from app.document.rows import Rows
from app.document.study import Study
from app.document.table import TEXT, Table
from app.errors import Progress, no_progress
from app.formats.delimited import Block
from app.formats.export_marks import check_headings, prediction_headings
from app.formats.model_file import SavedModel
from app.formats.predictions import class_names, column_order, misfit_cells, table_cells
from app.formats.table_writing import Sheet
from app.formats.tables.appending import own_class_column, table_to_classify
from app.formats.tables.choices import Choices
from app.text.i18n import _, ngettext
from app.text.names import name_list
from app.text.numbers import percent
from fisher_core.arrays import Flags, Floats


@dataclass(frozen=True, eq=False)
class Classified:
    """This holds new rows, and what a saved model says of each. A row that lacks a value has UNLABELLED and NaN."""

    document: Document  # the rows, with the model's classes and features
    predictions: Predictions
    typicality: Floats
    fits_no_class: Flags
    notes: tuple[str, ...]
    own_classes: int | None  # the column of the file's own classes

    def sheet(self) -> Sheet:
        """Lay out the rows and their results for `write_sheet`. The class column holds the file's own classes."""
        document, found, rows = self.document, self.predictions, self.document.rows.joined()
        *others, label = column_order(document)
        order = [*(c for c in others if c != self.own_classes), label if self.own_classes is None else self.own_classes]
        classes = [style.name for style in document.classes]
        results = [*prediction_headings(classes, found.scores.shape[1]), *check_headings(classes, held_out=False)]
        results[0] += f" [features={len(document.features)}]" * (len(order) > len(document.features) + 1)
        block: Block = [*table_cells(document, rows, order), class_names(document, found.labels), *found.posterior.T]
        block += [*found.scores.T, self.typicality, misfit_cells(self.typicality, self.fits_no_class)]
        return Sheet([*(document.columns[c] for c in order[:-1]), document.label_name, *results], len(rows), [block])


def classify_table(
    model: SavedModel, path: Path, progress: Progress = no_progress, *, choices: Choices | None = None
) -> Classified:
    """Read a table, matching its columns to the model's by name, and classify its rows."""
    document, notes = table_to_classify(_blank_document(model), path, progress, choices=choices)
    predictor = model.predictor
    features = enumerate(model.description.features)
    levels = tuple((column, tuple(range(len(own.values)))) for column, own in features if own.values)
    X = Inputs(document.features, levels).matrix(document.rows.joined())
    count, usable = len(X), ~np.isnan(X).any(axis=1)
    X = X[usable]
    scores = predictor.transform(X)
    found = Predictions(
        np.full(count, UNLABELLED),
        np.full((count, len(document.classes)), np.nan),
        np.full((count, scores.shape[1]), np.nan),
    )
    found.labels[usable], found.scores[usable] = predictor.classes.searchsorted(predictor.predict(X)), scores
    if predictor.has_probabilities:
        found.posterior[usable] = predictor.posterior(X)
    typicality, misfits = np.full(count, np.nan), np.zeros(count, dtype=bool)
    typicality[usable], misfits[usable] = predictor.typicality_of(X)
    notes = (*_summary(model, document, found, misfits), *notes)
    return Classified(document, found, typicality, misfits, notes, own_class_column(document))


def _blank_document(model: SavedModel) -> Document:
    """Make a document with the model's columns. Its rows stand in for the fitted ones, as far as their sizes go."""
    about = model.description
    features, width = about.features, len(about.features)
    texts = {column: own.values for column, own in enumerate(features) if own.values} | {width: about.classes}
    categories = {column: np.array(values, dtype=TEXT) for column, values in texts.items()}
    table = Table((*(own.name for own in features), about.label), Rows(width + 1), categories)
    median, greatest = np.array(
        [*((not own.values and own.sizes) or (np.nan,) * 2 for own in features), (np.nan,) * 2]
    ).T
    document = Document(table, Study(width, styled(about.classes), tuple(range(width)), model.predictor.recipe))
    return edits.add_rows(document, np.array([median, median, greatest]))


def _summary(model: SavedModel, document: Document, found: Predictions, misfits: Flags) -> list[str]:
    about, counts = model.description, np.bincount(found.labels + 1, minlength=len(document.classes) + 1)[1:].tolist()
    message = ngettext("{count:,} row classified: {classes}.", "{count:,} rows classified: {classes}.", sum(counts))
    shares = name_list([f"{name} ({count:,})" for name, count in zip(about.classes, counts, strict=True)], 20)
    notes = [message.format(count=sum(counts), classes=shares)]
    if count := int(misfits.sum()):
        message = ngettext("{count:,} row fits no class.", "{count:,} rows fit no class.", count)
        notes.append(message.format(count=count))
    for column, feature in enumerate(about.features):
        if feature.values and (unseen := document.table.categories[column][len(feature.values) :].tolist()):
            message = _("The model has not seen {values} in {name}, so those rows are not classified.")
            notes.append(message.format(values=name_list(unseen), name=feature.name))
    result = about.held_out
    message = _("The model's held-out error was {rate} ({errors:,} of {rows:,}).")
    return [*notes, message.format(rate=percent(result.errors / result.rows), errors=result.errors, rows=result.rows)]
