"""Know the keys 1 to 9 and 0 by their place, for layouts such as AZERTY, on which they type other signs."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_DIGITS = "1234567890"
# Virtual key codes on macOS, scan codes on Windows, and the kernel's codes plus 8 under X11 and Wayland.
_CODES = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "win32": range(2, 12)}.get(sys.platform, range(10, 20))


def as_digit(event: QKeyEvent) -> QKeySequence | None:
    """Give the shortcut that a key would be if it typed its digit. It is None if it does, or is another key."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    if code not in _CODES or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return None
    return QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(_DIGITS[_CODES.index(code)]))))
