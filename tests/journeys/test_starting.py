"""The `fisher-lab` command, in a process of its own."""

import subprocess
import sys

import pytest

import resources

WATCHED_MAIN = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from app.__main__ import main

def watched_exec(application, run=QApplication.exec):
    (window,) = [widget for widget in application.topLevelWidgets() if widget.inherits("QMainWindow")]
    if file:
        application.sendEvent(application, QFileOpenEvent(file))
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: "iris" in window.windowTitle() and window.close())
    timer.start()
    status = run()
    print(len(window.session.document.rows))
    return status

file = sys.argv.pop() if sys.argv.pop(1) == "event" else None
QApplication.exec = watched_exec
sys.exit(main())
"""


@pytest.mark.parametrize("given_as", ["argument", "event"])
def test_it_opens_the_file_that_it_is_given_and_ends_cleanly(given_as):
    command = [sys.executable, "-c", WATCHED_MAIN, given_as, resources.ROOT / "examples" / "iris.csv"]
    done = subprocess.run(command, cwd=resources.ROOT.parent, capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stdout.strip()) == (0, "150"), done.stderr
    assert "Traceback" not in done.stderr
