"""This drop-down list offers a table's columns, which may be 100,000."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.document.table import Table
from app.ui.widgets.choosers import LongChooser
from app.ui.widgets.controls import row


class ColumnChooser(QWidget):
    """Columns of text come first, since they are what names classes and groups."""

    chosen = Signal(object)  # a column, or None for ``nothing``

    def __init__(self, name: str, explanation: str, nothing: str = "", form: str = "{name}") -> None:
        """``nothing`` is the text of a first entry that is no column, and ``form`` that of each column."""
        super().__init__()
        self._nothing, self._form = nothing, form
        self._listed: object = None
        self.columns: list[int | None] = []
        self.box = LongChooser(name, explanation)
        self.box.activated.connect(self._report)
        self.setAccessibleName(name)
        self.setFocusProxy(self.box)
        self.setLayout(row(self.box))

    def show_columns(self, table: Table, chosen: int | None, without: int | None = None) -> None:
        if (listed := (table.names, sorted(table.categories), without)) != self._listed:
            columns = [column for column in (*listed[1], *table.numeric_columns) if column != without]
            names = [self._form.format(name=table.names[column]) for column in columns]
            self._listed, self.columns = listed, [*[None] * bool(self._nothing), *columns]
            self.box.set_names([self._nothing, *names] if self._nothing else names)
        self.box.setCurrentIndex(self.columns.index(chosen) if chosen in self.columns else 0)

    @property
    def column(self) -> int | None:
        return self.columns[self.box.currentIndex()]

    def _report(self) -> None:
        self.chosen.emit(self.column)
