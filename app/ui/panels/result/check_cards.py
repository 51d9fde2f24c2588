"""These cards follow from the held-out check."""

from functools import partial
from typing import cast

from app.analysis.analysis import Analysis
from app.analysis.checking import Check, known_check
from app.document.rows import NO_IDS
from app.document.study_edits import with_recipe
from app.figures.style import GAP
from app.session.session import Session
from app.text.i18n import N_, _
from app.text.names import short
from app.text.numbers import number, percent
from app.ui import appearance
from app.ui.panels.panel import Panel
from app.ui.panels.requests import Requests
from app.ui.panels.result.confusion import ConfusionCard
from app.ui.panels.result.misfits import MisfitCard
from app.ui.widgets.card import Card
from app.ui.widgets.controls import button, column, tip
from app.ui.widgets.text_table import TextTable
from app.ui.widgets.veil import ResultVeil
from fisher_core.validation import TwoClass


class CheckCards(Panel):
    """While a new check runs, the last one's cards stay in place under a veil."""

    def __init__(self, session: Session, requests: Requests) -> None:
        super().__init__(session)
        self._shown: Check | None = None
        self._work = session.work
        self.confusion, self.screening, self.misfits = ConfusionCard(session), Card(), MisfitCard(requests)
        self.measures = TextTable(_("Sensitivity and specificity"))
        self.measures.setToolTip(
            tip(_("The predictive values hold only where the classes are mixed as they are here."))
        )
        self.swap_button = button(_("Swap"), _("Make the other class the positive one."), self._swap, "link")
        self.screening.top.addWidget(self.swap_button)
        self.screening.body.addWidget(self.measures)
        self._cards = self.confusion, self.screening, self.misfits
        layout = column(self, spacing=GAP)
        for card in self._cards:
            layout.addWidget(card)
            card.hide()
        self.veil = ResultVeil(session, self, appearance.theme().panel, self._is_current)

    def refresh(self) -> None:
        checker = self.session.checker
        analysis, checked = checker.analysis, checker.check
        if analysis is None or checked is None:
            is_coming = analysis is None or (checker.pending and not checker.was_cancelled)
            if not is_coming or self._work is not self.session.work:
                self._shown = None
                for card in self._cards:
                    card.hide()
            return
        if checked is not self._shown:
            self._shown, self._work = checked, self.session.work
            self.confusion.show_check(analysis.class_names, checked)
            self.confusion.show()
            self._show_measures(analysis, checked)
        if checker.misfits is None and checker.is_busy and self.misfits.isVisible():
            self.misfits.show_waiting()
        else:
            self.misfits.show_rows(
                analysis.document, checked.ids, NO_IDS if checker.misfits is None else checker.misfits
            )
        self.veil.follow()

    def _is_current(self) -> bool:
        return self._shown is None or self._shown is known_check(self.session.scene.analysis)

    def _show_measures(self, analysis: Analysis, checked: Check) -> None:
        held_out, test = checked.held_out.two_class, checked.test.two_class if checked.test else None
        self.screening.setVisible(held_out is not None)
        if held_out is None:
            return
        positive = analysis.class_names[list(analysis.moments).index(cast(int, held_out.positive))]
        self.screening.set_title(_("Positive: {name}").format(name=short(positive)))
        cut_off = 0.5 if held_out.cut_off is None else held_out.cut_off
        self.screening.set_note("" if cut_off == 0.5 else _("cut-off {value}").format(value=number(cut_off, 3)))
        self.swap_button.setVisible(cut_off == 0.5)
        names = _("Sensitivity"), _("Specificity"), _("Positive predictive value"), _("Negative predictive value")
        columns = [_measures(result) for result in (held_out, test) if result]
        self.measures.headings = ("", _("Held out"), _("Tested")) if test else ()
        self.measures.show_rows(list(zip((*names, "AUC", _("AUC, 95% interval")), *columns, strict=True)))

    def _swap(self) -> None:
        if (checked := self.session.checker.check) and (measures := checked.held_out.two_class):
            (other,) = set(checked.held_out.classes.tolist()) - {measures.positive}
            self.session.attempt(N_("Change positive class"), partial(with_recipe, positive=other))


def _measures(result: TwoClass) -> list[str]:
    shares = result.sensitivity, result.specificity, result.positive_predictive_value, result.negative_predictive_value
    return [
        *("–" if share is None else percent(share) for share in shares),
        "–" if result.auc is None else f"{result.auc:.3f}",
        "–".join(f"{end:.2f}" for end in result.auc_interval) if result.auc_interval else "–",
    ]
