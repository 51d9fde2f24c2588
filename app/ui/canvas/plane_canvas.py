"""The plane draws the scene, and hands the pointer to the tools."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from app.bounds import Bounds
from app.document.classes import UNLABELLED
from app.document.rows import NO_IDS
from app.errors import UserError
from app.figures.builders.labels import labels_classes
from app.figures.builders.misfits import misfit_marks
from app.figures.builders.plane import plane_axes, plane_plot
from app.figures.builders.rows import swarm
from app.figures.builders.tool_marks import tool_marks
from app.figures.builders.turning import turning_plot
from app.figures.figure import Axes, Figure
from app.figures.frame import Frame
from app.figures.painters.layers import Layers
from app.figures.painters.pen import Pen
from app.figures.painters.screen import ScreenLayout
from app.scene.motion import Turning
from app.scene.scene import Scene, Tool
from app.scene.stillness import differs_only_in_points, keeps_axes
from app.session.player import Player
from app.session.session import Session
from app.text.i18n import N_, _
from app.tools import toolbox
from app.tools.brush import BRUSH_PIXELS, ERASER_PIXELS
from app.tools.gesture import Gesture, Pointer
from app.tools.move import shifted
from app.ui.canvas.canvas import Canvas
from app.ui.canvas.cursors import ring_cursor
from app.ui.canvas.navigation import panned, zoomed
from app.ui.canvas.scrolling import Scrolling
from fisher_core.arrays import Floats

_ZOOM_PER_NOTCH = 1.2
_LONGEST_NAME = 160  # pixels
_USUAL_SIZE, _MOST_GROWTH = (800, 600), 1.75
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}
_EXTEND = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class PlaneCanvas(Canvas):
    hovered = Signal(object)  # the place under the pointer, or None

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(_("The plane"))
        self.session, self._player = session, player
        self._scrolling, self._least_magnification = Scrolling(), 1.0
        self._layers: Layers | None = None
        self._drawn: Scene | None = None  # by the last full drawing, unless that was of an animation
        self._laid_out: tuple[tuple[Scene, Bounds], Axes, Frame] | None = None
        self._gesture: Gesture | None = None
        self._panning_from: Floats | None = None
        self._button = Qt.MouseButton.NoButton
        self._pressed_frame = self.frame
        self._space_held = False
        self._cursor: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(300, 200)
        session.changed.connect(self._follow)
        player.changed.connect(self.draw_idle)
        session.checker.changed.connect(self._follow_check)

    @property
    def frame(self) -> Frame:
        return self._axes_and_frame()[1]

    def shown(self) -> Figure:
        scene, (axes, frame), motion = self.session.scene, self._axes_and_frame(), self._player.motion
        if isinstance(motion, Turning):
            return Figure(self.area, self.theme, [turning_plot(scene, self.theme, axes, frame, motion)])
        plot = plane_plot(scene, self.theme, axes, frame, is_live=True, fallen=motion.amount if motion else None)
        marks = [*plot.marks, *tool_marks(scene, self.theme, frame)]
        if len(misfits := self.session.misfits) and scene.document.label_counts[UNLABELLED]:
            marks += misfit_marks(scene, self.theme, frame, misfits)
        return Figure(self.area, self.theme, [replace(plot, marks=marks)])

    def paint(self, pen: Pen) -> None:
        if self._layers is None or self._layers.pen is not pen:
            self._layers = Layers(pen)
        self._layers.draw(self.shown())
        self._drawn = self.session.scene if self._player.motion is None else None

    def magnify(self, least: float) -> None:
        """Draw marks and text at least this large. They also grow with the plane, in steps."""
        self._least_magnification = least
        grown = min(self.width() / _USUAL_SIZE[0], self.height() / _USUAL_SIZE[1]) ** 0.8
        self.magnification = max(least, min(math.floor(8 * grown) / 8, _MOST_GROWTH))
        self._laid_out = None
        self.draw_idle()

    def zoom(self, notches: float, centre: Floats | None = None) -> None:
        if self._button == Qt.MouseButton.NoButton:
            bounds = self.frame.bounds
            centre = np.array(bounds).reshape(2, 2).mean(axis=1) if centre is None else centre
            self.session.set_view(bounds=zoomed(bounds, centre, _ZOOM_PER_NOTCH**notches))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            # The value is the part by which the fingers have spread since the last event.
            self.zoom(math.log(max(1 + event.value(), 0.1), _ZOOM_PER_NOTCH), self._place(event.position(), self.frame))
            return True
        return bool(super().event(event))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.magnify(self._least_magnification)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # type: ignore[override]
        if self._button != Qt.MouseButton.NoButton:
            return
        self._player.stop()
        button, frame = event.button(), self.frame
        pointer, self._pressed_frame = self._pointer(event, frame), frame
        (x, y), box = self.figure_pixel(event.position()), frame.box
        if button == Qt.MouseButton.MiddleButton or self._space_held:
            self._button, self._panning_from = button, pointer.place
        elif (
            button in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton)
            and box.left <= x <= box.right
            and box.bottom <= y <= box.top
            and self.session.updater.is_current
        ):
            self._button, self._gesture = button, toolbox.begin(self.session.scene, pointer)
            self._advance(None)
            self.paint_now()  # ahead of whatever the panels have queued
        self._show_cursor(None)

    mouseDoubleClickEvent = mousePressEvent  # type: ignore[assignment]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # type: ignore[override]
        held = self._button != Qt.MouseButton.NoButton
        pointer = self._pointer(event, self._pressed_frame if held else self.frame)
        if self._panning_from is not None:
            self.session.set_view(bounds=panned(self._pressed_frame.bounds, self._panning_from - pointer.place))
        elif self._gesture is not None:
            self._advance(pointer)
        else:
            self._show_cursor(pointer)
            self.hovered.emit(pointer.place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:  # type: ignore[override]
        if event.button() == self._button:
            self._advance(self._pointer(event, self._pressed_frame, released=True))
            self._end_gesture()

    def wheelEvent(self, event: QWheelEvent) -> None:  # type: ignore[override]
        scroll, frame = self._scrolling.read(event), self.frame
        if scroll.notches:
            self.zoom(scroll.notches, self._place(event.position(), frame))
        elif (scroll.right or scroll.down) and self._button == Qt.MouseButton.NoButton:
            self.session.set_view(
                bounds=panned(frame.bounds, np.array([-scroll.right, scroll.down]) * frame.pixel / self.magnification)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:  # type: ignore[override]
        if event.key() == Qt.Key.Key_Space:
            self._space_held = True
            self._show_cursor(None)
        elif event.key() == Qt.Key.Key_Escape and self._gesture is not None:
            self.session.cancel()
        elif event.key() == Qt.Key.Key_Escape and self._player.animation:
            self._player.stop()
        elif event.key() == Qt.Key.Key_Escape and len(self.session.tool_state.selection):
            self.session.set_tool_state(selection=NO_IDS)
        elif event.key() in _ARROWS and self._button == Qt.MouseButton.NoButton:
            pixels = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._nudge(np.array(_ARROWS[event.key()]) * pixels * self.frame.pixel)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:  # type: ignore[override]
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
            self._show_cursor(None)

    def enterEvent(self, event: QEvent) -> None:
        # Space and the arrows should reach the plane under the pointer, but not at the cost of someone's typing.
        if not isinstance(QApplication.focusWidget(), QLineEdit | QAbstractItemView):
            self.setFocus()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False
        self._end_gesture()  # the release may never arrive

    def _axes_and_frame(self) -> tuple[Axes, Frame]:
        scene, area = self.session.scene, self.area
        known = self._laid_out[0][0] if self._laid_out and self._laid_out[0][1] == area else None
        if self._laid_out is None or not (known and keeps_axes(known, scene)):
            # A lecture hides the panel that lists the classes.
            lists_classes = self._least_magnification > 1 and not labels_classes(scene)
            axes = plane_axes(scene, self.theme, _LONGEST_NAME if lists_classes else None)
            self._laid_out = (scene, area), axes, ScreenLayout(area).arrange([axes]).frames[0]
        return self._laid_out[1:]

    def _follow_check(self) -> None:
        if len(self.session.misfits):
            self.draw_idle()

    def _follow(self) -> None:
        if not self.session.in_gesture:  # cancelled, by Escape or from elsewhere
            self._gesture = None
        self._show_cursor(None)
        if changed := self._replace_points():
            self.show_part(changed)
        else:
            self.draw_idle()

    def _replace_points(self) -> Bounds | None:
        """Draw only the points if nothing else has moved, and return the pixels that this changed."""
        scene, drawn, layers = self.session.scene, self._drawn, self._layers
        if self.is_stale or drawn is None or layers is None or not scene.in_gesture:
            return None
        frame = self.frame
        if not differs_only_in_points(drawn, scene, frame.bounds, frame.pixel):
            return None
        rows = swarm(scene, self.theme)
        return layers.replace_points(rows) if layers.shows_points_like(rows) else None

    def _advance(self, pointer: Pointer | None) -> None:
        if self._gesture is None:
            return
        try:
            change = next(self._gesture) if pointer is None else self._gesture.send(pointer)
        except UserError as fault:
            self._end_gesture()
            self.session.message.emit(str(fault))
        else:
            # The axes keep still under the hand, unless it is turning them.
            self.session.preview(change, steady=change.view is None or change.document is not None)

    def _end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        self._button, self._panning_from = Qt.MouseButton.NoButton, None
        if gesture is not None:
            self.session.commit()
        self._show_cursor(None)

    def _nudge(self, step: Floats) -> None:
        """Move the selection, or with none the view."""
        scene = self.session.scene
        if len(scene.tool_state.selection) and scene.projection.is_whole and self.session.updater.is_current:
            self.session.attempt(N_("Move points"), partial(shifted, scene), scene.tool_state.selection, step)
        else:
            self.session.set_view(bounds=panned(self.frame.bounds, 20 * step))

    def _place(self, position: QPointF, frame: Frame) -> Floats:
        return frame.place(*self.figure_pixel(position))

    def _pointer(self, event: QMouseEvent, frame: Frame, released: bool = False) -> Pointer:
        secondary, extend = event.button() == Qt.MouseButton.RightButton, bool(event.modifiers() & _EXTEND)
        return Pointer(self._place(event.position(), frame), frame.pixel, frame.bounds, secondary, extend, released)

    def _show_cursor(self, pointer: Pointer | None) -> None:
        scene = self.session.scene
        wanted: Qt.CursorShape | float
        if self._panning_from is not None:
            wanted = Qt.CursorShape.ClosedHandCursor
        elif self._space_held or (pointer is not None and toolbox.grabs(scene, pointer)):
            wanted = Qt.CursorShape.OpenHandCursor
        elif scene.tool_state.tool in (Tool.BRUSH, Tool.ERASE):
            wanted = (BRUSH_PIXELS if scene.tool_state.tool is Tool.BRUSH else ERASER_PIXELS) * self.magnification
        else:
            wanted = Qt.CursorShape.ArrowCursor if scene.tool_state.tool is Tool.MOVE else Qt.CursorShape.CrossCursor
        if wanted != self._cursor:
            self._cursor = wanted
            ratio = self.devicePixelRatioF()
            self.setCursor(wanted if isinstance(wanted, Qt.CursorShape) else ring_cursor(wanted, ratio, self.theme))
