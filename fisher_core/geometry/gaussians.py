"""Find the conic between two Gaussians in a plane, each with its own covariance, and true error rates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fisher_core.arrays import Floats, Frozen, column_norms
from fisher_core.geometry.directions import Rule
from fisher_core.geometry.regions import Rectangle, middle_and_half

# Scan lines run at an odd angle, so that upright and level boundaries cross them too.
_SCAN = np.array([[math.cos(0.4137), -math.sin(0.4137)], [math.sin(0.4137), math.cos(0.4137)]])
_erfc = np.vectorize(math.erfc, otypes=[float])


@dataclass(frozen=True, eq=False)
class Gaussian(Frozen):
    """A class's points are drawn from this distribution, and ``prior`` is its share of all points."""

    mean: Floats  # (2,)
    shape: Floats  # (2, 2); the covariance is shape @ shape.T
    prior: float

    @property
    def is_flat(self) -> bool:
        """Return whether it lies on a line, and so has no density."""
        sizes = column_norms(self.shape.T)
        return not sizes.all() or abs(np.linalg.det(self.shape / sizes[:, None])) < 1e-7


def conic_boundary(pair: Sequence[Gaussian], rectangle: Rectangle) -> list[Floats]:
    """Return the curves, each (points, 2), of equal posterior that cover the rectangle. Every point is exact.

    Examples
    --------
    >>> pair = [Gaussian(np.zeros(2), np.eye(2), 0.5), Gaussian(np.zeros(2), 3 * np.eye(2), 0.5)]
    >>> np.unique(np.hypot(*np.vstack(conic_boundary(pair, (-5, 5, -5, 5))).T).round(3)).tolist()
    [2.223]
    """
    middle, half = middle_and_half(rectangle)
    frame = half[:, None] * _SCAN
    with np.errstate(all="ignore"):
        form = _log_odds(pair, middle, frame)
    if not np.isfinite(form).all():  # a class is too small for the floats to see at this scale
        return []
    a, b, c = _along_scan(form)
    turns = np.roots(np.polysub(np.polymul(b, b), a * c))
    turns = turns[(turns.imag == 0) & (abs(turns) < 1.5)].real
    stops = np.unique([-1.5, *turns, 1.5])
    curves = []
    for start, stop in pairwise(stops):
        if np.isnan(_roots(form, np.array([(start + stop) / 2]))).all():
            continue
        # Closer together at the ends, where the curve turns back.
        u = start + (stop - start) * (1 - np.cos(np.linspace(0, np.pi, 200))) / 2
        for v in _roots(form, u, touching=True):
            inside = abs(v) < 1e3
            for run in np.split(np.arange(len(u)), np.diff(inside).nonzero()[0] + 1):
                if inside[run[0]] and len(run) > 1:
                    curves.append(np.column_stack([u[run], v[run]]) @ frame.T + middle)
    return curves


def rule_error(pair: Sequence[Gaussian], rule: Rule) -> float:
    """Return how often a linear rule is wrong on new points from these Gaussians.

    Examples
    --------
    >>> pair = [Gaussian(np.array([x, 0.0]), np.eye(2), 0.5) for x in (-1, 1)]
    >>> round(rule_error(pair, Rule(np.array([1.0, 0.0]), 0.0, 0.0)), 4), round(best_error(pair), 4)
    (0.1587, 0.1587)
    """
    error = 0.0
    for side, gaussian in zip((-1, 1), pair, strict=True):
        margin = side * float(rule.direction @ gaussian.mean - rule.offset)
        spread = float(column_norms(rule.direction @ gaussian.shape))
        error += gaussian.prior * (math.erfc(margin / spread / math.sqrt(2)) / 2 if spread else margin < 0)
    return error


def best_error(pair: Sequence[Gaussian]) -> float:
    """Return the error rate of the true boundary: exact along each scan line, and summed across them."""
    u = np.linspace(-8, 8, 1601)
    weights = np.exp(-(u**2) / 2)
    error = 0.0
    for own, other in (pair, pair[::-1]):
        form = _log_odds((own, other), own.mean, own.shape @ _SCAN)
        cuts = np.sort(np.nan_to_num(_roots(form, u), nan=0.0).clip(-40, 40), axis=0)
        edges = np.vstack([np.full_like(u, -41.0), cuts, np.full_like(u, 41.0)])
        a, b, c = _along_scan(form)
        v = (edges[1:] + edges[:-1]) / 2
        wrong = a * v**2 + 2 * np.polyval(b, u) * v + np.polyval(c, u) > 0
        mass = -np.diff(_erfc(edges / math.sqrt(2)), axis=0) / 2
        error += own.prior * float((mass * wrong).sum(axis=0) @ weights / weights.sum())
    return error


def _log_odds(pair: Sequence[Gaussian], origin: Floats, frame: Floats) -> Floats:
    """Return Q such that the second Gaussian's log odds at ``origin + frame @ (u, v)`` are (u, v, 1) Q (u, v, 1)'."""
    form = np.zeros((3, 3))
    for sign, gaussian in zip((-1, 1), pair, strict=True):
        standard = np.linalg.solve(gaussian.shape, np.column_stack([frame, origin - gaussian.mean]))
        form -= sign * standard.T @ standard / 2
        form[2, 2] += sign * (math.log(gaussian.prior) - np.linalg.slogdet(gaussian.shape)[1])
    return form / (float(abs(form).max()) or 1.0)


def _along_scan(form: Floats) -> tuple[float, Floats, Floats]:
    """Return the form as a v^2 + 2 b(u) v + c(u), with b and c as polynomials."""
    return form[1, 1], form[1, [0, 2]], np.array([form[0, 0], 2 * form[0, 2], form[2, 2]])


def _roots(form: Floats, u: Floats, touching: bool = False) -> Floats:
    """Return the (2, len(u)) crossings with the conic: NaN if nowhere, infinite for a line's missing root."""
    a, b, c = _along_scan(form)
    linear, constant = np.polyval(b, u), np.polyval(c, u)
    discriminant = linear**2 - a * constant
    with np.errstate(all="ignore"):
        far = -(linear + np.copysign(np.sqrt(np.maximum(discriminant, 0) if touching else discriminant), linear))
        # At a double root, constant / far can be one rounding error over another.
        roots = np.array([far / a, np.where(discriminant > 0, constant / far, far / a)])
    # Keep each root on its own branch where the linear term changes sign.
    return np.where(np.signbit(linear), roots[::-1], roots)
