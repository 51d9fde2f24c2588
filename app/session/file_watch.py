"""Notice when the open project's file no longer holds what this window read or saved."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from app.errors import Progress
from app.formats.opening import fingerprint
from app.session.jobs import Job
from app.session.session import Session

_INTERVAL_MS = 1000


class FileWatch(QObject):
    """It polls in the background, because network drives send no notices and can be slow to answer."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._job = session, Job(self)
        self._seen: tuple[object, str | None] = None, None  # a file's status, and its fingerprint at that time
        timer = QTimer(self, interval=_INTERVAL_MS)
        timer.timeout.connect(self._look)
        timer.start()

    def _look(self) -> None:
        work, seen = self._session.work, self._seen
        path, expected = work.project, work.fingerprint
        if path is None or self._job.is_busy:
            return

        def read(_progress: Progress) -> tuple[object, str | None] | None:
            with suppress(OSError):  # a file that is held says nothing yet
                status = _status(path), expected
                return seen if status == seen[0] else (status, fingerprint(path))
            return None

        def done(found: tuple[object, str | None] | None) -> None:
            if found is not None and (work.project, work.fingerprint) == (path, expected):  # not saved meanwhile
                self._seen = found
                self._session.mark_found(work, found[1])

        self._job.start(read, done)


def _status(path: Path) -> object:
    """Return what is cheap to ask, and tells when the content is worth reading again."""
    if not path.is_file():
        return path
    status = path.stat()
    return path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
