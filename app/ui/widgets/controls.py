"""Make the small widgets and layouts that the panels share."""

from collections.abc import Callable
from html import escape
from typing import Literal

from PySide6.QtCore import QLocale, QMetaObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from app.figures.style import GAP, SMALL
from app.scene.view import Overlay
from app.session.session import Session
from app.text.typed_numbers import parse_typed
from app.ui import appearance

ButtonKind = Literal["plain", "primary", "quiet", "link"]


def label(text: str = "", colour: str = "", scale: float = 1, selectable: bool = False) -> QLabel:
    """Make a label of wrapped plain text, so that users' names are never taken for markup."""
    made = QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    made.setMinimumWidth(1)  # so that a long name cannot widen its panel
    if colour:
        set_ink(made, colour)
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        made.setFont(font)
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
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


class _Chooser(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def chooser(name: str, explanation: str = "") -> QComboBox:
    """Make a combo box that takes the width it is given, however long its entries."""
    made = _Chooser()
    made.setItemDelegate(QStyledItemDelegate(made))  # the default one ignores the style sheet
    made.setAccessibleName(name)
    made.setToolTip(tip(explanation or name))
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made


def offer(box: QComboBox, entries: list[tuple[str, object]], chosen: object) -> None:
    """Fill a combo box with texts and their values, leaving it alone if nothing changed."""
    if entries != [(box.itemText(place), box.itemData(place)) for place in range(box.count())]:
        box.clear()
        for text, value in entries:
            box.addItem(text, value)
    box.setCurrentIndex(next((place for place, (_text, value) in enumerate(entries) if value == chosen), 0))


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


def decimal_mark() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def typed_number(text: str) -> float | None:
    return parse_typed(text, decimal_mark())


class NumberField(QLineEdit):
    """It keeps the exact value that it was given for as long as its rounded text is untouched."""

    def __init__(self, name: str, value: float) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tip(name))
        self.setMinimumWidth(40)
        self.setInputMethodHints(Qt.InputMethodHint.ImhFormattedNumbersOnly)
        self._given = "", value
        self.set_value(value)

    def set_value(self, value: float) -> None:
        text = f"{value:z.0f}" if value == round(value) and abs(value) < 1e12 else f"{value:.4g}"
        self._given = text.replace(".", decimal_mark()), value
        if self.text() != self._given[0]:
            self.setText(self._given[0])
            self.setCursorPosition(0)

    def follow(self, value: float) -> None:
        """Show a value, unless another is being typed."""
        if not (self.hasFocus() and self.is_edited):
            self.set_value(value)

    def take(self) -> float | None:
        """Return what was typed, and go back to the value that was given, so that the typing counts once."""
        typed = self.value()
        self.set_value(self._given[1])
        return typed

    @property
    def is_edited(self) -> bool:
        return self.text() != self._given[0]

    def value(self) -> float | None:
        return typed_number(self.text()) if self.is_edited else self._given[1]


class ShareSlider(QSlider):
    """It sets a share from 0 to 1. A drag gives many `moved` and one `ended`; a key gives one of each."""

    moved = Signal(float)
    ended = Signal()

    def __init__(self, name: str, explanation: str, lowest: int = 0, highest: int = 100) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))
        self.setRange(lowest, highest)
        self.valueChanged.connect(self._report)
        self.sliderReleased.connect(self.ended)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel; it must not edit in passing

    def set_share(self, share: float) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(round(100 * share))

    def _report(self, value: int) -> None:
        self.moved.emit(value / 100)
        if not self.isSliderDown():
            self.ended.emit()


class OverlayBox(QCheckBox):
    def __init__(self, session: Session, overlay: Overlay, text: str, explanation: str) -> None:
        super().__init__(text)
        self.setToolTip(tip(explanation))
        self._session, self._overlay = session, overlay
        self.clicked.connect(self._toggle)

    def refresh(self) -> None:
        self.setChecked(self._overlay in self._session.view.overlays)

    def _toggle(self, shown: bool) -> None:
        others = self._session.view.overlays - {self._overlay}
        self._session.set_view(overlays=others | {self._overlay} if shown else others)
