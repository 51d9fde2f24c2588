"""The right side holds the results, under the card of a lesson while one is open."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from app.figures.style import GAP
from app.lessons.lesson import Task
from app.session.session import Session
from app.text.i18n import _
from app.ui.panels.panel import Panel
from app.ui.widgets.controls import column

if TYPE_CHECKING:
    from app.ui.panels.lesson_panel import LessonPanel

_RESULTS_HEIGHT = 140  # pixels that a long text leaves to the results
_TAB_HEIGHT = 175  # and to another tab, which a lesson opens only because its tasks need it
_LEAST_TEXT = 60


class ResultSide(Panel):
    """The card is as tall as its content, and its text scrolls only where the results would have no room."""

    lesson_requested = Signal(object)
    work_requested = Signal(object)
    tab_requested = Signal(str)

    def __init__(self, session: Session, results: QWidget) -> None:
        super().__init__(session)
        self.card: LessonPanel | None = None
        self._results = results
        self._revealed: object = None
        self._kept: dict[QScrollArea, QWidget] = {}
        self._stack = column(self, spacing=0)
        self._stack.addWidget(results, 1)
        self._stack.addStretch()
        for widget in (self, results):  # or a tall card would enlarge the window
            widget.setMinimumHeight(_RESULTS_HEIGHT)

    def reveal(self) -> None:
        """Show the results, even if the open lesson keeps them out of sight."""
        self._revealed = self.session.work
        self.refresh()

    def refresh(self) -> None:
        work = self.session.work
        lesson = work.lesson
        self._results.setVisible(not work.conceals_results or self._revealed is work)
        if lesson is None:
            self._let_go()
        elif self.card is None:
            self.card = self._new_card()
        if self.card:
            self.card.setVisible(lesson is not None)
            self._fit_card()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_card()

    def _new_card(self) -> "LessonPanel":
        from app.ui.panels.lesson_panel import LessonPanel

        card = LessonPanel(self.session)
        card.lesson_requested.connect(self.lesson_requested)
        card.work_requested.connect(self.work_requested)
        card.tab_requested.connect(self.tab_requested)
        card.height_changed.connect(self._fit_card)
        card.task_shown.connect(lambda task: QTimer.singleShot(0, self, partial(self._scroll_to, task)))
        self._stack.insertWidget(0, card)
        return card

    def _scroll_to(self, task: Task) -> None:
        """Bring into sight the control or the curve that a task's goal is about."""
        self._let_go()
        names = {name for measure, name in _controls().items() if measure in task.goal}
        for page in self._results.findChildren(QScrollArea):
            for widget in page.findChildren(QWidget):
                if widget.accessibleName() in names:
                    self._kept[page] = widget
                    bar, once = page.verticalScrollBar(), Qt.ConnectionType.UniqueConnection
                    bar.rangeChanged.connect(self._keep_in_sight, once)
                    bar.actionTriggered.connect(self._let_go, once)
        self._keep_in_sight()

    def _keep_in_sight(self) -> None:
        """A tab's layout settles over several steps, so this is repeated until the user scrolls."""
        for page, widget in self._kept.items():
            page.ensureWidgetVisible(widget, 0, GAP)
            page.horizontalScrollBar().setValue(0)

    def _let_go(self) -> None:
        self._kept.clear()

    def _fit_card(self) -> None:
        if self.card and (lesson := self.session.work.lesson):
            rest, text = self.card.heights(self.width())
            below = _RESULTS_HEIGHT if lesson.tab in ("result", None) else _TAB_HEIGHT
            room = self.height() - rest - (0 if self._results.isHidden() else below)
            self.card.setFixedHeight(rest + min(text, max(room, _LEAST_TEXT)))


def _controls() -> dict[str, str]:
    """Return the accessible name of what, in a tab, sets or shows each measure."""
    return {"whiten": _("Whiten"), "your_j_over_fisher": _("J against the angle of the direction")}
