"""Show messages, always in plain text, and wait for slow work."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QLabel, QMessageBox, QProgressDialog, QWidget

from app.errors import Cancelled, Progress
from app.session.jobs import Job
from app.text.i18n import _
from app.ui.widgets.progress_line import JobProgress

Result = TypeVar("Result")

_QUIET_MS = 250
_awaited: set[Job] = set()


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str, details: str = "") -> QMessageBox:
    box = QMessageBox(icon, "Fisher Lab", text, QMessageBox.StandardButton.NoButton, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    return box


def warn(parent: QWidget | None, text: str, details: str = "") -> QMessageBox:
    """Show a warning without waiting for it to be dismissed."""
    box = message_box(parent, QMessageBox.Icon.Warning, text, details)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def wait_for(parent: QWidget, text: str, work: Callable[[Progress], Result]) -> Result:
    """Do work in the background, with progress and Cancel unless it is quick. Raise what it raises, or Cancelled."""
    job = Job(parent)
    loop = QEventLoop(job)
    results: list[Result] = []
    faults: list[Exception] = []
    job.busy_changed.connect(loop.quit)
    _awaited.add(job)
    job.start(work, results.append, faults.append)
    quiet = QTimer(loop, singleShot=True)
    quiet.timeout.connect(loop.quit)
    quiet.start(_QUIET_MS)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    quiet.stop()
    if job.is_busy:
        dialog = QProgressDialog("", _("Cancel"), 0, 0, parent, autoClose=False, autoReset=False)
        dialog.setMinimumWidth(380)
        dialog.setWindowTitle("Fisher Lab")
        dialog.setLabel(QLabel(text, textFormat=Qt.TextFormat.PlainText))
        dialog.setBar(JobProgress(job))  # which follows the job: the dialog's setValue would run the event loop again
        job.busy_changed.connect(dialog.accept)
        dialog.canceled.connect(dialog.reject)
        dialog.exec()
        job.cancel()
        dialog.deleteLater()
    _awaited.remove(job)
    job.deleteLater()
    if not results:
        raise faults[0] if faults else Cancelled
    return results[0]


def is_waiting() -> bool:
    return bool(_awaited)
