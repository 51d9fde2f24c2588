"""Find which of very many points lie inside a polygon."""

import numpy as np

from fisher_core.arrays import Flags, Floats

_CELLS = 256


class Lasso:
    """The polygon lies in the unit square. A grid answers for every point that is not near the outline."""

    def __init__(self, corners: Floats) -> None:
        starts, ends = corners, np.roll(corners, 1, axis=0)
        near = np.zeros((_CELLS + 3, _CELLS + 3), dtype=bool)
        for start, end in zip(starts, ends, strict=True):
            steps = np.linspace(start, end, int(abs(end - start).max() * _CELLS) + 2)
            near[tuple((steps[:, ::-1] * _CELLS).astype(np.intp).T + 1)] = True
        near = near[:-2] | near[1:-1] | near[2:]
        self._near = (near[:, :-2] | near[:, 1:-1] | near[:, 2:]).ravel()
        sloping = starts[:, 1] != ends[:, 1]
        self._starts, self._ends = starts[sloping].T, ends[sloping].T
        centres = (np.arange(_CELLS + 1) + 0.5) / _CELLS
        crossings = np.sort(self._crossings(centres), axis=1)
        self._inside = np.concatenate([row.searchsorted(centres) % 2 == 1 for row in crossings])

    def holds(self, x: Floats, y: Floats) -> Flags:
        cells = (y * _CELLS).astype(np.intp) * (_CELLS + 1) + (x * _CELLS).astype(np.intp)
        inside, doubtful = self._inside.take(cells), self._near.take(cells).nonzero()[0]
        inside[doubtful] = (self._crossings(y[doubtful]) < x[doubtful, None]).sum(axis=1) % 2
        return inside

    def _crossings(self, y: Floats) -> Floats:
        """Return the (levels, edges) places where each edge crosses each level, and infinity where it does not."""
        (x0, y0), (x1, y1) = self._starts, self._ends
        levels, edges = ((y0 > y[:, None]) != (y1 > y[:, None])).nonzero()
        crossings = np.full((len(y), len(x0)), np.inf)
        crossings[levels, edges] = x0[edges] + (y[levels] - y0[edges]) / (y1 - y0)[edges] * (x1 - x0)[edges]
        return crossings
