"""Among many points an edit hardly moves the fit, so a gesture's frame need not draw it again."""

import numpy as np

from app.bounds import Bounds
from app.scene.scene import Scene, ToolState
from app.scene.view import Direction, Overlay
from fisher_core.arrays import Floats

MANY_POINTS = 2500  # among fewer, the marks of single points are missed at once
_UNSEEN = 0.5  # pixels
_FOLLOWING_THE_FIT = frozenset({Overlay.REGIONS, Overlay.ELLIPSES, Overlay.MISCLASSIFIED, Overlay.PROJECTIONS})


def keeps_axes(drawn: Scene, new: Scene) -> bool:
    """Say whether the axes and the legend stay as they are, which they do under a hand that only edits rows."""
    if new is drawn:
        return True
    is_same_study = new.document.study is drawn.document.study
    return new.in_gesture and is_same_study and new.view is drawn.view and new.projection.places_like(drawn.projection)


def differs_only_in_points(drawn: Scene, new: Scene, in_sight: Bounds, pixel: Floats) -> bool:
    """Say whether a gesture has moved nothing but points by enough to see. ``pixel`` is a pixel's size in the plane."""
    view = new.view
    if not (new.in_gesture and new.points.count > MANY_POINTS and keeps_axes(drawn, new)):
        return False
    if view.second or view.overlays - _FOLLOWING_THE_FIT or {*view.directions, view.projected} != {Direction.FISHER}:
        return False
    if _besides_the_rows(drawn) != _besides_the_rows(new) or not (
        _is_bare(drawn.tool_state) and _is_bare(new.tool_state)
    ):
        return False
    before, after = _outlines(drawn, in_sight), _outlines(new, in_sight)
    if before is None or after is None or before.shape != after.shape:
        return False
    return bool((abs(after - before) < _UNSEEN * pixel).all())


def _besides_the_rows(scene: Scene) -> tuple[object, ...]:
    tools = scene.tool_state
    return scene.evaluation, scene.document.clouds, tools.tool, tools.cloud


def _is_bare(tools: ToolState) -> bool:
    return not len(tools.selection) and tools.lasso is None and tools.spotlight is None


def _outlines(scene: Scene, in_sight: Bounds) -> Floats | None:
    """Return the corners of the ellipses and of straight boundaries, which the other marks follow."""
    if scene.fit is None or scene.fit.rule.linear is None or len(scene.ellipses) < len(scene.placed_moments):
        return None
    regions = scene.regions(in_sight)
    assert regions is not None
    return scene.remembered(
        (_outlines, in_sight), lambda: np.concatenate([*scene.ellipses.values(), *regions.boundaries])
    )
