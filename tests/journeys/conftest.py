import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox


@pytest.fixture
def choose_file(monkeypatch):
    """Answer the next file dialogs with a path."""

    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        return path

    return choose


@pytest.fixture
def warning(window):
    """The text of the one warning on screen, which is then dismissed."""

    def dismiss():
        (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
        text = box.text()
        box.accept()
        return text

    return dismiss
