"""Keep copies of the unsaved work in the user's data folder, and find the copies that a crash left behind.

A window keeps a NAME-NUMBER-STEM.fisher for each piece of unsaved work, and holds NAME.lock.
Copies whose lock can be taken belong to no running window. A copy also holds work that the history has shelved.
"""

import contextlib
import glob
import itertools
import time
import uuid
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QLockFile, QObject, QTimer

from app.document.document import Document
from app.errors import Progress, UserError
from app.folders import data_folder
from app.scene.view import View
from app.session.jobs import Job
from app.session.session import Session
from app.session.work import Snapshot, Work
from app.text.i18n import _

_DELAY_MS = 600
_RETRY_MS = 5000
_REST_FACTOR = 5  # very large data are written at most a fifth of the time


@dataclass
class _Copy:
    path: Path
    document: Document | None = None  # the last one sent to it; None after a failure, and once the work is shelved


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._folder, self._name = data_folder() / "recovery", uuid.uuid4().hex
        self._lock = self._lock_for(self._name)
        self._copies: dict[Work, _Copy] = {}
        self._warned = False
        self._job = Job(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)
        session.settled.connect(self._schedule)

    def claim(self) -> list[Path]:
        """Take over the copies of the last window that died, oldest first. Other windows' wait for the next start."""
        copies = sorted(self._folder.glob("*.fisher"), key=lambda path: (modified(path), path.name))
        for name in dict.fromkeys(map(_owner, reversed(copies))):
            if not self._copies and _take_over(lock := self._lock_for(name)):
                self._name, self._lock = name, lock
                for unfinished in self._folder.glob(f".{glob.escape(name)}*.tmp"):
                    _remove(unfinished)
                return [path for path in copies if _owner(path) == name and path.exists()]
        return []

    def carry_on(self, work: Work, document: Document, path: Path) -> None:
        """Go on writing to a claimed copy, so that there is no moment at which the work is in no file."""
        self._copies[work] = _Copy(path, document)

    def write_now(self) -> None:
        """Bring the copies up to date before returning."""
        self._wait()
        self._write()
        self._wait()

    def discard(self) -> None:
        """Remove the copies of a window that closes. Its jobs must have stopped."""
        self._session.settled.disconnect(self._schedule)
        self._timer.stop()
        for copy in self._copies.values():
            _remove(copy.path)
        self._lock.unlock()

    def _wait(self) -> None:
        loop = QEventLoop()
        self._job.busy_changed.connect(loop.quit)
        while self._job.is_busy:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def _schedule(self) -> None:
        if not self._job.is_busy:
            wanted = self._wanted()
            current = {work: copy.path for work, copy in self._copies.items() if copy.document is wanted.get(work)}
            self._session.history.shelve(current)
        wanted = self._wanted()
        for work, copy in self._copies.items():
            if work in wanted and wanted[work] is None:
                copy.document = None
        if wanted != {work: copy.document for work, copy in self._copies.items()} and not self._timer.isActive():
            self._timer.start()

    def _wanted(self) -> dict[Work, Document | None]:
        """Return the document of each piece of unsaved work, oldest first, or None where it is shelved."""
        pieces = reversed(self._session.history.unsaved())
        return {piece.work: piece.document if isinstance(piece, Snapshot) else None for piece in pieces}

    def _write(self) -> None:
        if self._job.is_busy:
            return
        wanted = self._wanted()
        for work in self._copies.keys() - wanted.keys():
            _remove(self._copies.pop(work).path)
        due: list[tuple[Path, Document, View]] = []
        for work, document in wanted.items():
            copy = self._copies.setdefault(work, _Copy(self._free_path(work.stem)))
            if document is not None and copy.document is not document:
                copy.document = document
                view = self._session.view if work is self._session.work else work.view
                due.append((copy.path, document, view or View()))
        if due:
            with contextlib.suppress(OSError):  # the write then fails, and says why
                self._folder.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            ended = partial(self._ended, time.monotonic())
            self._job.start(partial(_save_all, due), ended, ended)

    def _ended(self, started: float, fault: Exception | None) -> None:
        self._timer.setInterval(max(_DELAY_MS, round(1000 * _REST_FACTOR * (time.monotonic() - started))))
        if fault is not None:
            self._timer.setInterval(max(self._timer.interval(), _RETRY_MS))
            for copy in self._copies.values():
                copy.document = None
        self._schedule()
        if fault is not None and not self._warned:
            self._warned = True
            message = _("A recovery copy cannot be kept, so save your work often. {cause}")
            self._session.message.emit(message.format(cause=fault))

    def _free_path(self, stem: str) -> Path:
        taken = {copy.path for copy in self._copies.values()}
        paths = (self._folder / f"{self._name}-{number}-{stem[:50]}.fisher" for number in itertools.count(1))
        return next(path for path in paths if path not in taken and not path.exists())

    def _lock_for(self, name: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{name}.lock"))
        lock.setStaleLockTime(0)  # stale only when its process is gone, never by age
        return lock


def keep_damaged(path: Path, fault: UserError) -> str:
    """Keep a copy that cannot be opened, under a name that is not tried again, and say so."""
    with contextlib.suppress(OSError):
        message = _("A recovery copy could not be opened, and was kept as {path}.")
        return f"{message.format(path=path.replace(path.with_suffix('.damaged')))} {fault}"
    return str(fault)


def stem_of(path: Path) -> str:
    """Return the stem of the file that a copy's work belonged to."""
    return "".join(path.stem.split("-", 2)[2:])


def _take_over(lock: QLockFile) -> bool:
    """Qt thinks that a lock is alive if the computer has another name now, or its process number is in use again.

    The system knows better: it lets the file be removed only if no running window holds it.
    """
    return lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))


def _save_all(due: list[tuple[Path, Document, View]], progress: Progress) -> None:
    from app.formats.project import save_project

    for path, document, view in due:
        save_project(path, document, view, progress)


def _owner(path: Path) -> str:
    return path.stem.partition("-")[0]


def modified(path: Path) -> float:
    with contextlib.suppress(OSError):
        return path.stat().st_mtime
    return 0


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
