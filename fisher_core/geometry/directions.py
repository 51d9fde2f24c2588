"""Measure how well any direction separates two classes in a plane, and how single points sway Fisher's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import EPS, Floats, Frozen, Integers, column_norms, unit
from fisher_core.errors import NoDiscriminantError
from fisher_core.geometry.plane import Plane
from fisher_core.lda.model import Model, fit
from fisher_core.lda.moments import Moments, merge


@dataclass(frozen=True, eq=False)
class Rule(Frozen):
    """Choose the second class where ``direction @ x > offset``."""

    direction: Floats  # unit length, pointing from the first class to the second
    offset: float
    criterion: float
    slope: float = np.inf  # the log odds gained for each unit along the direction, if they are to be shown

    @property
    def angle(self) -> float:
        """Return the radians from 0 up to pi, since a direction and its opposite separate equally well."""
        return float(np.arctan2(self.direction[1], self.direction[0]) % np.pi)


@dataclass(frozen=True, eq=False)
class Scatters(Frozen):
    """For each of some directions w, these are (w'(m_2 - m_1))^2, w'S_W w, and their ratio J."""

    between: Floats
    within: Floats
    criterion: Floats


def at_angle(angle: float | Floats) -> Floats:
    """Return the (2,) unit vector at an angle in radians, or (2, m) of them at (m,) angles."""
    return np.array([np.cos(angle), np.sin(angle)])


def mean_difference(pair: Sequence[Moments]) -> Floats:
    """Return ``m_2 - m_1``, with the digits that subtracting the means themselves would lose."""
    return pair[1].mean_from(pair[0].anchor) - pair[0].offset


def midpoint(classes: Sequence[Moments]) -> Floats:
    """Return the mean of the class means."""
    first, *others = (moments.mean for moments in classes)
    return sum(others, first) / len(classes)


def principal_axis(pair: Sequence[Moments]) -> Floats:
    """Return the unit direction of the greatest total scatter."""
    axis: Floats = np.linalg.svd(merge(pair).factor, full_matrices=False)[2][0]
    return axis


def scatters(pair: Sequence[Moments], directions: Floats) -> Scatters:
    """Measure two classes along the unit columns of the (2, m) ``directions``.

    Examples
    --------
    >>> model = fit([[0, 0], [2, 1], [4, 1], [6, 0]], list("aabb"))
    >>> scatters(model.moments, np.eye(2)).criterion.round(6).tolist()
    [4.0, 0.0]
    """
    gaps, spreads = _gaps_and_spreads(pair, directions)
    with np.errstate(over="ignore"):
        ratio = np.divide(gaps, spreads, out=np.where(gaps == 0, 0.0, np.inf), where=spreads > 0)
        return Scatters(gaps**2, spreads**2, ratio**2)


def rule_along(pair: Sequence[Moments], direction: Floats, priors: Floats) -> Rule:
    """Fit one-dimensional LDA, with (2,) priors, to the projections onto a (2,) direction.

    Examples
    --------
    >>> model = fit([[0, 0], [2, 1], [4, 1], [6, 0]], list("aabb"))
    >>> rule = rule_along(model.moments, np.array([2.0, 0.0]), model.priors)
    >>> rule.direction.tolist(), rule.offset
    ([1.0, 0.0], 3.0)
    """
    direction = unit(direction)
    gap, spread = (float(values[0]) for values in _gaps_and_spreads(pair, direction[:, None]))
    if gap < 0:
        direction, gap = -direction, -gap
    offset, slope = float(direction @ midpoint(pair)), np.inf
    if spread:
        degrees = max(pair[0].count + pair[1].count - 2, 1)
        offset -= float(np.log(priors[1] / priors[0])) * spread / degrees * (spread / max(gap, EPS * spread))
        slope = gap / spread * degrees / spread
    ratio = gap / spread if spread else np.inf if gap else 0.0
    return Rule(direction, offset, ratio * ratio, slope)


def fisher_rule(model: Model, plane: Plane) -> Rule:
    """Return a two-class model's own rule in a plane's coordinates."""
    normal = plane.backward @ model.direction
    size = float(column_norms(normal))
    offset = model.offset - model.direction @ plane.origin + normal @ plane.centre
    return Rule(normal / size, float(offset) / size, model.criterion)


def angle_between(first: Floats, second: Floats) -> Floats:
    """Return the radians, from 0 to pi, between vectors in the plane, which run along the first axis."""
    cross, dot = first[0] * second[1] - first[1] * second[0], first[0] * second[0] + first[1] * second[1]
    angle: Floats = np.arctan2(abs(cross), dot)
    return angle


def influence(model: Model, X: Floats, labels: Integers) -> Floats:
    """Return the (n,) radians by which w turns without each of the (n, 2) fitted rows; NaN if no discriminant is left.

    Examples
    --------
    >>> X, labels = np.array([[0.0, 0], [1, 1], [0, 1], [1, 0], [4, 0], [5, 1], [4, 1], [9, 9]]), np.repeat([0, 1], 4)
    >>> int(influence(fit(X, labels), X, labels).argmax())
    7
    """
    scale = np.where(model.spectrum.varying, model.spectrum.total_sizes, 1.0)
    second = (labels == model.classes[1]).astype(np.intp)
    counts, rows = model.spectrum.counts[second], len(X)
    means = model.centred_means.T / scale[:, None]
    centred = (X - model.origin).T / scale[:, None]
    own = centred - means[:, second]
    step = own / np.maximum(counts - 1, 1)
    gap = (means[:, 1] - means[:, 0])[:, None] + step * (1 - 2 * second)
    factor = model.within_factor / scale
    within, keep = factor.T @ factor, 1 - model.shrinkage
    a, c = keep * (within.diagonal()[:, None] - counts * own * step) + model.shrinkage * (
        1 - centred**2 * rows / (rows - 1)
    )
    b = keep * (within[0, 1] - counts * own[0] * step[1])
    turned = np.array([c * gap[0] - b * gap[1], a * gap[1] - b * gap[0]]) * (scale.min() / scale)[:, None]
    angles = angle_between(turned, model.direction)
    delicate = (a * c - b * b < 1e-8 * within.trace() ** 2) | (abs(gap).max(axis=0) < 1e-8 * abs(means).max())
    if model.separates_perfectly or model.spectrum.rank < 2 or model.spectrum.spreads.min() < 1e-4:
        # Thin or flat scatter: only a row that carries much of its class can turn w visibly.
        delicate = (counts <= 50) | (((own**2).sum(axis=0) > within.trace() / 50) & (within.trace() > 0))
        angles[:] = 0
    for row in (delicate | (counts == 1)).nonzero()[0]:
        try:
            refit = fit(np.delete(X, row, axis=0), np.delete(second, row), shrinkage=model.shrinkage)
            angles[row] = angle_between(refit.direction, model.direction)
        except NoDiscriminantError:
            angles[row] = np.nan
    return angles


def _gaps_and_spreads(pair: Sequence[Moments], directions: Floats) -> tuple[Floats, Floats]:
    """Return the gap between the projected means and the root of the projected scatter; 0 if mere rounding."""
    factor, difference = np.concatenate([moments.factor for moments in pair]), mean_difference(pair)
    gaps, spreads = difference @ directions, column_norms(factor @ directions)
    noise = 16 * EPS * (column_norms(factor) + abs(difference)) @ abs(directions)
    return gaps * (abs(gaps) > noise), spreads * (spreads > noise)
