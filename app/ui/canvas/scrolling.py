"""A wheel zooms the plane, and two fingers on a trackpad pan it."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

_NOTCH = 120  # of Qt's angles, which are eighths of a degree
_ANGLE_PER_PIXEL = 2
_LONGEST_GLIDE = 120  # pixels that the view may coast after the fingers have left


class Scroll(NamedTuple):
    notches: float = 0  # of zoom
    right: float = 0  # pixels that the picture moves
    down: float = 0


class Scrolling:
    def __init__(self) -> None:
        self._glide = 0.0

    def read(self, event: QWheelEvent) -> Scroll:
        angle, is_coasting = event.angleDelta(), event.phase() == Qt.ScrollPhase.ScrollMomentum
        # Windows reports a pinch as the wheel with Ctrl.
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return Scroll(0 if is_coasting else angle.y() / _NOTCH)
        is_trackpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
        if not is_trackpad and event.phase() == Qt.ScrollPhase.NoScrollPhase:
            return Scroll(angle.y() / _NOTCH, angle.x() / _ANGLE_PER_PIXEL)
        right, down = _pixels(event.pixelDelta(), angle)
        if not is_coasting:
            self._glide = _LONGEST_GLIDE
            return Scroll(0, right, down)
        length = math.hypot(right, down)
        allowed = min(length * self._glide / _LONGEST_GLIDE, self._glide)  # it slows to a halt
        self._glide -= allowed
        return Scroll(0, right * allowed / length, down * allowed / length) if allowed else Scroll()


def _pixels(pixels: QPoint, angle: QPoint) -> tuple[float, float]:
    """Only some systems give pixels."""
    return (angle.x() / _ANGLE_PER_PIXEL, angle.y() / _ANGLE_PER_PIXEL) if pixels.isNull() else (pixels.x(), pixels.y())
