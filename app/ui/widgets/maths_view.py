"""Show equations with live numbers, broken between terms to fit the width. A term can be pointed at."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.figures.style import RADIUS
from app.report.steps.notation import Formula, Fraction, Line, Matrix, Part, Term
from app.scene.spotlight import Spotlight
from app.ui import appearance
from app.ui.widgets.maths_boxes import Box, Typesetter

_GAP, _TERM_GAP, _INDENT = 5, 20, 18
_PAD = 4  # round a row, where its highlight lies
_KEYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class _Placed(NamedTuple):
    """It gives the left end of a box's axis, and the term that the box belongs to."""

    box: Box
    left: float
    axis: float
    term: Term


class Patch(NamedTuple):
    """A patch covers the neighbouring terms of a row that light up the same thing."""

    spotlight: Spotlight
    area: QRectF


class _Arrangement(NamedTuple):
    width: int
    placed: list[_Placed]
    patches: list[Patch]
    height: int


class MathsView(QWidget):
    pointed = Signal(object)  # a Spotlight, or None

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self._lines: Sequence[Line] = ()
        self._boxes: list[list[list[Box]]] = []  # of each term of each line
        self._known: _Arrangement | None = None
        self._lit: Spotlight | None = None
        self._is_live = False
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_lines(self, lines: Sequence[Line], is_live: bool) -> None:
        """``is_live`` says whether the terms can be pointed at."""
        if (lines, is_live) != (self._lines, self._is_live):
            self._lines, self._is_live = lines, is_live
            self._measure()
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.patches() else Qt.FocusPolicy.NoFocus)
            if all(patch.spotlight != self._lit for patch in self.patches()):
                self._light(None)

    def patches(self) -> list[Patch]:
        return self._arranged(self.width()).patches if self._is_live else []

    def point_at(self, position: QPointF) -> None:
        self._light(next((patch.spotlight for patch in self.patches() if patch.area.contains(position)), None))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)

    hideEvent = focusOutEvent = leaveEvent

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._step(1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS:
            self._step(_KEYS[event.key()])
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()
        super().changeEvent(event)

    def heightForWidth(self, width: int) -> int:
        return self._arranged(width).height

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(appearance.theme().soft_accent))
            for patch in self.patches():
                if patch.spotlight == self._lit:
                    painter.drawRoundedRect(patch.area, RADIUS, RADIUS)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QPen(self.palette().text().color(), 1))
            for box, left, axis, _term in self._arranged(self.width()).placed:
                if axis + box.below >= event.rect().top() - 1 and axis - box.above <= event.rect().bottom() + 1:
                    painter.save()
                    painter.translate(round(left), axis)
                    if box.width > (room := self.width() - left):
                        painter.scale(room / box.width, room / box.width)
                    box.paint(painter)
                    painter.restore()

    def _step(self, places: int) -> None:
        if found := list(dict.fromkeys(patch.spotlight for patch in self.patches())):
            self._light(found[(found.index(self._lit) + places) % len(found) if self._lit in found else 0])

    def _light(self, spotlight: Spotlight | None) -> None:
        if spotlight != self._lit:
            self._lit = spotlight
            self.update()
            self.pointed.emit(spotlight)

    def _measure(self) -> None:
        before, typesetter = self._known and (self._known.width, self._known.height), Typesetter(self.font())
        self._boxes = [[[*map(typesetter.box, term.parts)] for term in line] for line in self._lines]
        self._known = None
        spoken = (" ".join(_spoken(part) for term in line for part in term.parts) for line in self._lines)
        self.setAccessibleDescription("; ".join(spoken))
        if (self.width(), self.heightForWidth(self.width())) != before:
            self.updateGeometry()
        self.update()

    def _arranged(self, width: int) -> _Arrangement:
        if self._known is None or self._known.width != width:
            patches: list[Patch] = []
            placed, top = [], 0
            for line, boxes in zip(self._lines, self._boxes, strict=True):
                for row in _rows(line, boxes, width - _PAD):
                    axis = top + _PAD + math.ceil(max(each.box.above for each in row))
                    bottom = axis + math.ceil(max(each.box.below for each in row)) + _PAD
                    placed += [each._replace(axis=axis) for each in row]
                    patches += _patches(row, top, bottom)
                    top = bottom
            self._known = _Arrangement(width, placed, patches, top)
        return self._known


def _rows(line: Line, boxes: list[list[Box]], width: float) -> list[list[_Placed]]:
    """Break a line between terms, or inside one only if it cannot have a row to itself."""
    rows: list[list[_Placed]] = []
    left = math.inf
    for term, own in zip(line, boxes, strict=True):
        left += 0 if term.continues else _TERM_GAP - _GAP
        whole = sum(box.width + _GAP for box in own) - _GAP
        for place, box in enumerate(own):
            needed = box.width if place else whole
            if left + needed > width and not (term.continues and place == 1):  # a sign never stands alone
                rows.append([])
                left = _PAD + _INDENT * ((term.continues or place > 0) and _PAD + _INDENT + needed <= width)
            rows[-1].append(_Placed(box, left, 0, term))
            left += box.width + _GAP
    return rows


def _patches(row: list[_Placed], top: int, bottom: int) -> Iterator[Patch]:
    for spotlight, neighbours in groupby(row, lambda each: each.term.spotlight):
        if spotlight is not None:
            edges = [edge for each in neighbours for edge in (each.left - _PAD, each.left + each.box.width + _PAD)]
            yield Patch(spotlight, QRectF(QPointF(edges[0], top), QPointF(edges[-1], bottom)))


def _spoken(part: Part) -> str:
    if isinstance(part, Formula):
        return part.tex
    if isinstance(part, Matrix):
        return f"[{' / '.join(map(', '.join, part.rows))}]"
    return f"({part.above}) / {part.below}" if isinstance(part, Fraction) else part.text
