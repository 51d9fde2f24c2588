"""Spell one direction as books and programs do, and recognise a direction from elsewhere."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, column_norms, read_only, unit
from fisher_core.coefficients import standardised_coefficients
from fisher_core.lda.model import Model

_WORKING_ERROR = 2e-3  # people round their intermediate results too
_COARSEST = 0.06  # of the largest number: "1, 0" is not a rounding of (0.6, 0.4)
_WORST_CONDITION = 1e6


class Convention(Enum):
    """Books and programs give these lengths to a discriminant's direction."""

    TEXTBOOK = auto()  # S_W^-1 (m_2 - m_1)
    UNIT = auto()
    MASS = auto()  # unit variance within classes, dividing by n - K
    SKLEARN_COEF = auto()  # (S_W / n)^-1 (m_2 - m_1)
    SKLEARN_SCALINGS = auto()  # unit variance within classes, dividing by n
    POOLED = auto()  # (S_W / (n - K))^-1 (m_2 - m_1)
    FIRST_IS_ONE = auto()


class Lookalike(Enum):
    """These vectors are often taken for w, and in general point elsewhere."""

    SUMMED_COVARIANCES = auto()  # (S_1 / n_1 + S_2 / n_2)^-1 (m_2 - m_1)
    SUMMED_SAMPLE_COVARIANCES = auto()  # the same with n_k - 1
    STANDARDISED = auto()
    MEAN_DIFFERENCE = auto()


@dataclass(frozen=True)
class Match:
    """A match says how some weights compare with a model's axes.

    Attributes
    ----------
    axis : int
        The canonical axis that they match, or else the nearest.
    same_direction : bool
    name : Convention, Lookalike or None
        What they are, if it is known.
    factor : float
        Their length over that of the named vector, or else of the unit one. It is negative if they are flipped.
    angle : float
        Their angle to the model's axis, in degrees from 0 to 90.
    by_priors : bool
        Whether they match only once S_B weights the classes by their priors, and not by their sizes.
    """

    axis: int
    same_direction: bool
    name: Convention | Lookalike | None
    factor: float
    angle: float
    by_priors: bool = False


def spellings(model: Model, axis: int = 0) -> dict[Convention, Floats]:
    """Return a canonical axis in each convention that is defined for the model.

    Parameters
    ----------
    model : Model
    axis : int

    Returns
    -------
    dict of Convention to ndarray of shape (d,)
        For two classes, each is a multiple of S_W^-1 (m_2 - m_1). With shrinkage, S_W is the shrunk one.

    Examples
    --------
    >>> from fisher_core import fit
    >>> X = [[4, 1], [2, 4], [2, 3], [3, 6], [4, 4], [9, 10], [6, 8], [9, 5], [8, 7], [10, 8]]
    >>> found = spellings(fit(X, list("AAAAABBBBB")))
    >>> found[Convention.TEXTBOOK].round(4), found[Convention.MASS].round(4)
    (array([0.4405, 0.1882]), array([0.704 , 0.3008]))
    """
    return _spellings(model, axis, model.scaling[:, axis])


def _spellings(model: Model, axis: int, scaling: Floats) -> dict[Convention, Floats]:
    rows, freedom = int(model.counts.sum()), model.spectrum.degrees_of_freedom
    found = {Convention.UNIT: unit(scaling)}
    if math.isfinite(model.eigenvalues[axis]):
        found[Convention.MASS] = scaling
        found[Convention.SKLEARN_SCALINGS] = scaling * math.sqrt(rows / freedom)
        if len(model.classes) == 2:
            pooled = found[Convention.POOLED] = scaling * np.diff(model.centroids[:, 0])
            found[Convention.TEXTBOOK] = pooled / freedom
            found[Convention.SKLEARN_COEF] = pooled * (rows / freedom)
    influence = abs(scaling) * model.spectrum.total_sizes
    if influence[0] > 1e-9 * influence.max():
        with np.errstate(over="ignore"):
            found[Convention.FIRST_IS_ONE] = scaling / scaling[0]
    # Weights of 1e-149 and 1e300 cannot be spelt in every way: one of them would overflow or vanish.
    whole = [name for name, way in found.items() if np.isfinite(way).all() and way[scaling != 0].all()]
    return {convention: read_only(found[convention]) for convention in Convention if convention in whole}


def recognise(model: Model, weights: ArrayLike, last_places: ArrayLike) -> Match:
    """Compare weights from elsewhere with the model's axes, allowing for sign, length and rounding.

    With three classes or more, MASS and scikit-learn take the axes from S_B = sum_k p_k (m_k - m)(m_k - m)', where
    m = sum_k p_k m_k, for the priors p_k. Those axes are recognised too.

    Parameters
    ----------
    model : Model
    weights : array_like of shape (d,)
    last_places : array_like of shape (d,)
        The value of each weight's last written digit: 0.01 for 0.44.

    Returns
    -------
    Match
        The best match. Each weight may be off by half its last place, and by 0.2% more.

    Examples
    --------
    >>> from fisher_core import fit
    >>> X = [[4, 1], [2, 4], [2, 3], [3, 6], [4, 4], [9, 10], [6, 8], [9, 5], [8, 7], [10, 8]]
    >>> match = recognise(fit(X, list("AAAAABBBBB")), [-0.44, -0.19], [0.01, 0.01])
    >>> match.same_direction, match.name.name, match.factor
    (True, 'TEXTBOOK', -1.0)
    """
    given = np.asarray(weights, dtype=float)
    if given.shape != model.origin.shape or not np.isfinite(given).all() or not given.any():
        raise ValueError(f"the weights must be {len(model.origin)} finite numbers, not all 0")
    rounding = np.minimum(np.asarray(last_places, dtype=float) * 0.51, _COARSEST * abs(given).max())
    slack = rounding + _WORKING_ERROR * abs(given)
    matches = [_match(model, axis, scaling, given, slack) for axis, scaling in enumerate(model.scaling.T)]
    for axis, scaling in enumerate(_axes_by_priors(model)):
        if (match := _match(model, axis, scaling, given, slack)).same_direction:
            matches.append(replace(match, by_priors=True))
    return min(matches, key=lambda match: (not match.same_direction, match.name is None, match.by_priors, match.angle))


def _axes_by_priors(model: Model) -> list[Floats]:
    """Return the axes under an S_B weighted by the priors. They are the model's own axes, turned."""
    if model.separates_perfectly or len(model.eigenvalues) == 1:
        return []
    centroids = model.centroids - model.priors @ model.centroids
    turn = np.linalg.svd(np.sqrt(model.priors)[:, None] * centroids, full_matrices=False)[2]
    return list(np.copysign(1, turn.diagonal())[:, None] * turn @ model.scaling.T)


def _match(model: Model, axis: int, scaling: Floats, given: Floats, slack: Floats) -> Match:
    own, direction = unit(model.scaling[:, axis]), unit(scaling)
    cosine = float(own @ unit(given))
    angle = math.degrees(math.atan2(float(column_norms(unit(given) - cosine * own)), abs(cosine)))
    same = _parallel(direction, given, slack)
    others = _lookalikes(model, axis)
    named: list[tuple[Convention | Lookalike, Floats]] = [*_spellings(model, axis, scaling).items(), *others.items()]
    misfits = {
        (name, sign): float((abs(sign * vector - given) / np.where(slack > 0, slack, np.inf)).max())
        for name, vector in named
        for sign in (1.0, -1.0)
        if (abs(sign * vector - given) <= slack).all()
    }
    if misfits:
        name, sign = min(misfits, key=lambda key: round(misfits[key], 6))
        return Match(axis, same, name, sign, angle)
    for other, vector in others.items():
        if not same and _parallel(unit(vector), given, slack):
            return Match(axis, False, other, float(given @ unit(vector) / column_norms(vector)), angle)
    return Match(axis, same, None, float(given @ direction), angle)


def _parallel(direction: Floats, given: Floats, slack: Floats) -> bool:
    """Return whether some multiple of the unit direction is within the slack of every weight."""
    used = abs(direction) > 1e-150
    centres, widths = given[used] / direction[used], slack[used] / abs(direction[used])
    return bool((abs(given) <= slack)[~used].all() and (centres - widths).max() <= (centres + widths).min())


def _lookalikes(model: Model, axis: int) -> dict[Lookalike, Floats]:
    found = {}
    if len(model.classes) == 2:
        gap = np.diff(model.centred_means, axis=0)[0]
        spreads, inverse_scale = model.spectrum.spreads, model.spectrum.inverse_scale
        if len(spreads) == len(gap) and spreads.min() * _WORST_CONDITION > spreads.max() and model.counts.min() > 1:
            factors = [moments.factor * inverse_scale for moments in model.moments]
            for name, less in ((Lookalike.SUMMED_COVARIANCES, 0), (Lookalike.SUMMED_SAMPLE_COVARIANCES, 1)):
                summed = sum(part.T @ part / (count - less) for part, count in zip(factors, model.counts, strict=True))
                found[name] = np.linalg.solve(summed, gap * inverse_scale) * inverse_scale
        found[Lookalike.MEAN_DIFFERENCE] = gap
    if math.isfinite(model.eigenvalues[axis]) and (standardised := standardised_coefficients(model)[:, axis]).any():
        found[Lookalike.STANDARDISED] = standardised
    return found
