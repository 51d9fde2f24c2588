"""Keep the held-out results of the scene on screen up to date."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from app.analysis.analysis import Analysis
from app.analysis.checking import Check, check, held_out_by_row, known_check, permutation
from app.analysis.row_checks import misfit_ids, prepare_row_checks
from app.errors import Progress
from app.session import effort
from app.session.jobs import Job
from fisher_core.arrays import Integers

if TYPE_CHECKING:
    from fisher_core.validation import HeldOut, PermutationTest

_PAUSE_MS = 150


class Task(Enum):
    """A check has these parts, which are done in this order."""

    HOLD_OUT = auto()
    BY_ROW = auto()
    MISFITS = auto()
    PERMUTATION = auto()


def _misfits(analysis: Analysis, progress: Progress) -> Integers:
    prepare_row_checks(analysis, progress, for_picture=True)
    return misfit_ids(analysis)


_WORK: dict[Task, Callable[[Analysis, Progress], Any]] = {
    Task.HOLD_OUT: check,
    Task.BY_ROW: held_out_by_row,
    Task.MISFITS: _misfits,
    Task.PERMUTATION: permutation,
}


class Checker(QObject):
    """Its results are always those of ``analysis``, which it was last given, or None."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.analysis: Analysis | None = None
        self.was_cancelled = False
        self._last: Analysis | None = None
        self._results: dict[Task, Any] = {}
        self._lists_rows = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.resume)

    @property
    def check(self) -> Check | None:
        return known_check(self.analysis) if self.analysis else None

    @property
    def by_row(self) -> HeldOut | None:
        """Return the figure by row of a study that holds out groups."""
        return self._results.get(Task.BY_ROW)

    @property
    def misfits(self) -> Integers | None:
        """Return the rows that fit no class. Once they are known, `row_checks` is quick."""
        return self._results.get(Task.MISFITS)

    @property
    def permutation(self) -> PermutationTest | None:
        return self._results.get(Task.PERMUTATION)

    @property
    def is_busy(self) -> bool:
        return self._pause.isActive() or self.job.is_busy

    @property
    def pending(self) -> list[Task]:
        """Return what is still to be done. The first is under way, unless the check was cancelled."""
        if self.analysis is None or self.analysis.fit is None:
            return []
        document = self.analysis.document
        wanted = {
            Task.HOLD_OUT: self.check is None,
            Task.BY_ROW: document.study.group is not None,
            Task.MISFITS: self._lists_rows or not document.is_drawing,
            Task.PERMUTATION: document.study.permutations > 0,
        }
        return [task for task in Task if wanted[task] and task not in self._results]

    def follow(self, analysis: Analysis | None, in_gesture: bool = False) -> None:
        """Check an analysis once edits pause, or at once if that is quick. None stops all checking."""
        if analysis is self.analysis:
            return
        self._stop()
        if analysis is not None and analysis is not self._last:
            if self._last is not None:  # a ghost or a hidden panel may keep it, and its check is as large as its rows
                self._last.slow_results.forget()
            self._last = analysis
        self.analysis, self._results, self.was_cancelled = analysis, {}, False
        if analysis is not None and analysis.fit is not None:
            if effort.checks_at_once(analysis):
                check(analysis)
            if self.pending:
                self._pause.start(_PAUSE_MS if in_gesture or not effort.evaluates_at_once(analysis) else 0)

    def set_listing_rows(self, listing: bool) -> None:
        """Say whether the rows are in sight as a table. Only then do drawn points need their typicalities."""
        self._lists_rows = listing
        if self.pending and not self.is_busy and not self.was_cancelled:
            self._pause.start(0)

    def cancel(self) -> None:
        self._stop()
        self.was_cancelled = True
        self.changed.emit()

    def resume(self) -> None:
        self.was_cancelled = False
        if self.analysis is not None and (pending := self.pending):
            self.job.start(partial(_WORK[pending[0]], self.analysis), partial(self._keep, pending[0]), self._fail)
        self.changed.emit()

    def _keep(self, task: Task, result: object) -> None:
        self._results[task] = result
        self.resume()

    def _fail(self, fault: Exception) -> None:
        self.cancel()  # or the window would wait for ever
        raise fault

    def _stop(self) -> None:
        self._pause.stop()
        self.job.cancel()
