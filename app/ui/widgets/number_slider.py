"""A slider sets a share, or a number that can also be typed in a box beside it."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from app.ui.widgets.controls import row, tip
from app.ui.widgets.number_field import NumberField


class ShareSlider(QSlider):
    """It sets a share from 0 to 1. A drag gives many `moved` and one `ended`; a key gives one of each."""

    moved = Signal(float)
    ended = Signal()

    def __init__(self, name: str, explanation: str, lowest: int = 0, highest: int = 100) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))
        self.setRange(lowest, highest)
        self.valueChanged.connect(self._report)
        self.sliderReleased.connect(self.ended)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel; it must not edit in passing

    def set_share(self, share: float) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(round(100 * share))

    def _report(self, value: int) -> None:
        self.moved.emit(value / 100)
        if not self.isSliderDown():
            self.ended.emit()


class NumberSlider(QWidget):
    """A drag gives many `moved` and one `ended`; a key or a typed number gives one of each.

    A typed number is kept exactly, within the range. What is not a number is put back.
    """

    moved = Signal(float)
    ended = Signal()

    def __init__(
        self, name: str, explanation: str, lowest: float = 0, highest: float = 1, logarithmic: bool = False
    ) -> None:
        super().__init__()
        self._lowest, self._highest, self._logarithmic, self._value = lowest, highest, logarithmic, lowest
        self.slider, self.field = ShareSlider(name, explanation), NumberField(name, lowest)
        if not logarithmic:  # it moves in hundredths
            self.slider.setRange(math.ceil(100 * lowest), math.floor(100 * highest))
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("0.0000") + 16)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(row(self.slider, self.field))
        self.setFocusProxy(self.slider)
        self.slider.moved.connect(self._slide)
        self.slider.ended.connect(self.ended)
        self.field.editingFinished.connect(self._take_typed)

    def value(self) -> float:
        return self._value

    def set_value(self, value: float) -> None:
        """Show a value without reporting it, and without disturbing a number that is being typed."""
        self._value = value
        if self._logarithmic:
            self.slider.set_share(math.log(value / self._lowest, self._highest / self._lowest))
        else:
            self.slider.set_share(value)
        self.field.follow(value)

    def _slide(self, share: float) -> None:
        if self._logarithmic:
            self._move_to(float(f"{self._lowest * (self._highest / self._lowest) ** share:.3g}"))
        else:
            self._move_to(share)

    def _take_typed(self) -> None:
        if self.field.is_edited and (typed := self.field.value()) is not None:
            self._move_to(typed)
            self.set_value(self._value)
            self.ended.emit()
        else:
            self.field.set_value(self._value)

    def _move_to(self, value: float) -> None:
        self._value = min(max(value, self._lowest), self._highest)
        self.field.set_value(self._value)
        self.moved.emit(self._value)
