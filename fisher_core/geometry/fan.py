"""Make a fan of two-class boundaries from resampled rows, which shows how sure the fitted one is."""

import math
from functools import lru_cache

import numpy as np

from fisher_core.arrays import Floats, Integers, Labels, read_only
from fisher_core.geometry.plane import Plane
from fisher_core.geometry.regions import Rectangle, line_segment, middle_and_half
from fisher_core.lda.model import Model

_MOST_ROWS = 1000  # of each class
_WEIGHTS = 8191  # a prime, so that ids in a regular pattern do not share weights
_GOLDEN = np.uint32(2654435769)  # 2^32 over the golden ratio; its multiples spread evenly
_RIDGE = 1e-12  # stands for the limit that `fit` takes where there is no spread


def boundary_fan(
    model: Model,
    X: Floats,
    y: Labels,
    ids: Integers,
    plane: Plane,
    rectangle: Rectangle,
    *,
    cut_off: float = 0.5,
    count: int = 30,
    seed: int = 0,
) -> Floats:
    """Refit Fisher's boundary to the rows with random weights (Rubin's Bayesian bootstrap).

    A row's weights depend only on its id and the seed, so the fan moves smoothly as rows are moved, added or removed.
    Of a class with over 1,000 rows about that many are reweighted, and the effect is scaled by the root of their share.

    Parameters
    ----------
    model : Model
        The fit to two classes.
    X, y, ids : ndarray of shapes (n, d), (n,) and (n,)
        Its rows or an even sample of them, their labels, and a lasting number for each.
    plane, rectangle
        As for `regions`.
    cut_off : float
        The probability of the second class on the boundary.
    count, seed : int
        The number of refits, and the seed of their weights.

    Returns
    -------
    ndarray of shape (at most count, 2 ends, 2)
        The boundaries that cross the rectangle.

    Examples
    --------
    >>> from fisher_core import fit
    >>> from fisher_core.geometry.plane import feature_plane
    >>> X, y = np.array([[0.0, 0], [1, 2], [0, 1], [4, 1], [5, 0], [6, 3]]), np.repeat([0, 1], 3)
    >>> boundary_fan(fit(X, y), X, y, np.arange(6), feature_plane([0, 1], X[0]), (0, 6, 0, 3), count=5).shape
    (5, 2, 2)
    """
    if len(model.classes) != 2:
        raise ValueError(f"a fan of boundaries needs two classes, not {len(model.classes)}")
    spectrum, table = model.spectrum, _weight_table(count, seed)
    frame = spectrum.principal if model.shrinkage else spectrum.unshrunk
    basis = frame.inverse_scale[:, None] * frame.directions.leading()
    means = np.repeat(frame.means[:, None], count, axis=1)
    within = np.repeat(np.diag(frame.spreads**2)[None], count, axis=0)
    lots = ids.astype(np.uint32) * _GOLDEN
    for own, (label, size) in enumerate(zip(model.classes, spectrum.counts, strict=True)):
        members = y == label
        if (given := np.count_nonzero(members)) > _MOST_ROWS:
            members &= lots < int(2**32 * _MOST_ROWS / given)
        if len(sample := np.flatnonzero(members)):
            rows = (X[sample] - model.origin) @ basis
            shift, change = _reweighting(rows, table[ids[sample] % _WEIGHTS].T)
            means[own] += math.sqrt(len(sample) / size) * shift
            within += math.sqrt(len(sample) * size) * change
    within = (1 - model.shrinkage) * within + (model.shrinkage + _RIDGE) * np.eye(len(frame.spreads))
    weights = np.linalg.solve(within / spectrum.degrees_of_freedom, (means[1] - means[0])[:, :, None])[:, :, 0]
    bonus = model.temperature * math.log(model.priors[1] / model.priors[0] * (1 - cut_off) / cut_off)
    middle, half = middle_and_half(rectangle)
    slopes = weights @ (half[:, None] * plane.backward @ basis).T
    odds = (weights * ((plane.lift(middle) - model.origin) @ basis - means.mean(axis=0))).sum(axis=1) + bonus
    segments = [
        line_segment(middle - height / (slope @ slope) * slope * half, slope[::-1] * [-1, 1] * half, rectangle)
        for slope, height in zip(slopes, odds, strict=True)
        if slope @ slope > 0
    ]
    return np.concatenate([np.empty((0, 2, 2)), *segments])


def _reweighting(rows: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Return how each of (count, m) weightings changes the mean and the covariance of (m, r) rows."""
    centred, shares = rows - rows.mean(axis=0), weights / weights.sum(axis=1, keepdims=True)
    shift = shares @ centred
    change = ((shares - 1 / len(rows))[:, None] * centred.T) @ centred
    return shift, change - shift[:, :, None] * shift[:, None]


@lru_cache(maxsize=2)
def _weight_table(count: int, seed: int) -> Floats:
    return read_only(np.random.default_rng(seed).standard_exponential((_WEIGHTS, count)))
