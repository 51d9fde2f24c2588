"""Move: select by click or lasso, and drag the selection."""

from dataclasses import replace

import numpy as np

from app.i18n import N_
from app.model import edits
from app.model.document import Document
from app.model.rows import NO_IDS, union
from app.model.scene import Focus, Scene
from app.tools.gesture import GRAB_PIXELS, Change, Gesture, Pointer, wait_for_drag
from fisher_core.arrays import Floats, Integers


def move(scene: Scene, press: Pointer) -> Gesture:
    selection = scene.focus.selection
    grabbed = scene.points.nearest(press.place, GRAB_PIXELS * press.pixel)
    if grabbed is None:
        yield from _lasso(scene, press)
        return
    only = np.array([grabbed])
    was_selected = bool((selection == grabbed).any())
    if press.extend:
        selection = selection[selection != grabbed] if was_selected else union(selection, only)
    elif not was_selected:
        selection = only
    focus = replace(scene.focus, selection=selection)
    pointer = yield from wait_for_drag(press, Change(focus=focus))
    if not pointer.has_left(press):
        yield Change(focus=focus if press.extend or press.secondary else replace(focus, selection=only))
    elif scene.projection.is_whole:
        yield from drag_rows(scene, selection, press, pointer, focus)
    else:
        yield from _lasso(scene, press)


def drag_rows(scene: Scene, ids: Integers, press: Pointer, pointer: Pointer, focus: Focus) -> Gesture:
    while True:
        pointer = yield Change(N_("Move points"), shifted(scene, ids, pointer.place - press.place), focus)


def shifted(scene: Scene, ids: Integers, step: Floats) -> Document:
    """The document with rows moved by a step in the plane's coordinates."""
    return edits.move_rows(scene.document, ids, step @ scene.projection.plane.backward)


def _lasso(scene: Scene, press: Pointer) -> Gesture:
    kept = scene.focus.selection if press.extend else NO_IDS
    outline, pointer = [press.place], press
    while not pointer.released:
        pointer = yield Change(focus=replace(scene.focus, selection=kept, lasso=np.array(outline)))
        outline.append(pointer.place)
    yield Change(focus=replace(scene.focus, selection=union(kept, scene.points.enclosed(np.array(outline)))))
