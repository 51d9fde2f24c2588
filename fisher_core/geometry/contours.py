"""Trace the outlines of the classes' regions on a grid, where the boundaries are curved.

contourpy finds which of the grid's edges each outline crosses, and in what order. Where it crosses them is then
sought with the scores themselves, once for each edge, so that neighbouring regions meet exactly.
"""

from collections.abc import Callable

import numpy as np

from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.classifiers.protocol import first_best

ScoresAt = Callable[[Floats], Floats]  # (n, K) scores of (n, 2) places; NaN where there is no class

_NO_CLASS = -1


def trace(scores_at: ScoresAt, side: int, searches: int) -> tuple[list[list[Floats]], list[Floats]]:
    """Trace the regions in the square from -1 to 1.

    Parameters
    ----------
    scores_at : callable
    side : int
        The number of the grid's nodes along each side. A region that is narrower than a cell can be missed.
    searches : int
        How many times each crossing is improved.

    Returns
    -------
    rings : list of K lists of ndarray of shape (corners, 2)
    boundaries : list of ndarray of shape (points, 2)
    """
    import contourpy

    grid = _Grid(scores_at, side, searches)
    # Later classes stand a little higher, so that both sides of a saddle agree on which is joined across it.
    heights = 1.0 + grid.winners / (10.0 * grid.scores.shape[1])
    rings: list[list[Floats]] = [[] for _ in range(grid.scores.shape[1])]
    boundaries: list[Floats] = []
    for own in np.flatnonzero(np.bincount(grid.winners + 1)[1:]).tolist():
        inside = np.where(grid.winners == own, heights, -heights).reshape(grid.width, grid.width)
        for loop in contourpy.contour_generator(z=inside, line_type="Separate").lines(0.0):
            ring, rivals = grid.ring(np.asarray(loop), own)
            rings[own].append(ring)
            boundaries += _runs(ring, rivals > own)
    return rings, boundaries


class _Grid:
    """The grid holds the winner at each node. Its rim belongs to no class, so that every outline closes.

    Nodes are numbered row by row, and cells by their first node. Edge 2i runs across from node i, and 2i + 1 up.
    """

    def __init__(self, scores_at: ScoresAt, side: int, searches: int) -> None:
        self.scores_at, self.side, self.width = scores_at, side, side + 2
        self.ticks = np.linspace(-1, 1, side)[np.arange(-1, side + 1).clip(0, side - 1)]
        inner = self.ticks[1:-1]
        self.scores = scores_at(np.array([np.tile(inner, side), inner.repeat(side)]).T)
        winners = np.full((self.width, self.width), _NO_CLASS)
        winners[1:-1, 1:-1] = np.where(np.isnan(self.scores[:, 0]), _NO_CLASS, first_best(self.scores)).reshape(
            side, -1
        )
        self.winners = winners.ravel()
        across, up = (np.flatnonzero(self.winners[step:] != self.winners[:-step]) for step in (1, self.width))
        self.edges = np.sort(np.concatenate([2 * across, 2 * up + 1]))  # those whose ends differ
        self.ends = np.array([self.edges // 2, self.edges // 2 + np.where(self.edges % 2, self.width, 1)])
        self.crossings = self._find_crossings(searches)

    def _find_crossings(self, searches: int) -> Floats:
        """Return where the winner changes along each of ``edges``: by false position, or halving if a score is NaN."""
        rows, columns = np.divmod(self.ends, self.width)
        starts, stops = np.stack([self.ticks[columns], self.ticks[rows]], axis=2)
        inner = np.flatnonzero((starts != stops).any(axis=1))  # an edge to the rim has no length
        pairs, each = self.winners[self.ends[:, inner]], np.arange(len(inner))
        nodes = (rows[:, inner] - 1) * self.side + columns[:, inner] - 1
        bracket, leads = (
            np.array([starts[inner], stops[inner]]),
            np.array([_lead(self.scores[n], pairs) for n in nodes]),
        )
        for _ in range(searches):
            places = _between(bracket, leads)
            lead = _lead(self.scores_at(places), pairs)
            end = (lead < 0).astype(np.intp)
            bracket[end, each], leads[end, each] = places, lead
        crossings: Floats = starts
        crossings[inner] = _between(bracket, leads)
        return crossings

    def _junctions(self, cells: Integers) -> Floats:
        """Return where the regions meet in some cells: at the mean of each one's crossings between two classes."""
        sides = 2 * cells[:, None] + [0, 1, 3, 2 * self.width]
        found = self.edges.searchsorted(sides).clip(max=len(self.edges) - 1)
        shared = (self.edges[found] == sides) & (self.winners[self.ends[:, found]] != _NO_CLASS).all(axis=0)
        return np.asarray((self.crossings[found] * shared[:, :, None]).sum(axis=1) / shared.sum(axis=1)[:, None])

    def ring(self, loop: Floats, own: int) -> tuple[Floats, Integers]:
        """Move one of contourpy's closed loops to the crossings. Also return the class beyond each of its segments."""
        across, up = np.rint(2 * loop).astype(np.intp).T
        found = self.edges.searchsorted(2 * (up // 2 * self.width + across // 2) + up % 2)
        ring, rivals = self.crossings[found], self.winners[self.ends[:, found]].sum(axis=0) - own
        changes = np.flatnonzero(rivals[1:] != rivals[:-1]) + 1
        if len(changes):
            column, row = ((half[changes] + half[changes - 1]) // 4 for half in (across, up))
            ring = np.insert(ring, changes, self._junctions(row * self.width + column), axis=0)
            rivals = np.insert(rivals, changes, rivals[changes])
        return ring, rivals[:-1]


def _lead(scores: Floats, pairs: Integers) -> Floats:
    """Return how far the first of each pair of classes is ahead of the second; infinitely if one is no class."""
    first, second = scores[np.arange(len(scores)), pairs]
    with np.errstate(invalid="ignore"):
        lead = first - second
    first_ahead = np.isnan(scores[:, 0]) == (pairs[0] == _NO_CLASS)
    return np.where((pairs == _NO_CLASS).any(axis=0) | np.isnan(lead), np.where(first_ahead, np.inf, -np.inf), lead)


def _between(bracket: Floats, leads: Floats) -> Floats:
    with np.errstate(all="ignore"):
        part = leads[0] / (leads[0] - leads[1])
    part = np.where(np.isfinite(leads).all(axis=0) & np.isfinite(part), part.clip(0, 1), 0.5)
    return np.asarray(bracket[0] + part[:, None] * (bracket[1] - bracket[0]))


def _runs(ring: Floats, kept: Flags) -> list[Floats]:
    """Return the stretches of a closed ring whose segments are kept."""
    if kept.all():
        return [ring]
    first = int(kept.argmin())  # start in a gap, so that no stretch is cut in two
    ring, kept = np.concatenate([ring[first:-1], ring[: first + 1]]), np.concatenate([kept[first:], kept[: first + 1]])
    starts_and_stops = np.flatnonzero(kept[1:] != kept[:-1]).reshape(-1, 2) + 1
    return [ring[start : stop + 1] for start, stop in starts_and_stops]
