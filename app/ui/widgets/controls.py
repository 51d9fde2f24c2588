"""Make the small widgets and layouts that the panels share."""

from collections.abc import Callable
from html import escape
from typing import Literal

from PySide6.QtCore import QMetaObject, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from app.figures.style import GAP, SMALL
from app.ui import appearance

ButtonKind = Literal["plain", "primary", "quiet", "link"]


def label(text: str = "", colour: str = "", scale: float = 1, selectable: bool = False) -> QLabel:
    """Make a label of wrapped plain text, so that users' names are never taken for markup."""
    made = QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    made.setMinimumWidth(1)  # so that a long name cannot widen its panel
    if colour:
        set_ink(made, colour)
    if scale != 1:
        made.setFont(scaled(made.font(), scale))
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def scaled(font: QFont, factor: float) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * factor)
    return made


def set_ink(widget: QWidget, colour: str) -> None:
    palette = widget.palette()
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text):  # which counts depends on the background
        palette.setColor(role, QColor(colour))
    widget.setPalette(palette)


def heading(text: str, scale: float = 1) -> QLabel:
    made = label(text, scale=scale)
    font = made.font()
    font.setBold(True)
    made.setFont(font)
    return made


def muted(text: str = "") -> QLabel:
    """Make a label in small, grey text, for what explains something else."""
    return label(text, appearance.theme().muted, SMALL)


def set_kind(widget: QWidget, kind: str) -> None:
    """Choose among the looks that the style sheet has for a widget."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().polish(widget)
        QMetaObject.invokeMethod(widget, "update")  # in PySide6 6.9, an item view's update() needs an index


def say(target: QLabel, text: str) -> None:
    """Set a label's text, and hide the label while there is none."""
    target.setText(text)
    target.setVisible(bool(text))


def literal(text: str) -> str:
    """Escape a user's text for a menu, where & would mark a key."""
    return text.replace("&", "&&").replace("\t", " ")


def tip(text: str) -> str:
    """Write a tooltip that wraps and shows its text literally."""
    return f"<p>{escape(text)}</p>"


def button(text: str, explanation: str, pressed: Callable[[], object], kind: ButtonKind = "plain") -> QPushButton:
    made = _button(text, explanation, kind)
    made.clicked.connect(lambda: pressed())
    return made


def menu_button(text: str, explanation: str, kind: ButtonKind = "plain") -> QPushButton:
    """Make a button that drops down its `menu()`, which is empty at first."""
    made = _button(text, explanation, kind)
    made.setMenu(QMenu(made, toolTipsVisible=True))
    made.setProperty("drops", True)
    return made


def _button(text: str, explanation: str, kind: ButtonKind) -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip(explanation))
    made.setProperty("kind", kind)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a click leaves no ring behind
    if kind == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
        made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def column(owner: QWidget, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    return layout


def row(*widgets: QWidget | None, spacing: int = GAP) -> QHBoxLayout:
    """Lay widgets side by side. None stands for the room that is left over."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        if widget is None:
            layout.addStretch(1)
        else:
            layout.addWidget(widget)
    return layout


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def finish_typing() -> None:
    """Make a half-typed field or cell count, before a command acts on the work."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        field.clearFocus()
        if field.isVisible():
            field.setFocus()
