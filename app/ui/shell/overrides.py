"""Keep an error in a method that Qt calls, such as ``paintEvent``, from ending the program.

Python 3.11 makes an error such as IndexError into an object only when something catches it. PySide reads the error as
an object regardless, and crashes. Later Pythons always make the object, so this file can go when 3.11 does.
"""

import functools
import re
from collections.abc import Callable
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject

_QT_METHOD = re.compile("event|data|flags|paint|[a-z]+[A-Z][A-Za-z]*")  # our own names have no capitals


def guard_overrides() -> None:
    """Catch and raise again in the overriding methods of every Qt class that is defined from now on."""
    QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[method-assign, assignment]


def _guard(subclass: type) -> None:
    for name, method in list(vars(subclass).items()):
        if isinstance(method, FunctionType) and _QT_METHOD.fullmatch(name):
            setattr(subclass, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception:
            raise

    return call
