"""With the Add tool a click adds a point, and a drag from an existing point moves it."""

import numpy as np

from app.document import edits
from app.scene.scene import Scene
from app.text.i18n import N_
from app.tools.gesture import GRAB_PIXELS, Change, Gesture, Pointer, target_class, wait_for_drag
from app.tools.move import drag_rows


def add(scene: Scene, press: Pointer) -> Gesture:
    def added(pointer: Pointer) -> Change:
        point = scene.projection.plane.lift(pointer.place[None])
        return Change(N_("Add point"), edits.add_points(scene.document, point, target_class(scene, press)))

    # The point appears on the press. Only a drag pays for the search for a point underneath.
    clicked = added(press)
    pointer = yield from wait_for_drag(press, clicked)
    if not pointer.has_left(press):
        yield clicked
    elif (grabbed := scene.points.nearest(press.place, GRAB_PIXELS * press.pixel)) is not None:
        yield from drag_rows(scene, np.array([grabbed]), press, pointer, scene.tool_state)
    while True:
        pointer = yield added(pointer)
