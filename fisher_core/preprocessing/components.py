"""Find the principal components of the standardised features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import EPS, Floats, Frozen, column_norms
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.inputs import as_rows
from fisher_core.lda.factoring import CLEAR_SPREAD, signed, singular_directions, widest_directions
from fisher_core.lda.moments import Moments
from fisher_core.lda.standardising import Standardised, standardise
from fisher_core.lda.triangles import triangle
from fisher_core.progress import Progress, part

_FEW_FEATURES = 16  # up to it, squaring saves no time


@dataclass(frozen=True, eq=False)
class Components(Frozen):
    """The map ``(X - origin) @ weights`` takes d features to N principal components.

    Attributes
    ----------
    origin : ndarray of shape (d,)
        The mean of the rows.
    weights : ndarray of shape (d, N)
        Eigenvectors of the correlation matrix, each entry divided by its feature's standard deviation.
    shares : ndarray of shape (N,)
        Each component's part of the standardised features' variance, largest first.
    """

    origin: Floats
    weights: Floats
    shares: Floats

    def apply(self, X: ArrayLike) -> Floats:
        """Return the components' scores, with shape (n, N)."""
        return (as_rows(X, len(self.origin)) - self.origin) @ self.weights

    def apply_moments(self, moments: Moments) -> Moments:
        """Return the moments of some rows' scores, from the moments of the rows."""
        source_sizes = (abs(self.origin) + moments.source_sizes) @ abs(self.weights)
        return replace(moments.mapped(self.origin, self.weights), source_sizes=source_sizes)


def principal_components(classes: Sequence[Moments], count: int, progress: Progress | None = None) -> Components:
    """Find the first principal components of the standardised features, as R's ``prcomp(scale. = TRUE)`` does.

    Parameters
    ----------
    classes : sequence of Moments
        The moments of the rows, in any number of parts. Which part a row is in makes no difference.
    count : int
        The number of components. There are fewer if the rows vary in fewer directions.
    progress : callable, optional

    Examples
    --------
    >>> from fisher_core.lda.moments import moments_of
    >>> X = np.array([[1.0, 10], [2, 30], [3, 20], [4, 40]])
    >>> principal_components([moments_of(X, np.arange(4))], 2).shares.round(3).tolist()
    [0.9, 0.1]
    """
    if count < 1:
        raise ValueError(f"the number of components must be at least 1, not {count}")
    scatter = standardise(classes)
    directions, spreads = _principal_axes(scatter, count, progress)
    weights = signed(directions) * scatter.inverse_deviations[:, None]
    return Components(scatter.origin, weights, spreads**2 / np.count_nonzero(scatter.inverse_scale))


def data_span(scatter: Standardised, progress: Progress | None = None) -> Floats:
    """Return (d, r) orthonormal directions in the standardised features, leaving out those in which no row varies."""
    return _principal_axes(scatter, len(scatter.origin), progress)[0]


def _principal_axes(scatter: Standardised, count: int, progress: Progress | None) -> tuple[Floats, Floats]:
    """Return at most ``count`` leading eigenvectors of the standardised S_T, and the roots of their eigenvalues."""
    total, count = scatter.total(), min(count, scatter.count - 1, int(np.count_nonzero(scatter.varying)))
    found = _by_squaring(total, count, part(progress, 0, 0.7)) if count and total.shape[1] > _FEW_FEATURES else None
    directions, spreads = found or singular_directions(triangle(total, part(progress, 0.7, 1)), scatter.noise)
    real = (spreads > scatter.noise @ abs(directions)).nonzero()[0][:count]
    if not len(real):
        raise NoDiscriminantError(Reason.IDENTICAL_MEANS)
    return directions[:, real], spreads[real]


def _by_squaring(total: Floats, count: int, progress: Progress | None) -> tuple[Floats, Floats] | None:
    """Return None unless each direction asked for proves to have a clear spread, or nothing but rounding."""
    directions, spreads = widest_directions(total, count, progress)
    clear = spreads > CLEAR_SPREAD * spreads[0]
    directions, spreads = directions[:, clear], spreads[clear]
    if len(spreads) < count:
        unexplained = column_norms(total - total @ directions @ directions.T)
        if unexplained.max() > 16 * EPS * spreads[0] ** 2 / spreads[-1]:
            return None
    return directions, spreads
