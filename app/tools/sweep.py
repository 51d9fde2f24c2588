"""A drag on very many rows edits one share of them in each frame. The others follow in turn, or when it ends."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from app.document.document import Document
from app.tools.gesture import Change
from fisher_core.arrays import Floats

FRAME_ROWS = 130_000  # that one frame has time to copy, fit and draw


class Share(NamedTuple):
    number: int
    total: int

    def among(self, count: int) -> slice:
        """Return its part of so many things."""
        return slice(count * self.number // self.total, count * (self.number + 1) // self.total)


# It is given the (places, 2) path that the pointer has taken since the share's last turn.
ShareEdit = Callable[[Document, Share, Floats], Document]
_Waiting = list[tuple[Share, Floats]]


class Sweep:
    def __init__(self, label: str, document: Document, rows: int, start: Floats, edit: ShareEdit) -> None:
        """``rows`` is the number that the drag may change."""
        self._label, self._document, self._edit = label, document, edit
        total = max(-(-rows // FRAME_ROWS), 1)
        self._waiting: _Waiting = [(Share(number, total), start[None]) for number in range(total)]

    def to(self, place: Floats) -> Change:
        (share, path), *behind = ((share, np.vstack([path, place])) for share, path in self._waiting)
        self._document = self._edit(self._document, share, path)
        self._waiting = [*behind, (share, place[None])]
        return Change(self._label, self._document, finish=partial(self._caught_up, behind) if behind else None)

    def _caught_up(self, behind: _Waiting, document: Document) -> Document:
        for share, path in behind:
            document = self._edit(document, share, path)
        return document
