"""Import Qt and matplotlib without the work that they do for programmers, which is a fifth of the start."""

import builtins
import gc


def import_libraries() -> None:
    """Call this before anything else imports them."""
    gc.disable()  # importing makes little garbage, and the session takes over the collecting
    import_qt()
    _import_matplotlib()
    from app.ui.shell.overrides import guard_overrides

    guard_overrides()


def import_qt() -> None:
    """PySide's import hook reads the source of each later module, to see if it asks for snake_case names."""
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import


def _import_matplotlib() -> None:
    """Each class of artist would inspect all its setters, to list them in docstrings that nobody can see here."""
    from matplotlib import artist

    artist.kwdoc = lambda artist: ""
    artist.Artist._update_set_signature_and_docstring = lambda: None  # type: ignore[attr-defined]
