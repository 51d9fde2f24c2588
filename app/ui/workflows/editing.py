"""Act on the selection and the clipboard, and bring in rows to classify."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QStringListModel
from PySide6.QtWidgets import QApplication

from app.analysis.data_summary import cautions_on_test
from app.analysis.logarithms import check_logarithms
from app.analysis.row_groups import row_groups
from app.document import edits, study_edits
from app.document.document import Document
from app.document.rows import NO_IDS, union
from app.errors import Progress
from app.formats.inputs import check_not_fitted
from app.scene.scene import Tool
from app.text.i18n import N_, _
from app.ui.dialogs.messages import wait_for
from app.ui.workflows.workflow import Workflow

_Source = TypeVar("_Source")
_Append = Callable[[Document, _Source, Progress], tuple[Document, Sequence[str]]]


class Editing(Workflow):
    def choose_tool(self, tool: Tool) -> None:
        self.session.commit()
        self.session.set_tool_state(
            tool=tool, selection=self.session.tool_state.selection if tool is Tool.MOVE else NO_IDS
        )

    def number_key(self, label: int) -> None:
        """Choose a class; selected points go to it."""
        if label < len(self.session.document.classes) and not self.session.in_gesture:
            if self.session.tool_state.tool is Tool.MOVE:
                self.relabel(label)
            self.session.choose_class(label)

    def relabel(self, label: int) -> None:
        self.session.attempt(N_("Change class"), edits.relabel_rows, self.session.tool_state.selection, label)

    def select_all(self) -> None:
        self.session.commit()
        ids = union(*(chunk.ids for chunk in self.session.document.rows.chunks))
        self.session.set_tool_state(tool=Tool.MOVE, selection=ids)

    def delete(self) -> None:
        """Delete the selected points, or in the Cloud tool the selected cloud."""
        self.session.cancel()
        tool_state = self.session.tool_state
        if len(tool_state.selection):
            self.session.attempt(N_("Delete points"), edits.delete_rows, tool_state.selection)
        elif tool_state.tool is Tool.CLOUD and (cloud := self.session.document.cloud(tool_state.cloud)):
            self.session.attempt(N_("Delete cloud"), edits.remove_cloud, cloud)

    def clear(self) -> None:
        self.session.attempt(N_("Clear points"), edits.clear_rows)

    def copy(self) -> None:
        from app.formats.predictions import copied_lines

        document, ids = self.session.document, self.session.tool_state.selection

        def write(progress: Progress) -> QByteArray:
            """Keep the text once, in UTF-8. As a str and a QString it would take three times the memory."""
            text = QByteArray()
            for lines in copied_lines(document, ids, progress):
                text.append(QByteArray(lines))
            return text

        with self.reporting():
            # Qt must make the QMimeData: one made in Python crashes at exit where the clipboard outlives Python.
            maker = QStringListModel([""])
            data = maker.mimeData([maker.index(0)])
            data.clear()
            data.setData("text/plain", wait_for(self.window, _("Working…"), write))
            QApplication.clipboard().setMimeData(data)

    def exclude(self) -> None:
        self.session.attempt(N_("Exclude rows"), study_edits.exclude_rows, self.session.tool_state.selection)

    def restore(self) -> None:
        self.session.attempt(N_("Restore rows"), study_edits.restore_rows, self.session.tool_state.selection)

    def paste_rows(self, text: str) -> None:
        from app.formats.tables import append_table

        with self.reporting():
            self._append(N_("Paste rows"), text, partial(append_table, keep_labels=True))

    def classify_file(self) -> bool:
        from app.formats.tables import append_table

        with self.reporting():
            path = self.file_to_open(_("Classify another file"), projects=False)
            self._append(N_("Classify another file"), path, partial(append_table, keep_labels=False))
            return True
        return False

    def use_test_file(self) -> None:
        from app.formats.tables import append_test_table

        def append(document: Document, path: Path, progress: Progress) -> tuple[Document, Sequence[str]]:
            tested, notes = append_test_table(document, path, progress)
            return tested, [*notes, *cautions_on_test(tested, row_groups(tested))]

        with self.reporting():
            path = self.file_to_open(_("Test on another file"), projects=False)
            if isinstance(table := self.session.work.table, Path):
                check_not_fitted(path, table)
            self._append(N_("Test on another file"), path, append)

    def _append(self, label: str, source: _Source, append: _Append[_Source]) -> None:
        self.session.commit()
        document, summary = wait_for(self.window, _("Working…"), partial(append, self.session.document, source))
        check_logarithms(self.session.document, document)
        self.session.apply(label, document)
        self.session.reveal()
        self.session.message.emit(" ".join(summary))
