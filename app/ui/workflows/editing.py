"""Commands on the selection and the clipboard, and bringing in rows to classify."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from app.i18n import N_, _
from app.model import edits
from app.model.rows import NO_IDS, union
from app.model.scene import Tool
from app.ui.dialogs.messages import wait_for
from app.ui.workflows.workflow import Workflow


class Editing(Workflow):
    def choose_tool(self, tool: Tool) -> None:
        self.session.commit()
        self.session.set_focus(tool=tool, selection=self.session.focus.selection if tool is Tool.MOVE else NO_IDS)

    def number_key(self, label: int) -> None:
        """Choose a class; selected points go to it."""
        if label < len(self.session.document.classes) and not self.session.in_gesture:
            if self.session.focus.tool is Tool.MOVE:
                self.relabel(label)
            self.session.choose_class(label)

    def relabel(self, label: int) -> None:
        self.session.attempt(N_("Change class"), edits.relabel_rows, self.session.focus.selection, label)

    def select_all(self) -> None:
        self.session.commit()
        ids = union(*(chunk.ids for chunk in self.session.document.rows.chunks))
        self.session.set_focus(tool=Tool.MOVE, selection=ids)

    def delete(self) -> None:
        """The selected points, or in the Cloud tool the selected cloud."""
        self.session.cancel()
        focus = self.session.focus
        if len(focus.selection):
            self.session.attempt(N_("Delete points"), edits.delete_rows, focus.selection)
        elif focus.tool is Tool.CLOUD and (cloud := self.session.document.cloud(focus.cloud)):
            self.session.attempt(N_("Delete cloud"), edits.remove_cloud, cloud)

    def clear(self) -> None:
        self.session.attempt(N_("Clear points"), edits.clear_rows)

    def copy(self) -> None:
        from app.formats.predictions import rows_as_text

        document, ids = self.session.document, self.session.focus.selection
        with self.reporting():
            text = wait_for(self.window, _("Working…"), lambda _progress: rows_as_text(document, ids))
            QApplication.clipboard().setText(text)

    def paste_rows(self, text: str) -> None:
        with self.reporting():
            self._append(N_("Paste rows"), text, keep_labels=True)

    def classify_file(self) -> bool:
        with self.reporting():
            path = self.file_to_open(_("Classify another file"), projects=False)
            self._append(N_("Classify another file"), path, keep_labels=False)
            return True
        return False

    def _append(self, label: str, source: Path | str, keep_labels: bool) -> None:
        from app.formats.tables import append_table

        self.session.commit()
        before = self.session.document
        document, summary = wait_for(
            self.window, _("Working…"), lambda progress: append_table(before, source, progress, keep_labels=keep_labels)
        )
        self.session.apply(label, document)
        self.session.reveal()
        self.session.told.emit(" ".join(summary))
