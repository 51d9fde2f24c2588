"""This card shows the features that go most closely with a canonical axis."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from app.analysis.separating import MOST_AXES, Correlations
from app.figures.style import GAP, tint
from app.text.i18n import _
from app.text.numbers import MINUS
from app.ui import appearance
from app.ui.widgets.card import Card
from app.ui.widgets.controls import tip
from app.ui.widgets.segmented import Segmented
from app.ui.widgets.text_table import TextTable, write

_BARS_SHARE, _BAR_HEIGHT = 0.45, 11


class _Bars(TextTable):
    names_overhang = False
    correlations: Correlations

    def paint_name(self, painter: QPainter, room: QRect, row: int, name: str, colour: str) -> None:
        theme, values = appearance.theme(), [value for _name, value in self.correlations]
        width, low, high = round(_BARS_SHARE * room.width()), min(*values, 0), max(*values, 0)
        write(painter, room.adjusted(0, 0, -width - GAP, 0), name, colour)
        scale = width / (high - low or 1)
        zero = room.right() - high * scale
        bar = QRectF(zero, room.center().y() + 1 - _BAR_HEIGHT / 2, values[row] * scale, _BAR_HEIGHT).normalized()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(tint(theme.accent, theme, 0.7)))
        painter.drawRoundedRect(bar, 2, 2)
        painter.fillRect(QRectF(round(zero), room.top(), 1, room.height()), QColor(theme.edge))


class SeparatingCard(Card):
    def __init__(self) -> None:
        super().__init__(_("What separates them"))
        self._axes: list[Correlations] = []
        self.axis = Segmented(_("Canonical axis"), [(f"LD{axis + 1}", axis, "") for axis in range(MOST_AXES)])
        self.axis.set_value(0)
        self.axis.chosen.connect(self._fill)
        self.bars = _Bars(_("What separates them"))
        self.bars.setToolTip(tip(_("Each feature's correlation with the axis, within the classes.")))
        self.top.addWidget(self.axis)
        self.body.addWidget(self.bars)

    def show_axes(self, axes: list[Correlations]) -> None:
        self._axes = axes
        for axis in range(MOST_AXES):
            self.axis.buttons[axis].setVisible(axis < len(axes))
        self.axis.setVisible(len(axes) > 1)
        if self.axis.value() not in range(len(axes)):
            self.axis.set_value(0)
        self.setVisible(bool(axes) and len(axes[0]) > 1)
        self._fill()

    def _fill(self) -> None:
        self.bars.correlations = next((own for axis, own in enumerate(self._axes) if axis == self.axis.value()), [])
        self.bars.show_rows([(name, f"{value:z.2f}".replace("-", MINUS)) for name, value in self.bars.correlations])
