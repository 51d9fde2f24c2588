"""Turn the cloud by hand within its three best directions."""

import math

import numpy as np

from fisher_core.arrays import Floats
from fisher_core.geometry.plane import Plane, canonical_maps
from fisher_core.lda.model import Model


def turned_plane(model: Model, yaw: float, pitch: float) -> Plane:
    """Show the first three canonical axes, turned like a globe on its stand.

    With fewer than three axes, the main remaining directions make up the number. The classes' pooled spread is
    about 1 in every direction, so the nearer the means come in the picture, the worse the view separates them.

    Parameters
    ----------
    model : Model
    yaw : float
        Radians about the second axis, which is upright. The near side, where the third axis points, moves right.
    pitch : float
        Radians about the picture's level axis after that. The near side moves up.

    Examples
    --------
    >>> from fisher_core import fit
    >>> X = np.array([[0.0, 0, 1], [1, 2, 0], [0, 1, 3], [4, 1, 1], [5, 0, 2], [6, 3, 1]])
    >>> model = fit(X, [0, 0, 0, 1, 1, 1])
    >>> [round(separation_shown(model, turned_plane(model, yaw, 0.0)), 6) for yaw in (0, math.pi / 2)]
    [1.0, 0.0]
    """
    forward, backward = canonical_maps(model, range(3))
    view = turn_matrix(yaw, pitch)
    return Plane(model.origin, np.zeros(2), forward @ view.T, view @ backward)


def turn_matrix(yaw: float, pitch: float) -> Floats:
    """Return the (2, 3) matrix whose columns are the places of the three axes' unit vectors on a turned plane."""
    across, depth = np.array([[math.cos(yaw), 0, math.sin(yaw)], [-math.sin(yaw), 0, math.cos(yaw)]])
    return np.array([across, math.sin(pitch) * depth + [0, math.cos(pitch), 0]])


def separation_shown(model: Model, plane: Plane) -> float | None:
    """Return the part of the separation that a plane shows, from 0 to 1. Return None if the classes separate perfectly.

    It is trace(S_W^-1 S_B) of the places over that of the features, with S_W as shrunk. No plane shows more than
    that of the first two canonical axes.
    """
    if model.separates_perfectly:
        return None
    shrinkage = model.shrinkage
    ridge: Floats = math.sqrt(shrinkage) * model.spectrum.total_sizes[:, None] * plane.forward
    within = np.concatenate([math.sqrt(1 - shrinkage) * model.within_factor @ plane.forward, ridge])
    sizes = np.where(within.any(axis=0), abs(within).max(axis=0), 1.0)
    whitened = np.linalg.lstsq((within / sizes).T, (model.between_factor @ plane.forward / sizes).T, rcond=1e-9)[0]
    return min(float((whitened**2).sum() / model.eigenvalues.sum()), 1.0)
