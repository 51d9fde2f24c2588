"""The headline gives the result on rows that the fit did not see. It stands above the tabs."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSizePolicy

from app.analysis.checking import scheme_name
from app.document.document import Document
from app.figures.style import HUGE, LARGE
from app.scene.view import Direction
from app.session.checker import Task
from app.session.session import Session
from app.text.i18n import N_, _
from app.text.numbers import number, percent
from app.ui import appearance
from app.ui.panels.panel import Panel
from app.ui.panels.result.rate_bar import RateBar, interval_text
from app.ui.widgets.card import Card
from app.ui.widgets.controls import column, heading, muted, row, set_ink, tip
from app.ui.widgets.progress_line import ProgressLine
from app.ui.widgets.qt_names import RIGHT
from app.ui.widgets.text_table import Line, TextTable
from fisher_core.validation import Assessment

_PATIENCE_MS = 150  # a check that is quicker than this would only make the numbers flicker
_WAITING, _NONE = "…", "–"
_TASKS = {
    Task.HOLD_OUT: N_("Checking…"),
    Task.BY_ROW: N_("Checking by row…"),
    Task.MISFITS: N_("Measuring typicality…"),
    Task.PERMUTATION: N_("Shuffling…"),
}


class Headline(Panel):
    """Its height depends on what the study asks for, never on what is known yet, so the tabs below it stay put."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_compact = self._is_slow = False
        self._work: object = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._lose_patience)
        self.caption, self.rate, self.count = Line(), heading("", HUGE), muted()
        self.caption.setToolTip(tip(_("Each point is judged by a fit made without it: the honest error.")))
        self.progress = ProgressLine(session.checker.job, session.checker.cancel, session.checker.resume)
        self.caption.setFixedHeight(self.progress.height())
        for text in (self.rate, self.count):
            text.setWordWrap(False)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.rate.setFixedHeight(self.rate.fontMetrics().height())
        self.count.setAlignment(RIGHT)
        self.bar, self.others = RateBar(), TextTable(_("Other checks"))
        self.bar.setToolTip(
            tip(_("The band is the 95% interval. Chance is what always naming the largest class gets."))
        )
        card = Card()
        card.setAccessibleName(_("Held-out result"))
        card.body.setSpacing(1)
        card.body.addLayout(row(self.caption, self.progress))
        card.body.addLayout(row(self.rate, None, self.count))
        card.body.addWidget(self.bar)
        card.body.addWidget(self.others)
        column(self).addWidget(card)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_compact(self, compact: bool) -> None:
        """Shrink to one line, to share the side with a lesson."""
        if compact != self._is_compact:
            self._is_compact = compact
            self.rate.setFont(heading("", LARGE if compact else HUGE).font())
            self.rate.setFixedHeight(self.rate.fontMetrics().height())
            self.bar.setVisible(not compact)
            self.refresh()

    def refresh(self) -> None:
        session, checker = self.session, self.session.checker
        is_current = session.updater.is_current and checker.analysis is session.scene.analysis
        pending = checker.pending  # read once, since a worker may finish at any moment
        if is_current and not pending:
            self._patience.stop()
            self._is_slow = False
        elif not self._is_slow and not self._patience.isActive():
            self._patience.start()
        shows_progress = is_current and bool(pending) and (self._is_slow or checker.was_cancelled)
        self.caption.setVisible(not (shows_progress or self._is_compact))
        self.progress.setVisible(shows_progress)
        if shows_progress:
            self.progress.show_state(_(_TASKS[pending[0]]), checker.was_cancelled)
        is_known = is_current and Task.HOLD_OUT not in pending
        if is_known or self._is_slow or self._work is not session.work:
            self._show_numbers(is_current)
        self._work = session.work

    def _lose_patience(self) -> None:
        self._is_slow = True
        self.refresh()

    def _show_numbers(self, is_current: bool) -> None:
        checker, document = self.session.checker, self.session.document
        checked, theme = checker.check if is_current else None, appearance.theme()
        is_turned = self.session.scene.chosen is not Direction.FISHER  # the plane then shows another rule's errors
        caption = _("On points that the fit did not see") if document.is_drawing else _("On unseen rows")
        self.bar.show_result(checked.held_out if checked else None)
        if checked is None:
            self.rate.setText(self._blank(is_current))
            self.count.setText("")
        else:
            held_out, scheme = checked.held_out, scheme_name(document, checked.held_out)
            wrong = _("{errors:,} of {rows:,} wrong").format(errors=held_out.errors, rows=held_out.rows)
            self.rate.setText(_("{share} right").format(share=_right(held_out)))
            whose = _("Fisher, held out") if is_turned else _("held out")
            self.count.setText(f"{whose} · {wrong}" if self._is_compact else wrong)
            if not document.is_drawing:
                caption = _("On unseen rows · {scheme}").format(scheme=scheme)
        self.caption.setText(_("Fisher's direction, on unseen points") if is_turned else caption)
        set_ink(self.rate, theme.directions[Direction.FISHER] if is_turned else theme.ink)
        self.others.show_rows([] if self._is_compact else self._other_checks(document, is_current))

    def _blank(self, is_current: bool) -> str:
        checker = self.session.checker
        return _NONE if is_current and (checker.was_cancelled or not checker.pending) else _WAITING

    def _other_checks(self, document: Document, is_current: bool) -> list[tuple[str, str]]:
        checker, study, blank = self.session.checker, document.study, self._blank(is_current)
        lines = []
        if study.group is not None:
            by_row = checker.by_row if is_current else None
            lines.append((_("By row, which can flatter"), _right(by_row) if by_row else blank))
        if study.test_rows:
            test = checker.check.test if is_current and checker.check else None
            name = _("On {count:,} test rows").format(count=test.rows) if test else _("Test data")
            lines.append((name, f"{_right(test)}  ({interval_text(test.interval)})" if test else blank))
            if test and checker.check and checker.check.test_shares_groups:
                lines[-1] = _("Test, which can flatter"), _right(test)
        if study.permutations:
            shuffled = checker.permutation if is_current else None
            name = _("Against {count:,} shuffles").format(count=study.permutations)
            lines.append((name, f"p = {number(shuffled.p, 2)}" if shuffled else blank))
        return lines


def _right(result: Assessment) -> str:
    return percent(1 - result.errors / result.rows)
