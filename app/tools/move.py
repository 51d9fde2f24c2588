"""The Move tool selects by click or lasso, and drags the selection."""

from dataclasses import replace

import numpy as np

from app.document import edits
from app.document.document import Document
from app.document.rows import NO_IDS, union
from app.scene.scene import Scene, ToolState
from app.text.i18n import N_
from app.tools.gesture import GRAB_PIXELS, Change, Gesture, Pointer, wait_for_drag
from app.tools.sweep import Share, Sweep
from fisher_core.arrays import Floats, Integers


def move(scene: Scene, press: Pointer) -> Gesture:
    selection = scene.tool_state.selection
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
    tool_state = replace(scene.tool_state, selection=selection)
    pointer = yield from wait_for_drag(press, Change(tool_state=tool_state))
    if not pointer.has_left(press):
        yield Change(tool_state=tool_state if press.extend or press.secondary else replace(tool_state, selection=only))
    elif scene.projection.is_whole:
        yield from drag_rows(scene, selection, press, pointer, tool_state)
    else:
        yield from _lasso(scene, press)


def drag_rows(scene: Scene, ids: Integers, press: Pointer, pointer: Pointer, tool_state: ToolState) -> Gesture:
    def follow(document: Document, share: Share, path: Floats) -> Document:
        if share.total == 1:  # from where the rows began, so that no rounding adds up
            return shifted(scene, scene.document, ids, path[-1] - press.place)
        return shifted(scene, document, ids[share.among(len(ids))], path[-1] - path[0])

    sweep = Sweep(N_("Move points"), scene.document, len(ids), press.place, follow)
    while True:
        pointer = yield replace(sweep.to(pointer.place), tool_state=tool_state)


def shifted(scene: Scene, document: Document, ids: Integers, step: Floats) -> Document:
    """Move a document's rows by a step in the plane's coordinates."""
    return edits.move_rows(document, ids, step @ scene.projection.plane.backward)


def _lasso(scene: Scene, press: Pointer) -> Gesture:
    kept = scene.tool_state.selection if press.extend else NO_IDS
    outline, pointer = [press.place], press
    while not pointer.released:
        pointer = yield Change(tool_state=replace(scene.tool_state, selection=kept, lasso=np.array(outline)))
        outline.append(pointer.place)
    yield Change(tool_state=replace(scene.tool_state, selection=union(kept, scene.points.enclosed(np.array(outline)))))
