"""Lecture mode fills the screen, and steps through a series of scenes."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QWindowStateChangeEvent
from PySide6.QtWidgets import QWidget

from app.formats.examples import EXAMPLES
from app.lessons.catalogue import ListedLesson
from app.ui.workflows.opening import Opening

_FULL_SCREEN = Qt.WindowState.WindowFullScreen


class Lecture(QObject):
    """Leaving full screen by the system's own means ends it. Entering full screen by them does not begin it."""

    changed = Signal()

    def __init__(self, window: QWidget, opening: Opening, lessons: Sequence[ListedLesson]) -> None:
        super().__init__(window)
        self._window, self._opening, self._lessons = window, opening, lessons
        self.is_on = self.shows_panels = self._was_full_screen = False

    @property
    def shows_only_plot(self) -> bool:
        return self.is_on and not self.shows_panels

    def toggle(self) -> None:
        self.is_on, self.shows_panels = not self.is_on, False
        state = self._window.windowState()
        if self.is_on:
            self._was_full_screen = self._window.isFullScreen()
        self._window.setWindowState(
            state | _FULL_SCREEN if self.is_on or self._was_full_screen else state & ~_FULL_SCREEN
        )
        self.changed.emit()

    def toggle_panels(self) -> None:
        self.shows_panels = not self.shows_panels
        self.changed.emit()

    def follow_window(self, event: QWindowStateChangeEvent) -> None:
        has_left = event.oldState() & _FULL_SCREEN and not (self._window.isFullScreen() or self._window.isMinimized())
        if self.is_on and has_left:
            self.is_on = False
            self.changed.emit()

    def place(self) -> tuple[int, int] | None:
        """Give the open scene's number in its series and the length of the series. The user's own work has none."""
        scenes, index = self._series()
        return None if index is None else (index + 1, len(scenes))

    def can_step(self, by: int) -> bool:
        scenes, index = self._series()
        return self.is_on and index is not None and 0 <= index + by < len(scenes)

    def step(self, by: int) -> None:
        scenes, index = self._series()
        if index is not None:
            scenes[index + by]()

    def _series(self) -> tuple[list[Callable[[], None]], int | None]:
        work = self._opening.session.work
        if work.lesson is not None:
            index = next((place for place, each in enumerate(self._lessons) if each.key == work.lesson.key), None)
            return [partial(self._opening.lesson, each.read) for each in self._lessons], index
        index = EXAMPLES.index(work.example) if work.example else None
        return [partial(self._opening.example, each) for each in EXAMPLES], index
