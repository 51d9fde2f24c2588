"""Every target of a drop needs these."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent


def local_file(content: QMimeData | None) -> Path | None:
    return next((Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()), None) if content else None


def accept_as_copy(event: QDropEvent) -> None:
    """A move would make a spreadsheet delete its cells."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
