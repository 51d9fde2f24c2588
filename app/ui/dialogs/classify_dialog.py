"""This dialog classifies a table with a saved model. It needs no training data, and leaves the open work alone."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QTableView, QWidget

from app.analysis.row_names import name_column, row_heading
from app.document.classes import UNLABELLED
from app.figures.style import GAP, LARGE, MARGIN
from app.formats.classifying import Classified
from app.formats.model_file import SavedModel
from app.text.classifier_names import classifier_name
from app.text.i18n import _
from app.text.names import name_list
from app.text.numbers import number
from app.ui import appearance
from app.ui.widgets.card import Card
from app.ui.widgets.controls import button, column, heading, label, muted, row, set_kind
from app.ui.widgets.dropped import accept_as_copy, local_file
from app.ui.widgets.qt_names import RIGHT, ROOT, Index, Role
from app.ui.widgets.sizing import resize_within_screen

_MOST_FEATURES = 12


class _Results(QAbstractTableModel):
    """The columns are the predicted class, the typicality, the probabilities and then the features."""

    def __init__(self, classified: Classified, has_probabilities: bool, parent: QObject) -> None:
        super().__init__(parent)
        document, self._classified = classified.document, classified
        self._rows = document.rows.joined()
        self._names = name_column(document)
        self._classes = [style.name for style in document.classes]
        self._results = [
            _("predicted"),
            _("typicality"),
            *(f"P({name})" for name in self._classes if has_probabilities),
        ]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._results) + len(self._classified.document.features)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return row_heading(self._classified.document, self._names, self._rows, section)
        feature = section - len(self._results)
        return self._results[section] if feature < 0 else self._classified.document.feature_names[feature]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole and index.column():
            return RIGHT
        if role == Role.ForegroundRole and index.column() < 2 and self._classified.fits_no_class[index.row()]:
            return QColor(appearance.theme().wrong)
        return self._text(index.row(), index.column()) if role == Role.DisplayRole else None

    def _text(self, place: int, section: int) -> str:
        found, document = self._classified, self._classified.document
        if section == 0:
            return "?" if (predicted := found.predictions.labels[place]) == UNLABELLED else self._classes[predicted]
        if section == 1 and found.fits_no_class[place]:
            return _("fits no class")
        if section < len(self._results):
            share = found.typicality[place] if section == 1 else found.predictions.posterior[place, section - 2]
            return "" if math.isnan(share) else f"{share:.3f}"
        feature = document.features[section - len(self._results)]
        if math.isnan(value := self._rows.values[place, feature]):
            return ""
        return (
            str(document.table.categories[feature][int(value)]) if document.table.is_text(feature) else number(value, 6)
        )


class ClassifyDialog(QDialog):
    """It only shows. ``classify`` is given a dropped table, or None to ask for one, and calls `show_results`."""

    def __init__(
        self,
        parent: QWidget,
        name: str,
        model: SavedModel,
        classify: Callable[[Path | None], None],
        export: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Classify with {name}").format(name=name))
        self.setAcceptDrops(True)
        self._model, self._classify, self._summary = model, classify, ""
        about, card = model.description, Card()
        card.body.addWidget(heading(f"{about.label}: {name_list(about.classes)}", LARGE))
        features = name_list([feature.name for feature in about.features], _MOST_FEATURES)
        card.body.addWidget(label(_("The table needs these columns, in any order: {names}").format(names=features)))
        card.body.addWidget(muted(classifier_name(model.predictor.recipe.classifier)))
        self.invitation = label(_("Drop a table here, or choose one."), appearance.theme().muted, LARGE)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notes, self.table = label(selectable=True), QTableView(wordWrap=False, cornerButtonEnabled=False)
        self.table.setAccessibleName(_("Table of rows"))
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.choose_button = button(
            _("Choose a table…"), _("Its rows are classified."), lambda: classify(None), "primary"
        )
        self.export_button = button(_("Export results…"), _("Save the rows with their classes."), export)
        self.export_button.setEnabled(False)
        close_button = button(_("Close"), _("Close"), self.reject)
        layout = column(self, MARGIN, GAP)
        layout.addWidget(card)
        layout.addWidget(self.invitation, 1)
        layout.addWidget(self.notes)
        layout.addWidget(self.table, 1)
        layout.addLayout(row(self.choose_button, None, self.export_button, close_button))
        for widget in (self.choose_button, self.export_button, close_button):
            widget.setAutoDefault(False)
        for result in (self.notes, self.table):
            result.hide()
        resize_within_screen(self, 780, 560)

    def show_results(self, name: str, classified: Classified) -> None:
        earlier = self.table.model()
        self.table.setModel(_Results(classified, self._model.predictor.has_probabilities, self))
        if earlier is not None:
            earlier.deleteLater()
        self._summary = f"{name}: {' '.join(classified.notes)}"
        self.notes.setText(self._summary)
        self.invitation.hide()
        for result in (self.notes, self.table):
            result.show()
        self.export_button.setEnabled(True)
        set_kind(self.export_button, "primary")
        set_kind(self.choose_button, "plain")

    def show_saved(self, name: str) -> None:
        self.notes.setText(f"{self._summary}\n{_('Saved {name}.').format(name=name)}")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_file(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        # After the drop has ended, so that the file manager is not kept waiting by a message.
        QTimer.singleShot(0, self, partial(self._classify, local_file(event.mimeData())))
        accept_as_copy(event)
