"""A section of a side panel folds away to its title and one line."""

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy, QWidget

from app.figures.style import GAP, RADIUS, TIGHT
from app.ui import appearance
from app.ui.widgets.controls import column, tip
from app.ui.widgets.text_table import write

_ARROW_ROOM = 16


class Section(QFrame):
    """What is put in `body` folds away, and what is put in `footer` stays in sight.

    The note stands beside the title. The summary stands below it while the section is folded.
    """

    def __init__(self, title: str, is_open: bool = False) -> None:
        super().__init__()
        self.header, content = _Header(title), QWidget()
        self.toggled = self.header.toggled
        self.body, self.footer = column(content), column(self, spacing=TIGHT)
        self.footer.setContentsMargins(0, GAP, 0, GAP + 2)
        self.footer.addWidget(self.header)
        self.footer.addWidget(content)
        self.setAccessibleName(title)
        self.set_open(is_open)
        content.setVisible(is_open)
        self._content = content
        self.toggled.connect(self._fold)

    @property
    def is_open(self) -> bool:
        return self.header.isChecked()

    def set_open(self, is_open: bool) -> None:
        self.header.setChecked(is_open)

    def set_note(self, note: str) -> None:
        self.header.describe(note, self.header.summary)

    def set_summary(self, summary: str) -> None:
        self.header.describe(self.header.note, summary)

    def _fold(self, is_open: bool) -> None:
        if (focused := self._content.focusWidget()) and focused.hasFocus():
            focused.clearFocus()  # or the focus would pass to the next section, and light it up
        self._content.setVisible(is_open)


class _Header(QAbstractButton):
    """It is one button with the summary, so that a click anywhere on a folded section opens it."""

    def __init__(self, title: str) -> None:
        super().__init__(checkable=True)
        self.note = self.summary = ""
        self.setText(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.toggled.connect(self.updateGeometry)

    def describe(self, note: str, summary: str) -> None:
        if (note, summary) != (self.note, self.summary):
            self.note, self.summary = note, summary
            described = " · ".join(filter(None, (note, summary)))
            self.setAccessibleDescription(described)
            self.setToolTip(described and tip(described))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self._line_height() * (2 if self.summary and not self.isChecked() else 1) + TIGHT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.setChecked(event.key() == Qt.Key.Key_Right)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, bold = appearance.theme(), QFont(self.font())
        bold.setBold(True)
        line = QRect(0, TIGHT // 2, self.width() - _ARROW_ROOM, self._line_height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.soft_accent))
                painter.drawRoundedRect(self.rect(), RADIUS, RADIUS)
            beside = line.adjusted(QFontMetrics(bold).horizontalAdvance(self.text()) + GAP, 0, 0, 0)
            write(painter, beside, self.note, theme.muted)
            if not self.isChecked():
                below = line.translated(0, line.height()).adjusted(0, 0, _ARROW_ROOM, 0)
                write(painter, below, self.summary, theme.muted)
            painter.setFont(bold)
            write(painter, line, self.text(), self.palette().windowText().color().name())
            painter.setPen(QPen(QColor(theme.accent if self.underMouse() else theme.edge), 1.5))
            painter.translate(self.width() - 6, line.center().y() + 1)
            painter.rotate(90 * self.isChecked())
            painter.drawPolyline([QPointF(-2, -4), QPointF(2, 0), QPointF(-2, 4)])

    def _line_height(self) -> int:
        return self.fontMetrics().height() + TIGHT
