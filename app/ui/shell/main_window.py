"""The window joins the session, the commands and the workspace."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from app.analysis.row_list import Only
from app.lessons.catalogue import catalogue
from app.session import preferences
from app.session.file_watch import FileWatch
from app.session.recovery import Recovery
from app.session.session import Session
from app.ui import appearance
from app.ui.shell.commands import Commands
from app.ui.shell.lecture import Lecture
from app.ui.shell.lecture_bars import Caption, LectureBar
from app.ui.shell.menus import ROWS_MENU, Targets, menus
from app.ui.shell.unlisted import unlisted_menus
from app.ui.shell.workspace import Workspace
from app.ui.widgets.controls import row
from app.ui.widgets.dropped import accept_as_copy
from app.ui.widgets.sizing import resize_within_screen
from app.ui.workflows.closing import Closing
from app.ui.workflows.editing import Editing
from app.ui.workflows.exporting import Exporting
from app.ui.workflows.opening import Opening
from app.ui.workflows.receiving import Receiving
from app.ui.workflows.saving import Saving


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        appearance.prepare()
        super().__init__()
        self.setAcceptDrops(True)
        self.session, self.recovery = session, Recovery(session)
        session.setParent(self)
        FileWatch(session)
        self.opening = Opening(session, self, lambda name: self.workspace.open_tab(name))
        self.editing = Editing(session, self)
        self.exporting = Exporting(session, self, lambda: self.workspace.plot.plane.frame.bounds)
        self.saving, self.receiving = Saving(session, self), Receiving(self.opening, self.editing)
        self.look = {name: preferences.setting(name) for name in ("language", "theme")}
        self.closing = Closing(session, self.saving, self.recovery)
        self.lecture_bars: tuple[Caption, LectureBar] | tuple[()] = ()
        self._apply_look()
        self.lessons, broken = catalogue()
        self.lecture = Lecture(self, self.opening, self.lessons)
        self.lecture.changed.connect(self._show_lecturing)
        self._build()
        if broken:
            session.message.emit("\n".join(broken))
        session.settled.connect(self._show_title)
        session.settled.connect(self._refresh_lecture_bars)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system, Qt.ConnectionType.QueuedConnection)
        resize_within_screen(self, 1366, 820)

    def choose_look(self, name: str, value: str) -> None:
        self.look[name] = value
        preferences.change_setting(name, value)
        self._apply_look()
        self._rebuild()

    def open_tab(self, name: str) -> None:
        if self.lecture.shows_only_plot:
            self.lecture.toggle_panels()
        self.workspace.open_tab(name)
        self.workspace.tabs.setFocus()

    def classify_file(self) -> None:
        if self.editing.classify_file():
            self.workspace.list_rows(Only.NEW)

    def zoom(self, notches: int) -> None:
        self.workspace.plot.plane.zoom(notches)

    def show_help(self, on_keys: bool) -> None:
        from app.ui.dialogs.help_dialog import HelpDialog

        HelpDialog(self, self.commands.key_groups(), on_keys).open()

    def show_about(self) -> None:
        from app.ui.dialogs.about_dialog import AboutDialog

        dialog = AboutDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWindowStateChangeEvent):
            self.lecture.follow_window(event)
        # It comes here only if the widget in focus does not want the key for typing.
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.commands.take_digit(event))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.lecture.is_on:
            self.lecture.toggle()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.receiving.accepts(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.receiving.drop(event.mimeData())
        accept_as_copy(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.closing.may_close():
            event.ignore()
            return
        self.hide()
        self.closing.finish()

    def _apply_look(self) -> None:
        appearance.apply_language(self.look["language"])
        appearance.apply_theme(self.look["theme"])

    def _follow_system(self) -> None:
        appearance.apply_theme(self.look["theme"])
        if appearance.theme() is not self.workspace.plot.plane.theme:
            self._rebuild()

    @appearance.styling_afterwards()
    def _build(self) -> None:
        self.workspace = workspace = Workspace(self.session)
        workspace.requests.command.connect(self._run_command)
        workspace.right.lesson_requested.connect(self.opening.lesson)
        workspace.right.work_requested.connect(self.opening.bring_back)
        self._centre, self._centre_row = QWidget(), row(workspace, spacing=0)
        self._centre.setLayout(self._centre_row)
        self.setCentralWidget(self._centre)
        workflows = self.opening, self.receiving, self.saving, self.editing, self.exporting
        targets = Targets(self.session, self, *workflows, workspace.plot.player)
        unlisted = unlisted_menus(targets, workspace.plot.plane.hasFocus)
        self.commands = Commands(self, self.session, menus(targets, self.lessons), unlisted)
        self.commands.share_menu("animate", workspace.plot.bar.play.menu())
        workspace.rows_menu_requested.connect(self.commands.context_menu(ROWS_MENU).popup)
        self._show_title()
        workspace.plot.plane.setFocus()

    def _run_command(self, name: str) -> None:
        self.commands.actions[name].trigger()

    def _rebuild(self) -> None:
        """All the work is in the session, so new widgets are the surest way to a new language or theme."""
        self.session.commit()
        tab = self.workspace.tabs.currentIndex()
        self._remove_lecture_bars()
        self.commands.remove()
        self._build()
        self._centre.show()
        self.workspace.tabs.setCurrentIndex(tab)
        self._show_lecturing()

    def _show_lecturing(self) -> None:
        lecture = self.lecture
        self._remove_lecture_bars()
        for bar in (self.menuBar(), self.commands.toolbar):
            bar.setVisible(not lecture.is_on)
        self.workspace.set_lecturing(lecture.shows_only_plot)
        if lecture.is_on:
            caption = Caption(self.session, lecture, self.workspace.plot.player, self.screen().size().width())
            controls = LectureBar(self.session, lecture, self.commands, self.editing.number_key)
            self.lecture_bars = caption, controls
            self._centre_row.insertWidget(0, caption)
            self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, controls)
            self._refresh_lecture_bars()
        self.workspace.plot.plane.setFocus()
        self.commands.refresh()

    def _refresh_lecture_bars(self) -> None:
        for bar in self.lecture_bars:
            bar.refresh()

    def _remove_lecture_bars(self) -> None:
        for bar in self.lecture_bars:
            bar.hide()
            bar.deleteLater()
        self.lecture_bars = ()

    def _show_title(self) -> None:
        snapshot = self.session.history.current
        named = snapshot.is_unsaved or snapshot.work.project or snapshot.work.table
        mark = "*" if snapshot.is_unsaved else ""
        self.setWindowTitle(f"{mark}{snapshot.work.title} – Fisher Lab" if named else "Fisher Lab")
