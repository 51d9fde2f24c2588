"""The open lesson's card shows its text, the present task, and the way onwards."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from app.figures.style import GAP, LARGE, MARGIN, TIGHT
from app.lessons.catalogue import catalogue
from app.session.lesson_progress import follow_lesson
from app.session.session import Session
from app.session.work import Work
from app.text.i18n import N_, _
from app.ui import appearance
from app.ui.panels.panel import Panel
from app.ui.widgets.card import Card
from app.ui.widgets.controls import button, column, heading, label, row, say, set_ink, set_kind
from app.ui.widgets.page import Page

_BAR_ROOM = 10  # pixels beside the text, so that a scroll bar does not wrap it anew


class LessonPanel(Panel):
    """The text folds away once the first task is done, which leaves the room to the tab that the tasks speak of."""

    lesson_requested = Signal(object)  # with a function that gives the lesson
    work_requested = Signal(object)
    tab_requested = Signal(str)
    height_changed = Signal()
    task_shown = Signal(object)  # the present task, or the last once all are done

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAccessibleName(_("Lesson"))
        self._next = {listed.key: following.read for listed, following in pairwise(catalogue()[0])}
        self._shown: tuple[Work, int] | None = None
        self.title, self.text, self.task = heading("", LARGE), label(selectable=True), label(selectable=True)
        self.warning, self.box = label(colour=appearance.theme().wrong), Card()
        self.box.body.setSpacing(TIGHT // 2)
        self.gauge = heading("")
        set_ink(self.gauge, appearance.theme().accent)
        for each in (self.task, self.gauge, self.warning):
            self.box.body.addWidget(each)
        self.text_button = button(_("Text"), _("Show or hide the lesson's text."), self._fold, "quiet")
        self.text_button.setCheckable(True)
        self.restart_button = button(_("Restart"), _("Begin this lesson again."), self._restart, "quiet")
        self.next_button = button(_("Next lesson"), _("Open the next lesson."), self._open_next)
        self.close_button = button(_("Close"), _("Leave the lesson."), self._leave, "quiet")
        page = QWidget()
        lines = column(page)
        lines.setContentsMargins(0, 0, _BAR_ROOM, 0)
        lines.addWidget(self.text, alignment=Qt.AlignmentFlag.AlignTop)
        self.reading = Page(page)
        self.reading.setAccessibleName(_("Lesson text"))
        self.reading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._top = row(self.title, self.text_button)
        self._top.setStretch(0, 1)
        self._buttons = row(self.close_button, None, self.restart_button, self.next_button)
        self._buttons.setSpacing(TIGHT // 2)
        layout = column(self, spacing=GAP - 2)
        layout.setContentsMargins(MARGIN - 2, GAP - 2, MARGIN - 2, GAP - 2)
        layout.addLayout(self._top)
        layout.addWidget(self.reading, 1)
        layout.addWidget(self.box)
        layout.addLayout(self._buttons)

    def heights(self, width: int) -> tuple[int, int]:
        """Return the height of all but the text at a width, and the height of the text."""
        width, spacing = width - 2 * (MARGIN - 2), GAP - 2
        parts = self._top.heightForWidth(width), self.box.heightForWidth(width), self._buttons.sizeHint().height()
        text = self.text.heightForWidth(width - _BAR_ROOM) + spacing if self.text_button.isChecked() else 0
        return sum(parts) + 4 * spacing, text

    def refresh(self) -> None:
        if (lesson := self.session.work.lesson) is None:
            return
        state, work = follow_lesson(self.session, lesson), self.session.work
        self.box.set_title(state.heading)
        self.box.set_tone("good" if state.is_done else "accent")
        self.task.setText(state.text)
        say(self.gauge, state.gauge)
        say(self.warning, state.warning)
        self.close_button.setText(_("Back to my work") if self._own_work() else _("Close"))
        if self._shown != (work, work.tasks_done):
            self._shown = work, work.tasks_done
            self.title.setText(lesson.title)
            self.text.setText(str(lesson.text))
            self.next_button.setVisible(lesson.key in self._next)
            set_kind(self.next_button, "primary" if state.is_done else "plain")
            self.text_button.setChecked(work.tasks_done == 0 or work.conceals_results)
            self.reading.setVisible(self.text_button.isChecked())
            self.reading.verticalScrollBar().setValue(0)
            if state.is_done and lesson.reveal.tab:
                self.tab_requested.emit(lesson.reveal.tab)
            self.task_shown.emit(lesson.tasks[work.tasks_done - state.is_done])
        self.height_changed.emit()

    def _fold(self) -> None:
        self.reading.setVisible(self.text_button.isChecked())
        self.height_changed.emit()

    def _own_work(self) -> Work | None:
        return next((piece.work for piece in self.session.history.set_aside() if piece.work.lesson is None), None)

    def _restart(self) -> None:
        if lesson := self.session.work.lesson:
            self.lesson_requested.emit(lambda: lesson)

    def _open_next(self) -> None:
        if (lesson := self.session.work.lesson) and lesson.key in self._next:
            self.lesson_requested.emit(self._next[lesson.key])

    def _leave(self) -> None:
        if work := self._own_work():
            self.work_requested.emit(work)
        else:
            # The points stay, as work of the user's own.
            own = replace(self.session.work, lesson=None, tasks_done=0)
            self.session.open(N_("Close lesson"), self.session.document, own, self.session.view)
