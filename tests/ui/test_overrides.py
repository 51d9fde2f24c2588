"""An error in a method that Qt calls is reported, and the program goes on."""

import subprocess
import sys

PROGRAM = """
from app.ui.shell.libraries import import_libraries
import_libraries()
import sys
from PySide6.QtWidgets import QApplication, QWidget

class Faulty(QWidget):
    def event(self, event):
        return super().event(event)

    def paintEvent(self, event):
        [].pop()

application, widget = QApplication(["", "-platform", "offscreen"]), Faulty()
def report(kind, fault, trace):
    print(kind.__name__)
    application.exit()

sys.excepthook = report
widget.show()
application.exec()  # as in the program: under processEvents(), the Windows build's PySide drops the error
"""


def test_an_error_while_painting_does_not_end_the_program():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stdout.strip()) == (0, "IndexError"), done.stderr
