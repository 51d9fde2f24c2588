"""This is the Report tab. The report is built in the background once edits pause."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QCursor, QHideEvent, QImage, QTextDocument, QTextOption
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QPushButton, QTextBrowser

from app.analysis.analysis import Analysis
from app.analysis.data_summary import data_summary
from app.errors import Progress
from app.figures.style import GAP
from app.report import roc
from app.report.build import build_report
from app.report.copying import table_as_latex, table_for_spreadsheet
from app.report.sections import Curve, Report, Table
from app.session import preferences
from app.session.jobs import Job
from app.session.session import Session
from app.text.i18n import LANGUAGES, _, speaking
from app.ui.appearance import image_of, theme
from app.ui.panels import report_page
from app.ui.panels.panel import SIDE_MARGIN, Panel
from app.ui.widgets.controls import column, row
from app.ui.widgets.progress_line import JobProgress
from app.ui.widgets.segmented import Segmented
from app.ui.widgets.veil import ResultVeil

_PAUSE_MS = 120  # laying out the tables in every frame of a drag would make it stutter


class ReportPanel(Panel):
    export_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.report: Report | None = None  # None while the page is behind the work
        self._wanted: Analysis | None = None
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._build)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(_("Report"))
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.page.document().setDocumentMargin(12)
        self._progress = JobProgress(self._job)
        self.veil = ResultVeil(session, self.page, theme().paper, self._progress.isHidden)
        self.export = QPushButton(_("Export…"))
        self.export.clicked.connect(self.export_requested)
        explanation = _("The language of the report, here and when it is exported.")
        self.language = Segmented(_("Report language"), [(name, code, explanation) for code, name in LANGUAGES.items()])
        self.language.set_value(preferences.report_language())
        self.language.chosen.connect(self._change_language)
        self.page.anchorClicked.connect(self._follow_link)
        self.copy_menu = QMenu(self)
        footer, layout = row(self.language, None, self.export), column(self, spacing=0)
        footer.setContentsMargins(SIDE_MARGIN, GAP, SIDE_MARGIN, GAP)
        footer.insertWidget(1, self._progress, 100)
        layout.addWidget(self.page)
        layout.addLayout(footer)

    def refresh(self) -> None:
        wanted = self.session.scene.analysis
        if wanted == self._wanted:
            return
        self._pause.start(_PAUSE_MS if self._wanted else 0)
        self._wanted, self.report = wanted, None
        self._job.cancel()
        self.copy_menu.close()
        self.export.setEnabled(wanted.fit is not None)
        self._progress.show()
        self.veil.follow()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.report is None:
            self._pause.stop()
            self._job.cancel()
            self._wanted = None

    def _change_language(self, code: str) -> None:
        preferences.change_setting("report language", code)
        self._wanted = None
        self.refresh()

    def _build(self) -> None:
        if (analysis := self._wanted) is not None:
            self._job.start(partial(_report_in, str(self.language.value()), analysis), self._show, self._fail)

    def _fail(self, fault: Exception) -> None:
        """The old numbers must not pass for the new ones."""
        self._progress.hide()
        self.veil.follow()
        self.page.setPlainText(_("The report could not be made."))
        raise fault

    def _show(self, report: Report) -> None:
        self.report, document = report, self.page.document()
        self._progress.hide()
        self.veil.follow()
        bars = self.page.verticalScrollBar(), self.page.horizontalScrollBar()
        places = [bar.value() for bar in bars]
        document.setDefaultStyleSheet(report_page.style_sheet(theme()))
        for section in report.sections:
            if section.curves:
                picture = self._roc_image(section.curves)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(report_page.ROC_IMAGE), picture)
        self.page.setHtml(report_page.page_html(report, str(self.language.value())))
        document.size()  # finishes the layout, so that the scroll bars have their full range
        for bar, place in zip(bars, places, strict=True):
            bar.setValue(place)

    def _roc_image(self, curves: Sequence[Curve]) -> QImage:
        ratio = self.devicePixelRatioF()
        with speaking(str(self.language.value())):
            pixels = roc.roc_picture(curves, theme(), ratio)
        return image_of(pixels, ratio)

    def _follow_link(self, link: QUrl) -> None:
        if self.report is None or not self.session.is_settled:
            self.session.message.emit(_("The report is being updated. Copy when it is ready."))
        elif link.scheme() == report_page.PASSAGE:
            QApplication.clipboard().setText(self.report.passages[int(link.path())].text)
            self.session.message.emit(_("The paragraph is on the clipboard."))
        elif table := self.report.sections[int(link.path())].table:
            self.copy_menu.clear()
            self.copy_menu.addAction(_("For a spreadsheet"), partial(self._copy_table, table, table_for_spreadsheet))
            self.copy_menu.addAction(_("As LaTeX"), partial(self._copy_table, table, table_as_latex))
            self.copy_menu.popup(QCursor.pos())

    def _copy_table(self, table: Table, written: Callable[[Table], str]) -> None:
        with speaking(str(self.language.value())):
            QApplication.clipboard().setText(written(table))
        self.session.message.emit(_("The whole table is on the clipboard."))


def _report_in(code: str, analysis: Analysis, progress: Progress) -> Report:
    with speaking(code):
        return build_report(analysis, data_summary(analysis.document), progress)
