"""Find the fan of boundaries that resampled rows would give."""

import numpy as np

from app.bounds import Bounds
from app.scene.scene import Scene
from fisher_core.arrays import Floats
from fisher_core.geometry.fan import boundary_fan

_MOST_POINTS = 4000


def fan(scene: Scene, bounds: Bounds) -> Floats:
    """Return the (lines, 2 ends, 2) boundaries that cross a rectangle."""
    if not scene.shows_fisher or scene.model is None:
        return np.empty((0, 2, 2))
    points, plane, recipe = scene.points.few(_MOST_POINTS), scene.projection.plane, scene.analysis.recipe
    cut_off = 1 - recipe.cut_off if recipe.positive == scene.model.classes[0] else recipe.cut_off
    rows = plane.lift(points.places)
    return boundary_fan(scene.model, rows, points.labels, points.ids, plane, bounds, cut_off=cut_off)
