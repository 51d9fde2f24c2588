"""List the columns that can be features, each with a tick. Only the lines in sight are ever looked at."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from app.document.document import Document
from app.document.held_back import test_file_column
from app.text.i18n import _
from app.text.names import folded
from app.ui import appearance
from app.ui.widgets.controls import set_kind, tip
from app.ui.widgets.qt_names import RIGHT, ROOT, Index, Role


def unlisted_columns(document: Document) -> set[int]:
    """Return the class column, and the one that marks a test file's rows, which the user's table never had."""
    test_rows = document.study.test_rows
    return {document.study.class_column, *([test_rows.column] if test_rows and test_file_column(document) else [])}


class _Columns(QAbstractTableModel):
    """Each line has a column's name, and a note on it. It keeps no document, whose rows would then stay in memory."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.names: Sequence[str] = ()
        self.texts: set[int] = set()
        self.study = Document().study
        self.columns: Sequence[int] = ()
        self.notes: dict[int, str] = {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if index.column():
            if role == Role.DisplayRole:
                return self.notes.get(column) or (_("text") if column in self.texts else "")
            if role == Role.ForegroundRole:
                return QColor(appearance.theme().accent if column in self.notes else appearance.theme().muted)
            return RIGHT if role == Role.TextAlignmentRole else None
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if self.study.uses(column) else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            return tip(self.names[column])
        return self.names[column] if role == Role.DisplayRole else None


class FeatureList(QTableView):
    """It is a table because a list view would visit every line to lay them out."""

    toggled = Signal(int)

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._model = _Columns(self)
        self._listed: object = None
        self._folded: tuple[tuple[str, ...], list[str]] = (), []
        self.setModel(self._model)
        set_kind(self, "bare")
        self.setAccessibleName(_("Features in use"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.line_height = self.fontMetrics().height() + 7
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.hide()
            header.setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.line_height)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._toggle)
        self.doubleClicked.connect(self._toggle)  # the second of two quick clicks

    @property
    def columns(self) -> Sequence[int]:
        """Return the columns that are listed."""
        return self._model.columns

    def show_columns(self, document: Document, search: str, notes: dict[int, str]) -> None:
        model, search = self._model, folded(search.strip())
        if (listed := (document.columns, unlisted_columns(document), search)) != self._listed:
            model.beginResetModel()
            self._listed, model.names, model.columns = listed, document.columns, self._matching(document, search)
            model.endResetModel()
        model.study, model.texts, model.notes = document.study, set(document.table.categories), notes
        words = [*notes.values(), _("text") * (len(model.texts) > len(listed[1]))]
        self.setColumnWidth(1, max(map(self.fontMetrics().horizontalAdvance, words)) + 10)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _matching(self, document: Document, search: str) -> list[int]:
        """List the columns of numbers, and then those of text."""
        table = document.table
        columns = [*table.numeric_columns, *sorted(table.categories.keys() - unlisted_columns(document))]
        if search and self._folded[0] is not table.names:
            self._folded = table.names, list(map(folded, table.names))
        return [column for column in columns if search in self._folded[1][column]] if search else columns

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self.toggled.emit(self.columns[index.row()])
