"""Present the rows as a Qt table. Only the pages in sight are ever classified or formatted."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont

from app.analysis.analysis import Analysis
from app.analysis.row_fields import FROM_CHECK, Cells, Field, Fields, Kind
from app.analysis.row_names import name_column, row_heading
from app.document import class_edits, edits
from app.document.classes import UNLABELLED
from app.document.conditions import RowSet
from app.document.document import Document
from app.document.rows import NO_IDS
from app.document.table import numeral
from app.errors import UserError
from app.session.session import Session
from app.text.i18n import N_, _
from app.text.names import tidy_name
from app.text.numbers import number
from app.ui import appearance
from app.ui.widgets.number_field import decimal_mark, typed_number
from app.ui.widgets.qt_names import RIGHT, ROOT, Index, Role
from fisher_core.arrays import Integers

_PAGE_ROWS, _PAGE_CELLS, _MOST_PAGES = 64, 1 << 18, 32
# As plain numbers: Qt asks for seven roles of every cell, and comparing enums is slow.
_DISPLAY, _EDIT = int(Role.DisplayRole), int(Role.EditRole)
_ALIGNMENT, _INK = int(Role.TextAlignmentRole), int(Role.ForegroundRole)
_BACKGROUND, _FONT = int(Role.BackgroundRole), int(Role.FontRole)
_ROLES = {_DISPLAY, _EDIT, _ALIGNMENT, _INK, _BACKGROUND, _FONT}
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_TYPED = Kind.CLASS, Kind.VALUE, Kind.TEXT
_LABELS = Kind.PREDICTED, Kind.HELD_OUT
_WORDS = Kind.CLASS, Kind.TEXT, *_LABELS


@dataclass(frozen=True)
class _Page:
    cells: Cells
    places: dict[int, int]  # by id
    selected: set[int]


class DataModel(QAbstractTableModel):
    """It has one row more than it lists, and typing in that row adds a point.

    A row's heading has its number and its name, so both stay in sight as the columns scroll.
    """

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.analysis = session.scene.analysis
        self.fields = Fields(self.analysis)
        self.names = name_column(self.analysis.document)
        self._struck = QFont()
        self._struck.setStrikeOut(True)
        self.ids = self.selection = NO_IDS
        self._pages: dict[int, _Page] = {}
        theme = appearance.theme()
        self._muted, self._wrong, self._chosen = QColor(theme.muted), QColor(theme.wrong), QColor(theme.soft_accent)

    def show(self, analysis: Analysis, ids: Integers, selection: Integers) -> None:
        """Change by adding and removing at the end, which keeps the scroll position and any open editor."""
        new_fields, old_ids, old_fields = Fields(analysis), self.ids, self.fields
        self.analysis, self.selection, self._pages = analysis, selection, {}
        self.names = name_column(analysis.document)
        if len(new_fields) < len(old_fields):
            self.beginRemoveColumns(ROOT, len(new_fields), len(old_fields) - 1)
            self.fields = new_fields
            self.endRemoveColumns()
        elif len(new_fields) > len(old_fields):
            self.beginInsertColumns(ROOT, len(old_fields), len(new_fields) - 1)
            self.fields = new_fields
            self.endInsertColumns()
        self.fields = new_fields
        if len(ids) < len(old_ids):
            self.beginRemoveRows(ROOT, len(ids) + 1, len(old_ids))
            self.ids = ids
            self.endRemoveRows()
        elif len(ids) > len(old_ids):
            self.beginInsertRows(ROOT, len(old_ids) + 1, len(ids))
            self.ids = ids
            self.endInsertRows()
        self.ids, self._pages = ids, {}
        if new_fields.layout != old_fields.layout:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(new_fields) - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.isValid() and self.fields[index.column()].kind in _TYPED else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT and orientation == Qt.Orientation.Horizontal and section < len(self.fields):
            return None if self.fields[section].kind in _WORDS else RIGHT
        if role != _DISPLAY:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.fields[section].title if section < len(self.fields) else None
        if section >= len(self.ids):
            return "+"
        page, row_id = self._page(section), int(self.ids[section])
        if (place := page.places.get(row_id)) is None:
            return str(row_id)
        return row_heading(self.analysis.document, self.names, page.cells.chunk, place)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in _ROLES or index.row() >= len(self.ids):
            return None
        field, page, row_id = self.fields[index.column()], self._page(index.row()), int(self.ids[index.row()])
        if role == _ALIGNMENT:
            return None if field.kind in _WORDS else RIGHT
        if role == _BACKGROUND:
            return self._chosen if row_id in page.selected else None
        if (place := page.places.get(row_id)) is None:  # deleted, and the list is about to catch up
            return None
        if not self.analysis.document.roles(page.cells.chunk).included[place] and role != _EDIT:
            return self._left_out(field, page.cells, place, role)
        if field.kind in FROM_CHECK and not self._is_checked:
            return "…" if role == _DISPLAY else None
        if role == _INK:
            return self._ink(field, page.cells, place)
        return None if role == _FONT else self._text(field, page.cells, place, role == _EDIT)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        field, text = self.fields[index.column()], str(value or "")
        stale = self.analysis.document.columns != self._session.document.columns
        if stale or text == (self.data(index, _EDIT) or ""):
            return False
        ids = self.ids[index.row() : index.row() + 1]
        new_id = self._session.document.rows.next_id
        if not self._session.attempt(N_("Edit cell") if len(ids) else N_("Add point"), self._written, ids, field, text):
            return False
        self._session.reveal()
        # A new row stays where it was typed, so that the next cell belongs to it.
        self.show(self._session.scene.analysis, self.ids if len(ids) else np.append(self.ids, new_id), self.selection)
        return True

    def _written(self, document: Document, ids: Integers, field: Field, text: str) -> Document:
        if not len(ids):
            ids = np.array([document.rows.next_id])
            blank = np.full((1, len(document.features)), np.nan)
            document = edits.add_points(document, blank, self._session.view.active_class)
        if field.kind is Kind.CLASS:
            document, label = class_edits.class_named(document, text)
            return edits.relabel_rows(document, ids, label)
        if field.kind is Kind.TEXT:
            return edits.set_text(document, ids, field.index, tidy_name(text))
        value = typed_number(text) if text.strip() else math.nan
        if value is None:
            raise UserError(_("“{text}” is not a number.").format(text=text))
        return edits.set_cells(document, ids, field.index, np.array([value]))

    @property
    def _is_checked(self) -> bool:
        checker = self._session.checker
        return checker.analysis is self.analysis and checker.misfits is not None

    def _page(self, row: int) -> _Page:
        document = self.analysis.document
        size = min(_PAGE_ROWS, max(_PAGE_CELLS // len(document.columns), 1))
        if (first := row - row % size) not in self._pages:
            if len(self._pages) > _MOST_PAGES:
                self._pages.clear()
            chunk = document.rows.take(np.sort(self.ids[first : first + size]))
            places = {row_id: place for place, row_id in enumerate(chunk.ids.tolist())}
            selected = chunk.ids[RowSet(self.selection).holds(chunk.ids)]
            self._pages[first] = _Page(Cells(self.analysis, chunk), places, set(selected.tolist()))
        return self._pages[first]

    def _left_out(self, field: Field, cells: Cells, place: int, role: int) -> Any:
        """Show a row that takes no part: struck through, with the reason in place of its prediction."""
        if role == _INK:
            return self._muted
        if field.kind in _TYPED:
            return self._struck if role == _FONT else self._text(field, cells, place, exact=False)
        if role == _FONT or field.kind is not Kind.PREDICTED:
            return None
        return _("excluded") if self.analysis.document.study.excluded.holds(cells.chunk.ids)[place] else _("left out")

    def _ink(self, field: Field, cells: Cells, place: int) -> QColor | None:
        document = self.analysis.document
        if field.kind in _LABELS:
            given, predicted = document.roles(cells.chunk).classes[place], cells.of(field)[place]
            return self._wrong if given != predicted and UNLABELLED not in (given, predicted) else None
        if field.kind is Kind.TYPICALITY:
            return self._wrong if cells.checks.fits_no_class[place] else None
        if field.kind not in (Kind.VALUE, Kind.TEXT):
            return None
        return None if document.study.uses(field.index) else self._muted

    def _text(self, field: Field, cells: Cells, place: int, exact: bool) -> str:
        value = cells.of(field)[place]
        if field.kind in (Kind.CLASS, Kind.TEXT):
            return str(value) or "?" * (field.kind is Kind.CLASS)
        if field.kind in _LABELS:
            unknown = "?" * (field.kind is Kind.PREDICTED)
            return unknown if value == UNLABELLED else self.analysis.document.classes[value].name
        if math.isnan(value):
            return ""
        if exact:
            return numeral(value).replace(".", decimal_mark())
        if field.kind is Kind.TYPICALITY and cells.checks.fits_no_class[place]:
            return _("fits no class")
        if field.kind in (Kind.VALUE, Kind.SCORE):
            return number(value, 6 if field.kind is Kind.VALUE else 4)
        return f"{value:.3f}"
