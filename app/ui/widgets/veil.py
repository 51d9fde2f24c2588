"""Dim a result while the data have moved on without it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.session.session import Session
from app.ui import appearance

_PATIENCE_MS = 150  # a fit that is quicker than this would only make the window flicker
_OPACITY = 0.8


class Veil(QWidget):
    """It covers its parent while a slow fit runs: after a moment for an edit, and wholly and at once for other work."""

    def __init__(self, session: Session, covered: QWidget, colour: str = "") -> None:
        super().__init__(covered)
        self._session, self._colour = session, QColor(colour or appearance.theme().paper)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._cover)
        covered.installEventFilter(self)
        session.changed.connect(self.follow)
        self.hide()
        self.follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1 if self._session.updater.shows_other_work else _OPACITY)
            painter.fillRect(self.rect(), self._colour)

    def follow(self) -> None:
        updater = self._session.updater
        if updater.is_current:
            self._patience.stop()
            self.hide()
        elif updater.shows_other_work:
            self._cover()
        elif not self._patience.isActive() and not self._session.in_gesture:
            self._patience.start()

    def _cover(self) -> None:
        if covered := self.parentWidget():
            self.setGeometry(covered.rect())
        self.raise_()
        self.show()
        self.update()


class ResultVeil(Veil):
    """It covers a result that takes longer than the fit, for as long as ``is_ready`` says no."""

    def __init__(self, session: Session, covered: QWidget, colour: str, is_ready: Callable[[], bool]) -> None:
        self._is_ready = is_ready
        super().__init__(session, covered, colour)
        session.settled.connect(self.follow)

    def follow(self) -> None:
        if self._is_ready():
            self._patience.stop()
            self.hide()
        elif not self._patience.isActive():
            self._patience.start()
