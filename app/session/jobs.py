"""Run slow work on a snapshot, off the GUI thread.

A worker is given only a number, and lets go of its run before it reports. So the last reference to a run, and to any
Qt object that its callbacks hold, is always dropped in the GUI thread.
"""

import contextlib
import itertools
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal
from shiboken6 import isValid

from app.errors import Cancelled, Progress
from app.session.collector import collect_in_this_thread

Result = TypeVar("Result")

_pool = ThreadPoolExecutor(8, "job")
_numbers = itertools.count()
_PROGRESS_SECONDS = 0.05


@dataclass(eq=False)
class _Run:
    job: "Job"
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None] | None
    cancelled: bool = False
    reported: float = 0.0
    result: Any = None
    fault: Exception | None = None
    future: Future[None] | None = None


_running: dict[int, _Run] = {}


class Job(QObject):
    """It runs one piece of work at a time. Starting another cancels that, and drops its result."""

    progressed = Signal(float)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._messenger = _messenger()
        self._active: _Run | None = None
        self._waiting: _Run | None = None

    @property
    def is_busy(self) -> bool:
        return self._waiting is not None or (self._active is not None and not self._active.cancelled)

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Call ``work(progress)`` in the pool, then ``done`` or ``failed`` here. Without ``failed``, errors raise."""
        self._waiting = _Run(self, work, done, failed)
        if self._active is None:
            self._launch()
        else:
            self._active.cancelled = True
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self.is_busy:
            self._waiting = None
            if self._active is not None:
                self._active.cancelled = True
            self.busy_changed.emit(False)

    def _launch(self) -> None:
        self._active, self._waiting = self._waiting, None
        if (run := self._active) is not None:
            _running[number := next(_numbers)] = run
            run.future = _pool.submit(self._messenger.execute, number)

    def _deliver(self, run: _Run) -> None:
        self._launch()
        if run.cancelled:
            return
        self.busy_changed.emit(False)
        if run.fault is None:
            run.done(run.result)
        elif run.failed is not None:
            run.failed(run.fault)
        else:
            raise run.fault


class _Messenger(QObject):
    """It carries the workers' news to the GUI thread. Unlike a job, it cannot be deleted while work is running."""

    _progressed = Signal(int, float)
    _ended = Signal(int)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._progressed.connect(self._report_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._report_end, Qt.ConnectionType.QueuedConnection)
        collect_in_this_thread(self)

    def execute(self, number: int) -> None:
        self._perform(number)
        with contextlib.suppress(RuntimeError):  # the application has ended meanwhile
            self._ended.emit(number)

    def _perform(self, number: int) -> None:
        def progress(fraction: float) -> None:
            if _running[number].cancelled:
                raise Cancelled  # with no run in this frame, or the traceback would hold its arrays in a cycle
            run = _running[number]
            if time.monotonic() - run.reported > _PROGRESS_SECONDS:
                run.reported = time.monotonic()
                self._progressed.emit(number, fraction)

        try:
            _running[number].result = _running[number].work(progress)
        except Exception as fault:
            _running[number].fault = fault

    def _report_progress(self, number: int, fraction: float) -> None:
        if isValid(job := _running[number].job) and not _running[number].cancelled:
            job.progressed.emit(fraction)

    def _report_end(self, number: int) -> None:
        run = _running.pop(number)
        if isValid(run.job):
            run.job._deliver(run)
        else:
            run.job._active = run.job._waiting = None


_messenger = cache(_Messenger)


def stop_all(seconds: float | None = None) -> bool:
    """Cancel all work, wait for it, and say whether it has stopped. A large decomposition cannot be interrupted."""
    for run in _running.values():
        run.cancelled = True
    return not wait([run.future for run in _running.values() if run.future], seconds).not_done
