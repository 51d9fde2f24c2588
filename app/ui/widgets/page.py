"""A page is a scrolling column of panels."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget


class Page(QScrollArea):
    """Its scroll bar lies in the content's right margin, so nothing shifts when the bar comes or goes."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content)
        layout = content.layout()
        assert layout is not None
        self._content, self._margin = layout, layout.contentsMargins().right()
        self.verticalScrollBar().rangeChanged.connect(self._make_room)

    def bring_into_view(self, child: QWidget) -> None:
        """Scroll just far enough to show all of a child of the content, or else its top."""
        bar, place = self.verticalScrollBar(), child.geometry()
        bar.setValue(min(max(bar.value(), place.bottom() - self.viewport().height()), place.top()))

    def _make_room(self, _least: int, most: int) -> None:
        margins = self._content.contentsMargins()
        margins.setRight(max(self._margin - self.verticalScrollBar().sizeHint().width() * (most > 0), 0))
        self._content.setContentsMargins(margins)
