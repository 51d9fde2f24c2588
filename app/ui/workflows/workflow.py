"""Every workflow can choose files, go back to other work, and report what went wrong."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from app.document.document import Document
from app.errors import Cancelled, Progress, UserError
from app.formats.inputs import check_not_input
from app.formats.suffixes import LESSON_SUFFIX, is_lesson, is_model, is_project
from app.session import preferences
from app.session.recovery import keep_damaged
from app.session.session import Session
from app.session.work import Shelved, Work
from app.text.i18n import _
from app.ui.dialogs.messages import Result, message_box, wait_for, warn


class Workflow:
    def __init__(self, session: Session, window: QWidget) -> None:
        self.session, self.window = session, window

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """End quietly on Cancel, and with a message on a fault that the user can mend."""
        try:
            yield
        except Cancelled:
            pass
        except UserError as fault:
            warn(self.window, str(fault))
        except MemoryError:
            warn(self.window, _("There is not enough memory for that. Your work is unchanged."))

    def read(self, source: Path | str, work: Callable[[Progress], Result]) -> Result:
        """Wait for work that reads a file, or pasted text."""
        if isinstance(source, Path):
            return wait_for(self.window, _("Reading {name}…").format(name=source.name), work)
        return wait_for(self.window, _("Reading the pasted rows…"), work)

    def write(self, path: Path, work: Callable[[Progress], object]) -> None:
        wait_for(self.window, _("Saving {name}…").format(name=path.name), work)

    def bring_back(self, work: Work) -> bool:
        """Return to work that was set aside, and say whether that was done."""
        piece = self.session.history.latest(work)
        with self.reporting():
            if piece is not None:
                self.session.return_to(work, self._unshelve(piece) if isinstance(piece, Shelved) else piece.document)
        return self.session.work is work

    def _unshelve(self, piece: Shelved) -> Document:
        from app.formats.project import load_project

        try:
            return wait_for(self.window, _("Working…"), partial(load_project, piece.path))[0]
        except UserError as fault:
            self.session.history.forget(piece)  # or the window could never be closed
            raise UserError(keep_damaged(piece.path, fault)) from fault

    def file_to_open(self, title: str, projects: bool) -> Path:
        """``projects`` allows projects, models and lessons as well as tables."""
        from app.formats.tables import ENDINGS

        tables = " ".join(f"*{ending}" for ending in ENDINGS)
        everything = f"{_('Tables, projects, models and lessons')} (*.fisher *.fishermodel *{LESSON_SUFFIX} {tables})"
        kinds = everything if projects else f"{_('Tables')} ({tables})"
        name, _kind = QFileDialog.getOpenFileName(self.window, title, str(_folder()), f"{kinds};;{_('All files')} (*)")
        if not name:
            raise Cancelled
        path = Path(name)
        if not projects and (is_project(path) or is_model(path) or is_lesson(path)):
            raise UserError(
                _("{name} is not a table. Use File > Open for projects, models and lessons.").format(name=path.name)
            )
        return path

    def file_to_write(self, title: str, ending: str, kinds: Mapping[str, str], stem: str = "") -> Path:
        """``kinds`` gives the name of each suffix. The path has one of them, and is never a file that was read."""
        stem = (stem or self.session.work.stem or "fisher-lab") + ending
        filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
        # No suffix is proposed where there is a choice, or it would overrule the chosen kind.
        proposed = _folder() / (stem + (next(iter(kinds)) if len(kinds) == 1 else ""))
        name, kind = QFileDialog.getSaveFileName(self.window, title, str(proposed), ";;".join(filters))
        if not name:
            raise Cancelled
        path = typed = Path(name)
        if path.suffix.lower() not in kinds:
            path = path.with_name(path.name + filters.get(kind, next(iter(kinds))))
        if not (is_project(path) and is_project(Path(os.path.realpath(path)))):  # projects are there to be saved again
            check_not_input(path)
        if path != typed:
            self._confirm_replacing(path)
        preferences.change_setting("folder", str(path.parent))
        return path

    def file_for_predictions(self, stem: str = "") -> Path:
        kinds = {".csv": "CSV", ".xlsx": _("Excel workbook")}
        return self.file_to_write(_("Export data with predictions"), "-predictions", kinds, stem)

    def _confirm_replacing(self, path: Path) -> None:
        """The file dialog asked only about the name as it was typed."""
        if path.exists():
            question = _("{name} already exists. Replace it?").format(name=path.name)
            box = message_box(self.window, QMessageBox.Icon.Question, question)
            box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
            box.setDefaultButton(QMessageBox.StandardButton.No)
            if box.exec() != QMessageBox.StandardButton.Yes:
                raise Cancelled


def _folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(preferences.setting("folder") or documents)
