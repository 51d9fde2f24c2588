"""Brush sprays points along a stroke, and Erase rubs them out."""

import numpy as np

from app.document import edits
from app.document.document import Document
from app.scene.points import points_near
from app.scene.scene import Scene
from app.text.i18n import N_
from app.tools.gesture import Change, Gesture, Pointer, target_class
from app.tools.sweep import Share, Sweep
from fisher_core.arrays import Floats

BRUSH_PIXELS = 28  # radius
ERASER_PIXELS = 16
_FIRST_PUFF = 4
_PIXELS_PER_POINT = 5


def brush(scene: Scene, press: Pointer) -> Gesture:
    random = np.random.default_rng(scene.document.rows.next_id)
    document, last, pointer, count = scene.document, press.place, press, _FIRST_PUFF
    while True:
        if count:
            along = last + random.random((count, 1)) * (pointer.place - last)
            places = along + random.standard_normal((count, 2)) * pointer.pixel * (BRUSH_PIXELS / 2)
            document = edits.add_points(document, scene.projection.plane.lift(places), target_class(scene, press))
            last = pointer.place
        pointer = yield Change(N_("Brush"), document)
        # By distance, so that a stroke is as dense with a fast mouse as with a slow one.
        count = int(pointer.pixels_from(last) / _PIXELS_PER_POINT)


def erase(scene: Scene, press: Pointer) -> Gesture:
    def rub_out(document: Document, share: Share, path: Floats) -> Document:
        parts = scene.points.parts
        ids, _ = points_near(parts[share.among(len(parts))], path, ERASER_PIXELS * press.pixel)
        return edits.delete_rows(document, ids)

    sweep, pointer = Sweep(N_("Erase"), scene.document, scene.points.count, press.place, rub_out), press
    while True:
        pointer = yield sweep.to(pointer.place)
