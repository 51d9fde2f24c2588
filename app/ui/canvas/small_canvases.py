"""The side panels show the histogram along one direction, and the curve of J."""

import math
from weakref import ref

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from app.figures.builders.comparison import direction_figure
from app.figures.builders.criterion import criterion_figure
from app.figures.figure import Figure
from app.figures.frame import box_outline, grown
from app.figures.marks import Stroke
from app.figures.painters.pen import Pen
from app.figures.painters.screen import ScreenLayout
from app.scene.axis import axis_weights
from app.scene.view import Direction
from app.session.session import Session
from app.text.i18n import _
from app.ui.canvas.canvas import Canvas
from app.ui.widgets.controls import tip

_TURNS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: -10, Qt.Key.Key_PageUp: 10}


class DirectionCanvas(Canvas):
    chosen = Signal()

    def __init__(self, session: Session, direction: Direction, name: str) -> None:
        super().__init__(name)
        self._session, self._direction = session, direction
        self._drawn: object = None
        self.setFixedHeight(52)

    def shown(self) -> Figure:
        layout = ScreenLayout(self.area._replace(bottom=1), left=0, right=0, top=1)
        return direction_figure(self._session.scene, self._direction, self.theme, layout)

    def follow(self) -> None:
        scene = self._session.scene
        if (wanted := (ref(scene.points), self._direction is Direction.YOURS and scene.view.angle)) != self._drawn:
            self._drawn = wanted
            self.draw_idle()

    def mousePressEvent(self, event: QMouseEvent) -> None:  # type: ignore[override]
        self.chosen.emit()


class CriterionCanvas(Canvas):
    def __init__(self, session: Session, with_scatters: bool = True) -> None:
        super().__init__(_("J against the angle of the direction"))
        self._session, self._with_scatters = session, with_scatters
        self._drawn: object = None
        self.setFixedHeight(280 if with_scatters else 92)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setToolTip(tip(_("Drag here, or use the left and right arrow keys, to turn your direction.")))

    def shown(self) -> Figure:
        layout = ScreenLayout(self.area, 42, 18) if self._with_scatters else ScreenLayout(self.area, 9, 15, top=5)
        return criterion_figure(self._session.scene, self.theme, layout, self._with_scatters)

    def follow(self) -> None:
        scene = self._session.scene
        if (wanted := (ref(scene.points), scene.view.angle, scene.view.directions, scene.chosen)) != self._drawn:
            self._drawn = wanted
            self.draw_idle()

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        if self.hasFocus():
            pen.lines([box_outline(grown(self.area, -0.5))], Stroke(self.theme.accent, 1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.draw_idle()

    focusOutEvent = focusInEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # type: ignore[override]
        if event.buttons() & Qt.MouseButton.LeftButton and (plots := self.shown().plots):
            degrees = float(plots[0].frame.place(*self.figure_pixel(event.position()))[0])
            # Of the two arrows with this angle, the one nearer to the present axis keeps that on its side of the data.
            now = self._angle()
            self._turn_to(now + math.remainder(math.radians(min(max(degrees, 0), 180)) - now, math.pi))

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent  # type: ignore[assignment]

    def keyPressEvent(self, event: QKeyEvent) -> None:  # type: ignore[override]
        if event.key() in _TURNS:
            self._turn_to(self._angle() + math.radians(_TURNS[event.key()]))
        else:
            event.ignore()

    def _angle(self) -> float:
        scene = self._session.scene
        weights = None if Direction.YOURS in scene.view.directions else axis_weights(scene)
        return scene.view.angle if weights is None else math.atan2(weights[1], weights[0])

    def _turn_to(self, angle: float) -> None:
        self._session.animate(self._session.view.turned_to(angle), is_moving=False)
