"""Undo and redo move through labelled snapshots that share their unchanged chunks."""

import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.document import limits
from app.document.document import Document
from app.session.work import Piece, Shelved, Snapshot, Work

_STEP_OVERHEAD = 2000
_MOST_BYTES_SET_ASIDE = 64_000_000  # of work that no step holds; the rest is shelved


class History:
    def __init__(self, start: Snapshot) -> None:
        self._steps = [start]
        self._costs: list[int] = []  # bytes that differ between each step and the next
        self._position = 0
        # The last state of each piece of work, oldest first. It outlives forgotten steps.
        self._latest: dict[Work, Piece] = {start.work: start}
        self._present = {start.work}  # the work that has steps

    @property
    def current(self) -> Snapshot:
        return self._steps[self._position]

    @property
    def undo_label(self) -> str | None:
        return self.current.label if self._position else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._position + 1].label if self._position + 1 < len(self._steps) else None

    def push(self, step: Snapshot) -> None:
        """Add a step, forgetting the oldest ones beyond the byte limit. The last step can always be undone."""
        if step.work is self.current.work:
            step.work.edited = time.time()
        for reached in (self.current, step):
            self._latest.pop(reached.work, None)
            self._latest[reached.work] = reached
        self._part_from(self._steps[self._position + 1 :])
        self._costs[self._position :] = [_retire(self.current.document, step.document)]
        self._steps[self._position + 1 :] = [step]
        excess = sum(self._costs) - limits.MAX_HISTORY_BYTES
        while excess > 0 and len(self._costs) > 1:
            excess -= self._costs.pop(0)
            del self._steps[0]
        self._position = len(self._costs)
        self._present = present = {kept.work for kept in self._steps}
        self._latest = {work: last for work, last in self._latest.items() if work in present or last.must_be_kept}

    def move(self, steps: int) -> None:
        self._position = min(max(self._position + steps, 0), len(self._steps) - 1)

    def steps_to(self, document: Document) -> int:
        """Say how far to `move` to reach a document, or 0 if it is in no step."""
        found = (place - self._position for place, step in enumerate(self._steps) if step.document is document)
        return min(found, key=abs, default=0)

    def unsaved(self) -> list[Piece]:
        """Return all the work that closing would lose, latest first."""
        kept = [piece for piece in self.set_aside() if piece.must_be_kept]
        return [self.current, *kept] if self.current.is_unsaved else kept

    def set_aside(self) -> list[Piece]:
        """Return unsaved work other than the present one, latest first."""
        pieces = reversed(self._latest.values())
        return [piece for piece in pieces if piece.work is not self.current.work and piece.is_unsaved]

    def latest(self, work: Work) -> Piece | None:
        return self._latest.get(work)

    def shelve(self, copies: Mapping[Work, Path]) -> None:
        """Let go of the oldest work beyond the byte limit, where one of these files holds its latest state."""
        held = 0
        for piece in self.set_aside():
            if isinstance(piece, Snapshot) and piece.work not in self._present:
                held += _size(piece.document)
                if held > _MOST_BYTES_SET_ASIDE and piece.work in copies:
                    piece.work.stored = None
                    self._latest[piece.work] = Shelved(piece.work, copies[piece.work], piece.row_count)

    def forget(self, shelved: Shelved) -> None:
        del self._latest[shelved.work]

    def _part_from(self, undone: list[Snapshot]) -> None:
        """Where undone steps end in unsaved work, make its earlier steps other work, so that they cannot hide it."""
        twins = {
            step.work: replace(step.work) for step in undone if step.must_be_kept and self.latest(step.work) is step
        }
        if twins:
            self._steps = [replace(step, work=twins[step.work]) if step.work in twins else step for step in self._steps]


def _size(document: Document) -> int:
    arrays = [array for chunk in document.rows.chunks for array in chunk.arrays] + _side_arrays(document)
    return _STEP_OVERHEAD + sum(array.nbytes for array in arrays)


def _retire(old: Document, new: Document) -> int:
    """Leave a document to the history, and give the bytes that it alone holds."""
    old_chunks, new_chunks = set(old.rows.chunks), set(new.rows.chunks)
    for chunk in old_chunks - new_chunks:
        chunk.forget()  # with many classes its moments are as large as its rows, and an undo soon has them again
    kept = [array for chunk in new_chunks - old_chunks for array in chunk.arrays] + _side_arrays(new)
    dropped = [array for chunk in old_chunks - new_chunks for array in chunk.arrays] + _side_arrays(old)
    kept_ids = set(map(id, kept))
    return _STEP_OVERHEAD + 16 * len(old_chunks) + sum(array.nbytes for array in dropped if id(array) not in kept_ids)


def _side_arrays(document: Document) -> list[np.ndarray]:
    return [
        *(cloud.draws for cloud in document.clouds),
        *document.table.categories.values(),
        document.study.excluded.ids,
    ]
