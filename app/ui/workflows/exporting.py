"""Export figures, data with predictions, the report, the script and the model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from app.analysis.analysis import analyse
from app.analysis.data_summary import data_summary
from app.bounds import Bounds
from app.errors import Progress
from app.formats.atomic import replacing
from app.formats.suffixes import MODEL_SUFFIX
from app.scene.composing import compose
from app.scene.figure_settings import SUFFIXES, Kind
from app.scene.scene import Scene
from app.session import preferences
from app.session.session import Session
from app.text.i18n import _, speaking
from app.ui.dialogs.messages import wait_for
from app.ui.workflows.workflow import Workflow

_Write = Callable[[Path, Scene, Progress], None]


class Exporting(Workflow):
    def __init__(self, session: Session, window: QWidget, in_sight: Callable[[], Bounds]) -> None:
        """``in_sight`` gives the part of the plane that is on screen."""
        super().__init__(session, window)
        self.in_sight = in_sight

    def figure(self) -> None:
        from app.ui.dialogs.figure.dialog import FigureDialog

        with self.reporting():
            dialog = FigureDialog(self._scene(), self.in_sight(), self.window)
            accepted = dialog.exec() == QDialog.DialogCode.Accepted
            dialog.deleteLater()
            if accepted:
                self.session.set_up_figure(dialog.view)
                kind, kinds = dialog.view.figure.kind, {suffix: name.upper() for suffix, name in SUFFIXES.items()}
                ending = "" if kind is Kind.PLANE else f"-{kind}"
                self._export(_("Export figure"), ending, kinds, partial(_write_figure, dialog.in_sight))

    def copy_figure(self) -> None:
        """Copy the plane, which is what the window shows, in the style of the last export."""
        from app.figures.export import proof_of

        with self.reporting():
            scene, in_sight = self._scene(), self.in_sight()
            scene = replace(scene, view=replace(scene.view, figure=scene.view.figure.for_kind(Kind.PLANE)))
            image = wait_for(
                self.window, _("Working…"), lambda done: QImage.fromData(proof_of(scene, in_sight, done).file("png"))
            )
            QApplication.clipboard().setImage(image)
            self.session.message.emit(_("The figure is on the clipboard."))

    def data(self) -> None:
        from app.formats.predictions import write_predictions

        with self.reporting():
            self._save(
                self.file_for_predictions(), lambda path, scene, done: write_predictions(path, scene.analysis, done)
            )

    def report(self) -> None:
        from app.report.files import write_report

        def write(path: Path, scene: Scene, progress: Progress) -> None:
            with speaking(preferences.report_language()):
                write_report(path, scene, data_summary(scene.document), progress)

        self._export(
            _("Export report"),
            "-report",
            {".html": _("Web page"), ".docx": _("Word document"), ".xlsx": _("Excel workbook")},
            write,
        )

    def script(self) -> None:
        from app.report.script import write_script

        self._export(_("Export Python script"), "-script", {".py": _("Python script")}, write_script)

    def model(self) -> None:
        from app.formats.model_file import save_model

        self._export(
            _("Export model"),
            "",
            {MODEL_SUFFIX: _("Fisher Lab model")},
            lambda path, scene, progress: save_model(path, scene.analysis, progress),
        )

    def _export(self, title: str, ending: str, kinds: Mapping[str, str], write: _Write) -> None:
        with self.reporting():
            self._save(self.file_to_write(title, ending, kinds), write)

    def _save(self, path: Path, write: _Write) -> None:
        self.write(path, partial(write, path, self._scene()))
        self.session.message.emit(_("Saved {name}.").format(name=path.name))

    def _scene(self) -> Scene:
        """Return the scene of the document as it is now, even if the screen is still catching up."""
        self.session.commit()
        if self.session.updater.is_settled:
            return self.session.scene
        document, view = self.session.document, self.session.view
        return wait_for(self.window, _("Working…"), lambda done: compose(analyse(document, done), view, done))


def _write_figure(in_sight: Bounds | None, path: Path, scene: Scene, progress: Progress) -> None:
    from app.figures.export import proof_of

    content = proof_of(scene, in_sight, progress).file(SUFFIXES[path.suffix.lower()])
    progress(1.0)
    with replacing(path) as stream:
        stream.write(content)
