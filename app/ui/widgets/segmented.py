"""Offer a few choices side by side, of which one is chosen."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from app.ui.widgets.controls import row, tip


class Segmented(QFrame):
    """Each entry is a text, a value and an explanation. Only the user's choice emits `chosen`."""

    chosen = Signal(object)

    def __init__(self, name: str, entries: Iterable[tuple[str, object, str]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons: dict[object, QToolButton] = {}
        self._row = row(spacing=2)
        self._row.setContentsMargins(2, 2, 2, 2)
        self.setLayout(self._row)
        for text, value, explanation in entries:
            segment = self.add(value, QToolButton())
            segment.setText(text)
            segment.setCheckable(True)
            segment.setAutoExclusive(True)
            segment.setToolTip(tip(explanation or text))
            segment.clicked.connect(self._report)

    def add(self, value: object, segment: QToolButton) -> QToolButton:
        segment.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        segment.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._row.addWidget(segment)
        self.buttons[value] = segment
        return segment

    def value(self) -> object:
        return next((value for value, segment in self.buttons.items() if segment.isChecked()), None)

    def set_value(self, value: object) -> None:
        self.buttons[value].setChecked(True)

    def _report(self) -> None:
        self.chosen.emit(self.value())
