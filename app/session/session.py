"""The open work: the one door for every edit, and the signals that views follow."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from app.i18n import N_, _
from app.model.analysis import analyse
from app.model.document import Document
from app.model.errors import UserError
from app.model.history import History, Origin, Snapshot
from app.model.rows import NO_IDS
from app.model.scene import Focus, Scene, Tool, compose
from app.model.view import View
from app.session.stage import Stage
from app.tools.gesture import Change
from app.tools.toolbox import why_off

_FOLLOW_MS = 12
_FOLLOW_GESTURE_MS = 45  # the panels leave most frames of a drag to the plane


class Session(QObject):
    changed = Signal()  # at once, for the plane
    followed = Signal()  # a moment later, and once for a burst of changes, for everything else
    told = Signal(str)  # a short message for the user, such as why an edit was refused

    def __init__(self, document: Document, origin: Origin, view: View) -> None:
        super().__init__()
        self.history = History(Snapshot("", document, origin))
        self.stage = Stage(compose(analyse(document), view), self)
        self._preview: Change | None = None
        self._before: tuple[View, Focus] = self.view, self.focus
        self._at_rest = self.scene.analysis  # the fit when no gesture was under way; the next edit's ghost
        self._follow = QTimer(self, singleShot=True)
        self._follow.timeout.connect(self.followed)
        self.stage.changed.connect(self._announce)
        self.stage.failed.connect(self.abandon_layout)
        self._show(view, _first_focus(document, self.focus))

    @property
    def scene(self) -> Scene:
        """What is on screen. With large data it can be a moment behind `document`."""
        return self.stage.scene

    @property
    def document(self) -> Document:
        return self._preview.document if self._preview and self._preview.document else self.history.current.document

    @property
    def origin(self) -> Origin:
        return self.history.current.origin

    @property
    def notes(self) -> tuple[str, ...]:
        """What the import did, worded so that it stays true after edits."""
        return (_("On import: {notes}").format(notes=" ".join(self.origin.notes)),) if self.origin.notes else ()

    @property
    def view(self) -> View:
        return self.stage.view

    @property
    def focus(self) -> Focus:
        return self.stage.focus

    @property
    def in_gesture(self) -> bool:
        return self._preview is not None

    @property
    def is_settled(self) -> bool:
        """Whether every view has been told of the latest edit and its verdict."""
        return self.stage.is_settled and not self._follow.isActive()

    def apply(self, label: str, document: Document) -> None:
        """Make an edit as one undoable step. ``label`` is marked for translation."""
        self._preview = None
        self._record(label, document)
        self._show(self.view, self.focus)

    def attempt(self, label: str, edit: Callable[..., Document], *arguments: Any) -> bool:
        """Apply ``edit(document, *arguments)``, or tell the user why it cannot be done."""
        self.cancel()
        try:
            document = edit(self.document, *arguments)
        except UserError as fault:
            self.told.emit(str(fault))
            return False
        self.apply(label, document)
        return True

    def preview(self, change: Change, steady: bool = False) -> None:
        """Show a gesture so far. `commit` or `cancel` ends it."""
        if self._preview is None:
            self._before = self.view, self.focus
        self._preview = change
        self._show(change.view or self.view, change.focus or self.focus, steady)

    def commit(self) -> None:
        if self._preview is not None:
            label, document, self._preview = self._preview.label, self.document, None
            self._record(label, document)
            self._show(self.view, self.focus)

    def cancel(self) -> None:
        if self._preview is not None:
            self._preview = None
            self._show(*self._before)

    def open(self, label: str, document: Document, origin: Origin, view: View) -> None:
        """Begin other work. It is a step like any other, so Undo brings the present work back."""
        self.cancel()
        self.origin.view, origin.view = self.view, view
        self.history.push(Snapshot(label, document, origin))
        self._show(view, _first_focus(document, self.focus), restart=True)

    def return_to(self, work: Snapshot) -> None:
        self.open(N_("Back to my work"), work.document, work.origin, work.origin.view or View())

    def travel(self, steps: int) -> None:
        """Undo (-1) or redo (1). In the middle of a gesture it only cancels that."""
        if self.in_gesture:
            self.cancel()
            return
        left = self.origin
        self.history.move(steps)
        if self.origin is left:
            self._show(self.view, self.focus)
        else:
            left.view = self.view
            self._show(self.origin.view or View(), _first_focus(self.document, self.focus), restart=True)

    def abandon_layout(self) -> None:
        """Go back to what is on screen. An edit that was being fitted can still be redone."""
        shown = self.scene
        self.cancel()
        self.history.move(self.history.steps_to(shown.document))
        if self.document is shown.document:
            self._show(shown.view, shown.focus)

    def set_view(self, **changes: Any) -> None:
        self._show(replace(self.view, **changes), self.focus)

    def set_focus(self, **changes: Any) -> None:
        self._show(self.view, replace(self.focus, **changes))

    def choose_class(self, label: int) -> None:
        """Make a class active, and select its latest cloud."""
        if 0 <= label < len(self.document.classes):
            keys = [cloud.key for cloud in self.document.clouds if cloud.label == label]
            cloud = self.focus.cloud if self.focus.cloud in keys else max(keys, default=None)
            self._show(replace(self.view, active_class=label), replace(self.focus, cloud=cloud))

    def reveal(self) -> None:
        """Widen the view, if need be, to take in all the points."""
        if self.stage.is_current:
            self.set_view(bounds=self.scene.bounds_with_all_points())

    def mark_saved(self, work: Snapshot, path: Path) -> None:
        work.origin.name, work.origin.project, work.origin.stored = path.name, path, work.document
        self._announce()

    def _record(self, label: str, document: Document) -> None:
        if document is not self.history.current.document:
            self.history.push(Snapshot(label, document, self.origin))

    def _show(self, view: View, focus: Focus, steady: bool = False, restart: bool = False) -> None:
        document = self.document
        if why_off(focus.tool, len(document.features)):
            focus = replace(focus, tool=Tool.MOVE)
        if view.active_class >= len(document.classes):
            view = replace(view, active_class=len(document.classes) - 1)
        if len(focus.selection) and len(document.rows) != len(self.scene.document.rows):
            focus = replace(focus, selection=document.rows.take(focus.selection).ids)
        ghost = None if restart else self.focus.ghost if document is self._at_rest.document else self._at_rest
        self.stage.show(document, view, replace(focus, ghost=ghost), steady, restart)

    def _announce(self) -> None:
        if not self.in_gesture:
            self._at_rest = self.scene.analysis
        delay = _FOLLOW_GESTURE_MS if self.in_gesture else _FOLLOW_MS
        if not self._follow.isActive() or delay < self._follow.interval():
            self._follow.start(delay)
        self.changed.emit()


def _first_focus(document: Document, earlier: Focus) -> Focus:
    tool = Tool.ADD if len(document.features) == 2 else Tool.MOVE
    return Focus(tool, NO_IDS, document.clouds[0].key if document.clouds else None, earlier.cloud_size)
