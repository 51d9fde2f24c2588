"""Turn by hand the axis round the points, and the cloud in three dimensions."""

import math
from dataclasses import replace

import numpy as np

from app.scene.axis import axis_weights, ruler_along
from app.scene.scene import Scene
from app.tools.gesture import Change, Gesture, Pointer
from fisher_core.arrays import Floats, unit
from fisher_core.geometry.directions import at_angle

_PIXELS_PER_RADIAN = 160
_SEARCHES = 4


def turn_axis(scene: Scene, press: Pointer, pointer: Pointer) -> Gesture:
    """Keep the grabbed part of the axis in line with the pointer, as seen from the middle of the classes."""
    pixel, weights = press.pixel, axis_weights(scene)
    assert weights is not None
    first = ruler_along(scene, weights, pixel, press.in_sight)
    grabbed = float(((press.place - first.foot) / pixel) @ unit(first.along / pixel))
    grabbed /= float(np.hypot(*((first.tip - first.foot) / pixel))) or 1.0

    def lag(angle: float, place: Floats) -> float:
        laid = ruler_along(scene, unit(at_angle(angle) / pixel), pixel, press.in_sight)
        held = laid.foot + grabbed * (laid.tip - laid.foot)
        return _bearing((place - scene.middle) / pixel) - _bearing((held - scene.middle) / pixel)

    angle = _bearing(weights * pixel)  # on screen
    slack = lag(angle, press.place)
    while True:
        for _search in range(_SEARCHES):  # since the axis also slides to stay clear of the points
            angle += 0.75 * math.remainder(lag(angle, pointer.place) - slack, math.tau)
        pointer = yield Change(view=scene.view.turned_to(_bearing(at_angle(angle) / pixel)))


def turn_axis_to_pointer(scene: Scene, pointer: Pointer) -> Gesture:
    """Turn your direction where it is a line through the middle of the classes."""
    while True:
        pointer = yield Change(view=replace(scene.view, angle=_bearing(pointer.place - scene.middle)))


def turn_cloud(scene: Scene, press: Pointer, pointer: Pointer) -> Gesture:
    while True:
        yaw, pitch = (scene.view.turn + (pointer.place - press.place) / press.pixel / _PIXELS_PER_RADIAN).tolist()
        turn = math.remainder(yaw, math.tau), min(max(pitch, -math.pi / 2), math.pi / 2)
        pointer = yield Change(view=replace(scene.view, turn=turn))


def _bearing(vector: Floats) -> float:
    return math.atan2(vector[1], vector[0])
