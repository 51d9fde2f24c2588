"""Lay out the axis that the points are projected on, and the histogram that stands on it.

It is laid out in pixels, at a right angle to the lines of equal score as they look on screen, whatever the aspect.
"""

import math
from dataclasses import dataclass

import numpy as np

from app.bounds import Bounds
from app.document.classes import UNLABELLED
from app.projected_points import ProjectedPoints
from app.scene.evaluation import Shadow
from app.scene.scene import Scene
from app.scene.view import Direction
from fisher_core.arrays import Floats, unit
from fisher_core.geometry.directions import at_angle
from fisher_core.geometry.regions import middle_and_half
from fisher_core.geometry.shadows import feet, reaches
from fisher_core.histograms import class_histograms

# Lengths, as parts of the frame's shorter side.
_BARS, _LOWEST_BARS, _GAP, _INSET = 0.13, 0.08, 0.015, 0.03
_TAIL, _HEAD, _SHORTEST = 0.04, 0.11, 0.24
_HANDLE_PIXELS = 20  # beyond the tip
_FITTED = 0.8  # the part of the arrow that a fitted view makes room for; its ends then shorten
_CORE = 0.7  # the part of the points' range for which the axis is kept in sight
_USUAL_FRAME = np.array([720.0, 520.0])  # pixels
_LEVEL = np.array([1.0, 0.0])
_SAMPLE = 20_000
SAME_AXIS = 1 - 1e-6  # the cosine between two axes that look the same


@dataclass(frozen=True, eq=False)
class Ruler:
    """Its vectors are in the plane's coordinates."""

    weights: Floats  # a place's score is ``place @ weights``
    foot: Floats  # the point of the axis below the middle of the classes
    along: Floats  # one pixel towards the arrow's tip
    up: Floats  # from the axis to the top of the tallest bar
    tail: Floats
    tip: Floats

    def feet(self, places: Floats) -> Floats:
        return feet(places, self.foot, self.along, self.weights)


def has_axis(scene: Scene) -> bool:
    """Say whether an axis is drawn. Where the plane is not the whole space, it is the horizontal one."""
    if not scene.view.shows_axis or scene.fit is None:
        return False
    if not scene.projection.is_whole:
        return True
    return scene.model is not None and scene.document.recipe.classifier == "fisher" and not scene.hides_fisher


def axis_weights(scene: Scene) -> Floats | None:
    if not has_axis(scene):
        return None
    if not scene.projection.is_whole or scene.model is None:
        return _LEVEL
    if not scene.compares:
        return unit(scene.projection.plane.backward @ scene.model.scaling[:, 0])
    # A rule always points at the second class, but an arrow in the hand must not flip.
    return at_angle(scene.view.angle) if scene.chosen is Direction.YOURS else scene.rule(scene.chosen).direction


def side_below(scene: Scene) -> int | None:
    """Return the side of the data that puts the axis below them, or None if there is no choice to make."""
    weights = axis_weights(scene) if scene.projection.is_whole else None
    return None if weights is None else 1 if weights[0] < 0 else -1


def ruler(scene: Scene, pixel: Floats, in_sight: Bounds) -> Ruler | None:
    """Lay the axis out in a frame. ``pixel`` is a pixel's size in the plane."""
    if (weights := axis_weights(scene)) is None:
        return None
    if scene.projection.is_whole:
        key = Ruler, in_sight, *pixel.tolist()
        return scene.remembered(key, lambda: ruler_along(scene, weights, pixel, in_sight))
    left, right = (np.array([x, in_sight.bottom]) for x in in_sight[:2])
    return Ruler(weights, (left + right) / 2, pixel * _LEVEL, np.array([0, _BARS * in_sight.height]), left, right)


def ruler_along(scene: Scene, weights: Floats, pixel: Floats, in_sight: Bounds, stays_in_sight: bool = True) -> Ruler:
    """Lay an axis clear of the classes, but nearer to them if it would otherwise leave the frame."""
    middle, (centre, half) = scene.middle, middle_and_half(in_sight)
    centre, half = (centre - middle) / pixel, half / pixel
    size, ahead = 2 * float(half.min()), unit(weights * pixel)
    down = np.array([-ahead[1], ahead[0]]) * (scene.view.axis_side or 1)
    classes = list(scene.placed_moments.values())
    behind, before, clear = reaches(classes, middle, (np.array([-ahead, ahead, down]) / pixel).T).tolist()
    clear += _GAP * size
    drop, tip = clear + _BARS * size, max(before + _HEAD * size, _SHORTEST * size)
    tail = behind + _TAIL * size
    if stays_in_sight:
        half, level = half - _INSET * size, float(centre @ ahead)
        ends = [min(max(_CORE * end, level - 0.42 * size), level + 0.42 * size) for end in (-behind, before)]
        drop = min(drop, *(_way_out(end * ahead - centre, down, half) for end in ends))
        tail = min(tail, _way_out(drop * down - centre, -ahead, half + _INSET * size / 2))
        tip = min(tip, _way_out(drop * down - centre, ahead, half + _INSET * size - _HANDLE_PIXELS))
    height = min(max(drop - clear, _LOWEST_BARS * size), _BARS * size)
    foot, along = middle + drop * down * pixel, ahead * pixel
    return Ruler(weights, foot, along, -height * down * pixel, foot - tail * along, foot + tip * along)


def with_room_for_axis(scene: Scene, data: Bounds) -> Bounds:
    """Widen the bounds of the data to take in the axis and its bars."""
    if (weights := axis_weights(scene)) is None:
        return data
    if not scene.projection.is_whole:
        return data._replace(bottom=data.bottom - 0.12 * data.height)
    bounds = data
    for _round in range(4):  # the bars' size, and with unequal scales the axis's slope, depend on the bounds
        middle, half = middle_and_half(bounds)
        pixel = 2 * half / _USUAL_FRAME
        pixel = np.full(2, pixel.max()) if scene.view.equal_aspect else pixel
        (left, bottom), (right, top) = middle - pixel * _USUAL_FRAME / 2, middle + pixel * _USUAL_FRAME / 2
        laid = ruler_along(scene, weights, pixel, Bounds(left, right, bottom, top), stays_in_sight=False)
        ends = laid.foot + _FITTED * (np.array([laid.tail, laid.tip]) - laid.foot)
        inset = _INSET * _USUAL_FRAME[1] * pixel
        bounds = data.joined(Bounds.around(*np.concatenate([ends - inset, ends + inset]).T))
    return bounds


def shadow(scene: Scene, weights: Floats) -> Shadow | None:
    """Return the histogram along an axis. Until the pass over every row has caught up, it is that of a sample."""
    evaluation = scene.evaluation
    known = evaluation.shadow if evaluation and evaluation.projection.places_like(scene.projection) else None
    if known and abs(known.weights @ weights) > SAME_AXIS:
        return known
    return shadow_of(scene, scene.points.few(_SAMPLE), weights)


def shadow_of(scene: Scene, points: ProjectedPoints, weights: Floats) -> Shadow | None:
    fitted = points.labels != UNLABELLED
    if not fitted.any():
        return None
    scores = [(points.along(weights)[fitted], points.labels[fitted])]
    return Shadow(weights, *class_histograms(scores, len(scene.document.classes), float(scene.middle @ weights)))


def _way_out(start: Floats, direction: Floats, half: Floats) -> float:
    """Return how far a ray goes before it leaves a rectangle round the origin."""
    sides = zip(start.tolist(), direction.tolist(), half.tolist(), strict=True)
    return float(min((math.copysign(edge, step) - at) / step for at, step, edge in sides if abs(step) > 1e-6))
