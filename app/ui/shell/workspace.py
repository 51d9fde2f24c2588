"""Lay out the panels: the recipe on the left, the plot in the middle, and results on the right."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSplitter, QTabWidget, QToolButton, QWidget

from app.analysis.row_list import Only
from app.figures.style import GAP, TIGHT
from app.session.session import Session
from app.text.i18n import N_, _
from app.ui import appearance
from app.ui.panels.panel import SIDE_MARGIN, Panel
from app.ui.panels.plot_panel import PlotPanel
from app.ui.panels.recipe.side import RecipeSide
from app.ui.panels.requests import Requests
from app.ui.panels.result.headline import Headline
from app.ui.panels.result_panel import ResultPanel
from app.ui.panels.result_side import ResultSide
from app.ui.panels.status_panel import StatusPanel
from app.ui.widgets.controls import column
from app.ui.widgets.page import Page
from app.ui.widgets.veil import Veil

if TYPE_CHECKING:
    from app.ui.panels.data_panel import DataPanel

TAB_TITLES = {
    "result": N_("Result"),
    "compare": N_("Compare"),
    "steps": N_("Steps"),
    "data": N_("Data"),
    "report": N_("Report"),
}
TABS = tuple(TAB_TITLES)
# Each side's share of the window's width, with the least and the most pixels that it takes.
_LEFT, _RIGHT, _WIDENED = (0.18, 232, 320), (0.26, 352, 520), (0.48, 480, 1400)
_TABLE_TABS = "data", "report"
_LECTURE_SCALE = 1.6


class Workspace(Panel):
    """Tabs are built when they are first shown, which keeps the start quick."""

    rows_menu_requested = Signal(QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.requests = Requests(self)
        self.requests.rows.connect(self.list_rows)
        self.recipe, self.headline = RecipeSide(session, self.requests), Headline(session)
        self.plot = PlotPanel(session)
        self.status = StatusPanel(session, lambda: self.plot.plane.frame.pixel)
        Veil(session, self.plot.plane)
        self.plot.plane.hovered.connect(self.status.hover)
        self.panels: dict[str, Panel] = {}
        self._work, self._has_own_widths = session.work, False
        self._left, self.tabs = Page(self.recipe), self._empty_tabs()
        self.recipe.unfolded.connect(self._left.bring_into_view)
        self._left.setMinimumWidth(_LEFT[1])
        self.right = ResultSide(session, self._results())
        self.right.tab_requested.connect(self.open_tab)
        self.right.setMinimumWidth(_RIGHT[1])
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for place, widget in enumerate((self._left, self.plot, self.right)):
            self._splitter.addWidget(widget)
            self._splitter.setStretchFactor(place, widget is self.plot)
        self._splitter.splitterMoved.connect(self._keep_widths)
        layout = column(self, spacing=0)
        layout.addWidget(self._splitter, 1)
        layout.addWidget(self.status)
        self._show_tab(0)

    def refresh(self) -> None:
        if self._work is not self.session.work:
            self._work = self.session.work
            self._left.verticalScrollBar().setValue(0)
            if self._work.conceals_results:  # or a tab's focus would pass to the toolbar, where Space presses Open
                self.plot.plane.setFocus()
            if self._work.table is not None and TABS[self.tabs.currentIndex()] not in _TABLE_TABS:
                self.open_tab("result")  # it says what was read
        self.headline.set_compact(self.session.work.lesson is not None)

    def open_tab(self, name: str) -> Panel:
        """Show a tab from its top."""
        self.right.reveal()
        self.tabs.setCurrentIndex(TABS.index(name))
        for area in self.tabs.currentWidget().findChildren(QScrollArea):
            area.verticalScrollBar().setValue(0)
        return self.panels[name]

    def list_rows(self, only: Only) -> None:
        cast("DataPanel", self.open_tab("data")).list_only(only)

    def set_lecturing(self, lecturing: bool) -> None:
        for side in (self._left, self.right):
            side.setVisible(not lecturing)
        self.plot.magnify(_LECTURE_SCALE if lecturing else 1)
        self.status.set_lecturing(lecturing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.recipe.set_room(self.height() - self.status.height())
        if not self._has_own_widths:
            self._share_width()

    def _share_width(self) -> None:
        """The widths follow the window and the user, and never the tab, so that nothing jumps."""
        sides = _LEFT, _WIDENED if self.widen.isChecked() else _RIGHT
        left, right = (min(max(round(share * self.width()), least), most) for share, least, most in sides)
        self._splitter.setSizes([left, self.width() - left - right - 2 * self._splitter.handleWidth(), right])
        self._has_own_widths = False

    def _keep_widths(self) -> None:
        self._has_own_widths = True

    def _results(self) -> QWidget:
        results, top = QWidget(), QWidget()
        holder = column(top)
        holder.setContentsMargins(SIDE_MARGIN, GAP + 2, SIDE_MARGIN, TIGHT)
        holder.addWidget(self.headline)
        layout = column(results, spacing=0)
        layout.addWidget(top)
        layout.addWidget(self.tabs, 1)
        return results

    def _empty_tabs(self) -> QTabWidget:
        tabs = QTabWidget()
        tabs.setAccessibleName(_("Results"))
        tabs.tabBar().setAccessibleName(_("Results"))
        for title in TAB_TITLES.values():
            page = QWidget(autoFillBackground=True)
            column(page)
            tabs.addTab(page, _(title))
        self.widen = QToolButton()
        self.widen.setCheckable(True)
        self.widen.setIcon(appearance.icon("panels"))
        self.widen.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.widen.setAccessibleName(_("Widen this side"))
        self.widen.setToolTip(_("Widen this side"))
        self.widen.toggled.connect(self._share_width)
        column(corner := QWidget()).addWidget(self.widen)
        corner.setContentsMargins(0, 0, GAP, 2)
        tabs.setCornerWidget(corner)
        tabs.currentChanged.connect(self._show_tab)
        return tabs

    def _show_tab(self, index: int) -> None:
        name, page = TABS[index], self.tabs.widget(index)
        if name not in self.panels and page is not None and (layout := page.layout()) is not None:
            panel = self.panels[name] = self._make(name)
            layout.addWidget(self._comparisons(panel) if name == "compare" else panel)
            Veil(self.session, page, appearance.theme().panel)

    def _comparisons(self, directions: Panel) -> QWidget:
        from app.ui.panels.ranking_panel import Comparisons, RankingPanel

        ranking = self.panels["ranking"] = RankingPanel(self.session)
        return Page(Comparisons(directions, ranking))

    def _make(self, name: str) -> Panel:
        if name == "result":
            return ResultPanel(self.session, self.requests, self.plot.player)
        if name == "compare":
            from app.ui.panels.compare_panel import ComparePanel

            return ComparePanel(self.session)
        if name == "steps":
            from app.ui.panels.steps_panel import StepsPanel

            return StepsPanel(self.session)
        if name == "data":
            from app.ui.panels.data_panel import DataPanel

            data = DataPanel(self.session)
            data.menu_requested.connect(self.rows_menu_requested)
            return data
        from app.ui.panels.report_panel import ReportPanel

        report = ReportPanel(self.session)
        report.export_requested.connect(lambda: self.requests.command.emit("export report"))
        return report
