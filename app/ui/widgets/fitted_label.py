"""This label makes its text smaller where it would be cut off."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from app.ui.widgets.controls import scaled

_STEP, _LEAST_SCALE = 0.95, 0.6


class FittedLabel(QLabel):
    """It takes the room that it is given, so its text never moves the layout."""

    def __init__(self, alignment: Qt.AlignmentFlag) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=alignment)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self.fitted_font())
            painter.drawText(self.rect(), self._flags, self.text())

    def fitted_font(self) -> QFont:
        scale = 1.0
        while scale * _STEP >= _LEAST_SCALE and not self.holds_text(scaled(self.font(), scale)):
            scale *= _STEP
        return scaled(self.font(), scale)

    def holds_text(self, font: QFont) -> bool:
        needed = QFontMetrics(font).boundingRect(self.rect(), self._flags, self.text())
        return self.rect().contains(needed) or not self.text()

    @property
    def _flags(self) -> int:
        return int(self.alignment()) | Qt.TextFlag.TextWordWrap
