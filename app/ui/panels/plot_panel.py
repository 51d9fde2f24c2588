"""The middle of the window is the plane, with its bar above it and the notes below."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.figures.style import MARGIN, SMALL
from app.scene.guidance import situation
from app.session.player import Player
from app.session.session import Session
from app.ui.canvas.plane_canvas import PlaneCanvas
from app.ui.panels.panel import Panel
from app.ui.panels.plot.bar import PlotBar
from app.ui.panels.plot.scrubber import Scrubber
from app.ui.widgets.controls import column, label, say, scaled, scrolling, set_kind, tip

_LETTERS, _STUDY_LETTERS = 230, 330  # that the band holds before it scrolls, with two features and with more
_MOST_LINES, _LOWEST_BAND = 3, 36
_NOTICE_MS = 9000


class PlotPanel(Panel):
    """Notes have a band of their own, whose height no note changes: they neither cover the plane nor move it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.player = Player(session, self)
        self.plane, self.bar = PlaneCanvas(session, self.player), PlotBar(session, self.player)
        self.scrubber = Scrubber(self.player)
        self.notice, self.situation = label(), label()
        set_kind(self.notice, "notice")
        notes = column(content := QWidget(), spacing=0)
        notes.setContentsMargins(MARGIN, 0, MARGIN, 0)
        notes.addWidget(self.scrubber)
        for note in (self.notice, self.situation):
            note.setAlignment(Qt.AlignmentFlag.AlignCenter)
            notes.addWidget(note)
            note.hide()
        self.band = scrolling(content)
        self.band.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.band.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        content.setBackgroundRole(QPalette.ColorRole.Base)
        layout = column(self, spacing=0)
        layout.addWidget(self.bar)
        layout.addWidget(self.plane, 1)
        layout.addWidget(self.band)
        self._expiry = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._expiry.timeout.connect(self._expire)
        self.player.changed.connect(self._share_band)
        session.message.connect(self._tell)
        self.magnify(1)

    def magnify(self, factor: float) -> None:
        self.plane.magnify(factor)
        for note in (self.notice, self.situation):
            note.setFont(scaled(self.font(), SMALL * factor**0.5))  # less, or their band would squeeze the plane
        self._size_band()

    def refresh(self) -> None:
        self._size_band()
        if (text := situation(self.session.scene)) != self.situation.text():
            self.situation.setText(text)
            self.situation.setToolTip(tip(text))
        self._share_band()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_band()

    def _share_band(self) -> None:
        """There is no room for both, so the note on the fit waits until an animation's controls are closed."""
        self.situation.setVisible(bool(self.situation.text()) and not self.player.has_controls)

    def _tell(self, text: str) -> None:
        say(self.notice, text)
        self._expiry.start()
        self.band.verticalScrollBar().setValue(0)

    def _expire(self) -> None:
        say(self.notice, "")

    def _size_band(self) -> None:
        metrics = self.situation.fontMetrics()
        letters = _STUDY_LETTERS if len(self.session.scene.analysis.inputs) > 2 else _LETTERS
        lines = round(letters * metrics.horizontalAdvance("n") * 0.85 / max(self.width(), 1))
        self.band.setFixedHeight(max(min(lines, _MOST_LINES) * metrics.lineSpacing() + 8, _LOWEST_BAND))
