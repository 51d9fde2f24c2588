"""Make the cursor that shows a tool's reach."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QCursor, QPainter, QPen, QPixmap

from app.figures.style import Theme


def ring_cursor(radius: float, ratio: float, theme: Theme) -> QCursor:
    """The reach is the cursor itself, so that hovering redraws nothing. ``ratio`` is the screen's pixel ratio."""
    middle = radius + 2
    pixmap = QPixmap(round(2 * middle * ratio), round(2 * middle * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for colour, width in ((theme.paper, 3), (theme.ink, 1)):
            painter.setPen(QPen(QColor(colour), width))
            painter.drawEllipse(QPointF(middle, middle), radius, radius)
    return QCursor(pixmap)
