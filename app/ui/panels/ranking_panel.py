"""Rank all the classifiers on the same folds, in the background. A click on one uses it."""

from functools import partial
from typing import cast

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from app.analysis.ranking import Ranking, Standing, rank_classifiers, ranking_key
from app.document.study_edits import with_recipe
from app.figures.style import GAP, RADIUS
from app.session.jobs import Job
from app.session.session import Session
from app.text.classifier_names import classifier_name, classifier_tip
from app.text.i18n import N_, _
from app.text.numbers import percent
from app.ui import appearance
from app.ui.panels.panel import SIDE_MARGIN, Panel
from app.ui.panels.result.rate_bar import paint_rate
from app.ui.widgets.card import Card
from app.ui.widgets.controls import column, muted, tip
from app.ui.widgets.progress_line import ProgressLine
from app.ui.widgets.qt_names import RIGHT
from app.ui.widgets.text_table import Line, write
from fisher_core import CLASSIFIERS

_PAUSE_MS = 250


class _Entry(QAbstractButton):
    def __init__(self) -> None:
        super().__init__(checkable=True)
        self.standing, self.ranking = Standing(""), cast(Ranking | None, None)
        self.rate = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_standing(self, standing: Standing, ranking: Ranking | None, blank: str) -> None:
        """Without a ranking, the standing gives only the name."""
        self.standing, self.ranking, self.rate = standing, ranking, blank
        said = standing.reason if ranking else ""
        if ranking and standing.errors is not None:
            self.rate = percent(1 - standing.errors / ranking.rows)
            said = _("{errors:,} of {rows:,} wrong").format(errors=standing.errors, rows=ranking.rows)
        self.setText(classifier_name(standing.classifier))
        self.setAccessibleDescription(said)
        self.setToolTip(tip(classifier_tip(standing.classifier)) + (said and tip(said)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, measure, room = (
            appearance.theme(),
            self.fontMetrics().horizontalAdvance,
            self.rect().adjusted(6, 0, -6, 0),
        )
        names = max(measure(classifier_name(name)) for name in CLASSIFIERS) + GAP
        middle = QRect(room).adjusted(names, 0, -measure("100.0%") - GAP, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(theme.soft_accent if self.isChecked() else theme.hover if self.underMouse() else theme.paper)
            )
            painter.drawRoundedRect(self.rect(), RADIUS, RADIUS)
            write(painter, room, self.text(), theme.ink)
            write(painter, room, self.rate, theme.ink, RIGHT)
            if self.ranking and (errors := self.standing.errors) is not None:
                paint_rate(painter, middle, 1 - errors / self.ranking.rows, self.standing.interval, self.ranking.chance)
            elif self.ranking:
                write(painter, middle, _("cannot be fitted"), theme.muted)


class RankingPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.ranking: Ranking | None = None  # None while it is behind the work
        self._key: object = None
        self._order = [Standing(name) for name in CLASSIFIERS]
        self._was_cancelled = False
        self._job, self._pause = Job(self), QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._start)
        self.entries = [_Entry() for _name in CLASSIFIERS]
        self.progress, self.caption = ProgressLine(self._job, self._cancel, self._start), Line()
        self.caption.setFixedHeight(self.progress.height())
        self.advice = muted(_("Click one to use it. The best of several is partly lucky, so look at the intervals."))
        card = Card(_("Which classifier does best?"))
        card.body.setSpacing(1)
        for widget in (self.caption, self.progress, *self.entries, self.advice):
            card.body.addWidget(widget)
        for entry in self.entries:
            entry.clicked.connect(partial(self._use, entry))
        column(self, SIDE_MARGIN).addWidget(card)

    def refresh(self) -> None:
        if (key := ranking_key(self.session.document)) != self._key:
            self._pause.start(_PAUSE_MS if self._key else 0)
            self._key, self.ranking, self._was_cancelled = key, None, False
            self._job.cancel()
        can_rank, chosen = self._can_rank(), self.session.document.recipe.classifier
        is_working = can_rank and self.ranking is None
        for entry, standing in zip(self.entries, self._order, strict=True):
            entry.show_standing(standing, self.ranking, "…" if is_working and not self._was_cancelled else "–")
            entry.setChecked(standing.classifier == chosen)
        self.caption.setVisible(not is_working)
        self.progress.setVisible(is_working)
        self.progress.show_state(_("Checking…"), self._was_cancelled)
        if self.ranking is None:
            self.caption.setText(_("It needs two classes with rows."))
        else:
            self.caption.setText(
                _("Right on the same 10 folds") if self.ranking.in_ten_folds else _("Right on the same held-out rows")
            )

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.ranking is None:
            self._pause.stop()
            self._job.cancel()
            self._key = None

    def _can_rank(self) -> bool:
        return len(self.session.scene.analysis.moments) > 1 or not self.session.updater.is_current

    def _start(self) -> None:
        """Rank once it is scrolled into sight, the hand rests, and the fit and the headline have had their turn."""
        session, self._was_cancelled = self.session, False
        is_busy = not session.updater.is_current or (session.checker.is_busy and not session.checker.check)
        if is_busy or session.in_gesture or self.visibleRegion().isEmpty():
            self._pause.start(_PAUSE_MS)
        elif self._can_rank():
            self._job.start(partial(rank_classifiers, session.scene.analysis), self._ranked, self._fail)
        self.refresh()

    def _ranked(self, ranking: Ranking) -> None:
        self.ranking, self._order = ranking, list(ranking.standings)
        self.refresh()

    def _fail(self, fault: Exception) -> None:
        self._cancel()
        raise fault

    def _cancel(self) -> None:
        self._pause.stop()
        self._job.cancel()
        self._was_cancelled = True
        self.refresh()

    def _use(self, entry: _Entry, *_checked: bool) -> None:
        self.session.attempt(N_("Change classifier"), partial(with_recipe, classifier=entry.standing.classifier))
        self.refresh()


class Comparisons(Panel):
    """This is the Compare tab. Directions come first for drawn points that have them, and otherwise the classifiers."""

    def __init__(self, directions: Panel, ranking: RankingPanel) -> None:
        super().__init__(ranking.session)
        self._ranking, self._stack = ranking, column(self, spacing=0)
        self._stack.addWidget(directions)
        self._stack.addWidget(ranking)
        self._stack.addStretch(1)

    def refresh(self) -> None:
        document = self.session.document  # not the fit, or a click on a classifier would move the list
        place = int(document.is_drawing and len(document.classes) == 2)
        if self._stack.indexOf(self._ranking) != place:
            self._stack.removeWidget(self._ranking)
            self._stack.insertWidget(place, self._ranking)
