"""The Data tab shows the rows as an editable table."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTableView

from app.analysis.row_fields import Field, Fields, Kind
from app.analysis.row_list import UNCERTAIN_BELOW, Only, listed_ids, needs_check
from app.document.rows import NO_IDS, union
from app.errors import no_progress
from app.session.jobs import Job
from app.session.session import Session
from app.text.i18n import _, ngettext
from app.ui import appearance
from app.ui.panels.data_model import DataModel
from app.ui.panels.panel import Panel
from app.ui.widgets.choosers import Chooser
from app.ui.widgets.controls import column, label, muted, tip
from app.ui.widgets.qt_names import LEFT, RIGHT
from app.ui.widgets.rows_view import RowsView
from fisher_core.arrays import Integers

_LIST_AT_ONCE = 50_000  # cells
_MANY_COLUMNS, _WIDEST_COLUMN, _WIDEST_NAME = 300, 170, 110


class DataPanel(Panel):
    menu_requested = Signal(QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job = Job(self)
        self._listed: object = None
        self._sort: tuple[Field | None, bool] = None, False
        self._own_selection, self._work = NO_IDS, session.work
        self.only = Chooser(_("Rows to list"))
        for text, only in (
            (_("All rows"), Only.ALL),
            (_("Misclassified rows"), Only.MISCLASSIFIED),
            (_("Rows wrong when held out"), Only.WRONG_HELD_OUT),
            (_("Uncertain rows (under {share:.0%})").format(share=UNCERTAIN_BELOW), Only.UNCERTAIN),
            (_("Rows that fit no class"), Only.MISFITS),
            (_("New rows, with no class"), Only.NEW),
            (_("Test data"), Only.TESTED),
            (_("Rows that are left out"), Only.LEFT_OUT),
            (_("Rows with a missing value"), Only.SKIPPED),
        ):
            self.only.addItem(text, only)
        self.only.currentIndexChanged.connect(self.refresh)
        self.count = label(colour=appearance.theme().muted)
        self.count.setAlignment(RIGHT)
        self.model = DataModel(session, self)
        self.table = self._make_table()
        bar = QHBoxLayout()
        bar.addWidget(self.only, 3)
        bar.addWidget(self.count, 2)
        layout = column(self, 10)
        layout.addLayout(bar)
        layout.addWidget(self.table, 1)
        layout.addWidget(muted(_("Type in the last row to add a point, or paste rows here.")))

    def refresh(self) -> None:
        analysis, other_work = self.session.scene.analysis, self._work is not self.session.work
        self._work = self.session.work
        if other_work or not self._is_sortable(Fields(analysis)):
            self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        if other_work:
            self.list_only(Only.ALL)
            self.table.scrollToTop()
            self.table.horizontalScrollBar().setValue(0)
        only = self.only.currentData()
        ids = self.model.ids
        if self._is_held():
            self._job.cancel()
            self._listed = None
        elif (wanted := (analysis, only, self._sort)) != self._listed:
            self._listed, document = wanted, analysis.document
            work = partial(listed_ids, analysis, only, *self._sort)
            plain = only is Only.ALL and self._sort[0] is None
            small = len(document.rows) * len(document.columns) <= _LIST_AT_ONCE
            if plain or (small and not needs_check(only, self._sort[0])):
                self._job.cancel()
                ids = work(no_progress)
            else:
                self._job.start(work, self._listed_in_background)
        self._show(ids)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.checker.set_listing_rows(True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.checker.set_listing_rows(False)
        super().hideEvent(event)

    def list_only(self, only: Only) -> None:
        self.only.setCurrentIndex(self.only.findData(only))

    def _make_table(self) -> RowsView:
        table = RowsView(wordWrap=False, cornerButtonEnabled=False)
        table.setAccessibleName(_("Table of rows"))
        table.setAlternatingRowColors(True)
        table.setModel(self.model)
        table.setTabKeyNavigation(False)  # except while typing, Tab leaves the table
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._ask_for_menu)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.selectionModel().selectionChanged.connect(self._share_selection)
        table.itemDelegate().closeEditor.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        rows, columns = table.verticalHeader(), table.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 7)
        for header in (rows, columns):
            header.setHighlightSections(False)
        rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        rows.customContextMenuRequested.connect(self._ask_for_menu_of_row)
        columns.setToolTip(tip(_("Click a heading to sort by it.")))
        columns.setDefaultAlignment(LEFT)
        columns.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        columns.setSortIndicatorShown(True)
        columns.setSortIndicatorClearable(True)
        columns.sectionPressed.disconnect()  # or sorting would select the whole column
        columns.sortIndicatorChanged.connect(self._sort_by)
        return table

    def _is_sortable(self, fields: Fields) -> bool:
        """Say whether the field that the rows are sorted by is still in its place."""
        place = self.table.horizontalHeader().sortIndicatorSection()
        return self._sort[0] is None or (0 <= place < len(fields) and fields[place] == self._sort[0])

    def _is_held(self) -> bool:
        """Rows must not shift under an open editor, or back to a list from before the last edit."""
        return self.table.is_editing or not self.session.updater.is_current

    def _listed_in_background(self, ids: Integers) -> None:
        if self._is_held():
            self._listed = None
        else:
            self._show(ids)

    def _show(self, ids: Integers) -> None:
        model, selection, titles = self.model, self.session.tool_state.selection, self.model.fields.layout
        first = not len(model.ids)
        chosen_elsewhere = selection is not model.selection and selection is not self._own_selection
        with QSignalBlocker(self.table.selectionModel()):
            if chosen_elsewhere or not np.array_equal(ids[: len(model.ids)], model.ids):
                self.table.selectionModel().clearSelection()  # the shared selection is painted by the model
            model.show(self.session.scene.analysis, ids, selection)
        if chosen_elsewhere and len(selection) and len(places := (ids == selection[0]).nonzero()[0]):
            self.table.scrollTo(model.index(int(places[0]), max(self.table.columnAt(0), 0)))
        if first or titles != model.fields.layout:
            self._size_columns()
        self._size_headings()
        listed = ngettext("{count:,} row", "{count:,} rows", len(ids)).format(count=len(ids))
        self.count.setText(_("Working…") if self._job.is_busy else listed)
        self.table.viewport().update()
        self.table.verticalHeader().viewport().update()

    def _size_columns(self) -> None:
        measure, fields = self.fontMetrics().horizontalAdvance, self.model.fields
        names = max(measure(style.name) for style in self.model.analysis.document.classes)
        contents = dict.fromkeys((Kind.CLASS, Kind.HELD_OUT), names) | {
            Kind.PREDICTED: max(names, measure(_("excluded"))),
            Kind.TYPICALITY: measure(_("fits no class")),
        }
        for place in range(min(len(fields), _MANY_COLUMNS)):
            field = fields[place]
            wanted = max(measure(field.title) + 20, contents.get(field.kind, measure("−0.000000")) + 14)
            self.table.setColumnWidth(place, min(wanted, _WIDEST_COLUMN))

    def _size_headings(self) -> None:
        """Give the rows' headings a width that needs no look at the rows."""
        measure, document = self.fontMetrics().horizontalAdvance, self.model.analysis.document
        names = [] if self.model.names is None else document.table.categories[self.model.names][:200].tolist()
        width = min(max((measure(f"  {name}") for name in names), default=0), _WIDEST_NAME)
        self.table.verticalHeader().setFixedWidth(measure(str(document.rows.next_id)) + width + 16)

    def _sort_by(self, place: int, order: Qt.SortOrder) -> None:
        known = 0 <= place < len(self.model.fields)
        self._sort = self.model.fields[place] if known else None, order == Qt.SortOrder.DescendingOrder
        self.refresh()

    def _share_selection(self) -> None:
        chosen = self.table.selectionModel().selection()
        spans = list(map(chosen.at, range(chosen.count())))
        if any(span.width() > _MANY_COLUMNS for span in spans):
            # Qt would visit every cell of such a row to paint its heading. The model paints the whole row anyway.
            narrow = QItemSelection()
            for span in spans:
                narrow.select(span.topLeft(), self.model.index(span.bottom(), span.left()))
            self.table.selectionModel().select(narrow, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            return
        self._own_selection = union(*(self.model.ids[span.top() : span.bottom() + 1] for span in spans))
        self.session.set_tool_state(selection=self._own_selection)

    def _ask_for_menu(self, position: QPoint) -> None:
        self.menu_requested.emit(self.table.viewport().mapToGlobal(position))

    def _ask_for_menu_of_row(self, position: QPoint) -> None:
        headings = self.table.verticalHeader()
        if not self.table.selectionModel().rowIntersectsSelection(row := headings.logicalIndexAt(position)):
            self.table.selectRow(row)
        self.menu_requested.emit(headings.mapToGlobal(position))
