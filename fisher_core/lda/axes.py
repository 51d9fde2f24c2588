"""Find the canonical axes, and the spaces in which the nearest class mean is sought."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from fisher_core.arrays import EPS, Floats, Frozen
from fisher_core.classifiers.linear import Metric
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.lda.factoring import right_singular
from fisher_core.lda.spectrum import Spectrum


@dataclass(frozen=True, eq=False)
class Axes(Frozen):
    """These are the canonical axes, and the metrics that classify."""

    eigenvalues: Floats
    scaling: Floats
    pooled: Metric  # Mahalanobis distance under the pooled covariance
    perfect: Metric | None  # directions with no within-class spread; it decides first


def canonical_axes(spectrum: Spectrum, shrinkage: float) -> Axes:
    """Return the eigenvectors of S_W^-1 S_B, with those that separate perfectly first."""
    frame, whiten, counts = spectrum.frame(shrinkage), spectrum.whitening(shrinkage), spectrum.scatter.counts
    flats = len(whiten) - int(np.count_nonzero(whiten))
    unit_variance = spectrum.degrees_of_freedom**0.5
    whitened = frame.between * whiten
    turn, roots = right_singular(whitened)
    axes = whiten[:, None] * turn
    scaled = axes * unit_variance
    pooled = Metric(frame.in_units(scaled), frame.means @ scaled)
    perfect, perfect_axes = None, axes[:, :0]
    if flats:
        flat = whiten == 0
        amplified = 1 + roots[0]  # rounding tilts the flat directions towards the others
        contrasts, sizes, flat_turn = np.linalg.svd(frame.between * flat, full_matrices=False)
        noise = frame.rounding(flat_turn.T) * amplified + 8 * EPS * sizes[0]
        real = _leading(sizes > noise, len(counts) - 1)
        if real:
            contrasts, directions = contrasts[:, :real], flat_turn[:real].T * flat[:, None]
            centres = _tie_equal_rows(frame.means @ directions, noise[:real], counts)
            perfect = Metric(frame.in_units(directions), centres)
            perfect_axes = directions / sizes[:real]
            # The other axes separate what the perfect ones leave.
            turn, roots = right_singular(whitened - contrasts @ (contrasts.T @ whitened))
            axes = whiten[:, None] * turn
            axes -= perfect_axes @ (contrasts.T @ (frame.between @ axes))
    infinite = perfect_axes.shape[1]
    room = min(len(counts) - 1 - infinite, len(whiten) - flats)
    finite = _leading(roots > frame.rounding(axes) + 8 * EPS * roots[0], room)
    if not infinite + finite:
        raise NoDiscriminantError(Reason.IDENTICAL_MEANS)
    eigenvalues, scaling, centroids = roots[:finite] ** 2, pooled.basis[:, :finite], pooled.centres[:, :finite]
    if infinite:
        axes = np.hstack([perfect_axes * (counts.sum() - 1) ** 0.5, axes[:, :finite] * unit_variance])
        eigenvalues = np.concatenate([np.full(infinite, np.inf), eigenvalues])
        scaling, centroids = frame.in_units(axes), frame.means @ axes
    return Axes(eigenvalues, scaling * _signs(centroids), pooled, perfect)


def _leading(flags: np.ndarray, most: int) -> int:
    """Return how many of the first ``most`` flags are set before one is not."""
    return [*flags[:most].tolist(), False].index(False)


def _signs(centroids: Floats) -> Floats:
    """Point each axis from the earlier classes to the later ones."""
    signs: Floats = np.copysign(1.0, _class_order(len(centroids)) @ centroids)
    return signs


@cache
def _class_order(classes: int) -> Floats:
    """Return rising weights that sum to 0. They are irrational so that symmetric data do not sit where a sign flips."""
    weights: Floats = np.sqrt(np.arange(1.0, classes + 1))
    return weights - float(weights.mean())


def _tie_equal_rows(centres: Floats, noise: Floats, counts: Floats) -> Floats:
    """Make centres that differ only by rounding identical, so that their classes tie exactly."""
    for k in range(1, len(centres)):
        slack = np.outer(counts[:k] ** -0.5 + counts[k] ** -0.5, noise)
        same = (abs(centres[:k] - centres[k]) <= slack).all(axis=1)
        if same.any():
            centres[k] = centres[same.argmax()]
    return centres
