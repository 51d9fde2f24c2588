"""Receive what comes from outside: the clipboard, a drop, or a file that the system hands over."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QApplication, QTableView

from app.text.i18n import _
from app.ui.dialogs.messages import is_waiting
from app.ui.widgets.controls import finish_typing
from app.ui.widgets.dropped import local_file
from app.ui.workflows.editing import Editing
from app.ui.workflows.opening import Opening
from app.ui.workflows.workflow import Workflow


class Receiving(Workflow):
    def __init__(self, opening: Opening, editing: Editing) -> None:
        super().__init__(opening.session, opening.window)
        self._opening, self._editing = opening, editing

    def paste(self) -> None:
        """Add rows that are pasted into the Data tab or were copied from here. Anything else is a new table."""
        content, document = QApplication.clipboard().mimeData(), self.session.document
        text = content.text() if content else ""
        ours = sorted(text.split("\n", 1)[0].rstrip("\r").split("\t")) == sorted(document.columns)
        into_table = isinstance(self.window.focusWidget(), QTableView)
        fits = len(document.rows) or text.split("\n", 1)[0].count("\t") < len(document.columns)
        if not text.strip() and not local_file(content):
            self.session.message.emit(_("There is no table on the clipboard."))
        elif not local_file(content) and (ours or (into_table and fits)):
            self._editing.paste_rows(text)
        else:
            self.take(local_file(content) or text)

    def accepts(self, content: QMimeData) -> bool:
        return bool(local_file(content)) or (content.hasText() and not content.hasUrls())

    def drop(self, content: QMimeData) -> None:
        # After the drop has ended, so that the file manager is not kept waiting by a dialog.
        QTimer.singleShot(0, self.window, partial(self.take, local_file(content) or content.text()))

    def take(self, source: Path | str) -> None:
        """Open a file, or text that holds a table."""
        finish_typing()
        if is_waiting():  # it must not replace the work that a running task is about to change
            QTimer.singleShot(100, self.window, partial(self.take, source))
        elif isinstance(source, Path):
            self._opening.file(source)
        else:
            self._opening.pasted(source)
