"""This table is typed into as a spreadsheet is."""

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

_Hint = QAbstractItemDelegate.EndEditHint
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class RowsView(QTableView):
    """Enter, and Tab in the last cell that can be typed in, go to the next row, below where the typing began."""

    _first_column: int | None = None

    @property
    def is_editing(self) -> bool:
        return self.state() == QTableView.State.EditingState

    def event(self, event: QEvent) -> bool:
        # These keys start an edit here, though elsewhere they choose classes and tools, or delete points.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typed = event.text() and event.text().isprintable() and not event.modifiers() & _COMMAND
            if typed or event.key() == Qt.Key.Key_Backspace:
                event.accept()
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._first_column = None

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if self._first_column is None and hint in (_Hint.EditNextItem, _Hint.SubmitModelCache):
            self._first_column = self.currentIndex().column()
        super().closeEditor(editor, hint)
        if hint == _Hint.SubmitModelCache:
            self.setCurrentIndex(self._next_row())

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        if action != QTableView.CursorAction.MoveNext:
            self._first_column = None
            return super().moveCursor(action, modifiers)
        here = self.currentIndex()
        onwards = map(here.siblingAtColumn, range(here.column() + 1, self.model().columnCount()))
        return next((cell for cell in onwards if cell.flags() & Qt.ItemFlag.ItemIsEditable), self._next_row())

    def _next_row(self) -> QModelIndex:
        row = min(self.currentIndex().row() + 1, self.model().rowCount() - 1)
        return self.model().index(row, self._first_column or 0)
