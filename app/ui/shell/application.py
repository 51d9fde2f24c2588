"""Start the application and its window."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from app.document.document import Document
from app.formats.examples import TUTORIAL
from app.scene.view import View
from app.session import jobs
from app.session.session import Session
from app.session.work import Work
from app.ui import appearance
from app.ui.shell.faults import FaultReporter
from app.ui.shell.input_method import fcitx_variables
from app.ui.shell.main_window import MainWindow
from app.ui.workflows.opening import UNTITLED


class Application(QApplication):
    file_given = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # how macOS passes a double-clicked project
            self.file_given.emit(Path(event.file()))
        return super().event(event)


def first_window(empty: bool = False) -> MainWindow:
    """Make a window on the tutorial example, or on an empty plane."""
    document = Document() if empty else TUTORIAL.document()
    return MainWindow(Session(document, Work(UNTITLED, document, example=None if empty else TUTORIAL), View()))


def run_window() -> int:
    os.environ.update(fcitx_variables(os.environ))
    application = QApplication.instance() or Application(sys.argv)
    QApplication.setApplicationName("Fisher Lab")
    QApplication.setDesktopFileName("fisher-lab")
    # Not Qt's arguments: on Windows they lose the characters that the system's code page lacks.
    files = [Path(argument) for argument in sys.argv[1:2] if not argument.startswith("-")]
    window = first_window(empty=bool(files))
    FaultReporter(window, window.session)
    window.show()

    QTimer.singleShot(0, window, lambda: window.opening.resume(window.recovery, *files))
    appearance.application().commitDataRequest.connect(
        window.closing.prepare_for_logout, Qt.ConnectionType.DirectConnection
    )
    application.aboutToQuit.connect(window.closing.finish)  # Windows logs out without closing the window
    if isinstance(application, Application):
        application.file_given.connect(window.receiving.take, Qt.ConnectionType.QueuedConnection)
    tune_interpreter()
    status = application.exec()
    if not jobs.stop_all(1):
        os._exit(status)  # Python would wait, unseen, for a fit that nobody wants
    return status


def tune_interpreter() -> None:
    sys.setswitchinterval(0.0005)  # so that background work hands the interpreter back to the window promptly
    gc.freeze()  # the libraries' objects need no collecting, and scanning them would drop frames
