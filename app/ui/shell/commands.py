"""Turn the table of commands into menus and a toolbar, and keep their state true."""

import re
import sys
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QPlainTextEdit, QTextEdit, QWidget

from app.session.session import Session
from app.text.i18n import _
from app.ui import appearance
from app.ui.shell.digit_row import as_digit
from app.ui.shell.entries import Command, Entry, Menu
from app.ui.shell.toolbar import Toolbar
from app.ui.widgets.controls import finish_typing, tip

_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}  # macOS has its own place for these
_JAPANESE_ACCESS_KEY = re.compile(r"\(&.\)")


class Commands(QObject):
    """It owns its actions, so deleting it removes their shortcuts."""

    def __init__(self, window: QMainWindow, session: Session, menus: Iterable[Menu], unlisted: Iterable[Menu]) -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._context_menus: list[QMenu] = []
        self._entries: list[tuple[QAction, Command | Menu]] = []
        for menu in menus:
            window.menuBar().addMenu(self._menu(menu))
        for menu in unlisted:
            self._menu(menu)
        self.toolbar = Toolbar(self.actions, self.menus)
        window.addToolBar(self.toolbar)
        self._session = session
        session.changed.connect(self._follow)
        session.settled.connect(self.refresh)
        appearance.application().focusChanged.connect(self._follow_focus)
        self.refresh()

    def refresh(self) -> None:
        self._enable()
        for action, entry in self._entries:
            if isinstance(entry, Command):
                action.setText(_caption(entry))
                if entry.tip:
                    action.setToolTip(tip(_now(entry.tip) + "".join(f" ({key})" for key in entry.keys[:1])))
                if entry.checked:
                    action.setChecked(entry.checked())

    def take_digit(self, event: QKeyEvent) -> bool:
        """Run the command of a key in the digit row that types no digit on this layout, unless it has its own."""
        owners = {key.toString(): action for action in self.actions.values() for key in action.shortcuts()}
        digit = as_digit(event)
        if digit is None or digit.toString() not in owners or QKeySequence(event.keyCombination()).toString() in owners:
            return False
        owners[digit.toString()].trigger()
        return True

    def key_groups(self) -> dict[str, dict[str, list[str]]]:
        """List under each menu's title the commands that have keys, with the keys as this system writes them."""
        groups: dict[str, dict[str, list[str]]] = {}
        short = {
            action: each.button for action, each in self._entries if isinstance(each, Command) and callable(each.text)
        }
        for menu in self.menus.values():
            for action in menu.actions():
                for key in action.shortcuts():
                    text = short.get(action) or _plain(action.text())
                    keys = groups.setdefault(_plain(menu.title()), {}).setdefault(text, [])
                    keys.append(key.toString(QKeySequence.SequenceFormat.NativeText))
        return groups

    def context_menu(self, names: Iterable[str]) -> QMenu:
        """Make a menu of commands and submenus. It lives as long as they do, or its end would take theirs with it."""
        menu = QMenu(self._window)
        menu.addActions([self.actions.get(name) or self.menus[name].menuAction() for name in names])
        self._context_menus.append(menu)
        return menu

    def share_menu(self, name: str, other: QMenu) -> None:
        """Give the entries of one of the menus to a button's menu as well."""
        other.addActions(self.menus[name].actions())
        other.aboutToShow.connect(self.refresh)

    def remove(self) -> None:
        self._window.menuBar().clear()
        self._window.removeToolBar(self.toolbar)
        self._entries.clear()
        for action in self.actions.values():
            self._window.removeAction(action)
        for owned in (self.toolbar, *self._context_menus, *self.menus.values(), self):
            owned.deleteLater()

    def _follow(self) -> None:
        """Act at once, so that a shortcut straight after an edit works, but leave a gesture's frames to the plane."""
        if not self._session.in_gesture:
            self._enable()

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is not None:  # a window that is being destroyed loses the focus after it has lost its actions
            self._enable()

    def _enable(self) -> None:
        for action, entry in self._entries:
            if entry.enabled:
                action.setEnabled(entry.enabled() or (isinstance(entry, Command) and _field_for(entry) is not None))

    def _menu(self, menu: Menu) -> QMenu:
        made = self.menus[menu.name] = QMenu(menu.text, self._window)
        self._entries.append((made.menuAction(), menu))
        if callable(menu.entries):
            made.aboutToShow.connect(partial(_fill_anew, made, menu.entries))
            return made
        for entry in menu.entries:
            if entry is None:
                made.addSeparator()
            elif isinstance(entry, Menu):
                made.addMenu(self._menu(entry))
            else:
                made.addAction(self._register(entry))
        return made

    def _register(self, command: Command) -> QAction:
        action = self.actions[command.name] = _action(command, self)
        self._entries.append((action, command))
        self._window.addAction(action)  # so that its keys work in lecture mode, where the menus are hidden
        if command.checked:
            action.triggered.connect(self.refresh)
        return action


def _action(command: Command, parent: QObject) -> QAction:
    action = QAction(_caption(command), parent, checkable=command.checked is not None)
    action.setShortcuts([QKeySequence(key) for key in command.keys])
    action.setMenuRole(_ROLES.get(command.name, QAction.MenuRole.TextHeuristicRole))
    action.triggered.connect(lambda: _run(command))
    if command.button:
        action.setIcon(appearance.icon(command.name))
        action.setIconText(command.button)
        action.setIconVisibleInMenu(False)
    return action


def _run(command: Command) -> None:
    if (field := _field_for(command)) is not None:
        getattr(field, command.in_text)()
    else:
        finish_typing()
        command.run()


def _field_for(command: Command) -> QWidget | None:
    field = QApplication.focusWidget()
    if command.in_text and isinstance(field, QLineEdit | QTextEdit | QPlainTextEdit):
        return None if command.in_text == "paste" and field.isReadOnly() else field
    return None


def _caption(command: Command) -> str:
    """Drop Japanese access keys on macOS, where Copy and Paste reach the system's dialogs only by their names."""
    text = _now(command.text)
    return _JAPANESE_ACCESS_KEY.sub("", text) if sys.platform == "darwin" else text


def _plain(text: str) -> str:
    return re.sub("&(.)", r"\1", _JAPANESE_ACCESS_KEY.sub("", text)).removesuffix("…")


def _fill_anew(menu: QMenu, entries: Callable[[], list[Entry]]) -> None:
    menu.clear()
    menu.addActions([_action(entry, menu) for entry in entries() if isinstance(entry, Command)])
    if menu.isEmpty():
        menu.addAction(_("Nothing yet")).setEnabled(False)


def _now(text: str | Callable[[], str]) -> str:
    return text() if callable(text) else text
