import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest

from app import i18n


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, and starts in English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FISHER_LAB_HOME", str(folder))
    i18n.set_language("en")
    yield folder
    i18n.set_language("en")


@pytest.fixture
def window(qapp):
    """The real window on the tutorial example, at the size of a small laptop's screen."""
    from tests.driving import close_window, open_window

    shown = open_window()
    yield shown
    close_window(shown)


@pytest.fixture
def hand(window):
    from tests.driving import Hand

    return Hand(window)
