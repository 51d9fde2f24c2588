"""Starting the window."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.formats.examples import TUTORIAL
from app.model.document import Document
from app.model.history import Origin
from app.model.view import View
from app.session.session import Session
from app.ui.faults import FaultReporter
from app.ui.main_window import MainWindow
from app.ui.workflows.opening import UNTITLED


def first_window(empty: bool = False) -> MainWindow:
    """A window on the tutorial example, or on an empty plane."""
    document = Document() if empty else TUTORIAL.document()
    return MainWindow(Session(document, Origin(UNTITLED, document), View()))


def run_window() -> int:
    application = QApplication.instance() or QApplication(sys.argv)
    QApplication.setApplicationName("Fisher Lab")
    QApplication.setDesktopFileName("fisher-lab")
    files = [Path(argument) for argument in QApplication.arguments()[1:2]]
    window = first_window(empty=bool(files))
    FaultReporter(window, window.session)
    window.show()

    QTimer.singleShot(0, window, lambda: window.opening.resume(window.recovery, *files))
    tune_interpreter()
    return application.exec()


def tune_interpreter() -> None:
    sys.setswitchinterval(0.0005)  # so that background work hands the interpreter back to the window promptly
    gc.freeze()  # the libraries' objects need no collecting, and scanning them would drop frames
