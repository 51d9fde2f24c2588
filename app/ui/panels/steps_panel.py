"""The Steps tab shows the calculation with the current numbers, then why other people's numbers differ."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QCursor, QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from app.analysis.analysis import Analysis
from app.figures.builders.spotlight import can_light
from app.report.matching import Spelling, check_pasted, conventions
from app.report.steps.notation import Step
from app.report.steps.sequence import worked_steps
from app.scene.spotlight import Spotlight
from app.session.session import Session
from app.text.i18n import _
from app.ui.panels.panel import Panel
from app.ui.widgets.controls import column, heading, label, muted, scrolling
from app.ui.widgets.maths_view import MathsView
from app.ui.widgets.qt_names import RIGHT

_LONGEST_PASTE = 200_000  # characters: enough for the most features at full precision
_MOST_TRIED = 8  # selected rows, of which some may lack a value
_SLOW_CARD_SECONDS = 0.015  # only a card with formulas not yet typeset takes this long


def _stack(owner: QWidget, *children: QWidget, margin: int = 0, spacing: int) -> QVBoxLayout:
    layout = column(owner, margin, spacing)
    for child in children:
        layout.addWidget(child)
    return layout


class _Subject(NamedTuple):
    """The steps depend on nothing but this."""

    analysis: Analysis
    selected: tuple[int, ...]  # the first few, one of which is classified
    is_live: bool


class _StepCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title, self.maths, self._meaning = heading(""), MathsView(), muted("")
        _stack(self, self._title, self._meaning, self.maths, spacing=3)

    def show_step(self, step: Step, place: int, is_live: bool) -> None:
        self._title.setText(f"{place}. {step.title}" if step.lines else step.title)
        self.maths.setAccessibleName(step.title)
        self.maths.show_lines(step.lines, is_live)
        self._meaning.setText(step.meaning)


class _Conventions(QWidget):
    """Each convention has a row with its name and its weights, and its rule beneath."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        self._rows: list[tuple[QLabel, QLabel, QLabel]] = []

    def show_spellings(self, spellings: Sequence[Spelling]) -> None:
        while len(self._rows) < len(spellings):
            self._add_row()
        for index, (name, weights, how) in enumerate(self._rows):
            for part in (name, weights, how):
                part.setVisible(index < len(spellings))
            if index < len(spellings):
                name.setText(spellings[index].name)
                weights.setText(spellings[index].weights)
                how.setText(spellings[index].how)

    def _add_row(self) -> None:
        name, weights, how, top = label(), label(selectable=True), muted(""), 2 * len(self._rows)
        weights.setAlignment(RIGHT)
        name.setWordWrap(False)
        name.setMinimumWidth(0)
        name.setMargin(1)  # some fonts put an underscore below the line's box
        how.setContentsMargins(0, 0, 0, 8)
        self._grid.addWidget(name, top, 0)
        self._grid.addWidget(weights, top, 1)
        self._grid.addWidget(how, top + 1, 0, 1, 2)
        self._rows.append((name, weights, how))


class StepsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAccessibleName(_("Steps of the calculation"))
        self._shown: _Subject | None = None
        self._hint = muted(_("Point at a term to see it in the plane."))
        self._cards: list[_StepCard] = []
        self._resume = QTimer(self, singleShot=True, interval=0)
        self._resume.timeout.connect(self.refresh)
        self._conventions, self.verdict = _Conventions(), label()
        self.pasted = QLineEdit(maxLength=_LONGEST_PASTE, clearButtonEnabled=True)
        self.pasted.textChanged.connect(self._check)
        steps, self._matching, page = QWidget(), self._matching_section(), QWidget()
        self._steps = _stack(steps, self._hint, spacing=14)
        layout = _stack(page, steps, self._matching, margin=12, spacing=16)
        layout.addStretch()
        self._matching.hide()
        scroll = scrolling(page)
        scroll.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that the keyboard can scroll it
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setAccessibleName(self.accessibleName())
        scroll.verticalScrollBar().valueChanged.connect(self._point_again)
        _stack(self, scroll, spacing=0)

    def refresh(self) -> None:
        scene, selected = self.session.scene, self.session.tool_state.selection[:_MOST_TRIED]
        analysis, subject = scene.analysis, _Subject(scene.analysis, tuple(selected.tolist()), can_light(scene))
        if subject == self._shown:
            return
        self._shown, steps, place = None, worked_steps(analysis, selected), 0
        self._hint.setVisible(subject.is_live and any(step.lines for step in steps))
        for index, step in enumerate(steps):
            started, place = time.perf_counter(), place + bool(step.lines)
            self._card(index).show_step(step, place, subject.is_live)
            if time.perf_counter() - started > _SLOW_CARD_SECONDS:
                self._resume.start()  # let the window breathe, then go on
                return
        for card in self._cards[len(steps) :]:
            card.hide()
        self._shown = subject
        spellings = conventions(analysis)
        self._matching.setVisible(bool(spellings))
        self._conventions.show_spellings(spellings)
        self._check()

    def leaveEvent(self, event: QEvent) -> None:
        for card in self._cards:  # one that was scrolled under the pointer was never entered, and so is never left
            card.maths.leaveEvent(event)

    def _card(self, index: int) -> _StepCard:
        if index == len(self._cards):
            self._cards.append(_StepCard())
            self._cards[index].maths.pointed.connect(self._light)
            self._steps.addWidget(self._cards[index])
        self._cards[index].show()
        return self._cards[index]

    def _light(self, spotlight: Spotlight | None) -> None:
        if not self.session.in_gesture or spotlight is None:
            self.session.set_tool_state(spotlight=spotlight)

    def _point_again(self) -> None:
        """Scrolling brings another term under a pointer that has not moved."""
        if self.underMouse():
            places = {card.maths: card.maths.mapFromGlobal(QCursor.pos()) for card in self._cards if card.isVisible()}
            for view in sorted(places, key=lambda view: view.rect().contains(places[view])):  # the lit one speaks last
                view.point_at(QPointF(places[view]))

    def _matching_section(self) -> QWidget:
        section, rule, prompt = QWidget(), QFrame(), heading(_("Check your own w"))
        rule.setFrameShape(QFrame.Shape.HLine)
        rule.setForegroundRole(QPalette.ColorRole.Mid)
        prompt.setBuddy(self.pasted)
        self.pasted.setAccessibleName(prompt.text())
        self.pasted.setPlaceholderText(_("Paste from a book, R, Python or Excel"))
        self.verdict.setMinimumHeight(6 * self.fontMetrics().lineSpacing())  # so that it appears in sight
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        why = _("Only the direction of w matters, so each book and program picks its own length and sign. "
                "These are all the same axis (the first, if there are several).")  # fmt: skip
        title = heading(_("Why don't my numbers match?"))
        _stack(section, rule, title, label(why), self._conventions, prompt, self.pasted, self.verdict, spacing=8)
        return section

    def _check(self) -> None:
        if self._shown is None or not self.pasted.text().strip():
            self.verdict.clear()
            return
        verdict = check_pasted(self._shown.analysis, self.pasted.text())
        self.verdict.setText(f"{'✓' if verdict.agrees else '✗'} {verdict.text}")
