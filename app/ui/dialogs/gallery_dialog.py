"""The gallery shows the examples as pictures. The dialog opens at once, and the pictures follow one by one."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QDialog, QGridLayout, QWidget

from app.figures.style import Theme
from app.figures.thumbnail import thumbnail
from app.formats.examples import EXAMPLES, Example
from app.text.i18n import _
from app.ui import appearance
from app.ui.widgets.controls import column, heading, label, scrolling

_COLUMNS = 4
_WIDTH, _HEIGHT = 224, 126  # of a picture
_INSET, _CORNER, _GAP, _MARGIN = 9, 7, 10, 14
_MOVES: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -_COLUMNS, Qt.Key.Key_Down: _COLUMNS}


@cache
def _picture(example: Example, theme: Theme, ratio: float) -> QImage:
    return appearance.image_of(thumbnail(example.document(), theme, _WIDTH, _HEIGHT, ratio), ratio)


class ExampleCard(QAbstractButton):
    moved = Signal(int)  # an arrow key asks for the card so many places further on

    def __init__(self, example: Example) -> None:
        super().__init__()
        self.example, self.picture = example, QImage()
        self.setAccessibleName(_(example.title))
        self.setAccessibleDescription(_(example.point))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedWidth(_WIDTH)
        layout = column(self, spacing=2)
        layout.setContentsMargins(_INSET, _HEIGHT + _INSET - 3, _INSET, _INSET - 2)
        layout.addWidget(heading(_(example.title)))
        layout.addWidget(label(_(example.point), appearance.theme().muted, scale=0.92))
        layout.addStretch()
        self.setMinimumHeight(layout.totalHeightForWidth(_WIDTH))

    def draw_picture(self) -> None:
        self.picture = _picture(self.example, appearance.theme(), self.devicePixelRatioF())
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() in _MOVES:
            self.moved.emit(_MOVES[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        outline, palette = QPainterPath(), self.palette()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), _CORNER, _CORNER)
        is_chosen = self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, palette.base())
            painter.setClipPath(outline)
            painter.drawImage(0, 0, self.picture)
            painter.setClipping(False)
            painter.strokePath(outline, QPen(palette.accent(), 2) if is_chosen else QPen(palette.mid(), 1))


class GalleryDialog(QDialog):
    def __init__(self, parent: QWidget, open_example: Callable[[Example], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Gallery of examples"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cards, page = [ExampleCard(example) for example in EXAMPLES], QWidget()
        grid = QGridLayout(page)
        grid.setSpacing(_GAP)
        grid.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        tallest = max(card.minimumHeight() for card in self.cards)
        for place, card in enumerate(self.cards):
            card.setFixedHeight(tallest)
            grid.addWidget(card, *divmod(place, _COLUMNS))
            card.moved.connect(partial(self._move_focus, place))
            card.clicked.connect(self.accept)
            card.clicked.connect(partial(open_example, card.example))
        page.setFixedSize(grid.minimumSize())
        self._area = scrolling(page)
        self._area.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self).addWidget(self._area)
        bar = self._area.verticalScrollBar().sizeHint().width() if page.height() > parent.height() else 0
        self.resize(page.width() + bar, min(page.height(), parent.height()))
        self._waiting = list(self.cards)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._draw_next)
        self._timer.start()

    def _move_focus(self, place: int, step: int) -> None:
        if 0 <= place + step < len(self.cards):
            self.cards[place + step].setFocus()
            self._area.ensureWidgetVisible(self.cards[place + step])

    def _draw_next(self) -> None:
        self._waiting.pop(0).draw_picture()
        if not self._waiting:
            self._timer.stop()
