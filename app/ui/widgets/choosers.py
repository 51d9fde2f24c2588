"""Make and fill drop-down lists."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from app.ui.widgets.controls import tip


class Chooser(QComboBox):
    """It takes the width that it is given, however long its entries."""

    def __init__(self, name: str, explanation: str = "") -> None:
        super().__init__()
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation or name))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        """End a long entry with an ellipsis, where Qt would cut through a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        control, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(control, option, field, self).width()
        text = option.currentText or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(control, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel; it must not edit in passing


class LongChooser(Chooser):
    """It stays quick with 100,000 names. Typing jumps to a name."""

    def __init__(self, name: str, explanation: str = "") -> None:
        super().__init__(name, explanation)
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setMaxVisibleItems(18)
        cast(QListView, self.view()).setUniformItemSizes(True)

    def set_names(self, names: Sequence[str]) -> None:
        self._model.setStringList(names)


def offer(box: QComboBox, entries: list[tuple[str, object]], chosen: object) -> None:
    """Fill a combo box with texts and their values, leaving it alone if nothing changed."""
    if entries != [(box.itemText(place), box.itemData(place)) for place in range(box.count())]:
        box.clear()
        for text, value in entries:
            box.addItem(text, value)
    box.setCurrentIndex(next((place for place, (_text, value) in enumerate(entries) if value == chosen), 0))
