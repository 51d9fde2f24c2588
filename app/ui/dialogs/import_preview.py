"""These models give the import dialog the first rows of a table."""

import math

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

from app.document.classes import UNLABELLED
from app.formats.tables import Glimpse, Imported
from app.text.i18n import _
from app.ui import appearance
from app.ui.widgets.qt_names import RIGHT, ROOT, Index, Role

_ROWS, _CELLS = 100, 2_500_000
_LONGEST_CELL = 60


class RawPreview(QAbstractTableModel):
    """It gives the cells as they stand in the file."""

    def __init__(self, glimpse: Glimpse | None, parent: QObject) -> None:
        super().__init__(parent)
        self._rows = list(glimpse.rows.items()) if glimpse else []
        self._width = max((len(cells) for _number, cells in self._rows), default=0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._width

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        cells = self._rows[index.row()][1]
        return (
            cells[index.column()][:_LONGEST_CELL] if role == Role.DisplayRole and index.column() < len(cells) else None
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role != Role.DisplayRole:
            return None
        return str(section + 1 if orientation == Qt.Orientation.Horizontal else self._rows[section][0])


class ReadPreview(QAbstractTableModel):
    """It gives the cells as they were understood, with each column's part under its name."""

    def __init__(self, imported: Imported, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document = imported.document
        ids = np.concatenate([chunk.ids for chunk in document.rows.chunks[:_ROWS]])[
            : min(_ROWS, _CELLS // len(document.columns))
        ]
        self._rows = document.rows.take(ids)
        self._places = {name: place for place, name in enumerate(document.columns)}
        self._labels = document.roles(self._rows).classes
        self._features = set(document.feature_names)
        self._label = imported.choices.label
        self._names = [name for name in imported.names if name in self._places]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._names)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        name, row = self._names[index.column()], index.row()
        if role == Role.DisplayRole:
            return self._text(name, row)[:_LONGEST_CELL]
        if role == Role.TextAlignmentRole and not self._document.table.is_text(self._places[name]):
            return RIGHT
        if role == Role.DecorationRole and name == self._label and self._labels[row] != UNLABELLED:
            return QColor(appearance.theme().class_colour(self._document.classes[self._labels[row]]))
        if role == Role.ForegroundRole and name != self._label and name not in self._features:
            return QGuiApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._rows.ids[section])
        name = self._names[section]
        part = _("class") if name == self._label else _("feature") if name in self._features else _("not used")
        return f"{name[:_LONGEST_CELL]}\n({part})"

    def _text(self, name: str, row: int) -> str:
        place, table = self._places[name], self._document.table
        value = self._rows.values[row, place]
        if math.isnan(value):
            return "?" if name == self._label else "" if table.is_text(place) else "—"
        return str(table.categories[place][int(value)]) if table.is_text(place) else f"{value:z.10g}"
