"""The Result tab shows how the classes are confused, what separates them, the equation, and what the data are."""

import re
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from app.analysis.analysis import Analysis
from app.analysis.data_summary import data_summary
from app.analysis.separating import Correlations, separating_features
from app.errors import UserError
from app.figures.style import GAP, LARGE
from app.report.equation import Style, equation
from app.report.functions import has_functions
from app.report.result_lines import ResultLines, result_lines
from app.scene.view import Direction
from app.session import effort
from app.session.jobs import Job
from app.session.player import Player
from app.session.session import Session
from app.text.i18n import _
from app.text.numbers import MINUS, percent
from app.ui import appearance
from app.ui.panels.panel import SIDE_MARGIN, Panel
from app.ui.panels.requests import Requests
from app.ui.panels.result.check_cards import CheckCards
from app.ui.panels.result.directions import DirectionCards
from app.ui.panels.result.separating import SeparatingCard
from app.ui.widgets.card import Card
from app.ui.widgets.controls import ButtonKind, button, column, label, menu_button, muted, row, say, tip
from app.ui.widgets.page import Page

_WAITING = "…"
_WITHIN_A_TERM = re.compile(f" (?![+{MINUS}=] )")


class _Description(NamedTuple):
    """This is all that the tab says of a fit, short of its check."""

    lines: ResultLines
    separating: list[Correlations]
    notes: str

    @classmethod
    def of(cls, analysis: Analysis) -> "_Description":
        document = analysis.document
        credit = [_("Data: {credit}").format(credit=document.credit)] if document.credit else []
        separating = [] if document.is_drawing else separating_features(analysis)
        return cls(result_lines(analysis), separating, "\n".join([*data_summary(document), *credit]))


class ResultPanel(Panel):
    def __init__(self, session: Session, requests: Requests, player: Player) -> None:
        super().__init__(session)
        self._requests = requests
        self._shown: Analysis | None = None
        self._job = Job(self)
        self.checks, self.separating = CheckCards(session, requests), SeparatingCard()
        self.cards = column(page := QWidget(), SIDE_MARGIN, GAP)
        self.directions = DirectionCards(session, player)
        self.cards.addWidget(self.directions)
        for card in (self.checks, self._boundary_card(), self.separating, self._axes_card(), self._data_card()):
            self.cards.addWidget(card)
        self.cards.addStretch(1)
        layout = column(self, spacing=0)
        layout.addWidget(Page(page), 1)
        layout.addWidget(self._footer())

    def refresh(self) -> None:
        self.directions.refresh()
        scene, updater = self.session.scene, self.session.updater
        analysis, evaluation, is_drawing = scene.analysis, scene.evaluation, scene.document.is_drawing
        errors = _WAITING
        if evaluation and evaluation.training_errors is not None and (updater.is_settled or scene.in_gesture):
            count, rows = evaluation.training_errors, evaluation.rows
            errors = _("{errors:,} of {rows:,} ({share})").format(errors=count, rows=rows, share=percent(count / rows))
        say(self.training, f"{_('Training errors')}: {errors}" if scene.fit else "")
        self.boundary.set_title(_("Decision boundary") if scene.chosen is Direction.FISHER else _("Fisher's boundary"))
        self.checks.setVisible(not is_drawing and scene.fit is not None)
        self.footer.setVisible(not is_drawing and self.session.work.lesson is None)
        self.footer.setEnabled(scene.fit is not None)
        self.choices_button.setVisible(self.session.work.table is not None)
        self.copy_button.setEnabled(scene.fit is not None and updater.is_current and has_functions(analysis))
        if analysis is self._shown:
            return
        self._shown = analysis
        self._job.cancel()
        if effort.describes_at_once(analysis):
            self._describe(_Description.of(analysis))
        else:
            self._describe(_Description(ResultLines(reading=_WAITING), [], _WAITING))
            self._job.start(lambda _progress: _Description.of(analysis), self._describe)

    def _describe(self, description: _Description) -> None:
        lines = description.lines
        say(self.equation, _WITHIN_A_TERM.sub("\u00a0", lines.equation))
        say(self.reading, lines.reading)
        self.axes.set_title(lines.axes_title)
        self.axes.setVisible(bool(lines.axes))
        for target, text in (
            (self.direction, lines.axes),
            (self.criterion, lines.criterion),
            (self.meaning, lines.meaning),
        ):
            say(target, text)
        self.separating.show_axes(description.separating)
        # Of the two, an equation comes first. Without one, its card has little to say.
        first, second = (self.boundary, self.separating) if lines.equation else (self.separating, self.boundary)
        if self.cards.indexOf(first) > (place := self.cards.indexOf(second)):
            self.cards.removeWidget(first)
            self.cards.insertWidget(place, first)
        say(self.notes, description.notes)
        self.data.setVisible(bool(description.notes) or self.session.work.table is not None)

    def _boundary_card(self) -> Card:
        card = self.boundary = Card(_("Decision boundary"))
        self.equation, self.reading, self.training = label(scale=LARGE, selectable=True), muted(), muted()
        self.training.setToolTip(tip(_("Each point is judged by the fit that it helped to make.")))
        self.copy_button = menu_button(_("Copy"), _("Copy the equation with all the digits that it needs."), "quiet")
        styles: list[tuple[str, Style]] = [
            (_("As text"), "text"),
            (_("As LaTeX"), "latex"),
            (_("As a spreadsheet formula"), "spreadsheet"),
        ]
        for text, style in styles:
            self.copy_button.menu().addAction(text, partial(self._copy, style))
        card.top.addWidget(self.copy_button)
        for text_label in (self.equation, self.reading, self.training):
            card.body.addWidget(text_label)
        return card

    def _axes_card(self) -> Card:
        self.axes = Card()
        self.direction = label(colour=appearance.theme().accent, selectable=True)
        self.criterion, self.meaning = label(selectable=True), muted()
        for text in (self.direction, self.criterion, self.meaning):
            self.axes.body.addWidget(text)
        return self.axes

    def _data_card(self) -> Card:
        self.data, self.notes = Card(_("The data")), label(colour=appearance.theme().muted, selectable=True)
        explanation = _("Read the table again in another way.")
        self.choices_button = self._command_button(_("Change import choices…"), explanation, "choices", "link")
        self.data.body.addWidget(self.notes)
        self.data.body.addWidget(self.choices_button)
        return self.data

    def _footer(self) -> QWidget:
        self.export_button = menu_button(
            _("Export for a paper"), _("The report, the figure, the rows or the model."), "primary"
        )
        for text, command in (
            (_("Report, with Methods and Results…"), "export report"),
            (_("Figure…"), "export"),
            (_("Data with predictions…"), "export data"),
            (_("Python script…"), "export script"),
            (_("Model, to classify rows later…"), "export model"),
        ):
            self.export_button.menu().addAction(text, partial(self._requests.command.emit, command))
        explanation = _("Add another file's rows, and classify them without fitting them.")
        self.classify_button = self._command_button(_("Classify new rows"), explanation, "classify", "plain")
        self.footer = QWidget()
        self.footer.setLayout(buttons := row(self.export_button, self.classify_button))
        buttons.setContentsMargins(SIDE_MARGIN, GAP, SIDE_MARGIN, GAP)
        return self.footer

    def _command_button(self, text: str, explanation: str, command: str, kind: ButtonKind) -> QPushButton:
        return button(text, explanation, partial(self._requests.command.emit, command), kind)

    def _copy(self, style: Style) -> None:
        if not self.session.updater.is_current:
            return
        try:
            QApplication.clipboard().setText(equation(self.session.scene.analysis, style))
        except UserError as fault:
            self.session.message.emit(str(fault))
        else:
            self.session.message.emit(_("The equation is on the clipboard."))
