"""This matplotlib canvas draws when Qt paints it, and lets its errors be seen."""

import matplotlib.figure
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent

from app.bounds import Bounds
from app.figures.figure import Figure
from app.figures.painters import screen
from app.figures.painters.pen import Pen
from app.ui import appearance


class Canvas(FigureCanvasQTAgg):
    def __init__(self, name: str) -> None:
        self.is_stale = True
        self._pen: Pen | None = None
        self._unshown = QRect()  # the part of the picture that has changed since it was last on screen
        self.magnification = 1.0
        self.theme = appearance.theme()
        super().__init__(matplotlib.figure.Figure(frameon=False))  # type: ignore[no-untyped-call]
        self.figure.add_artist(_Painting(self))
        self.setAccessibleName(name)
        self._pixels = self.get_width_height(physical=True)  # kept, since a frame asks often and matplotlib is slow

    def shown(self) -> Figure:
        """Return the figure on screen."""
        raise NotImplementedError

    def paint(self, pen: Pen) -> None:
        screen.paint(pen, self.shown())

    @property
    def scale(self) -> float:
        """Return the number of the device's pixels in one of the figure's."""
        return float(self.device_pixel_ratio * self.magnification)

    @property
    def area(self) -> Bounds:
        width, height = self._pixels
        return Bounds(0, width / self.scale, 0, height / self.scale)

    def figure_pixel(self, position: QPointF) -> tuple[float, float]:
        return position.x() / self.magnification, self.area.top - position.y() / self.magnification

    def draw_idle(self) -> None:
        self.is_stale = True
        self.update()

    def show_part(self, box: Bounds) -> None:
        """Ask for the part of the picture that has been drawn on since `draw`."""
        left, top, size = box.left, self.area.top - box.top, self.magnification
        self._unshown |= QRectF(left * size, top * size, box.width * size, box.height * size).toAlignedRect()
        self.update(self._unshown)

    def paint_now(self) -> None:
        self.repaint(self.rect() if self.is_stale else self._unshown)

    def draw(self) -> None:
        if self._pen is None or (self._pen.scale, self._pen.picture.shape[1::-1]) != (self.scale, self._pixels):
            self.renderer = self.get_renderer()  # type: ignore[no-untyped-call]
            self._pen = Pen(self.renderer, self.scale)
        self.is_stale = False
        self.paint(self._pen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)  # type: ignore[no-untyped-call]
        self._pixels = self.get_width_height(physical=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if min(self._pixels) < 1:
            return
        if self.is_stale:
            self.draw()
        pixels, self._unshown = np.asarray(self.renderer.buffer_rgba()), QRect()
        # Straight from Agg's buffer and declared opaque: half the time of matplotlib's own copy and blend.
        image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)
        image.setDevicePixelRatio(self.device_pixel_ratio)
        with QPainter(self) as painter:
            if self.device_pixel_ratio % 1:  # the picture can be a fraction of a pixel short
                painter.fillRect(self.rect(), QColor(self.theme.paper))
            painter.drawImage(0, 0, image)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())

    # matplotlib's handlers feed its own callbacks, which swallow exceptions and are not used here.
    def enterEvent(self, event: QEvent) -> None:
        event.ignore()

    leaveEvent = mousePressEvent = mouseMoveEvent = mouseReleaseEvent = mouseDoubleClickEvent = enterEvent
    wheelEvent = keyPressEvent = keyReleaseEvent = enterEvent


class _Painting(Artist):
    """It is the one artist of a canvas's matplotlib figure, so drawing or saving that figure shows the picture."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas

    def draw(self, renderer: RendererBase) -> None:
        if isinstance(renderer, RendererAgg):
            self._canvas.paint(Pen(renderer, self._canvas.scale))
