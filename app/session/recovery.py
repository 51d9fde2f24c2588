"""A copy of the unsaved work in the user's data folder, and finding the copies that a crash left behind.

Each window holds a lock beside its copy. A copy whose lock can be taken belongs to no running window.
"""

import contextlib
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from app.folders import data_folder
from app.i18n import _
from app.model.document import Document
from app.model.errors import Progress
from app.model.view import View
from app.session.jobs import Job
from app.session.session import Session

_DELAY_MS = 600
_REST_FACTOR = 5  # very large data are written at most a fifth of the time


@dataclass(frozen=True)
class Orphan:
    """A copy with no window, now locked by this one."""

    path: Path
    lock: QLockFile

    def set_aside(self) -> Path:
        """Keep a copy that cannot be opened, under a name that is not tried again."""
        damaged = self.path.with_suffix(".damaged")
        with contextlib.suppress(OSError):
            self.path.replace(damaged)
        self.lock.unlock()
        return damaged


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._path = data_folder() / "recovery" / f"{uuid.uuid4().hex}.fisher"
        self._lock = _lock_for(self._path)
        self._written: Document | None = None
        self._warned = False
        self._job = Job(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)
        session.followed.connect(self._schedule)

    def adopt(self, orphan: Orphan, document: Document) -> None:
        """Carry on in a recovered copy, so that there is no moment at which the work is in no file."""
        self._remove()
        self._path, self._lock, self._written = orphan.path, orphan.lock, document

    def discard(self) -> None:
        """For a window that closes, once its jobs have stopped."""
        self._session.followed.disconnect(self._schedule)
        self._timer.stop()
        self._remove()

    def _schedule(self) -> None:
        if self._unsaved()[0] is not self._written and not self._timer.isActive():
            self._timer.start()

    def _unsaved(self) -> tuple[Document | None, View]:
        work = next(iter(self._session.history.unsaved()), None)
        if work is None:
            return None, View()
        return work.document, self._session.view if work.origin is self._session.origin else work.origin.view or View()

    def _write(self) -> None:
        document, view = self._unsaved()
        if self._job.is_busy or document is self._written:
            return
        if document is None:
            self._remove()
            return
        path, started = self._path, time.monotonic()

        def write(progress: Progress) -> None:
            from app.formats.project import save_project

            save_project(path, document, view, progress)

        def ended(fault: Exception | None) -> None:
            self._written = document
            self._timer.setInterval(max(_DELAY_MS, round(1000 * _REST_FACTOR * (time.monotonic() - started))))
            self._schedule()
            if fault is not None and not self._warned:
                self._warned = True
                message = _("A recovery copy cannot be kept, so save your work often. {cause}")
                self._session.told.emit(message.format(cause=fault))

        with contextlib.suppress(OSError):  # the write then fails, and says why
            path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        self._job.start(write, ended, ended)

    def _remove(self) -> None:
        self._written = None
        with contextlib.suppress(OSError):
            self._path.unlink(missing_ok=True)
        self._lock.unlock()


def orphans() -> list[Orphan]:
    """The copies of windows that are no longer running, newest first."""
    found = []
    for path in (data_folder() / "recovery").glob("*.fisher"):
        if (lock := _lock_for(path)).tryLock(0):
            with contextlib.suppress(OSError):
                found.append((path.stat().st_mtime, Orphan(path, lock)))
                for unfinished in path.parent.glob(f"*{path.stem}*.tmp"):
                    unfinished.unlink()
    return [orphan for _time, orphan in sorted(found, key=lambda pair: -pair[0])]


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, never by age
    return lock
