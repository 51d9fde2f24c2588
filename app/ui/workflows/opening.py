"""Begin other work: new, an example, a lesson, a project, a table or a recovered copy.

Each is a step of the history, so none needs to ask: Undo brings the earlier work back.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QDialog, QWidget

from app.document.document import Document
from app.errors import Cancelled, Progress, UserError
from app.formats.examples import Example
from app.formats.opening import fingerprint, reading
from app.formats.suffixes import is_lesson, is_model, is_project
from app.lessons.catalogue import open_lesson
from app.lessons.lesson import Lesson
from app.scene.view import View
from app.session import preferences
from app.session.recovery import Recovery, keep_damaged, modified, stem_of
from app.session.session import Session
from app.session.work import Work
from app.text.i18n import N_, _
from app.ui.workflows.workflow import Workflow

if TYPE_CHECKING:  # the readers are imported when they are first needed, to keep the start quick
    from app.formats.tables import Choices, Imported

UNTITLED = N_("Untitled")
_NOT_LOST = N_("Your earlier work is not lost: it is under File > Unsaved work.")


class Opening(Workflow):
    def __init__(self, session: Session, window: QWidget, show_tab: Callable[[str], object]) -> None:
        super().__init__(session, window)
        self._show_tab = show_tab

    def new(self) -> None:
        document = Document()
        self._begin(N_("New"), document, Work(UNTITLED, document), View())

    def example(self, example: Example) -> None:
        document = example.document()
        self._begin(N_("Open example"), document, Work(example.title, document, example=example), View())

    def gallery(self) -> None:
        from app.ui.dialogs.gallery_dialog import GalleryDialog

        GalleryDialog(self.window, self.example).open()

    def lesson(self, read: Callable[[], Lesson]) -> None:
        with self.reporting():
            self._start(read())

    def _start(self, lesson: Lesson) -> None:
        self._begin(N_("Open lesson"), lesson.document, Work(N_("Lesson"), lesson.document, lesson=lesson), lesson.view)
        self.session.set_tool_state(tool=lesson.tool)
        if lesson.tab:
            self._show_tab(lesson.tab)

    def choose_file(self) -> None:
        with self.reporting():
            self.file(self.file_to_open(_("Open"), projects=True))

    def file(self, path: Path) -> None:
        with self.reporting():
            path = path.absolute()
            if is_project(path):
                document, view, found = self._load(path)
                self._begin(N_("Open"), document, Work(path.name, document, project=path, fingerprint=found), view)
            elif is_model(path):
                self._apply_model(path)
            elif is_lesson(path):
                self._start(open_lesson(path))
            else:
                self._import(path)
            preferences.remember_file(path)
            preferences.change_setting("folder", str(path.parent))

    def pasted(self, text: str) -> None:
        with self.reporting():
            self._import(text)

    def change_choices(self) -> None:
        work = self.session.work
        if work.table is not None:
            with self.reporting():
                self._import(work.table, cast("Choices", work.choices), ask=True)

    def resume(self, recovery: Recovery, file: Path | None = None) -> None:
        """Bring back the work that a crash left, then open the file that was asked for at the start."""
        said, recovered = [], None
        for path in recovery.claim():
            try:
                document, view, _found = self._load(path)
            except Cancelled:
                break
            except UserError as fault:
                said.append(keep_damaged(path, fault))
            else:
                recovered = Work(N_("Recovered work"), None, earlier_stem=stem_of(path), edited=modified(path))
                recovery.carry_on(recovered, document, path)
                self.session.open(N_("Recover work"), document, recovered, view)
        if file is not None:
            self.file(file)
        if recovered is not None:
            said.append(_("Fisher Lab did not close properly last time. Your work has been recovered."))
        if self.session.history.set_aside():
            said.append(_(_NOT_LOST))
        if said:
            self.session.message.emit(" ".join(said))

    def _apply_model(self, path: Path) -> None:
        from app.formats.model_file import load_model
        from app.ui.workflows.applying import Applying

        model = self.read(path, lambda _progress: load_model(path))
        Applying(self.session, self.window, path.name, model)

    def _load(self, path: Path) -> tuple[Document, View, str | None]:
        from app.formats.project import load_project

        def load(progress: Progress) -> tuple[Document, View, str | None]:
            with reading(path):
                found = fingerprint(path)  # first, so that a change during the reading counts as one
            return *load_project(path, progress), found

        return self.read(path, load)

    def _import(self, source: Path | str, choices: "Choices | None" = None, ask: bool = False) -> None:
        from app.formats.tables import Choices, read_table

        try:
            imported = self.read(source, partial(read_table, source, choices or Choices()))
        except UserError as fault:
            imported = self._ask(source, None, fault)
        else:
            if ask or imported.doubts:
                imported = self._ask(source, imported, None)
        on_disk = isinstance(source, Path)
        name = source.name if isinstance(source, Path) else N_("Pasted table")
        work = Work(name, imported.document if on_disk else None, None, source, imported.choices)
        self._begin(N_("Import"), imported.document, work, View())

    def _ask(self, source: Path | str, imported: "Imported | None", fault: UserError | None) -> "Imported":
        from app.formats.tables import Choices, glimpse_table
        from app.ui.dialogs.import_dialog import ImportDialog

        if fault is not None:  # other choices can help only if the file shows some rows
            try:
                self.read(source, lambda progress: glimpse_table(source, Choices(), progress))
            except UserError:
                raise fault from None
        dialog = ImportDialog(source, imported, str(fault or ""), self.window)
        accepted = dialog.exec() == QDialog.DialogCode.Accepted
        dialog.deleteLater()
        if not accepted or dialog.imported is None:
            raise Cancelled
        return dialog.imported

    def _begin(self, label: str, document: Document, work: Work, view: View) -> None:
        displaced = self.session.history.current
        self.session.open(label, document, work, view)
        if displaced.must_be_kept:
            self.session.message.emit(_(_NOT_LOST))
