"""Apply a saved model to tables of new rows."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.formats.classifying import Classified, classify_table
from app.formats.model_file import SavedModel
from app.formats.table_writing import write_sheet
from app.session.session import Session
from app.text.i18n import _
from app.ui.dialogs.classify_dialog import ClassifyDialog
from app.ui.workflows.workflow import Workflow


class Applying(Workflow):
    """Its window is the dialog that it opens."""

    def __init__(self, session: Session, parent: QWidget, name: str, model: SavedModel) -> None:
        self._dialog = ClassifyDialog(parent, name, model, self._classify, self._export)
        super().__init__(session, self._dialog)
        self._model = model
        self._results: tuple[Path, Classified] | None = None
        self._dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._dialog.open()

    def _classify(self, path: Path | None) -> None:
        with self.reporting():
            path = path or self.file_to_open(_("Choose a table to classify"), projects=False)
            self._results = path, self.read(path, partial(classify_table, self._model, path))
            self._dialog.show_results(path.name, self._results[1])

    def _export(self) -> None:
        assert self._results is not None
        source, classified = self._results
        with self.reporting():
            path = self.file_for_predictions(source.stem)
            self.write(path, lambda progress: write_sheet(path, classified.sheet(), progress))
            self._dialog.show_saved(path.name)
