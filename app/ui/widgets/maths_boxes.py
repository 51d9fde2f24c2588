"""Turn the parts of an equation into boxes that paint themselves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter, QPainterPath, QPixmap, QPolygonF

from app.figures.formula import outline
from app.report.steps.notation import Formula, Fraction, Matrix, Numeral, Part

_FORMULA_SCALE = 1.25  # the formulas' letters are small for their size
_CELL_GAP, _BRACKET = 11, 6


@dataclass(frozen=True)
class Box:
    """A box paints itself with the origin at the left end of its axis."""

    width: float
    above: float
    below: float
    paint: Callable[[QPainter], None]


class Typesetter:
    def __init__(self, font: QFont) -> None:
        self._metrics, self._size = QFontMetricsF(font), QFontInfo(font).pixelSize()

    def box(self, part: Part) -> Box:
        if isinstance(part, Formula):
            return self._formula(part)
        if isinstance(part, Numeral):
            return self._numeral(part.text)
        return self._fraction(part) if isinstance(part, Fraction) else self._matrix(part)

    def _formula(self, formula: Formula) -> Box:
        shape, em = outline(formula.tex), self._size * _FORMULA_SCALE

        def paint(painter: QPainter) -> None:
            ratio = painter.device().devicePixelRatioF()
            picture = _picture(formula.tex, em * ratio, painter.pen().color().name())
            corner = -QPointF(1, round(shape.above * em * ratio) + 1) / ratio
            painter.drawPixmap(QRectF(corner, picture.size().toSizeF() / ratio), picture, QRectF(picture.rect()))

        return Box(shape.width * em + 1, max(shape.above, 0.4) * em, max(shape.below, 0.4) * em, paint)

    def _numeral(self, text: str) -> Box:
        half, baseline = self._metrics.height() / 2, QPointF(0, self._metrics.capHeight() / 2)
        return Box(self._metrics.horizontalAdvance(text), half, half, lambda painter: painter.drawText(baseline, text))

    def _fraction(self, fraction: Fraction) -> Box:
        metrics, texts = self._metrics, (fraction.above, fraction.below)
        width = max(map(metrics.horizontalAdvance, texts)) + 4

        def paint(painter: QPainter) -> None:
            painter.drawLine(QPointF(0, 0), QPointF(width, 0))
            for text, baseline in zip(texts, (-4, 5 + metrics.capHeight()), strict=True):
                painter.drawText(QPointF((width - metrics.horizontalAdvance(text)) / 2, baseline), text)

        return Box(width, metrics.capHeight() + 6, metrics.capHeight() + 7, paint)

    def _matrix(self, matrix: Matrix) -> Box:
        metrics, step = self._metrics, math.ceil(self._size * 1.35)
        widths = [max(map(metrics.horizontalAdvance, column)) for column in zip(*matrix.rows, strict=True)]
        width = math.ceil(sum(widths) + _CELL_GAP * (len(widths) - 1)) + 2 * _BRACKET
        half = step * len(matrix.rows) // 2

        def paint(painter: QPainter) -> None:
            for index, row in enumerate(matrix.rows):
                right, baseline = float(_BRACKET), (index + 0.5) * step - half + metrics.capHeight() / 2
                for text, room in zip(row, widths, strict=True):
                    painter.drawText(QPointF(right + room - metrics.horizontalAdvance(text), baseline), text)
                    right += room + _CELL_GAP
            for edge, tip in ((0, 3), (width - 1, width - 4)):
                corners = (tip, -half), (edge, -half), (edge, half), (tip, half)
                painter.drawPolyline([QPointF(x, y) for x, y in corners])

        return Box(width, half, half, paint)


@lru_cache(maxsize=256)
def _picture(tex: str, em: float, colour: str) -> QPixmap:
    """``em`` is in device pixels. There is a margin of one pixel."""
    shape, path = outline(tex), QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for polygon in shape.polygons:
        points = (polygon * (em, -em) + (1, 1 + shape.above * em)).tolist()
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    picture = QPixmap(math.ceil(shape.width * em) + 2, math.ceil((shape.above + shape.below) * em) + 2)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(path, QColor(colour))
    return picture
