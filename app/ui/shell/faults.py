"""Report an unexpected error in a short message and in the log, and leave the work usable."""

import contextlib
import platform
import sys
import time
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from app import __version__
from app.folders import data_folder
from app.session.session import Session
from app.text.i18n import _
from app.ui.dialogs.messages import warn

_LOG_BYTES = 1_000_000


class FaultReporter(QObject):
    _raised = Signal(str)

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._is_showing = False
        self._path = data_folder() / "fisher-lab.log"
        # Queued, since the error may come from a paint event or another thread, where no dialog can open.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self.report

    def report(self, kind: type[BaseException], fault: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            self._window.close()
            return
        details = f"Fisher Lab {__version__} on {platform.platform()}\n{''.join(traceback.format_exception(fault))}"
        if sys.stderr is not None:
            sys.stderr.write(details)
        with contextlib.suppress(OSError):
            self._log(details)
        self._raised.emit(details)

    def _log(self, details: str) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        full = self._path.exists() and self._path.stat().st_size > _LOG_BYTES
        with self._path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {details}\n")

    def _show(self, details: str) -> None:
        if self._is_showing:
            return
        self._is_showing = True
        self._session.cancel()
        message = _("Something went wrong. Your work is still here, and you can save it. The details are in {path}.")
        warn(self._window, message.format(path=self._path), details).finished.connect(self._dismissed)

    def _dismissed(self) -> None:
        self._is_showing = False
