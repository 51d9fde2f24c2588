"""Find how sure a classifier is, at every cell of a picture."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fisher_core.arrays import Flags, Floats
from fisher_core.classifiers.protocol import Classifier
from fisher_core.geometry.plane import Plane
from fisher_core.geometry.regions import Rectangle, middle_and_half, scores_at

_FINE, _COARSE = 72, 30  # nodes along the side of a curved classifier's grid
_SURE = 1e30  # log odds that stand for certainty, and that single precision holds
_MIDDLE_RIGHT_TOP = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])

_Cells = NDArray[np.float32]


class Leads(NamedTuple):
    """These arrays have the shape (rows, columns), with the bottom row first."""

    winners: NDArray[np.uint8]  # the likeliest class's place among the classes
    log_odds: _Cells  # of that class against the next likeliest
    undefined: Flags | None  # where the classifier accepts no row, if there are such cells


def leads(
    classifier: Classifier, plane: Plane, rectangle: Rectangle, shape: tuple[int, int], coarse: bool = False
) -> Leads:
    """Find the likeliest class and its lead at the middle of each cell of a rectangle.

    The scores are interpolated between the nodes of a grid. For a linear classifier the four corners give them exactly.

    Parameters
    ----------
    classifier : Classifier
        One whose scores are finite log odds, of at most 255 classes.
    plane, rectangle, coarse
        As for `regions`.
    shape : pair of int
        The numbers of rows and columns of cells.

    Examples
    --------
    >>> from fisher_core import fit
    >>> from fisher_core.geometry.plane import feature_plane
    >>> model = fit([[0, 0], [2, 1], [0, 1], [2, 0], [3, 0], [5, 1], [3, 1], [5, 0]], list("aaaabbbb"))
    >>> found = leads(model, feature_plane([0, 1], model.origin), (0, 4, 0, 1), (1, 4))
    >>> found.winners.tolist(), found.log_odds.round(2).tolist()
    ([[0, 0, 0, 1]], [[4.5, 2.25, 0.0, 2.25]])
    """
    side = 2 if classifier.linear else _COARSE if coarse else _FINE
    (middle, half), ticks = middle_and_half(rectangle), np.linspace(-1, 1, side)
    scores = scores_at(classifier, plane, np.array([np.tile(ticks, side), ticks.repeat(side)]).T * half + middle).T
    up, across = _blends(shape[0], side), _blends(shape[1], side).T

    def spread(nodes: NDArray[np.float64]) -> _Cells:
        return up @ nodes.astype(np.float32).reshape(side, side) @ across

    undefined, scores = np.isnan(scores[0]), np.maximum(scores, -_SURE)
    # Against the first class, so that a large score that all classes share costs no digits.
    rivals = np.where(undefined, 0, np.minimum(scores[1:] - scores[0], _SURE))
    ahead = spread(rivals[0])
    winners, lead = (ahead > 0).view(np.uint8), abs(ahead)
    if len(rivals) > 1:
        best, second = np.maximum(ahead, 0), np.minimum(ahead, 0)
        for place, own in enumerate(map(spread, rivals[1:]), start=2):
            np.maximum(winners, (own > best).view(np.uint8) * np.uint8(place), out=winners)
            np.maximum(second, np.minimum(own, best), out=second)
            np.maximum(best, own, out=best)
        lead = best - second
    return Leads(winners, lead, spread(undefined.astype(float)) > 0.5 if undefined.any() else None)


def sloping_lead(classifier: Classifier, plane: Plane, rectangle: Rectangle) -> Floats:
    """Return the second class's log odds in a rectangle's middle, and how much they grow across it and up it.

    The classifier must be a linear one of two classes.

    Examples
    --------
    >>> from fisher_core import fit
    >>> from fisher_core.geometry.plane import feature_plane
    >>> model = fit([[0, 0], [2, 1], [0, 1], [2, 0], [3, 0], [5, 1], [3, 1], [5, 0]], list("aaaabbbb"))
    >>> (sloping_lead(model, feature_plane([0, 1], model.origin), (0, 4, 0, 1)).round(3) + 0).tolist()
    [-1.125, 9.0, 0.0]
    """
    middle, half = middle_and_half(rectangle)
    scores = np.maximum(classifier.scores(plane.lift(_MIDDLE_RIGHT_TOP * half + middle)), -_SURE)
    centre, right, top = (scores[:, 1] - scores[:, 0]).tolist()
    return np.array([centre, 2 * (right - centre), 2 * (top - centre)])


@lru_cache(maxsize=8)
def _blends(cells: int, nodes: int) -> _Cells:
    """Return the (cells, nodes) weights that interpolate between evenly spaced nodes at the cells' middles."""
    places = (np.arange(cells)[:, None] + 0.5) / cells * (nodes - 1)
    return np.asarray(np.maximum(1 - abs(places - np.arange(nodes)), 0), dtype=np.float32)
