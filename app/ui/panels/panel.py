"""Everything that follows the session is a `Panel`."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.session.session import Session

SIDE_MARGIN = 12  # round the cards on the right of the window


class Panel(QWidget):
    """`refresh` is called a moment after each change, but only while the panel is visible.

    Panels are built anew when the language or theme changes, so they need not follow either.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        session.settled.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()
