"""Save projects, and ask before unsaved work or a changed file is lost."""

import itertools
import os
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from app.errors import Cancelled
from app.formats.opening import fingerprint
from app.formats.suffixes import PROJECT_SUFFIX
from app.session import preferences
from app.session.work import Piece
from app.text.i18n import _, ngettext
from app.ui.dialogs.messages import message_box, wait_for
from app.ui.workflows.workflow import Workflow

_Button = QMessageBox.StandardButton


class _FileChanged(Exception):
    """The file holds something that this work has never seen."""


class Saving(Workflow):
    def save(self) -> bool:
        return self._save(self.session.work.project)

    def save_as(self) -> bool:
        return self._save(None)

    def may_close(self) -> bool:
        """Ask about each piece of unsaved work, also those that only Undo could reach."""
        self.session.commit()
        self._look_at_file()
        works = [piece.work for piece in self.session.history.unsaved()]
        for place, work in enumerate(works, start=1):
            # So that the user sees what is being asked about.
            if work is not self.session.work and not self.bring_back(work):
                return False
            answer = self._ask(place, len(works))
            if answer == _Button.NoToAll:
                break
            if answer == _Button.Cancel or (answer == _Button.Save and not self.save()):
                return False
        return True

    def _look_at_file(self) -> None:
        """A file that cannot be read now may not be there later, so it counts as replaced."""
        work, found = self.session.work, None
        if (path := work.project) is not None:
            with suppress(OSError, Cancelled):
                found = wait_for(self.window, _("Working…"), lambda _progress: fingerprint(path))
            self.session.mark_found(work, found)

    def _ask(self, place: int, pieces: int) -> int:
        snapshot = self.session.history.current
        if snapshot.work.project:
            question = _("Save the changes to “{name}” before closing?")
        else:  # the name may be that of a table, which is never written to
            question = _("Save your work on “{name}” as a project before closing?")
        box = message_box(self.window, QMessageBox.Icon.Warning, question.format(name=snapshot.work.title))
        lines = [size_and_time(snapshot)]
        if snapshot.work.is_replaced:
            lines.append(_("Its file has been changed or removed since this was opened or saved."))
        if pieces > 1:
            lines.append(_("Unsaved work {place} of {pieces}").format(place=place, pieces=pieces))
        box.setInformativeText("\n".join(lines))
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.button(_Button.Discard).setText(_("&Discard"))
        if place < pieces:
            box.addButton(_Button.NoToAll).setText(_("Discard &all"))
        box.setDefaultButton(_Button.Save)
        return box.exec()

    def _save(self, path: Path | None) -> bool:
        self.session.commit()
        own = self.session.work.project
        with self.reporting():
            target = path or self.file_to_write(_("Save"), "", {PROJECT_SUFFIX: _("Fisher Lab project")})
            # About any other file, the file dialog has just asked.
            is_agreed = own is None or not _is_same(target, own)
            while True:
                try:
                    self._write(target, is_agreed)
                    return True
                except _FileChanged:
                    target, is_agreed = self._settle_conflict(target)
        return False

    def _write(self, target: Path, is_agreed: bool) -> None:
        from app.formats.project import save_project

        snapshot, view, written = self.session.history.current, self.session.view, None
        expected = snapshot.work.fingerprint

        def approve(temporary: Path) -> None:
            nonlocal written
            written = written or fingerprint(temporary)
            if not is_agreed and fingerprint(target) not in (None, expected, written):
                raise _FileChanged

        self.write(target, lambda progress: save_project(target, snapshot.document, view, progress, approve))
        self.session.mark_saved(snapshot, target, written)
        preferences.remember_file(target)

    def _settle_conflict(self, target: Path) -> tuple[Path, bool]:
        """Ask where to save instead, and whether what is there may go."""
        names = (target.with_stem(f"{target.stem} ({number})") for number in itertools.count(2))
        beside = next(path for path in names if not os.path.lexists(path))
        question = _(
            "{name} has been changed since this work was opened or saved, perhaps in another window.\n\n"
            "Keep both saves this work as {other}. Replace loses what the file holds now."
        )
        box = message_box(self.window, QMessageBox.Icon.Warning, question.format(name=target.name, other=beside.name))
        box.setStandardButtons(_Button.Save | _Button.Ignore | _Button.Cancel)
        box.button(_Button.Save).setText(_("&Keep both"))
        box.button(_Button.Ignore).setText(_("&Replace"))
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        if answer not in (_Button.Save, _Button.Ignore):
            raise Cancelled
        return (target, True) if answer == _Button.Ignore else (beside, False)


def size_and_time(piece: Piece) -> str:
    """Return what tells apart two pieces of work from one source."""
    edited = time.localtime(piece.work.edited)
    when = time.strftime("%H:%M:%S" if edited[:3] == time.localtime()[:3] else "%Y-%m-%d %H:%M", edited)
    size = ngettext("{count:,} row", "{count:,} rows", piece.row_count).format(count=piece.row_count)
    return _("{size}, last changed {time}").format(size=size, time=when)


def _is_same(path: Path, other: Path) -> bool:
    with suppress(OSError):
        return path.samefile(other)
    return path == other
