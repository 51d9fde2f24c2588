"""A card is a rounded sheet of paper that holds one result or one notice."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame

from app.figures.style import GAP, MARGIN
from app.ui.widgets.controls import column, heading, row, say, set_kind

Tone = Literal["plain", "chosen", "accent", "good", "caution", "wrong"]


class Card(QFrame):
    """Its content goes in `body`, below a title on the left and a note on the right, if it has them."""

    def __init__(self, title: str = "", tone: Tone = "plain") -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setProperty("kind", tone)
        self.title, self.note = heading(""), heading("")
        self.note.setWordWrap(False)
        self.note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.top = row(self.title, self.note)
        self.top.setStretch(0, 1)
        self.body = column(self)
        self.body.setContentsMargins(MARGIN - 2, GAP + 1, MARGIN - 2, GAP + 1)
        self.body.addLayout(self.top)
        self.set_title(title)
        self.set_note("")

    def set_title(self, title: str) -> None:
        say(self.title, title)
        self.setAccessibleName(title)

    def set_note(self, note: str) -> None:
        say(self.note, note)

    def set_tone(self, tone: Tone) -> None:
        set_kind(self, tone)
