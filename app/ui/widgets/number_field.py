"""Read and show numbers in the way that the user's locale writes them."""

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QLineEdit

from app.text.typed_numbers import parse_typed
from app.ui.widgets.controls import tip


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
