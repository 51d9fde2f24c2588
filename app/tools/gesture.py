"""Every tool takes pointers and gives changes."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np

from app.bounds import Bounds
from app.document.document import Document
from app.scene.handles import Handle, handle_at
from app.scene.scene import Scene, ToolState
from app.scene.view import View
from fisher_core.arrays import Floats

GRAB_PIXELS = 8
_DRAG_PIXELS = 5


@dataclass(frozen=True, eq=False)
class Pointer:
    place: Floats  # in the plane's coordinates
    pixel: Floats  # a pixel's width and height there
    in_sight: Bounds
    secondary: bool = False  # the right button
    extend: bool = False  # Shift or Ctrl is held
    released: bool = False

    def pixels_from(self, place: Floats) -> float:
        return float(np.hypot(*((self.place - place) / self.pixel)))

    def handle(self, scene: Scene) -> Handle | None:
        """Return the handle that a press here would grab."""
        return handle_at(scene, self.place, self.pixel, self.in_sight)

    def has_left(self, press: "Pointer") -> bool:
        """Say whether it has gone further than a hand wobbles in a click."""
        return self.pixels_from(press.place) > _DRAG_PIXELS


@dataclass(frozen=True, eq=False)
class Change:
    """It holds all that a gesture has done so far. None means as before."""

    label: str = ""  # for the Undo menu, marked for translation
    document: Document | None = None
    tool_state: ToolState | None = None
    view: View | None = None
    finish: Callable[[Document], Document] | None = None  # completes a document that is only a draft


# Started by a press, sent each later pointer up to the release, and answering each with a change to preview.
Gesture = Generator[Change, Pointer, None]


def target_class(scene: Scene, press: Pointer) -> int:
    """Return the active class, or the next one for the right button."""
    return (scene.view.active_class + press.secondary) % len(scene.document.classes)


def wait_for_drag(press: Pointer, change: Change) -> Generator[Change, Pointer, Pointer]:
    """Show a change until the pointer is dragged away or released; then give that pointer."""
    pointer = yield change
    while not (pointer.has_left(press) or pointer.released):
        pointer = yield change
    return pointer
