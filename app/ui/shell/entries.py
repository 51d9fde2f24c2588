"""Commands and menus are plain values."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    name: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    tip: str | Callable[[], str] = ""
    button: str = ""  # its text on the toolbar, where its icon is the one with its name
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    in_text: str = ""  # the method of a focused text field that is called instead


@dataclass(frozen=True)
class Menu:
    name: str
    text: str
    entries: "list[Entry] | Callable[[], list[Entry]]"  # a function is asked each time the menu opens
    enabled: Callable[[], bool] | None = None


Entry = Command | Menu | None  # None is a separator
