"""Find flat views of feature space: two features, whitened, canonical axes and principal components."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import EPS, Floats, Frozen, column_norms
from fisher_core.lda.factoring import nearly_widest_directions
from fisher_core.lda.model import Model
from fisher_core.lda.moments import Moments, merge
from fisher_core.lda.standardising import standardise
from fisher_core.lda.triangles import triangle
from fisher_core.preprocessing.components import principal_components
from fisher_core.progress import Progress, part

RADIUS_95 = float(np.sqrt(-2 * np.log(0.05)))  # in standard deviations; holds 95% of a two-dimensional Gaussian
_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Plane(Frozen):
    """A plane maps d features affinely to two coordinates, and its map back picks a slice of feature space.

    Attributes
    ----------
    origin : ndarray of shape (d,)
    centre : ndarray of shape (2,)
        Where the origin lands.
    forward : ndarray of shape (d, 2)
    backward : ndarray of shape (2, d)

    Examples
    --------
    >>> plane = feature_plane([2, 0], through=np.array([5.0, 6.0, 7.0]))
    >>> plane.place(np.array([[1.0, 2.0, 3.0]])).tolist(), plane.lift(np.array([[3.0, 1.0]])).tolist()
    ([[3.0, 1.0]], [[1.0, 6.0, 3.0]])
    """

    origin: Floats
    centre: Floats
    forward: Floats
    backward: Floats

    def place(self, X: Floats) -> Floats:
        """Return the (n, 2) places of (n, d) rows, column-major."""
        return (self.forward.T @ np.subtract(X.T, self.origin[:, None], order="C") + self.centre[:, None]).T

    def lift(self, places: Floats) -> Floats:
        """Return the points of the slice that land on these places."""
        return (places - self.centre) @ self.backward + self.origin

    def place_moments(self, moments: Moments) -> Moments:
        """Return the moments of some rows' places, from the moments of the rows."""
        return moments.mapped(self.origin, self.forward, self.centre)


def feature_plane(shown: Sequence[int], through: Floats) -> Plane:
    """Show one or two features as they are. On the slice, the others have their values in the (d,) ``through``."""
    origin, forward = through.copy(), np.zeros((len(through), 2))
    origin[list(shown)] = 0
    forward[list(shown), range(len(shown))] = 1
    return Plane(origin, np.zeros(2), forward, forward.T)


def whitened_plane(classes: Sequence[Moments], amount: float) -> Plane | None:
    """Deform two features by S_W^(-amount/2), keeping areas and the mean. Return None if S_W is singular.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[0, 0], [4, 0], [9, 0], [9, 1]], list("aabb"))
    >>> whitened_plane(model.moments, 1.0).forward.diagonal().round(6).tolist()
    [0.5, 2.0]
    """
    _, spreads, turn = np.linalg.svd(np.concatenate([moments.factor for moments in classes]), full_matrices=False)
    if len(spreads) < 2 or not spreads[1] > 1e-9 * spreads[0]:
        return None
    stretch = (spreads[::-1] / spreads) ** (amount / 2)
    mean = merge(classes).mean
    return Plane(mean, mean, (turn.T * stretch) @ turn, (turn.T / stretch) @ turn)


def canonical_plane(model: Model, shown: Sequence[int] = (0, 1), progress: Progress | None = None) -> Plane:
    """Show two canonical axes. On the slice, every other canonical score is 0.

    Parameters
    ----------
    model : Model
    shown : pair of int
        The axes, counted from 0. Past the model's last come the main remaining directions of `canonical_maps`.
    progress : callable, optional

    Examples
    --------
    >>> from fisher_core import fit
    >>> X = np.array([[0.0, 0, 1], [1, 2, 0], [0, 1, 3], [4, 1, 1], [5, 0, 2], [6, 3, 1]])
    >>> model = fit(X, [0, 0, 0, 1, 1, 1])
    >>> np.allclose(canonical_plane(model).place(X)[:, :1], model.transform(X))
    True
    """
    return Plane(model.origin, np.zeros(2), *canonical_maps(model, shown, progress))


def canonical_maps(model: Model, shown: Sequence[int], progress: Progress | None = None) -> tuple[Floats, Floats]:
    """Return the (d, m) map from centred rows to their scores on m canonical axes, and the (m, d) map back.

    Past the model's last axis come the principal components of what its axes leave unexplained, with unit variance.
    Where nothing is left, every score is 0.
    """
    total, scale = _standardised_total(model)
    forward = model.scaling * scale[:, None]
    if (lacking := max(shown) + 1 - forward.shape[1]) > 0:
        scores = total @ forward
        explained = _regression(scores, total)
        part(progress, 0, 1)(0)
        unexplained = scores @ -explained
        unexplained += total
        remaining, spreads = nearly_widest_directions(unexplained, lacking, progress)
        remaining -= forward @ (explained @ remaining)
        sizes = np.where(spreads > 1e-7, np.sqrt(model.counts.sum() - 1) / spreads, 0.0)
        forward = np.hstack([forward, remaining * sizes, np.zeros((len(scale), lacking - len(spreads)))])
    forward = forward[:, list(shown)]
    # Regressing the features on the scores gives the slice on which every other canonical score is 0.
    return forward / scale[:, None], _regression(total @ forward, total) * scale


def _regression(scores: Floats, features: Floats) -> Floats:
    """Return the least-squares slopes. ``lstsq`` is many times slower on so many features."""
    slopes: Floats = np.linalg.pinv(scores, EPS * max(scores.shape)) @ features
    return slopes


def loadings(model: Model, plane: Plane) -> Floats:
    """Return each feature's correlation with the plane's two coordinates, with shape (d, 2).

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1, 10], [2, 30], [3, 20], [4, 40]], list("aabb"))
    >>> loadings(model, feature_plane([0, 1], model.origin)).round(6).tolist()
    [[1.0, 0.8], [0.8, 1.0]]
    """
    total, scale = _standardised_total(model)
    scores = total @ (plane.forward * scale[:, None])
    lengths = column_norms(scores)
    correlations: Floats = total.T @ scores / np.where(lengths > 0, lengths, 1)
    return correlations


def principal_plane(classes: Sequence[Moments], shown: Sequence[int] = (0, 1)) -> tuple[Plane, Floats]:
    """Show two principal components of the standardised features. On the slice, the others are 0.

    Parameters
    ----------
    classes : sequence of Moments
    shown : pair of int
        The components, counted from 0. One that the data lack puts every row at 0.

    Returns
    -------
    plane : Plane
    shares : ndarray of shape (2,)
        The two components' parts of the variance.

    Raises
    ------
    NoDiscriminantError
        If all rows are the same.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1, 10], [2, 30], [3, 20], [4, 40]], list("aabb"))
    >>> principal_plane(model.moments, shown=(1, 0))[1].round(3).tolist()
    [0.1, 0.9]
    """
    components = principal_components(classes, max(shown) + 1)
    picked = np.eye(max(shown) + 1)[: len(components.shares), list(shown)]
    forward, inverse = components.weights @ picked, standardise(classes).inverse_deviations
    deviations = np.reciprocal(inverse, out=np.zeros(len(inverse)), where=inverse > 0)
    return Plane(
        components.origin, np.zeros(2), forward, forward.T * deviations * deviations
    ), components.shares @ picked


def aligned(plane: Plane, earlier: Plane) -> Plane:
    """Reverse each axis that runs against the same axis of an earlier plane of the same features.

    The sign of a canonical axis or a component is arbitrary, so a small edit could otherwise mirror the picture.

    Examples
    --------
    >>> earlier = feature_plane([0, 1], np.zeros(2))
    >>> mirrored = Plane(np.zeros(2), np.zeros(2), np.diag([-2.0, 2.0]), np.diag([-0.5, 0.5]))
    >>> aligned(mirrored, earlier).forward.diagonal().tolist()
    [2.0, 2.0]
    """
    signs = np.where((earlier.backward @ plane.forward).diagonal() < 0, -1.0, 1.0)
    return Plane(plane.origin, plane.centre * signs, plane.forward * signs, plane.backward * signs[:, None])


def ellipse(mean: Floats, shape: Floats) -> Floats:
    """Return a closed outline, with shape (97, 2), round 95% of the Gaussian with covariance ``shape @ shape.T``."""
    return np.asarray(mean + RADIUS_95 * _CIRCLE @ shape.T)


def sample_shape(moments: Moments) -> Floats:
    """Return a (2, 2) root of the sample covariance of two or more points in the plane."""
    factor, shape = triangle(moments.factor), np.zeros((2, 2))
    shape[:, : len(factor)] = factor.T / (moments.count - 1) ** 0.5
    return shape


def pooled_shape(classes: Sequence[Moments]) -> Floats:
    """Return a (2, 2) root of the pooled covariance of classes in the plane, of which one has two or more points."""
    factor, freedom = np.concatenate([own.factor for own in classes]), sum(own.count - 1 for own in classes)
    return sample_shape(Moments(freedom + 1, np.zeros(2), np.zeros(2), factor))


def axis_in_plane(plane: Plane, weights: Floats) -> Floats | None:
    """Return the (2,) unit direction in which ``weights @ x`` grows, or None if a row's place does not settle it.

    Examples
    --------
    >>> plane = feature_plane([2, 0], through=np.zeros(3))
    >>> axis_in_plane(plane, np.array([3.0, 0.0, 4.0])).tolist(), axis_in_plane(plane, np.array([3.0, 1.0, 4.0]))
    ([0.8, 0.6], None)
    """
    slope = plane.backward @ weights
    is_shown = column_norms(plane.forward @ slope - weights) <= 1e-6 * column_norms(weights)
    return slope / column_norms(slope) if is_shown else None


def _standardised_total(model: Model) -> tuple[Floats, Floats]:
    """Return a factor of the total scatter with columns of length 1 (0 if constant), and the lengths they had."""
    spectrum = model.spectrum
    scale = np.where(spectrum.varying, spectrum.total_sizes, 1.0)
    return spectrum.scatter._replace(inverse_scale=spectrum.varying / scale).total(), scale
