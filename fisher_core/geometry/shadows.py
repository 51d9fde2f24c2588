"""Find what classes in a plane look like along a line: how far they reach, where points land, and J at every angle."""

import math
from collections.abc import Sequence

import numpy as np

from fisher_core.arrays import Floats, column_norms
from fisher_core.geometry.directions import Scatters, at_angle, scatters
from fisher_core.geometry.plane import RADIUS_95
from fisher_core.lda.moments import Moments

_FURTHEST = 3.5  # standard deviations
_EVEN_ANGLES = np.linspace(0, np.pi, 181)
_NEAR_A_PEAK = np.outer([-1, 1], np.geomspace(1e-4, 0.1, 16)).ravel()


def reaches(classes: Sequence[Moments], origin: Floats, weights: Floats) -> Floats:
    """Return the (m,) values of ``(x - origin) @ weights`` that all but a few points of Gaussian classes stay under.

    Unlike the true extremes, they change smoothly with the (2, m) weights and with the points.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[0, 0], [0, 2], [4, 0], [4, 2]], list("aabb"))
    >>> reaches(model.moments, np.zeros(2), np.eye(2)).round(2).tolist()
    [4.0, 4.46]
    """
    found = []
    for own in classes:
        radius = min(max(0.9 * math.sqrt(2 * math.log(own.count)), RADIUS_95), _FURTHEST)
        deviations = column_norms(own.factor @ weights) / math.sqrt(max(own.count - 1, 1))
        found.append(own.mean_from(origin) @ weights + radius * deviations)
    furthest: Floats = np.maximum.reduce(found)
    return furthest


def feet(places: Floats, on_line: Floats, along: Floats, weights: Floats) -> Floats:
    """Return the points of a line that have the same ``x @ weights`` as each of (n, 2) places.

    Examples
    --------
    >>> feet(np.array([[3.0, 5.0]]), np.zeros(2), np.array([1.0, 1.0]), np.array([1.0, 0.0])).tolist()
    [[3.0, 3.0]]
    """
    return np.asarray(on_line + ((places - on_line) @ weights / (along @ weights))[:, None] * along)


def criterion_curve(pair: Sequence[Moments], peak: float, marked: Sequence[float]) -> tuple[Floats, Scatters]:
    """Measure two classes at angles from 0 to pi, which include some marked ones and close in on a narrow peak.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[0, 0], [2, 1], [4, 1], [6, 0]], list("aabb"))
    >>> angles, curves = criterion_curve(model.moments, 0.0, [])
    >>> curves.criterion.max().round(6).item()
    4.0
    """
    angles = np.sort(np.concatenate([_EVEN_ANGLES, (peak + _NEAR_A_PEAK) % np.pi, [peak, *marked]]))
    return angles, scatters(pair, at_angle(angles))


def criterion_ceiling(criterion: Floats) -> float:
    """Return the top of a scale for a curve of J: its peak, or most of it where the peak is infinite.

    Examples
    --------
    >>> criterion_ceiling(np.array([0.0, 2.0, 1.0]))
    2.0
    """
    finite = criterion[np.isfinite(criterion)]
    return float(np.percentile(finite, 80) if 0 < len(finite) < len(criterion) else finite.max(initial=0))
