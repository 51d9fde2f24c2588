"""Paint a few lines of names and numbers, at less cost than a table view."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from app.figures.style import GAP, MARGIN
from app.ui import appearance
from app.ui.widgets.controls import muted
from app.ui.widgets.qt_names import LEFT, RIGHT


def write(painter: QPainter, room: QRect, text: str, colour: str, alignment: Qt.AlignmentFlag = LEFT) -> None:
    """Write one line of plain text, cut to fit."""
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, alignment, shown)


class TextTable(QWidget):
    """Each line is a name, cut to fit, and then numbers. It is hidden while it has no lines."""

    names_overhang = True  # a long name may use the room that a short number leaves

    def __init__(self, name: str, headings: Sequence[str] = ()) -> None:
        super().__init__()
        self.headings = tuple(headings)
        self.rows: Sequence[Sequence[str]] = ()
        self.setAccessibleName(name)
        self.hide()

    @property
    def line_height(self) -> int:
        return self.fontMetrics().height() + 5

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.rows = rows
        self.setFixedHeight(len(self._lines) * self.line_height)
        self.setAccessibleDescription("\n".join(map("  ".join, self._lines)))
        self.setVisible(bool(rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, measure = appearance.theme(), self.fontMetrics().horizontalAdvance
        widths = [max(map(measure, texts)) + MARGIN for texts in zip(*self._lines, strict=True)][1:]
        with QPainter(self) as painter:
            for place, (name, *numbers) in enumerate(self._lines):
                colour = theme.muted if self.headings and not place else theme.ink
                room = QRect(0, place * self.line_height, self.width() - sum(widths), self.line_height)
                spare = widths[0] - measure(numbers[0]) - GAP if self.names_overhang else 0
                self.paint_name(painter, room.adjusted(0, 0, spare, 0), place - bool(self.headings), name, colour)
                for text, width in zip(numbers, widths, strict=True):
                    room = QRect(room.right() + 1, room.top(), width, room.height())
                    write(painter, room, text, colour, RIGHT)

    def paint_name(self, painter: QPainter, room: QRect, row: int, name: str, colour: str) -> None:
        """Fill the room on the left of a row's numbers. The headings are row -1."""
        write(painter, room, name, colour)

    @property
    def _lines(self) -> list[Sequence[str]]:
        return [self.headings, *self.rows] if self.headings else list(self.rows)


class Line(QLabel):
    """It shows one line of small, grey text, cut to fit."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setFont(muted().font())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write(painter, self.rect(), self.text(), appearance.theme().muted)
