"""Choose the gesture that a press starts."""

from app.document.document import Document
from app.scene.axis import has_axis
from app.scene.handles import is_on_axis
from app.scene.scene import Scene, Tool
from app.scene.view import Space
from app.text.i18n import _
from app.tools.add import add
from app.tools.brush import brush, erase
from app.tools.cloud import cloud
from app.tools.gesture import GRAB_PIXELS, Change, Gesture, Pointer, wait_for_drag
from app.tools.move import move
from app.tools.turn import turn_axis, turn_axis_to_pointer, turn_cloud

_GESTURES = {Tool.ADD: add, Tool.BRUSH: brush, Tool.CLOUD: cloud, Tool.MOVE: move, Tool.ERASE: erase}


def why_off(tool: Tool, document: Document) -> str:
    """Say why a tool cannot be used on a document's features, or return an empty text if it can."""
    if document.is_drawable or tool in (Tool.MOVE, Tool.ERASE):
        return ""
    return _("Add, Brush and Cloud need exactly two features. Choose them under Features.")


def grabs(scene: Scene, pointer: Pointer) -> bool:
    """Say whether a drag from here would take hold of something other than points."""
    return _turns_cloud(scene, pointer) or pointer.handle(scene) is not None or _turns_axis(scene, pointer)


def _turns_cloud(scene: Scene, pointer: Pointer) -> bool:
    return scene.projection.space is Space.TURNED and scene.tool_state.tool is Tool.MOVE and not pointer.extend


def _turns_axis(scene: Scene, pointer: Pointer) -> bool:
    """Say whether a drag from here would turn a direction."""
    if (handle := pointer.handle(scene)) is not None:
        return handle.cloud is None
    is_on_shaft = is_on_axis(scene, pointer.place, pointer.pixel, pointer.in_sight)
    if not is_on_shaft or scene.tool_state.tool is Tool.ERASE:
        return False
    return scene.points.nearest(pointer.place, GRAB_PIXELS * pointer.pixel) is None


def begin(scene: Scene, press: Pointer) -> Gesture:
    if _turns_cloud(scene, press) or _turns_axis(scene, press):
        return _turn_or_click(scene, press)
    return _GESTURES[scene.tool_state.tool](scene, press)


def _turn_or_click(scene: Scene, press: Pointer) -> Gesture:
    """A drag turns. A mere click is the tool's, unless it is on a handle."""
    pointer, handle = (yield from wait_for_drag(press, Change())), press.handle(scene)
    if not pointer.has_left(press):
        yield Change() if handle else _clicked(scene, press, pointer)
    elif _turns_cloud(scene, press):
        yield from turn_cloud(scene, press, pointer)
    elif handle and (handle.direction is not scene.chosen or not has_axis(scene)):
        yield from turn_axis_to_pointer(scene, pointer)
    else:
        yield from turn_axis(scene, press, pointer)


def _clicked(scene: Scene, press: Pointer, release: Pointer) -> Change:
    gesture = _GESTURES[scene.tool_state.tool](scene, press)
    next(gesture)
    return gesture.send(release)
