"""Find the convex hull of points in a plane."""

import numpy as np

from fisher_core.arrays import Floats

_SLACK = 1e-7  # of the points' extent; it keeps a million points on a circle from making a million corners
_FEW_POINTS = 4000
_BLOCK = 1 << 15  # points that fit the processor's cache


def convex_hull(x: Floats, y: Floats) -> Floats:
    """Find the smallest convex polygon round some points, by quickhull.

    Parameters
    ----------
    x, y : ndarray of shape (n,)

    Returns
    -------
    ndarray of shape (corners, 2)
        Anticlockwise, without repeating the first. Points on a line give its two ends, and equal points one corner.
        The hull of several hulls' corners is the hull of all their points.

    Examples
    --------
    >>> convex_hull(np.array([0.0, 2, 1, 1]), np.array([0.0, 0, 1, 3])).tolist()
    [[0.0, 0.0], [2.0, 0.0], [1.0, 3.0]]
    """
    if len(x) > _FEW_POINTS:
        x, y = _outer_points(x, y)
    points = np.array([x, y], dtype=float)
    if not points.size:
        return points.T
    low, extent = points.min(axis=1, keepdims=True), np.ptp(points, axis=1, keepdims=True)
    if not extent.any():
        return points.T[:1]
    across, up = (points - low) / np.where(extent > 0, extent, 1)
    places = across + 1j * up
    first, last = places.argmin(), places.argmax()  # complex numbers sort by x, then by y
    corners, everything = [], np.arange(len(places))
    sides = [(last, first, everything), (first, last, everything)]
    while sides:
        start, stop, candidates = sides.pop()
        side = places[stop] - places[start]
        heights = ((places[candidates] - places[start]) * (1j * side.conjugate() / abs(side))).real
        if len(outside := candidates[heights > _SLACK]):
            farthest = candidates[heights.argmax()]
            sides += [(farthest, stop, outside), (start, farthest, outside)]
        else:
            corners.append(start)
    return points.T[corners]


def _outer_points(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Drop the points that are well inside the hull of a sample, which is most of them."""
    stride = len(x) // (_FEW_POINTS // 2)
    corners = convex_hull(x[::stride], y[::stride]) if stride > 2 else np.empty((0, 2))
    if len(corners) < 3:
        return x, y
    corners = corners[:: -(-len(corners) // 12)]
    origin, extent = corners[0], np.ptp(corners, axis=0)
    starts = (corners - origin) / extent
    inward = (np.roll(starts, -1, axis=0) - starts)[:, ::-1] * [-1, 1]
    limits, weights = (inward * starts).sum(axis=1, keepdims=True) + _SLACK, inward / extent
    outer = np.concatenate(
        [
            (weights @ np.array([x[at : at + _BLOCK] - origin[0], y[at : at + _BLOCK] - origin[1]]) <= limits).any(
                axis=0
            )
            for at in range(0, len(x), _BLOCK)
        ]
    )
    return x[outer], y[outer]
