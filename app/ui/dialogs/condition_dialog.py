"""This dialog picks rows by the values in a column, for a filter or a test."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from app.document.conditions import COMPARISONS, Condition
from app.document.document import Document
from app.document.study_edits import make_condition
from app.errors import UserError
from app.figures.style import GAP, MARGIN
from app.text.i18n import _
from app.ui import appearance
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.column_chooser import ColumnChooser
from app.ui.widgets.controls import column, heading, label, row, set_ink
from app.ui.widgets.qt_names import Role

_MOST_LISTED = 1000
_FEW_NUMBERS = 12  # a column with no more different numbers than this is likely to hold codes


class ConditionDialog(QDialog):
    """It says at each change how many rows are picked, and accepts only a `condition` that picks some."""

    def __init__(self, parent: QWidget, document: Document, title: str, lead: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._document = document
        self._counts: dict[str, int] | None = None
        self.condition: Condition | None = None
        self.column = ColumnChooser(_("Column"), _("Column"))
        self.column.chosen.connect(self._choose_column)
        self.relation = Chooser(_("Relation"))
        self.relation.activated.connect(self._update)
        self.values, self.value = QListWidget(), QLineEdit(placeholderText=_("Value"))
        self.values.setAccessibleName(_("Values"))
        self.values.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.values.itemSelectionChanged.connect(self._update)
        self.value.setAccessibleName(_("Value"))
        self.value.textChanged.connect(self._update)
        self.outcome = label()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = column(self, MARGIN, GAP)
        layout.addWidget(heading(lead))
        layout.addLayout(row(self.column, self.relation))
        layout.addWidget(self.values, 99)
        layout.addWidget(self.value)
        layout.addStretch(1)
        layout.addWidget(self.outcome)
        layout.addWidget(self.buttons)
        self.resize(400, 340)
        self.column.show_columns(document.table, _likely_column(document))
        self._choose_column()

    def _choose_column(self) -> None:
        table, chosen = self._document.table, self.column.column or 0
        self._counts = table.value_counts(chosen, _MOST_LISTED)
        with QSignalBlocker(self.values):
            self.values.clear()
            for text, count in (self._counts or {}).items():
                item = QListWidgetItem(f"{text}   ({count:,})", self.values)
                item.setData(Role.UserRole, text)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        relations: list[tuple[str, object]] = [(_("is"), "="), (_("is not"), "!=")]
        if not table.is_text(chosen):
            relations += [(_("is under"), "<"), (_("is at most"), "<="), (_("is over"), ">"), (_("is at least"), ">=")]
        has_codes = table.is_text(chosen) or (self._counts is not None and len(self._counts) <= _FEW_NUMBERS)
        offer(self.relation, relations, "=" if has_codes else ">=")
        self.value.clear()
        self._update()

    def _update(self) -> None:
        is_listed = self._counts is not None and self.relation.currentData() not in COMPARISONS
        self.values.setVisible(is_listed)
        self.value.setVisible(not is_listed)
        ticked = []
        for item in map(self.values.item, range(self.values.count())):
            item.setCheckState(Qt.CheckState.Checked if item.isSelected() else Qt.CheckState.Unchecked)
            ticked += [item.data(Role.UserRole)] * item.isSelected()
        values = ticked if is_listed else list(filter(str.strip, [self.value.text()]))
        self.condition, colour = None, appearance.theme().muted
        try:
            said = self._try(values) if values else _("Tick one or more values.") if is_listed else _("Type a value.")
        except UserError as fault:
            said, colour = str(fault), appearance.theme().wrong
        self.outcome.setText(said)
        set_ink(self.outcome, colour)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(self.condition is not None)

    def _try(self, values: list[str]) -> str:
        document, table = self._document, self._document.table
        condition = make_condition(document, self.column.column or 0, self.relation.currentData(), values)
        count = int(document.study.with_merged_names(condition).holds_of(table, table.cells(condition.column)).sum())
        if not count:
            raise UserError(_("No row is like that."))
        self.condition = condition
        return _("That is {count:,} of {total:,} rows.").format(count=count, total=len(table.rows))


def ask_for_condition(
    parent: QWidget, document: Document, title: str, lead: str, use: Callable[[Condition], object]
) -> None:
    dialog = ConditionDialog(parent, document, title, lead)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: dialog.condition and use(dialog.condition))
    dialog.open()


def _likely_column(document: Document) -> int:
    """Propose the column of text with the fewest values, other than the class."""
    categories = document.table.categories
    others = (column for column in categories if column != document.study.class_column and len(categories[column]) > 1)
    return min(others, key=lambda column: len(categories[column]), default=0)
