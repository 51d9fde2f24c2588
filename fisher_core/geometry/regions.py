"""Find a classifier's decision regions and boundaries inside a rectangle of a plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats, read_only
from fisher_core.classifiers.linear import LinearRule, Metric
from fisher_core.classifiers.protocol import Classifier, Scorer
from fisher_core.geometry.contours import trace
from fisher_core.geometry.plane import Plane

Rectangle = Sequence[float]  # left, right, bottom, top
_Outlines = tuple[list[list[Floats]], list[Floats]]  # each class's rings, and the boundaries, in the unit square
_FRAME = -1
# A corner of a polygon, with the rival class along the edge that leaves it.
_Corner = tuple[float, float, int]
_SQUARE: list[_Corner] = [(-1.0, -1.0, _FRAME), (1.0, -1.0, _FRAME), (1.0, 1.0, _FRAME), (-1.0, 1.0, _FRAME)]

_FINE, _COARSE = (160, 6), (56, 2)  # nodes along the grid's side, and searches for each crossing
_LEAST_SIDE = 24
_CHEAP_FEATURES = 32  # with more, the grid has fewer nodes unless the classifier can work on the slice itself
_BLOCK_CELLS = 1 << 18


@dataclass(frozen=True, eq=False)
class Regions:
    """These say where each class is predicted.

    Attributes
    ----------
    rings : tuple of K tuples of ndarray of shape (corners, 2)
        Each class's outlines, to be filled as one path. They run anticlockwise, and round a hole clockwise.
        A class that is out of sight has none, and a linear classifier's has at most one, which is convex.
    boundaries : tuple of ndarray of shape (points, 2)
        The lines between classes, each listed once.
    """

    rings: tuple[tuple[Floats, ...], ...]
    boundaries: tuple[Floats, ...]


@runtime_checkable
class _Partial(Protocol):
    """Such a classifier is undefined for some rows, as one that takes logarithms is."""

    def accepts(self, X: ArrayLike) -> Flags: ...


def regions(classifier: Classifier, plane: Plane, rectangle: Rectangle, coarse: bool = False) -> Regions:
    """Find the regions of the classes on a plane's slice of feature space.

    They are exact for a linear classifier. For any other they are traced on a grid, and places that it does not
    accept belong to no class.

    Parameters
    ----------
    classifier : Classifier
    plane : Plane
    rectangle : sequence of float
        Left, right, bottom and top, in the plane's coordinates.
    coarse : bool
        Whether to use an eighth of the grid's nodes, for the frames of a gesture.

    Examples
    --------
    >>> from fisher_core import fit
    >>> from fisher_core.geometry.plane import feature_plane
    >>> model = fit([[0, 0], [0, 1], [4, 0], [4, 1]], ["a", "a", "b", "b"])
    >>> regions(model, feature_plane([0, 1], model.origin), (0, 4, 0, 1)).boundaries[0].round(9).tolist()
    [[2.0, 0.0], [2.0, 1.0]]
    """
    # Work in the unit square, so that neither units nor distance from zero matter.
    middle, half = middle_and_half(rectangle)
    if rule := classifier.linear:
        frame = np.vstack([half[:, None] * plane.backward, plane.lift(middle) - rule.origin])
        rings, boundaries = _polygons(rule, frame)
    else:
        side, searches = _COARSE if coarse else _FINE
        scores = None
        if len(plane.origin) > _CHEAP_FEATURES and isinstance(classifier, Scorer):
            scores = classifier.scores_on(plane.lift(middle), half[:, None] * plane.backward)
        if scores is None:
            side = max(round(side * math.sqrt(min(_CHEAP_FEATURES / len(plane.origin), 1))), _LEAST_SIDE)
        rings, boundaries = trace(
            scores or (lambda places: scores_at(classifier, plane, places * half + middle)), side, searches
        )

    def placed(lines: list[Floats]) -> tuple[Floats, ...]:
        return tuple([read_only(line * half + middle) for line in lines])

    return Regions(tuple(map(placed, rings)), placed(boundaries))


def scores_at(classifier: Classifier, plane: Plane, places: Floats) -> Floats:
    """Return the (n, K) scores on a plane's slice at (n, 2) places. They are NaN where the classifier is undefined."""
    scores = np.full((len(classifier.classes), len(places)), np.nan).T
    size = max(_BLOCK_CELLS // len(plane.origin), 16)
    for start in range(0, len(places), size):
        rows, block = plane.lift(places[start : start + size]), scores[start : start + size]
        if isinstance(classifier, _Partial) and not (accepted := classifier.accepts(rows)).all():
            block[accepted] = classifier.scores(rows[accepted])
        else:
            block[:] = classifier.scores(rows)
    return scores


def line_segment(point: Floats, direction: Floats, rectangle: Rectangle) -> Floats:
    """Return the part of a line that is inside the rectangle, with shape (1 or 0, 2 ends, 2)."""
    middle, half = middle_and_half(rectangle)
    (x, y), (dx, dy) = ((point - middle) / half).tolist(), (direction / half).tolist()
    size = max(abs(dx), abs(dy)) or 1.0
    dx, dy = dx / size, dy / size
    corners = _clip(_SQUARE, [-dy, dx, dy * x - dx * y], 1)
    return np.asarray(np.array(_edges(corners, 0)).reshape(-1, 2, 2) * half + middle)


def middle_and_half(rectangle: Rectangle) -> tuple[Floats, Floats]:
    """Return a rectangle's middle, and half its width and height."""
    left, right, bottom, top = rectangle
    return np.array([left + right, bottom + top]) / 2, np.array([right - left, top - bottom]) / 2


def _polygons(rule: LinearRule, frame: Floats) -> _Outlines:
    """Cut the unit square by the lines between classes. (u, v) stands for ``rule.origin + (u, v, 1) @ frame``."""
    pooled = _affine_scores(rule.pooled, frame, rule.bonus)
    perfect = None if rule.perfect is None else _affine_scores(rule.perfect, frame, 0.0)
    rings: list[list[Floats]] = []
    boundaries: list[Floats] = []
    for k in range(len(pooled)):
        corners = _SQUARE
        for rival in range(len(pooled)):
            if rival != k and corners:
                scores = perfect if perfect and perfect[k] != perfect[rival] else pooled
                lead = [mine - theirs for mine, theirs in zip(scores[k], scores[rival], strict=True)]
                corners = _clip(corners, lead, rival) if any(lead) or k < rival else []
        rings.append([np.array(corners)[:, :2]] if corners else [])
        boundaries += map(np.array, _edges(corners, k))
    return rings, boundaries


def _affine_scores(metric: Metric, frame: Floats, bonus: Floats | float) -> list[list[float]]:
    """Return (a, b, c) for each class, whose score at (u, v) is a u + b v + c."""
    scores = (frame @ metric.basis) @ metric.centres.T
    scores[2] += metric.biases + bonus
    rows: list[list[float]] = scores.T.tolist()
    return rows


def _clip(corners: list[_Corner], lead: Sequence[float], rival: int) -> list[_Corner]:
    """Return the part of a convex polygon where a u + b v + c is not negative."""
    a, b, c = lead
    heights = [a * u + b * v + c for u, v, _ in corners]
    if min(heights) >= 0:
        return corners
    kept = []
    for index, (u, v, edge) in enumerate(corners):
        after = (index + 1) % len(corners)
        here, there = heights[index], heights[after]
        if here >= 0:
            kept.append((u, v, edge))
        if (here >= 0) != (there >= 0):
            part, (next_u, next_v, _) = here / (here - there), corners[after]
            kept.append((u + part * (next_u - u), v + part * (next_v - v), rival if here >= 0 else edge))
    return kept


def _edges(corners: list[_Corner], own: int) -> list[list[tuple[float, float]]]:
    """Return the edges shared with later classes, so that each boundary is listed once."""
    ends = zip(corners, corners[1:] + corners[:1], strict=True)
    return [[start[:2], end[:2]] for start, end in ends if start[2] > own and start[:2] != end[:2]]
