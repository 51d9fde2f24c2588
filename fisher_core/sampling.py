"""Make seeded samples: fixed standard draws, sent through an affine map or scattered along an arc."""

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats

_SLACK = 1e-10


def standard_draws(count: int, seed: int, features: int = 2) -> Floats:
    """Return (count, features) standard normal draws. A larger count with the same seed keeps the earlier ones.

    Examples
    --------
    >>> np.array_equal(standard_draws(5, seed=1)[:3], standard_draws(3, seed=1))
    True
    """
    if count < 0 or seed < 0:
        raise ValueError(f"count and seed must not be negative, but they are {count} and {seed}")
    return np.random.default_rng(seed).standard_normal((count, features))


def covariance_root(covariance: ArrayLike) -> Floats:
    """Return the symmetric (d, d) A with ``A @ A == covariance``.

    Raises
    ------
    ValueError
        Unless the covariance is finite, symmetric and positive semi-definite.

    Examples
    --------
    >>> covariance_root([[5, 4], [4, 5]]).round(9).tolist()
    [[2.0, 1.0], [1.0, 2.0]]
    """
    matrix = np.asarray(covariance, dtype=float)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise ValueError(f"the covariance must be a square matrix, but its shape is {matrix.shape}")
    if not np.isfinite(matrix).all():
        raise ValueError("the covariance must be finite")
    # Judge the correlations, so that a column in tiny units is checked as strictly as the rest.
    deviations = np.sqrt(abs(matrix.diagonal()))
    bound = np.outer(deviations, deviations)
    if (abs(matrix - matrix.T) > _SLACK * bound).any():
        raise ValueError("the covariance must be symmetric")
    too_large = (abs(matrix) > (1 + _SLACK) * bound).any()
    if too_large or np.linalg.eigvalsh(matrix / np.where(bound > 0, bound, 1))[0] < -_SLACK:
        raise ValueError("the covariance must be positive semi-definite")
    variances, turn = np.linalg.eigh(matrix)
    variances[variances < 1e-15 * (turn**2).T @ matrix.diagonal()] = 0  # a flat cloud stays exactly flat
    root: Floats = (turn * np.sqrt(variances)) @ turn.T
    return root


def with_covariance(shape: Floats, covariance: ArrayLike) -> Floats:
    """Return a (d, d) map with this covariance that keeps the rotation in ``shape``, so points move least.

    Examples
    --------
    >>> with_covariance(np.array([[1.0, -1.0], [1.0, 1.0]]), 8 * np.eye(2)).round(9).tolist()
    [[2.0, -2.0], [2.0, 2.0]]
    """
    left, _, right = np.linalg.svd(shape)
    reshaped: Floats = covariance_root(covariance) @ left @ right
    return reshaped


def place_draws(draws: Floats, mean: Floats, shape: Floats) -> Floats:
    """Return ``mean + shape @ draw`` for each of the (n, d) draws."""
    return (shape @ draws.T + mean[:, None]).T


def sample_gaussian(mean: ArrayLike, covariance: ArrayLike, count: int, seed: int) -> Floats:
    """Draw points from a normal distribution. The same seed gives the same points.

    Parameters
    ----------
    mean : array-like of shape (d,)
    covariance : array-like of shape (d, d)
    count, seed : int

    Returns
    -------
    ndarray of shape (count, d)

    Examples
    --------
    >>> sample_gaussian([3, 1], [[1, 2], [2, 5]], count=100_000, seed=1).mean(axis=0).round(1).tolist()
    [3.0, 1.0]
    """
    centre, root = np.asarray(mean, dtype=float), covariance_root(covariance)
    if centre.shape != (len(root),) or not np.isfinite(centre).all():
        raise ValueError(f"the mean must be {len(root)} finite numbers, not {centre.tolist()}")
    return place_draws(standard_draws(count, seed, len(root)), centre, root)


def sample_arc(
    centre: ArrayLike, radius: float, angles: tuple[float, float], spread: float, count: int, seed: int
) -> Floats:
    """Draw points that are evenly spaced along part of a circle, and then blurred. The same seed gives the same points.

    Parameters
    ----------
    centre : array-like of shape (2,)
    radius : float
    angles : (float, float)
        Where the arc starts and ends, in radians. A whole turn gives a ring.
    spread : float
        The standard deviation of the round normal blur.
    count, seed : int

    Returns
    -------
    ndarray of shape (count, 2)

    Examples
    --------
    >>> sample_arc([1, 0], 2**0.5, (0, np.pi), spread=0, count=2, seed=1).round(9).tolist()
    [[2.0, 1.0], [0.0, 1.0]]
    """
    blur = spread * standard_draws(count, seed)
    along = np.interp(np.arange(count) + 0.5, [0, count], angles)
    points: Floats = radius * np.column_stack([np.cos(along), np.sin(along)]) + blur + np.asarray(centre, dtype=float)
    return points
