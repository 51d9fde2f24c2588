"""The session is the one door for every edit of the open work, and has the signals that views follow."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from app.analysis.logarithms import check_logarithms
from app.document.document import Document
from app.document.rows import NO_IDS
from app.errors import UserError
from app.scene.scene import Scene, Tool, ToolState
from app.scene.view import View
from app.session import effort
from app.session.checker import Checker
from app.session.history import History
from app.session.scene_updater import Request, SceneUpdater
from app.session.work import Snapshot, Work
from app.text.i18n import N_
from app.tools.gesture import Change
from app.tools.toolbox import why_off
from fisher_core.arrays import Integers

_FOLLOW_MS = 12
_FOLLOW_GESTURE_MS = 45  # the panels leave most frames of a drag to the plane
_FOLLOW_LARGE_GESTURE_MS = 150


class Session(QObject):
    changed = Signal()  # at once, for the plane
    settled = Signal()  # a moment later, and once for a burst of changes, for everything else
    message = Signal(str)  # a short message for the user, such as why an edit was refused

    def __init__(self, document: Document, work: Work, view: View) -> None:
        super().__init__()
        self.history = History(Snapshot("", document, work))
        self._request = Request(work, document, view, ToolState())
        self.updater, self.checker = SceneUpdater(self._request, self), Checker(self)
        self._preview: Change | None = None
        self._is_moving = False
        self._before: tuple[View, ToolState] = self.view, self.tool_state
        self._at_rest = self.scene.analysis  # the fit when no gesture was under way; the next edit's ghost
        self._follow = QTimer(self, singleShot=True)
        self._follow.timeout.connect(self._settle)
        self.checker.changed.connect(self._pass_on_check)
        self.updater.presented.connect(self._adopt_view)
        self.updater.changed.connect(self._announce)
        self.updater.failed.connect(self.abandon_layout)
        self._show(view, _first_tool_state(document, self.tool_state))

    @property
    def scene(self) -> Scene:
        """Return what is on screen. With large data it can be a moment behind `document`."""
        return self.updater.scene

    @property
    def document(self) -> Document:
        return self._preview.document if self._preview and self._preview.document else self.history.current.document

    @property
    def work(self) -> Work:
        return self.history.current.work

    @property
    def view(self) -> View:
        return self._request.view

    @property
    def tool_state(self) -> ToolState:
        return self._request.tool_state

    @property
    def misfits(self) -> Integers:
        """Return the rows on screen that are known to fit no class. Drawn points are left in peace."""
        found = self.checker.misfits if self.checker.analysis is self.scene.analysis else None
        return NO_IDS if found is None or self.scene.document.is_drawing else found

    @property
    def in_gesture(self) -> bool:
        return self._preview is not None

    @property
    def is_settled(self) -> bool:
        """Say whether every view has been told of the latest edit and its evaluation."""
        return self.updater.is_settled and not self._follow.isActive()

    def apply(self, label: str, document: Document) -> None:
        """Make an edit as one undoable step. ``label`` is marked for translation."""
        self._preview = None
        self._record(label, document)
        self._show(self.view, self.tool_state)

    def attempt(self, label: str, edit: Callable[..., Document], *arguments: Any) -> bool:
        """Apply ``edit(document, *arguments)``, or tell the user why it cannot be done."""
        self.cancel()
        try:
            document = edit(self.document, *arguments)
            check_logarithms(self.document, document)
        except UserError as fault:
            self.message.emit(str(fault))
            return False
        self.apply(label, document)
        return True

    def preview(self, change: Change, steady: bool = False) -> None:
        """Show a gesture so far. `commit` or `cancel` ends it."""
        if self._preview is None:
            self._before = self.view, self.tool_state
        self._preview = change
        self._show(change.view or self.view, change.tool_state or self.tool_state, steady)

    def commit(self) -> None:
        if self._preview is not None:
            change, document, self._preview = self._preview, self.document, None
            try:
                self._record(change.label, change.finish(document) if change.finish else document)
            except UserError as fault:
                self.message.emit(str(fault))
            self._show(self.view, self.tool_state)

    def cancel(self) -> None:
        if self._preview is not None:
            self._preview = None
            self._show(*self._before)

    def open(self, label: str, document: Document, work: Work, view: View) -> None:
        """Begin other work. It is a step like any other, so Undo brings the present work back."""
        self.cancel()
        self.work.view, work.view = self.view, view
        self.history.push(Snapshot(label, document, work))
        self._show(view, _first_tool_state(document, self.tool_state))

    def return_to(self, work: Work, document: Document) -> None:
        self.open(N_("Back to my work"), document, work, work.view or View())

    def undo(self) -> None:
        self._step(-1)

    def redo(self) -> None:
        self._step(1)

    def _step(self, steps: int) -> None:
        """Move through the history. In the middle of a gesture it only cancels that."""
        if self.in_gesture:
            self.cancel()
            return
        left = self.work
        self.history.move(steps)
        if self.work is left:
            self._show(self.view, self.tool_state)
        else:
            left.view = self.view
            self._show(self.work.view or View(), _first_tool_state(self.document, self.tool_state))

    def abandon_layout(self) -> None:
        """Go back to what is on screen. An edit that was being fitted can still be redone."""
        shown = self.scene
        self.cancel()
        self.history.move(self.history.steps_to(shown.document))
        if self.document is shown.document:
            self._show(shown.view, shown.tool_state)

    def set_view(self, **changes: Any) -> None:
        self._show(replace(self.view, **changes), self.tool_state)

    def animate(self, view: View, is_moving: bool) -> None:
        """Show a view. While more are on their way, it is treated as a gesture's frame is."""
        self._is_moving = is_moving
        try:
            self._show(view, self.tool_state)
        finally:
            self._is_moving = False

    def fit_view(self) -> None:
        if not self.in_gesture:
            self.set_view(bounds=None)

    def set_up_figure(self, view: View) -> None:
        """Take the view that a figure was prepared with. Unlike looking around, that is work to be saved."""
        if view != self.view:
            self.work.has_new_figure = True
            self._show(view, self.tool_state)
            self._announce()

    def set_tool_state(self, **changes: Any) -> None:
        self._show(self.view, replace(self.tool_state, **changes))

    def choose_class(self, label: int) -> None:
        """Make a class active, and select its latest cloud."""
        if 0 <= label < len(self.document.classes):
            keys = [cloud.key for cloud in self.document.clouds if cloud.label == label]
            cloud = self.tool_state.cloud if self.tool_state.cloud in keys else max(keys, default=None)
            self._show(replace(self.view, active_class=label), replace(self.tool_state, cloud=cloud))

    def reveal(self) -> None:
        """Widen the view, if need be, to take in all the points."""
        if self.updater.is_current:
            self.set_view(bounds=self.scene.bounds_with_all_points())

    def mark_saved(self, snapshot: Snapshot, path: Path, fingerprint: str | None) -> None:
        work = snapshot.work
        work.name, work.project, work.stored = path.name, path, snapshot.document
        work.fingerprint, work.is_replaced, work.has_new_figure = fingerprint, False, False
        self._announce()

    def mark_found(self, work: Work, fingerprint: str | None) -> None:
        """Note what a project's file holds now. Work whose file holds something else is unsaved."""
        if work.is_replaced != (fingerprint != work.fingerprint):
            work.is_replaced = not work.is_replaced
            self._announce()

    def _record(self, label: str, document: Document) -> None:
        if document is not self.history.current.document:
            self.history.push(Snapshot(label, document, self.work))

    def _show(self, view: View, tool_state: ToolState, steady: bool = False) -> None:
        document = self.document
        if why_off(tool_state.tool, document):
            tool_state = replace(tool_state, tool=Tool.MOVE)
        if view.active_class >= len(document.classes):
            view = replace(view, active_class=len(document.classes) - 1)
        if len(tool_state.selection) and len(document.rows) != len(self.scene.document.rows):
            tool_state = replace(tool_state, selection=document.rows.take(tool_state.selection).ids)
        ghost = self.tool_state.ghost if document is self._at_rest.document else self._at_rest
        if self.work is not self._request.work or self.updater.shows_other_work:
            ghost = None
        is_passing = self.in_gesture or self._is_moving
        self._request = Request(self.work, document, view, replace(tool_state, ghost=ghost), is_passing, steady)
        self.updater.request(self._request)

    def _adopt_view(self) -> None:
        """Keep the bounds that were fitted to the data, or they would follow every later edit."""
        self._request = replace(self._request, view=self.scene.view)

    def _settle(self) -> None:
        self.checker.follow(self.scene.analysis if self.updater.is_current else None, self.in_gesture)
        self.settled.emit()

    def _pass_on_check(self) -> None:
        """Keep the panels out of an edit's frame. If one has just been made, they will be told in a moment anyway."""
        if not self._follow.isActive():
            self.settled.emit()

    def _announce(self) -> None:
        if not self.in_gesture and self._at_rest.document is not self.scene.document:
            self._at_rest = replace(self.scene.analysis)  # without its check, which can be as large as the rows
        delay = _FOLLOW_MS
        if self.in_gesture or self._is_moving:
            delay = _FOLLOW_GESTURE_MS if effort.evaluates_at_once(self.scene.analysis) else _FOLLOW_LARGE_GESTURE_MS
        if not self._follow.isActive() or delay < self._follow.interval():
            self._follow.start(delay)
        self.changed.emit()


def _first_tool_state(document: Document, earlier: ToolState) -> ToolState:
    tool = Tool.ADD if document.is_drawable else Tool.MOVE
    return ToolState(tool, NO_IDS, document.clouds[0].key if document.clouds else None, earlier.cloud_size)
