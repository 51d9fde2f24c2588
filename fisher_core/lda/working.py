"""Find the numbers that a student writes down on the way to w. The fit takes a steadier way, and never forms them."""

import math
from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import EPS, Floats, Frozen, column_norms
from fisher_core.lda.model import Model
from fisher_core.lda.moments import Moments

_ROUNDING = 16 * EPS


def deviations(moments: Moments, X: Floats) -> Floats:
    """Return each of the (n, d) rows less the mean, with entries that are mere rounding set to 0.

    Examples
    --------
    >>> from fisher_core import fit
    >>> deviations(fit([[1], [3], [7], [9]], list("aabb")).moments[0], np.array([[1.0], [2.0]])).tolist()
    [[-1.0], [0.0]]
    """
    found = (X - moments.anchor) - moments.offset
    return np.where(abs(found) > _ROUNDING * (abs(moments.anchor) + abs(moments.offset)), found, 0.0)


def mean_deviations(model: Model) -> Floats:
    """Return the (K, d) class means less the mean of all rows, with entries that are mere rounding set to 0."""
    return _cleaned(model.centred_means, model)


def mean_difference(model: Model) -> Floats:
    """Return the (d,) m_2 - m_1 of two classes, with entries that are mere rounding set to 0."""
    first, second = model.centred_means
    return _cleaned(second - first, model)


def class_mean(moments: Moments) -> Floats:
    """Return the (d,) mean of a class's rows, with entries that are mere rounding set to 0."""
    mean = moments.mean
    return np.where(abs(mean) > _ROUNDING * column_norms(moments.factor) / moments.count**0.5, mean, 0.0)


def class_sum(moments: Moments) -> Floats:
    """Return the (d,) sum of a class's rows."""
    return class_mean(moments) * moments.count


def overall_mean(model: Model) -> Floats:
    """Return the (d,) mean of all rows, with entries that are mere rounding set to 0."""
    return np.where(model.spectrum.varying, _cleaned(model.origin, model), model.origin)


def outer_square(vector: Floats) -> Floats:
    """Return v v' for a (d,) v. An entry that is too large for a float is infinite."""
    with np.errstate(over="ignore"):
        return np.outer(vector, vector)


def within_determinant(model: Model) -> float | None:
    """Return the determinant of S_W as it is shrunk: 0 if it is singular, and None if no float can hold it.

    Examples
    --------
    >>> from fisher_core import fit
    >>> round(within_determinant(fit([[0, 0], [4, 0], [9, 0], [9, 2]], list("aabb"))), 9)
    16.0
    """
    spectrum, shrinkage = model.spectrum, model.shrinkage
    if model.separates_perfectly or is_redundant(model):
        return 0.0
    # Along a direction in which nothing varies, only the shrinkage's own part is left.
    spreads = np.append(
        1 / spectrum.principal.whitening(shrinkage), [shrinkage**0.5] * (len(model.origin) - spectrum.rank)
    )
    exponent = 2 * float(np.log(spreads).sum() + np.log(spectrum.total_sizes).sum())
    return math.exp(exponent) if abs(exponent) < 700 else None


def is_redundant(model: Model) -> bool:
    """Say whether the matrix that is inverted is singular in directions where nothing varies."""
    return not model.spectrum.varying.all() if model.shrinkage else model.spectrum.rank < len(model.origin)


def adjugate(matrix: Floats) -> Floats:
    """Return the (2, 2) matrix that gives the inverse when it is divided by the determinant."""
    (a, b), (c, d) = matrix
    return np.array([[d, -b], [-c, a]])


def scatter_quotient(model: Model, features: int) -> Floats:
    """Return the top left corner of S_W^-1 S_B, with S_W as it is shrunk. The model must not separate perfectly."""
    whitener = model.spectrum.whitener(model.shrinkage)
    left, right = whitener[:features] @ (model.between_factor @ whitener).T, model.between_factor[:, :features]
    with np.errstate(over="ignore"):
        found = left @ right
        return np.where(abs(found) > 1e3 * _ROUNDING * (abs(left) @ abs(right)), found, 0.0)


def characteristic(model: Model) -> tuple[float, float]:
    """Return the trace and the determinant of S_W^-1 S_B for two features, whose roots are the eigenvalues."""
    values = model.eigenvalues
    return float(values.sum()), float(values.prod()) if len(values) == 2 else 0.0


@dataclass(frozen=True, eq=False)
class AlongDirection(Frozen):
    """These are two classes, projected on the unit direction w."""

    means: Floats  # (2,)
    midpoint: float
    between: float  # w' S_B w, for S_B = (m_2 - m_1)(m_2 - m_1)'
    within: float  # w' S_W w, without shrinkage


def along_direction(model: Model) -> AlongDirection:
    """Project the means and the scatter of two classes on w.

    Examples
    --------
    >>> from fisher_core import fit
    >>> found = along_direction(fit([[1], [3], [7], [9]], list("aabb")))
    >>> found.means.tolist(), found.midpoint, found.between, round(found.within, 9)
    ([2.0, 8.0], 5.0, 36.0, 4.0)
    """
    direction = model.direction
    means, between = model.means @ direction, float(mean_difference(model) @ direction) ** 2
    return AlongDirection(means, float(means.mean()), between, between / model.criterion)


def distances_and_costs(model: Model, row: Floats) -> tuple[Floats, Floats]:
    """Return a (d,) row's (K,) squared distances D² from the means on the canonical axes, and D² / T - 2 ln p.

    Examples
    --------
    >>> from fisher_core import fit
    >>> distances_and_costs(fit([[1], [3], [7], [9]], list("aabb")), np.array([4.0]))[0].round(9).tolist()
    [2.0, 8.0]
    """
    with np.errstate(over="ignore"):
        squares = ((model.transform(row[None]) - model.centroids) ** 2).sum(axis=1)
    return squares, squares / model.temperature - 2 * np.log(model.priors)


def _cleaned(shifts: Floats, model: Model) -> Floats:
    """Set to 0 the shifts between means that are smaller than the rounding of their feature."""
    spectrum = model.spectrum
    return np.where(abs(shifts) * spectrum.inverse_scale * spectrum.counts.sum() ** 0.5 > _ROUNDING, shifts, 0.0)
